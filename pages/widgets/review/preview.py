"""Every fix is shown before it is made."""

from collections.abc import Callable, Sequence

import pyarrow as pa
import streamlit as st

from core.quality import Review
from core.quality.changelog import HEADINGS, change_lines
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError
from schemas.quality import Step


def offer_fix(
    review: Review, label: str, propose: Callable[[], Step], key: str, primary: bool = False
) -> None:
    if st.button(label, key=key, type="primary" if primary else "secondary"):
        try:
            step = propose()
        except SheetproofError as error:
            st.toast(plain(say(error.message)), icon=":material/error:", duration="long")
        else:
            st.dialog(tr("Preview"), width="medium")(_show_preview)(review, step)


def show_lines(headings: Sequence[str], lines: Sequence[Sequence[str]], key: str) -> None:
    """Text exactly as given, under headings that may repeat."""
    cells = {f"c{n}": [line[n] for line in lines] for n in range(len(headings))}
    config = dict(zip(cells, headings, strict=True))
    st.dataframe(pa.table(cells), column_config=config, hide_index=True, key=key)


def _show_preview(review: Review, step: Step) -> None:
    preview = review.fixes.preview(step)
    st.markdown(f"**{plain(say(step.summary))}**")
    if lines := change_lines(review.original, preview.changes, language()):
        show_lines([say(heading) for heading in HEADINGS], lines, "fix_preview")
    for effect in preview.effects:
        st.markdown(plain(say(effect)))
    st.caption(tr("Your original file is not changed, and you can undo this at any time."))
    with st.container(horizontal=True):
        if st.button(tr("Apply the fix"), type="primary"):
            review.fixes.apply(step)
            workspace().warm()
            st.rerun()
        if st.button(tr("Cancel")):
            st.rerun()
