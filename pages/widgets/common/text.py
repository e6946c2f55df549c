"""Words on the page. Most of Streamlit reads Markdown: pass anything from a file or a model
through `plain` first, as in `st.caption(plain(tr("From {file}", file=name)))`.
"""

import re

from core.present.translations import translate
from pages.widgets.common.session import language
from schemas.message import Message

# Links, e-mail addresses and :icons: are found after escapes are undone, so they are split with
# an invisible character instead.
LINK_LIKE = re.compile(r"(?<=:)(?=[/A-Za-z_+-])|(?<=@)|(?<=www)(?=\.)", re.IGNORECASE)
MARKUP = re.compile(r"[\\`*_{}\[\]<>()#+\-.!|~$&:=]")


def tr(template: str, /, **values: float | str | Message) -> str:
    return say(Message(template=template, values=values))


def say(message: Message) -> str:
    return translate(message, language())


def plain(text: object) -> str:
    """Markdown that shows exactly this text."""
    return MARKUP.sub(r"\\\g<0>", LINK_LIKE.sub("\u2060", str(text))).replace("\n", "  \n")
