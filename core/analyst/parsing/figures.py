"""Figures that are said twice or in several words become one mention each."""

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.elapsed import read_elapsed, read_service
from core.analyst.parsing.formulas import (
    add_up_columns,
    arithmetic,
    as_a_rate,
    explained,
    scaled,
    weighted,
)
from core.analyst.parsing.periods import months_in
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import STATISTICS
from core.meaning.stems import stems_of
from schemas.expression import Column
from schemas.trees import parts


def read_figures(reader: Reader) -> None:
    reader.rewrite(
        "number|ordinal label",
        lambda r, n, word: (
            [n, word.but(kind="counter")]
            if word.text in ("名", "位") and r.has("top", "bottom", "ordinal")
            else None
        ),
    )
    reader.rewrite("figure|label|date figure|label|date", _said_twice)
    reader.rewrite("figure sum? times|over|per sum|unit? figure", arithmetic)
    reader.rewrite("figure sum? minus|plus sum|unit? figure", arithmetic)
    weighted(reader)
    reader.rewrite(
        "figure than figure",
        lambda r, a, word, b: (
            None
            if r.has("more", "less", "better", "worse", "growth", "rise", "fall", "difference")
            else arithmetic(r, a, None, word.but(kind="over"), None, b)
        ),
    )
    reader.rewrite("test figure", as_a_rate)
    if any(
        each.name == "formula" and getattr(each.of, "function", "") in ("over", "share")
        for each in reader.all("figure")
    ):
        reader.take_all("rate", "ratio")
    add_up_columns(reader)
    reader.rewrite("figure times|over number", scaled)
    reader.rewrite(
        "by figure",
        lambda _, __, said: (
            [said]
            if said.name == "formula" and not reader.has("top", "bottom", "best", "worst", "sort")
            else None
        ),
    )
    explained(reader)
    if {"formula", "verb"} <= {each.name for each in reader.all("figure")}:
        raise UnreadableError  # the formula is what was earned or spent
    reader.rewrite(
        "date grain", lambda _, day, word: [day] if word.text in ("date", "日期", "日") else None
    )
    reader.rewrite("number label|grain", _all_of_them)
    reader.rewrite("refer|again number rows|grain|unit?", _pointed_at)
    reader.rewrite("figure|test number rows|counter", _recounted)
    read_elapsed(reader)
    read_service(reader)
    for whole in [each for each in reader.all("figure") if each.field and not each.field.stored]:
        # 预算还剩多少 asks only for what is left.
        own = [
            f
            for f in reader.all("figure")
            if f is not whole and f.of in list(parts(whole.of, Column))
        ]
        is_apart = (
            f
            for f in own
            if reader.between(f, whole)
            <= {*SMALL, "sum", "howmuch", "which", *["stop"] * (whole.name == "formula")}
        )
        reader.drop(*is_apart)
    figures = [each for each in reader.all("figure") if each.field]
    for vague in figures:
        # 多少天 and "spent" add nothing to the figure that is named beside them.
        if (
            vague in reader.line
            and (same := [f for f in figures if f.of == vague.of and f in reader.line])[1:]
        ):
            reader.doubt += 0.5 * any(f.name == "guess" for f in same)
            spare = [f for f in same if not _has_a_part(reader, f)]
            reader.drop(*(spare[1:] if len(spare) == len(same) else spare))


def _has_a_part(reader: Reader, figure: Mention) -> bool:
    roles = (
        *STATISTICS,
        "top",
        "bottom",
        "by",
        "number",
        "more",
        "less",
        "atleast",
        "atmost",
        "among",
        "not",
    )
    return reader.is_beside(figure, -1, *roles) or reader.is_beside(
        figure, 1, *roles[6:], "most", "fewest", "owned"
    )


def _said_twice(reader: Reader, first: Mention, second: Mention) -> list[Mention] | None:
    if reader.between(first, second) - {"verb", "of", "owned"}:
        return None
    if first.of == second.of:
        return [first.but(span=(first.span[0], second.span[1]))]
    if (
        first.kind == second.kind == "figure"
        and (
            second.name == "verb"
            or (first.name == "verb" and reader.is_chinese and not reader.between(first, second))
        )
        and not reader.between(first, second) - {"verb"}
    ):
        raise UnreadableError  # in 采购单价 and 绩效拿得最高, the verb is no figure
    is_general = (
        second.name in ("spend", "cost", "amount", "fee")
        and first.field
        and first.field.is_money
        and first.name not in ("verb", "amount")
    )
    if first.kind == second.kind == "figure" and is_general and not reader.between(first, second):
        reader.assumed += 1
        return [first]  # "parts spend"
    if first.kind == second.kind == "date" and second.text.lower() in (
        "date",
        "dates",
        "日期",
        "时间",
    ):
        return [first]
    owner, owned = first.field, second.field
    is_a_pair = first.kind == second.kind == "label" and not reader.between(first, second)
    if (
        is_a_pair
        and owner
        and owned
        and owner.is_a("entities")
        and not owned.is_a("entities")
        and reader.view.follows(owned, owner)
    ):
        return [second]  # "supplier country"
    is_a_name = second.field and second.field.holds("name") and second.name == "name"
    return (
        [first]
        if is_a_name and first.kind == "label" and first.field and not first.field.is_id
        else None
    )


def _all_of_them(reader: Reader, number: Mention, label: Mention) -> list[Mention] | None:
    """ "The three regions", where there are three."""
    field, ranks = (
        label.field,
        (
            "top",
            "bottom",
            "most",
            "fewest",
            "best",
            "worst",
            "which",
            "than",
            "more",
            "less",
            "atleast",
            "atmost",
        ),
    )
    if label.kind != "label":
        dates = reader.view.field(reader.view.meaning.calendar.default)
        timeline = next(iter(reader.view.timelines), None)
        size = timeline.distinct if timeline else len(months_in(dates)) if dates else 0
    else:
        size = field.distinct if field else 0
    is_ranked = reader.is_beside(number, -1, *ranks) or (
        not reader.is_chinese and reader.has(*ranks[:6])
    )
    if (
        not number.number
        or number.number.value != size
        or is_ranked
        or (label.kind != "label" and label.name != "month")
    ):
        return None
    reader.drop(
        reader.beside(number, -1)
        if reader.is_beside(number, -1, "refer") and reader.is_chinese
        else None
    )
    is_grouped = reader.has("split") and label.kind == "label"
    return [label] if is_grouped else []


def _pointed_at(
    reader: Reader, word: Mention, number: Mention, noun: Mention | None
) -> list[Mention] | None:
    """这三个 and "those two" only say again how many were named."""
    is_plain = word.kind == "refer" or word.text == "那"
    if not is_plain or number.span[0] - word.span[1] > 1 or reader.is_beside(number, 1, "label"):
        return None
    if noun and noun.kind != "rows":
        return [] if reader.has("period") else None
    return [word.but(kind="refer", name="several")]


def _recounted(
    reader: Reader, last: Mention, number: Mention, counter: Mention
) -> list[Mention] | None:
    """运费、保费、税费三项."""
    listed = [each for each in reader.words if each.kind == last.kind and each.span < number.span]
    is_their_number = number.number is not None and number.number.value == len(listed) > 1
    return [last] if is_their_number and reader.is_chinese and not number.text.isdigit() else None


def drop_modifiers(reader: Reader) -> None:
    """The 出货 of 出货金额 says what every row is, though it also begins a column's name."""

    def dropped(_: Reader, first: Mention, *rest: Mention | None) -> list[Mention] | None:
        field, said = first.field, [each for each in rest if each]
        if not field or field.has_gaps or said[0].span[0] - first.span[1] > 1:
            return None
        is_a_beginning = stems_of(first.text) == field.header.words[: len(stems_of(first.text))]
        is_whole = stems_of(first.text) == field.header.words and not first.text.endswith("ed")
        is_of_rows = first.kind == "date" or field.is_id
        is_owner = field.is_a("entities") or reader.is_beside(first, -1, "each", "per", "which")
        return said if is_a_beginning and is_of_rows and not (is_whole or is_owner) else None

    reader.rewrite("label|date sum? figure|rows|unit", dropped)
    if not reader.has(
        "grain", "unit", "when", "latest", "earliest", "last", "ordinal", "empty", "trend"
    ):
        reader.drop(*(day for day in reader.all("date") if _is_only_a_verb(reader, day)))


def _is_only_a_verb(reader: Reader, day: Mention) -> bool:
    """借出 is what happened in every row, and no key, though a column is called 借出日期."""
    field, said = day.field, stems_of(day.text)
    is_a_beginning = field and not field.has_gaps and field.header.words[:-1][: len(said)] == said
    is_needed = reader.is_beside(day, -1, "which") or reader.all("date")[1:]
    return bool(is_a_beginning) and reader.is_chinese and not is_needed
