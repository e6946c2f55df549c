"""Settings: what the model may see, which model it is, and what confines the code."""

import streamlit as st

from pages.widgets.common.session import service
from pages.widgets.common.text import plain, say, tr
from pages.widgets.settings.model_form import show_model
from pages.widgets.settings.privacy import show_privacy
from schemas.message import SheetproofError, msg

LAYERS = {
    "rules": msg("Code is checked before it runs"),
    "restricted_python": msg("Code runs in a restricted Python"),
    "process": msg("A separate process, stopped at its deadline"),
    "limits": msg("Limits on memory and processor time"),
    "landlock": msg("The system blocks other files (Landlock)"),
    "seccomp": msg("The system blocks the network and other programs (seccomp)"),
}


def render() -> None:
    st.title(tr("Settings"), anchor=False)
    left, right = st.columns(2, gap="medium")
    with left, st.container(border=True):
        show_model()
    with right:
        with st.container(border=True):
            show_privacy()
        with st.container(border=True):
            _show_layers()


def _show_layers() -> None:
    st.subheader(tr("How calculations are confined"), anchor=False)
    try:
        in_force = service().executor.layers()
    except SheetproofError as error:
        st.error(plain(say(error.message)), icon=":material/error:")
        return
    lines = [
        f":green[:material/check_circle:] {plain(say(words))}"
        if layer in in_force
        else f":orange[:material/cancel:] {plain(tr('Not on this system: {layer}', layer=words))}"
        for layer, words in LAYERS.items()
    ]
    st.markdown("  \n".join(lines))
