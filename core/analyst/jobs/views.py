"""Which lines of a reconciliation a question asks for."""

from core.analyst.jobs.sides import DENIALS, Side, lacking, table_named
from core.analyst.jobs.taking import kinds
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.reconcile.parameters import View

UNLIKE = kinds("disagree unlike difference distinct growth")
GAPS = (*DENIALS, *kinds("lacks_only unmatched uncleared"))
Pair = tuple[str, str]


def view_asked(reader: Reader, sides: list[Side], pair: Pair) -> View | None:
    gaps, alike, is_unlike = reader.all(*GAPS), reader.first("agree", "equal"), reader.has(*UNLIKE)
    if reader.take("repeated"):
        return "exceptions" if gaps or is_unlike else "duplicates"
    if (gaps[1:] and (alike or is_unlike)) or (gaps and is_unlike and not alike):
        return "exceptions"
    is_denied = alike is not None and reader.has(*DENIALS)
    has_figure = _is_about_a_figure(reader)
    if is_unlike or (is_denied and has_figure):
        return "different" if has_figure and not reader.has("matching_on") else "exceptions"
    if gaps or reader.has("only"):
        return _missing(reader, sides, pair, is_denied)
    if reader.has("reconcile", "compare", "versus") or reader.line[0] is alike:
        return "exceptions"
    if alike is None:
        return "both" if reader.has("both", "in_both") else None
    if reader.is_chinese and reader.is_beside(alike, 1, "to"):
        return None  # 匹配到 is a look-up
    return "exceptions" if reader.has("whether") else "matched"


def _is_about_a_figure(reader: Reader) -> bool:
    """In the clause that asks, and not as what to match by."""
    word = reader.first(*UNLIKE, "agree", "equal")
    figures = [
        m
        for m in reader.line
        if m.kind == "money_word" or m.name == "money" or (m.field and m.field.role == "figure")
    ]
    return any(
        word
        and "stop" not in reader.between(word, each)
        and not reader.is_beside(each, -1, "by", past=("date", "and"))
        for each in figures
    )


def _missing(reader: Reader, sides: list[Side], pair: Pair, is_denied: bool) -> View | None:
    only_in: dict[str | None, View] = {pair[0]: "only_first", pair[1]: "only_second"}
    gaps = reader.all(*GAPS)
    is_either_way = gaps and any(each.span > gaps[0].span for each in reader.all("reversed"))
    if gaps[1:] or is_either_way:
        return "unmatched"
    if reader.has("uncleared"):
        return only_in.get(table_named(reader, Mention("books")))
    if reader.has("unmatched") or is_denied:
        if sides and reader.is_beside(sides[0][0], 1, "entries", "rows", past=("which",)):
            return only_in[sides[0][1]]  # "which bank lines are unmatched"
        return "unmatched" if reader.has("unmatched") else "exceptions"
    table = lacking(reader, sides, pair)
    return "unmatched" if table is None else only_in[pair[table == pair[0]]]
