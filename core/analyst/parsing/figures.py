"""Figures that several words make: a formula, the time between two dates, a statistic, a count."""

from typing import cast

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.periods import months_in, time_key
from core.analyst.parsing.reader import SMALL, Reader, UnreadableError
from core.analyst.tables.derived import worked_out
from core.analyst.tables.fields import Field
from core.meaning.vocabulary import UNIT_SIZES, concepts_of, is_a
from core.plan.words import name
from schemas.expression import Column, Expression, Figure, Function, Named, Statistic
from schemas.message import msg
from schemas.trees import call, figures_in, parts

STATISTICS = ("sum", "mean", "median", "std", "range", "percentile")
ROWS = Figure("count")
TOGETHER = ("combined", "together", "加起来", "加在一起", "之和", "总和", "相加", "合起来")
PIECES = {"quantity", "sold", "stock", "inflow", "outflow", "output"}
TIMES = ("day", "hour", "minute", "week")


def is_total(mention: Mention) -> bool:
    """Whether it is a figure of many rows already."""
    return bool(mention.of and figures_in(mention.of))


def read_figures(reader: Reader) -> None:
    reader.rewrite("number|ordinal label", lambda r, n, word: [n, word.but(kind="counter")] if word.text in ("名", "位") and r.has("top", "bottom", "ordinal") else None)
    reader.rewrite("figure|label|date figure|label|date", _said_twice)
    reader.rewrite("figure sum? minus|plus|times|over|per sum|unit? figure", _arithmetic)
    reader.rewrite("figure than figure", lambda r, a, word, b: None if r.has("more", "less", "better", "worse", "growth", "rise", "fall", "difference") else _arithmetic(r, a, None, word.but(kind="over"), None, b))
    reader.rewrite("test figure", _as_a_rate)
    if any(each.name == "formula" and getattr(each.of, "function", "") in ("over", "share") for each in reader.all("figure")):
        reader.take_all("rate", "ratio")
    _add_up_columns(reader)
    reader.rewrite("figure times|over number", _scaled)
    reader.rewrite("figure|rate|ratio|share howmuch? stop figure", _explained)
    reader.rewrite("date grain", lambda _, day, word: [day] if word.text in ("date", "日期", "日") else None)
    reader.rewrite("number label|grain", _all_of_them)
    _read_elapsed(reader)
    _read_service(reader)
    for whole in [each for each in reader.all("figure") if each.field and not each.field.stored]:
        # 预算还剩多少 asks only for what is left.
        own = [f for f in reader.all("figure") if f is not whole and f.of in parts(whole.of, Column)]
        is_apart = (f for f in own if reader.between(f, whole) <= {*SMALL, "sum", "howmuch", "which", *["stop"] * (whole.name == "formula")})
        reader.drop(*is_apart)
    figures = [each for each in reader.all("figure") if each.field]
    for vague in figures:
        # 多少天 and "spent" add nothing to the figure that is named beside them.
        if vague in reader.line and (same := [f for f in figures if f.of == vague.of and f in reader.line])[1:]:
            reader.doubt += 0.5 * any(f.name == "guess" for f in same)
            spare = [f for f in same if not _has_a_part(reader, f)]
            reader.drop(*(spare[1:] if len(spare) == len(same) else spare))


def _has_a_part(reader: Reader, figure: Mention) -> bool:
    roles = (*STATISTICS, "top", "bottom", "by", "number", "more", "less", "atleast", "atmost", "among", "not")
    return reader.is_beside(figure, -1, *roles) or reader.is_beside(figure, 1, *roles[6:], "most", "fewest", "owned")


def _said_twice(reader: Reader, first: Mention, second: Mention) -> list[Mention] | None:
    if reader.between(first, second) - {"verb", "of", "owned"}:
        return None
    if first.of == second.of:
        return [first.but(span=(first.span[0], second.span[1]))]
    if first.kind == second.kind == "figure" and first.name == "verb" and reader.is_chinese and not reader.between(first, second):
        raise UnreadableError  # in 采购单价, 采购 is no figure
    is_general = second.name in ("spend", "cost", "amount", "fee") and first.field and first.field.is_money and first.name not in ("verb", "amount")
    if first.kind == second.kind == "figure" and is_general and not reader.between(first, second):
        reader.assumed += 1
        return [first]  # "parts spend"
    if first.kind == second.kind == "date" and second.text.lower() in ("date", "dates", "日期", "时间"):
        return [first]
    owner, owned = first.field, second.field
    is_a_pair = first.kind == second.kind == "label" and not reader.between(first, second)
    if is_a_pair and owner and owned and owner.is_a("entities") and not owned.is_a("entities") and reader.view.follows(owned, owner):
        return [second]  # "supplier country"
    is_a_name = second.field and second.field.holds("name") and second.name == "name"
    return [first] if is_a_name and first.kind == "label" and first.field and not first.field.is_id else None


def _as_a_rate(reader: Reader, test: Mention, figure: Mention) -> None:
    """ "The cancellation rate" is rather a share of the rows than the Rate of the cancelled."""
    reader.assumed += figure.text.lower() in ("rate", "率") and not reader.between(test, figure) and bool(test.field and test.field.holds("status"))


def _all_of_them(reader: Reader, number: Mention, label: Mention) -> list[Mention] | None:
    """ "The three regions", where there are three."""
    field, ranks = (label.field, ("top", "bottom", "most", "fewest", "best", "worst", "which", "than", "more", "less", "atleast", "atmost"))
    if label.kind != "label":
        dates = reader.view.field(reader.view.meaning.calendar.default)
        timeline = next(iter(reader.view.timelines), None)
        size = timeline.distinct if timeline else len(months_in(dates)) if dates else 0
    else:
        size = field.distinct if field else 0
    is_ranked = reader.is_beside(number, -1, *ranks) or (not reader.is_chinese and reader.has(*ranks[:6]))
    if not number.number or number.number.value != size or is_ranked or (label.kind != "label" and label.name != "month"):
        return None
    reader.drop(reader.beside(number, -1) if reader.is_beside(number, -1, "refer") and reader.is_chinese else None)
    return []


def _arithmetic(reader: Reader, first: Mention, _: Mention | None, sign: Mention, __: Mention | None, second: Mention) -> list[Mention] | None:
    function = cast("Function", "over" if sign.kind == "per" else sign.kind)
    fields = [each.field for each in (first, second) if each.field]
    if first.of == second.of:
        return None
    reader.assumed += sign.text in ("over", "less", "after") and not reader.has("rate", "ratio")
    is_like = function == "over" and len({(f.is_money, f.unit) for f in fields}) == 1 and sign.kind != "per"
    is_like = is_like and all(f.is_money or f.unit for f in fields)
    expression = call("share" if is_like else function, first.expression, second.expression)
    is_level = function != "over" and all(field.is_level for field in fields)
    field = worked_out(reader.view.table, expression, "", "never" if is_level else "freely", any(f.is_money for f in fields))
    return [first.but(of=expression, field=field, name="formula", span=(first.span[0], second.span[1]))]


def _add_up_columns(reader: Reader) -> None:
    """ "Parts and labour combined" is one figure; "total parts and labour" may be one or two."""
    figures = [each for each in reader.all("figure") if each.field and each.name != "verb"]
    listed = figures[:1]
    for figure in figures[1:]:
        if reader.between(listed[-1], figure) <= {"and", "stop"} and figure.of != listed[-1].of:
            listed.append(figure)
    fields = [each.field for each in listed if each.field]
    is_alike = len({(f.is_money, f.unit, f.is_ratio) for f in fields}) == 1 and not any(f.is_a("secondary") or f.holds("revenue", "profit", "debit") for f in fields)
    if not (listed[1:] and is_alike and reader.has("sum") and "and" in reader.between(listed[0], listed[-1])) or reader.has("split", "difference"):
        return
    is_after = reader.is_beside(listed[-1], 1, "sum", past=["unit"])
    if reader.choose((is_after, not is_after), sure=1 if is_after and reader.beside(listed[-1], 1, (*SMALL, "unit")).text in TOGETHER else None):  # type: ignore[union-attr]
        total = call("plus", *(each.expression for each in listed))
        field = worked_out(reader.view.table, total, money=fields[0].is_money, unit=fields[0].unit)
        reader.put(listed[-1], listed[-1].but(of=total, field=field, name="formula"))
        reader.drop(*listed[:-1])


def _scaled(_: Reader, figure: Mention, sign: Mention, factor: Mention) -> list[Mention] | None:
    assert factor.number
    if sign.text == "over":
        return None
    return [figure.but(of=call(cast("Function", sign.kind), figure.expression, factor.number.fraction))]


def _explained(reader: Reader, said: Mention, _: Mention | None, stop: Mention, formula: Mention) -> list[Mention] | None:
    """ "The margin (profit / sales)"."""
    is_named = said.kind != "figure" or (said.field and (said.field.is_ratio or said.field.is_level or not said.field.stored))
    if formula.name != "formula" or not is_named:
        return None
    reader.drop(*[mean for mean in reader.all("mean") if reader.beside(mean, 1) is said])
    return [formula]


def _read_elapsed(reader: Reader) -> None:
    """ "Days from order to delivery", "how long to close"."""
    view, dates = reader.view, list({each.field: each for each in reader.all("date")}.values())
    unit = next((each for each in reader.all("unit") if each.name in TIMES), None)
    word = reader.first("elapsed") or unit
    if word is None or (reader.is_beside(word, -1, "which") and word is unit) or any(each.field and each.field.unit in TIMES for each in reader.all("figure")):
        return
    ends = [each.field for each in dates if each.field][:2]
    start = view.field(view.meaning.date("start")) or view.field(view.meaning.calendar.default)
    if len(ends) < 2 and start:
        others = [f for f in view.having("date") if f is not start and not f.holds("birth", "deadline")]
        later = [field for field in ends if field is not start]
        if not later and (word is unit or not others):
            return
        reader.assumed += not later
        ends = [start, later[0] if later else reader.choose(others)]
    if len(ends) < 2:
        return
    if ends[0].ends and ends[1].ends and str(ends[0].ends[0]) > str(ends[1].ends[0]) and reader.first("from") is None:
        ends.reverse()
    label = msg("Time from {first} to {last}", first=ends[0].name, last=ends[1].name)
    days = Named(label, call("days", ends[0].expression, ends[1].expression))
    figure = column(worked_out(view.table, days, "elapsed", "never", unit="day")).but(text=word.text, span=word.span)
    if word is unit:
        reader.put(word, *([word, figure] if reader.is_beside(word, -1, "number") else [figure, word]))
    else:
        reader.put(word, figure)
    reader.drop(*dates, *reader.all("elapsed"), *[b for b in reader.all("between", "after", "before") if reader.is_beside(b, 1, "date") or reader.is_beside(b, -1, "date")])


def _read_service(reader: Reader) -> None:
    """入职满10年 is a length of service."""
    hired = next((each for each in reader.all("date") if each.field and each.field.holds("hired")), None)
    tenure = next((field for field in reader.view.derived if field.holds("tenure")), None)
    years = [each for each in reader.all("unit") if each.name == "year"]
    if hired and tenure and years:
        reader.put(hired, column(tenure).but(text=hired.text, span=hired.span))


def with_statistic(reader: Reader, word: Mention, of: Expression) -> Expression:
    if word.kind == "range":
        return call("minus", Figure("max", of), Figure("min", of))
    if word.kind != "percentile":
        return Figure(cast("Statistic", word.kind), of)
    if word.number is None or not 0 <= word.number.value <= 100:
        raise UnreadableError
    return Figure("percentile", of, fraction=word.number.value / 100)


def read_statistics(reader: Reader) -> None:
    """Those that stand beside their figure. The others are for whichever figure is the main one."""
    reader.rewrite("number|ordinal percentile", lambda _, number, word: [word.but(number=number.number)])
    reader.rewrite("sum sum|count|mean", lambda _, first, second: [second])
    for word in reader.all(*STATISTICS):
        if word.kind == "sum" and any(reader.between(word, each) & {"stop"} and each.span < word.span for each in reader.all("each", "by", "split")) and reader.is_beside(word, 1, "figure"):
            reader.put(word, word.but(kind="and"), word)  # "by region? And the total cost?"
            continue
        if word.text == "累计" and any(reader.is_beside(each, 1, "grain") for each in reader.all("each", "by")):
            raise UnreadableError  # it is a running total
        is_periodic = reader.is_beside(word, 1, "per", "periodic") or (reader.is_chinese and reader.is_beside(word, 1, "each"))
        right = reader.beside(word, 1, (*SMALL, "rows", "test") if word.kind != "sum" else SMALL)
        left = reader.beside(word, -1, ("owned", "is", "verb", "of"))
        figure = next((f for f in (right, left) if f and f.kind == "figure" and not is_total(f)), None)
        if reader.is_beside(word, -1, "more", "less", "than") or is_periodic:
            continue
        if figure and word.kind == "sum" and figure.field and figure.field.is_percent:
            reader.doubt += any(is_a(c, "amounts") for c in concepts_of(figure.text))  # "total VAT"
        if figure and not (word.kind == "sum" and figure is left and reader.is_beside(word, 1, "count")):
            reader.put(figure, figure.but(of=with_statistic(reader, word, figure.expression)))
            reader.drop(word)


def read_counts(reader: Reader) -> None:
    """ "How many" finds what it counts: the rows, different values, or the units of a figure."""
    for word in reader.all("count", "howmuch"):
        if word not in reader.line:
            continue
        noun = _noun(reader, word)
        counter = reader.beside(word, 1, ())
        is_counting = word.kind == "count" or (reader.is_chinese and counter and counter.kind in ("counter", "rows", "label", "grain", "distinct", "linked"))
        is_bare = reader.is_chinese and reader.is_beside(word, -1, "have") and not reader.has("figure", "unit", "share", "among")
        is_counting = is_counting or (is_bare and (noun is not None or reader.is_beside(reader.line[reader.line.index(word) - 1], -1, "owned")))
        if not is_counting:
            continue
        if reader.is_beside(word, 1, "each") and reader.is_chinese:
            raise UnreadableError  # 几个不同的部门
        if word.text == "量" and not (noun and (noun.kind != "figure" or noun.name)) and not (noun and noun.field and noun.field.is_a("amounts") and not noun.field.unit):
            raise UnreadableError
        reader.assumed += word.text in ("数量", "量", "数") and noun is None
        if noun and noun.kind == "date" and not noun.text.lower().startswith(("da", "日")):
            noun = None  # "how many applied"
        if noun and noun.kind == "figure" and noun.field:
            if noun.field.is_money and not noun.field.is_level and not reader.is_beside(word, 1, "unit"):
                raise UnreadableError
            reader.put(word, word.but(kind="howmuch"))
        elif noun and noun.kind == "unit":
            reader.put(word, word.but(kind="howmuch"))
        else:
            reader.put(word, count_of(reader, noun, word))
            reader.drop(noun, *reader.all("distinct") if noun and noun.field else ())
            if reader.has("distinct") and not (noun and noun.field):
                reader.put(reader.all("distinct")[0], Mention("unique"))


def _head(reader: Reader, noun: Mention, passed: tuple[str, ...]) -> Mention:
    """The last of several nouns is the one that is counted: 几门课程, "customer orders"."""
    if noun.name == "counter" and (after := reader.beside(noun, 1, passed)) and after.kind in ("rows", "label"):
        reader.drop(noun)
        noun = after
    after = reader.beside(noun, 1, ())
    if after is None or noun.kind not in ("rows", "label"):
        return noun
    if after.kind == "figure" and after.text.endswith("s"):
        return after
    if noun.kind == "label" and after.kind in ("label", "rows"):
        reader.drop(noun if after.kind == "rows" or noun.of == after.of else None)
        return after
    return noun


def _noun(reader: Reader, word: Mention) -> Mention | None:
    nouns = ("linked", "rows", "label", "figure", "grain", "date", "unit")
    passed = ("of", "all", "counter", "distinct", "test", "sum", "more", "less", "skipped", "refer", "current", "repeated", "owned", "empty", "and", "or")
    right = reader.beside(word, 1, passed)
    left = reader.beside(word, -1, (*SMALL, "sum", "distinct", "stop", "only"))
    right = right and _head(reader, right, passed)
    if right and right.kind in nouns and (reader.is_chinese or "and" not in reader.between(word, right) or "test" in reader.between(word, right)):
        is_subject = right.kind == "figure" and reader.is_beside(right, 1, "more", "less", "atleast", "atmost", "number", "empty")
        if not (reader.is_chinese and is_subject):
            return right
    if (counter := reader.beside(word, 1, ())) and counter.name == "piece":
        left = left if left and left.kind == "figure" else None
        if any(field.holds(*PIECES) for field in reader.view.having("figure")) and not left:
            return None
    free = [m for m in reader.all("label", "rows") if not reader.is_beside(m, -1, "by", "each", "per", "which", "number") and not reader.is_beside(m, 1, "split")]
    is_pieces = left and left.kind == "figure" and not (left.field and left.field.is_money)
    if left and is_pieces and not reader.is_beside(left, -1, "number", "not", "have"):
        return left
    if not reader.is_chinese:
        verb = reader.beside(word, 1, (*passed, *SMALL))
        if verb and verb.kind == "figure" and reader.is_beside(verb, -1, "verb") and verb.field and not verb.field.is_money:
            return verb  # "how many chairs did we sell"
    if left and (left in free or left.kind == "rows") and (reader.is_chinese or not reader.between(left, word)):
        return left
    return next((m for m in free[:: -1 if reader.is_chinese else 1] if m.kind == "rows" or (m.field and m.field.is_a("entities"))), left if left in free else None)


def count_of(reader: Reader, noun: Mention | None, word: Mention) -> Mention:
    """A figure named "count". Its `field` is the label whose values it counts."""
    view, field = reader.view, noun.field if noun else None
    figure: Expression = ROWS
    if noun and noun.kind == "linked":
        raise UnreadableError  # they are counted on their own table
    if noun and noun.kind == "grain":
        reader.assumed += 1
        key = time_key(reader, noun.name)
        field = Field("", key, "label", view.table)
        figure = reader.choose([Figure("distinct", key), *[ROWS] * (noun.name == "day")][:: -1 if view.series or reader.has("test") else 1])
    elif field and noun and noun.kind == "rows" and field.name != view.meaning.grain.parent and not reader.has("distinct"):
        is_unclear = not view.names_rows(field) and field.distinct < 0.9 * field.filled
        figure = reader.choose([ROWS, *[Figure("distinct", field.expression)] * is_unclear])
        field = None
    elif field and (field.role == "date" or not view.names_rows(field) or reader.has("distinct")):
        key = view.identity(field)
        figure = Figure("distinct", key.expression)
        is_mostly = field.is_own and key.distinct > 0.6 * key.filled > 0 and not key.listed
        is_a_synonym = bool(noun and noun.name and is_a(noun.name, "records"))
        if (is_mostly or is_a_synonym) and noun and noun.kind == "label" and not reader.has("distinct") and not field.is_a("entities"):
            figure = reader.choose((figure, ROWS))
    elif field and field.has_gaps:
        figure = Figure("count", field.expression)
    elif noun is None:
        figure = _of_nothing_named(reader)
    parent = view.field(view.meaning.grain.parent)
    if figure == ROWS and parent and not field and (noun is None or (noun.text not in ("行", "条") and noun.name != "record")):
        whole = Figure("distinct", parent.expression)  # the orders, and not their lines
        figure = reader.choose((whole, ROWS), sure=1 if noun and noun.text == "单" else None)
    if field and field.listed and field.stored and not reader.has("distinct"):
        figure, field = ROWS, None
    reader.doubt += 0.5 * bool(noun and noun.kind == "label" and noun.name == "guess" and not (field and field.is_a("entities")))
    return word.but(kind="figure", of=figure, field=field, name="count" if noun and noun.name != "counter" else "bare count")


def _of_nothing_named(reader: Reader) -> Expression:
    """ "How many chairs" may be the rows, or the chairs in them; "how many juniors", people."""
    view = reader.view
    tested = [each.field for each in reader.all("test") if each.field and each.name != "period"]
    pieces = [f for f in view.having("figure") if f.concepts and {*f.concepts} <= PIECES and not f.is_level and not f.is_money and not (f.name[-1] == "数" and f.name[-2:] not in ("件数", "台数", "个数"))]
    is_goods = any(f.holds("product", "category", "brand", "asset", "name", "description") or not f.concepts for f in tested)
    counters = {each.text for each in reader.all("counter") if each.name != "piece"}
    if counters - {"个", "只"} and (goods := [f for f in view.holding("product") if f.role == "label" and not view.names_rows(f)]):
        return reader.choose([Figure("distinct", goods[0].expression)] if counters & {"种", "款"} else [ROWS])
    is_goods = is_goods and counters <= {"个", "只"}
    says_pieces = any(each.name == "piece" for each in reader.all("counter"))
    people = [f for f in view.having("label") if f.is_a("entities") and not f.is_id and not view.names_rows(f)]
    people = [p for p in people if any(f is not p and f.holds("job", "level", "gender") and view.follows(f, p) for f in tested)]
    options: list[Expression] = [Figure("distinct", view.identity(p).expression) for p in people[:1]]
    sums: list[Expression] = [Figure("sum", f.expression) for f in pieces[:2] if is_goods or says_pieces]
    reader.assumed += bool(sums)
    if pieces and any(view.names_rows(field) for field in tested):
        return Figure("sum", reader.choose(pieces).expression)
    if says_pieces and sums:
        return reader.choose([*sums, ROWS], sure=len(sums))
    return reader.choose([*options, *sums, ROWS])


def in_unit(reader: Reader, figure: Expression, field: Field | None, unit: Mention) -> Expression | None:
    """The figure in the unit that was asked for, or None if it has no such unit."""
    dimension, size = UNIT_SIZES[unit.name]
    own = field.unit if field else None
    if field and field.kind == "duration" and dimension == "time":
        figure, own = call("hours", figure), "hour"
    elif own is None and dimension == "money" and field and (field.is_money or not field.concepts):
        own = "money"
    if own is None or UNIT_SIZES[own][0] != dimension:
        return None
    if unit.name in (own, "money"):
        return figure
    factor = UNIT_SIZES[own][1] / size
    scaled = call("times", figure, factor) if factor >= 1 else call("over", figure, size / UNIT_SIZES[own][1])
    return Named(name(figure), scaled, unit.text)
