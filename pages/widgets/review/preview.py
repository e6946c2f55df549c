"""Every fix is shown before it is made."""

from collections.abc import Callable, Sequence

import pyarrow as pa
import streamlit as st

from core.quality import Review
from core.quality.changelog import HEADINGS, change_lines
from core.quality.proposals import summary_of
from pages.widgets.common.session import language, workspace
from pages.widgets.common.text import plain, say, tr
from schemas.message import SheetproofError
from schemas.quality import Step


def offer_fix(
    review: Review,
    label: str,
    propose: Callable[[], Step | list[Step]],
    key: str,
    primary: bool = False,
) -> None:
    if st.button(label, key=key, type="primary" if primary else "secondary"):
        try:
            made = propose()
        except SheetproofError as error:
            st.toast(plain(say(error.message)), icon=":material/error:", duration="long")
        else:
            steps = made if isinstance(made, list) else [made]
            st.dialog(tr("Preview"), width="medium")(_show_preview)(review, steps)


def show_lines(headings: Sequence[str], lines: Sequence[Sequence[str]], key: str) -> None:
    """Text exactly as given, under headings that may repeat."""
    cells = {f"c{n}": [line[n] for line in lines] for n in range(len(headings))}
    config = dict(zip(cells, headings, strict=True))
    st.dataframe(pa.table(cells), column_config=config, hide_index=True, key=key)


def _show_preview(review: Review, steps: list[Step]) -> None:
    preview = review.fixes.preview(*steps)
    st.markdown(f"**{plain(say(summary_of(steps)))}**")
    if lines := change_lines(review.original, preview.changes, language()):
        show_lines([say(heading) for heading in HEADINGS], lines, "fix_preview")
    for effect in preview.effects:
        st.markdown(plain(say(effect)))
    st.caption(tr("Your original file is not changed, and you can undo this at any time."))
    with st.container(horizontal=True):
        if st.button(tr("Apply the fix"), type="primary"):
            review.fixes.apply(*steps)
            workspace().warm()
            st.rerun()
        if st.button(tr("Cancel")):
            st.rerun()
