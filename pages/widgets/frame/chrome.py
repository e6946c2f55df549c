"""What frames every page: the icon, Streamlit's own words, and where the page scrolls."""

import json
from pathlib import Path
from string import Template

import streamlit as st

from core.workspace.limits import MEGABYTE
from pages.widgets.common.session import service
from pages.widgets.common.text import tr

ICON = Path(__file__).with_name("icon.svg")  # a named icon would be fetched from the internet
DROP_ZONE = Template("""<style>
[data-testid="stFileUploaderDropzone"] button p,
[data-testid="stFileUploaderDropzoneInstructions"] span { font-size: 0 }
[data-testid="stFileUploaderDropzone"] button p::after { content: $button; font-size: .875rem }
[data-testid="stFileUploaderDropzoneInstructions"] span::after { content: $hint;
  font-size: .875rem; white-space: normal }
[data-testid="InputInstructions"] { display: none }
[data-testid="stBottomBlockContainer"] { padding-top: .5rem; padding-bottom: 1.25rem }
.st-key-scroller { display: none }
</style>""")
SCROLL = Template("""<script>
/* $reason */
for (const delay of [0, 250, 800]) setTimeout(() => {
  const question = [...document.querySelectorAll('[data-testid="stChatMessage"]')].pop();
  if (question) { question.style.scrollMarginTop = "4.25rem"; question.scrollIntoView(); }
}, delay);
</script>""")


def translate_drop_zone() -> None:
    limit = round(service().settings.max_bytes / MEGABYTE, 2)
    words = {
        "button": tr("Choose files"),
        "hint": tr("or drop them here. Excel or CSV, up to {limit} MB each.", limit=limit),
    }
    quoted = {name: json.dumps(text, ensure_ascii=False) for name, text in words.items()}
    st.html(DROP_ZONE.substitute(quoted))


def scroll_to_newest_question(turn: str) -> None:
    """Once for each turn. Streamlit's own scrolling goes to the bottom, past the sentence."""
    with st.container(key="scroller"):
        st.html(SCROLL.substitute(reason=turn), unsafe_allow_javascript=True)
