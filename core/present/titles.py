"""A chart's title where no finding gives one, and what becomes of a title that a person wrote."""

import re

from core.present.translations import translate
from core.present.wrapping import display_width
from schemas.answer import Answer, ResultTable
from schemas.message import Language, msg
from schemas.program import ChartSpec

LONGEST_TITLE = 60
FIGURE = re.compile(
    r"(?i)\d|[零〇一二两三四五六七八九十百千万亿半倍]|\b(?:two|three|four|five|six|seven|eight|nine"
    r"|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand"
    r"|\w+illion|half|halved|thirds?|fifths?|tenths?|twice|doubled?|tripled?)\b"
)


def chart_title(spec: ChartSpec, about: str, language: Language) -> str:
    if given := spec.edited_title or spec.title:
        return given
    x, y = spec.x or "", ("、" if language == "zh" else ", ").join(spec.y)
    if x.casefold() in about.casefold() and 0 < display_width(about) <= LONGEST_TITLE:
        return about  # it is about this very breakdown, and names the filters too
    if spec.kind == "histogram":
        title = msg("Distribution of {x}", x=x)
    elif spec.kind == "scatter":
        title = msg("{y} against {x}", x=x, y=y)
    elif spec.series:
        title = msg("{y} by {x} and {series}", x=x, y=y, series=spec.series)
    elif len(spec.y) > 3:
        title = msg("Comparison by {x}", x=x)
    else:
        title = msg("{y} by {x}", x=x, y=y)
    return translate(title, language) if x else y


def keep_edited_title(old: Answer, new: Answer) -> None:
    """Carries it to a rerun, unless it may have become false.

    Nothing can check a person's words. So a title with a figure or the name of a row is kept
    only while the table is the same.
    """
    if not (old.chart and (title := old.chart.edited_title) and new.chart):
        return
    tables = [*filter(None, [old.table]), *old.more_tables]
    is_same = _cells(tables) == _cells([*filter(None, [new.table]), *new.more_tables])
    names = {
        cell for table in tables for row in table.rows for cell in row if isinstance(cell, str)
    }
    is_claim = FIGURE.search(title) or any(n and n.casefold() in title.casefold() for n in names)
    new.chart.edited_title = title if is_same or not is_claim else None


def _cells(tables: list[ResultTable]) -> list[object]:
    return [(table.columns, table.rows, table.file) for table in tables]
