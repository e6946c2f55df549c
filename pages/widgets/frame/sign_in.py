"""The page that someone sees until we know who they are."""

import streamlit as st

from pages.widgets.common.session import service, visitor
from pages.widgets.common.text import tr


def admitted() -> bool:
    if visitor():
        return True
    _, middle, _ = st.columns([1, 2, 1])
    with middle.container(border=True):
        st.title("Sheetproof", anchor=False)
        st.write(tr("Ask your spreadsheet. See the proof of every figure."))
        if service().settings.access == "demo":
            st.info(tr("The demo needs a cookie to keep your files private. Allow it and reload."))
        else:
            st.button(tr("Sign in"), type="primary", icon=":material/login:", on_click=st.login)
    return False
