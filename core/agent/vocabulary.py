"""The patterns in vocabulary.toml."""

import re
import tomllib
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


BOUNDARY = _pattern(_WORDS["boundary"])
ASIDE = _pattern(_WORDS["aside"])
QUALIFIES = _pattern(_WORDS["qualifies"])
INTERROGATIVE = _pattern(_WORDS["interrogative"])
REQUESTS = _pattern(_WORDS["requests"])
EXPORT = _pattern(_WORDS["export"])
CLAIMS_EXPORT = _pattern(_WORDS["claims_export"])
FOLLOW_UP = _pattern(_WORDS["follow_up"])
CONTINUES = _pattern(_WORDS["continues"])
WIDENS = _pattern(_WORDS["widens"])
COMMON_WORDS = _pattern(_WORDS["common_words"])
OPERATIONS = {_pattern(asked): _pattern(done) for asked, done in _WORDS["operations"].items()}


def says(text: str, words: str) -> bool:
    """Whole words where the script has them, and any stretch of Chinese.

    >>> says("Total cost", "cost"), says("Costa Rica", "cost"), says("导出csv文件", "csv")
    (True, False, True)
    """
    text, words = text.casefold(), words.casefold()
    if not words or words not in text:
        return False
    return bool(re.search(rf"(?<![a-z]){re.escape(words)}(?![a-z])", text)) or not words.isascii()


def word_pieces(text: str) -> list[str]:
    """The longer words, and each pair of Chinese characters, without the commonest.

    >>> word_pieces("Total paid to Acme 的研发部")
    ['paid', 'acme', '研发', '发部']
    """
    text = COMMON_WORDS.sub(" ", text.casefold())
    pieces = re.findall(r"[a-z]{4,}", text) + re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)
    return list(dict.fromkeys(pieces))
