"""Breakdowns: "by region", "monthly", 各部门; and averages for each, such as "a day"."""

from core.analyst.composing.query import Query
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.periods import time_key
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import ROWS, is_total
from core.analyst.tables.fields import Field
from schemas.expression import Expression

KEYS = "label|grain|date|rows"
PERIODIC = {"month": "monthly", "week": "weekly", "day": "daily", "year": "annual"}
FEW_VALUES = 30  # a figure with no more, such as a rating, can make groups
BY_SIZE = ("top", "bottom", "most", "fewest", "best", "worst", "common", "rare")
RANKS = (*BY_SIZE, "latest", "earliest", "last", "near", "ordinal")


def read_groups(reader: Reader) -> None:
    """A "group" is named for the word that made it, or "divisor" in "the average per customer"."""
    reader.rewrite(
        "date grain", lambda r, day, grain: None if r.has("empty") else [grain.but(field=day.field)]
    )
    reader.rewrite("grain of date", lambda _, grain, __, day: [grain.but(field=day.field)])
    reader.rewrite("by|each|per each|distinct|by", lambda _, first, second: [first])
    reader.rewrite("by test|table|limit", lambda _, by, said: [said] if by.text == "by" else None)
    reader.rewrite(
        "by label", lambda r, _, said: [said.but(kind="rows")] if said.text == "number" else None
    )
    reader.rewrite("by which? share", lambda _, __, ___, share: [share])
    reader.rewrite("refer grain", lambda r, word, _: [word] if r.setting.earlier else None)
    reader.rewrite(
        "mean grain",
        lambda r, mean, grain: (
            None
            if (
                grain.span[0] == mean.span[1]
                if r.is_chinese
                else r.is_beside(grain, 1, "figure") or grain.text.endswith("s")
            )
            else [mean, mean.but(kind="per"), grain]
        ),
    )
    reader.rewrite("mean single rows", lambda _, mean, one, rows: [mean, one.but(kind="per"), rows])
    reader.rewrite("grain trend", lambda r, grain, word: [Mention("by"), grain])
    for word in reader.all("by", "each", "per", "periodic", "split", "pivot"):
        _group(reader, word)
    if reader.has("trend", "moving") and not any(is_time(each) for each in reader.all("group")):
        grain = reader.take("grain") or Mention("grain")
        reader.line.append(as_group(reader, grain, "by"))
    reader.take_all("trend")
    if not reader.has(*RANKS, "sort", "ascending", "descending", "place"):
        reader.drop(
            *(
                by
                for by in reader.all("by")
                if reader.is_beside(by, 1, "figure") and not reader.all("figure")[1:]
            )
        )
    if any(
        f.name.endswith("count") and f.field and f.field is g.field
        for g in reader.all("group")
        for f in reader.all("figure")
    ):
        raise UnreadableError
    if reader.has("group"):
        reader.take_all("split", "by", "each")


def is_time(group: Mention) -> bool:
    field = group.field
    return (
        field is None or field.role == "date" or bool(field.periods) or field.is_a("parts_of_dates")
    )


def key_of(reader: Reader, noun: Mention) -> Expression:
    if noun.kind != "grain":
        return noun.expression
    named = noun.field or next(
        (each.field for each in reader.all("date") if not reader.is_beside(each, -1, "by", "and")),
        None,
    )
    if named and not noun.field:
        reader.drop(*(each for each in reader.all("date") if each.field is named))
    dated = (each.field for each in reader.all("test") if each.name == "period")
    return time_key(
        reader, noun.name, named or next((f for f in dated if f and f.role == "date"), None)
    )


def as_group(reader: Reader, noun: Mention, name: str) -> Mention:
    field = None if noun.kind == "grain" else noun.field
    return noun.but(kind="group", of=key_of(reader, noun), field=field, name=name)


def _group(reader: Reader, word: Mention) -> None:
    if word not in reader.line:
        return
    if (
        word.kind == "split"
        and word.text == "各"
        and reader.is_beside(word, 1, "label", "grain", "among")
    ):
        raise UnreadableError  # it means "each"
    passed = (*SMALL, "refer") if word.kind != "split" else ("of", "skipped", "all")
    noun = reader.beside(word, 1, (*passed, "test") if word.kind == "each" else passed)
    if (
        noun
        and noun.name == "counter"
        and (counted := reader.beside(noun, 1, ()))
        and counted.kind == "label"
    ):
        reader.drop(noun)  # 每门课
        noun = counted
    if word.kind in ("split", "pivot") and not (
        reader.has("by", "each", "per", "group") or _is_key(reader, noun, word)
    ):
        free = [
            each
            for each in reader.all("label", "grain")
            if not (each.field and reader.view.names_rows(each.field))
        ]
        noun = reader.nearest(word, free or [f for f in reader.all("figure") if _is_few(f.field)])
    elif word.kind in ("split", "pivot") and reader.has("by", "each", "per", "group"):
        return
    if noun and noun.field and noun.field.holds("rank") and reader.has(*RANKS):
        reader.put(noun, noun.but(kind="figure"))
        return
    if noun is None or not (_is_key(reader, noun, word) or word.kind == "split"):
        return
    figures = [
        each.field for each in reader.all("figure") if each.field
    ] or reader.view.main_figures
    if (
        noun.kind == "grain"
        and any(PERIODIC.get(noun.name, "?") in f.header.words for f in figures[:1])
        and word.kind != "by"
        and reader.choose((True, False), sure=1 if reader.has(*RANKS) else None)
    ):
        reader.drop(word, noun)  # the Monthly fee is for each month already
        return
    name = (
        "divisor"
        if _is_divisor(reader, word, noun)
        else word.text.split()[0]
        if word.text.startswith(("within", "every"))
        else word.kind
    )
    name = (
        "every"
        if name == "each" and word.text.startswith("每") and reader.is_beside(noun, 1, "all")
        else name
    )
    reader.drop(word if word.kind != "pivot" else None)
    if noun.kind == "rows" and (name == "divisor" or word.kind == "per"):
        is_parent = noun.field and not reader.view.names_rows(noun.field)
        reader.put(noun, noun.but(kind="group", of=noun.of if is_parent else ROWS, name="divisor"))
        return
    while noun:
        more = _next_key(reader, noun)
        if noun.kind == "rows" and not noun.field:
            reader.put(noun, noun.but(kind="list"))
        else:
            reader.put(noun, as_group(reader, noun, name))
        noun = more


def _is_few(field: Field | None) -> bool:
    return bool(field and field.stored and not field.is_money and field.distinct <= FEW_VALUES)


def _is_key(reader: Reader, noun: Mention | None, word: Mention) -> bool:
    if noun is None or noun.kind not in (*KEYS.split("|"), "figure"):
        return False
    if noun.kind == "rows":
        return word.kind in ("per", "each") or (
            noun.field is not None and not reader.has(*RANKS, "sort")
        )
    if noun.kind == "figure":
        others = [each for each in reader.all("figure") if each is not noun]
        is_few = _is_few(noun.field) and not is_total(noun) and word.kind != "split"
        if word.text == "每" and noun.field and not noun.field.is_level:
            raise UnreadableError  # 每学时 is for each hour, and not for each length of course
        return (
            is_few
            and not reader.has(*RANKS, "sort")
            and (bool(others) or reader.has("rows", "split") or word.kind == "each")
        )
    return not (word.kind == "by" and reader.is_beside(word, -1, "sort"))


def _next_key(reader: Reader, noun: Mention) -> Mention | None:
    joined = reader.beside(noun, 1, ("and", "stop", "times", "again", "versus"))
    if joined is None or joined.kind not in ("label", "grain"):
        return None
    between = reader.between(noun, joined)
    if not between and joined.field and reader.view.names_rows(joined.field):
        return None  # 各部门员工
    if not between and not (
        reader.is_chinese and not reader.is_beside(joined, 1, "figure", "count", "howmuch")
    ):
        return None
    reader.drop(*(m for m in reader.all("times", "versus") if noun.span < m.span < joined.span))
    return joined


def _is_divisor(reader: Reader, word: Mention, noun: Mention) -> bool:
    """ "Average spend per customer" is one figure; "average pay per team" is one for each."""
    means = reader.all("mean", "median")
    averaged = [
        f
        for f in reader.all("figure")
        if getattr(f.of, "statistic", "") in ("mean", "median", "percentile")
    ]
    if word.kind == "per" and (
        noun.kind == "rows"
        or (noun.field and noun.field.is_id and reader.view.names_rows(noun.field))
    ):
        return True
    if word.kind == "by" or not (means or averaged):
        is_compared = word.kind == "per" and reader.has("which", "who", "group", "by", "each")
        return (
            is_compared
            and word.kind == "per"
            and not (noun.kind == "grain" and not reader.has("which", "who"))
        )
    if reader.is_beside(word, -1, "mean"):
        return True
    if word.kind not in ("per", "periodic") and not (
        word.kind == "each" and reader.is_chinese and word.text.startswith("每")
    ):
        return False
    figure = next(iter(averaged or reader.all("figure")), None)
    field = figure.field if figure and not figure.name.endswith("count") else None
    if noun.kind == "rows" or (noun.field and reader.view.names_rows(noun.field)):
        return True
    if field and (field.is_level or field.is_ratio or field.holds("salary")):
        return False
    is_rather_each = (
        noun.field is not None and not noun.field.is_a("entities")
    ) or reader.is_chinese
    if (
        noun.kind == "grain"
        and not reader.is_chinese
        and not reader.has("rows")
        and not (figure and "order" in figure.text)
    ):
        return True
    if (
        noun.field
        and not reader.is_chinese
        and (is_rather_each or noun.field.distinct > FEW_VALUES / 2)
    ):
        return reader.choose((not is_rather_each, is_rather_each), sure=1)
    return reader.choose((False, True) if is_rather_each else (True, False))


def take_groups(reader: Reader, query: Query) -> None:
    for group in reader.all("group"):
        if group.name != "divisor":
            reader.drop(group)
            query.each += [group.expression] * (group.expression not in query.each)
            query.in_time += [group.expression] * is_time(group)
    is_pivot = bool(reader.take_all("pivot"))
    if len(query.each) == 2 and not reader.has(*RANKS):
        in_time = [key for key in query.each if key in query.in_time]
        query.across = (in_time or query.each)[-1] if not is_pivot else query.each[-1]
        query.has_total = is_pivot
    totals = [
        word
        for word in reader.all("sum")
        if query.each
        and (
            reader.is_beside(word, -1, "stop", "and", "have") or reader.is_beside(word, -1, "also")
        )
    ]
    query.has_total |= bool(totals)
