"""Actual figures against a budget or target that is kept apart from them."""

from core.analyst.jobs.taking import (
    GROUPING,
    HIGH,
    LOW,
    is_counting,
    kinds,
    stored,
    take_every,
    take_labels,
    take_period,
    take_rank,
    take_where,
)
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.budget.job import BUDGET
from core.jobs.budget.parameters import PLANS, Asked, Budget, View, propose, shared_keys
from core.meaning.headers import header
from schemas.expression import Other
from schemas.plan import Plan
from schemas.trees import all_of, conjuncts, parts, rewritten

SIDES: dict[str, View] = {
    "more": "over",
    "less": "under",
    "short": "under",
    "reached": "met",
    "atleast": "met",
    "stays_within": "within",
    "atmost": "within",
}
OPPOSITES: dict[View, View] = {"over": "within", "within": "over", "met": "under", "under": "met"}
COMPARING = (
    *SIDES,
    *kinds("versus difference share rate among attainment against to_go actuals than"),
)


def recognise(reader: Reader) -> Plan | None:
    catalog, name = reader.setting.catalog, reader.view.name
    if not reader.has("plan", "attainment", "elsewhere", "figure"):
        return None
    found = [each for each in propose(catalog) if each.table == name]
    if not found:
        return None
    named = [
        m for m in reader.all("elsewhere", "figure") if any(_is_budget(m, each) for each in found)
    ]
    named += [
        m for m in reader.all("table") if any(m.name == each.budget_table != name for each in found)
    ]
    figures = [m for m in reader.all("figure") if m not in named and stored(m)]
    named = [m for m in named if m.kind == "table" or _says_plan(m)]
    if not (named or reader.has("plan", "attainment")) or not (figures or reader.has(*COMPARING)):
        return None
    found = [each for each in found if all(m.kind == "table" or _is_budget(m, each) for m in named)]
    reader.drop(*named, *figures[:1], *reader.all("plan", "actuals"))
    reader.drop(*(each for each in figures[1:] if each.field is figures[0].field))
    every, period = take_every(reader), take_period(reader)
    asked = _chosen(
        reader,
        [each.but(period=period, every=every) for each in found],
        stored(next(iter(figures), None)),
    )
    is_apart = asked.budget_table != name or catalog.meaning(name).scenario.column
    reader.doubt += 0.5 * (not is_apart)  # two columns of one table are an everyday question
    asked = _take_view(reader, asked)
    keys = shared_keys(catalog, name, asked.budget_table)
    theirs = [
        m
        for m in reader.all("label", "elsewhere")
        if m.field and m.field.table.name == asked.budget_table != name and m.field.role == "label"
    ]
    reader.drop(*theirs, *reader.all(*GROUPING) * bool(theirs))
    by, budget_by = take_labels(reader), tuple(m.field.name for m in theirs if m.field)
    is_fixed = reader.has("test")
    asks_which = (
        asked.show != "all"
        and not reader.has("whether")
        and not (is_fixed and not reader.has("which", "who"))
    )
    is_vague = not (
        asked.figure or is_fixed or reader.has("sum", "howmuch", "whether") or asked.show != "all"
    )
    if not (by or budget_by or every) and (
        asks_which or asked.top or is_vague or reader.has("each")
    ):
        by = asked.by or tuple(keys)[:1]
    reader.take_all("who", *GROUPING)
    is_grouped = bool(by or budget_by or every)
    give = "count" if is_grouped and asked.show != "all" and is_counting(reader) else "table"
    reader.take_all("count") if give == "count" else None
    if reader.take("whether") and not is_grouped and asked.show != "all":
        give = "whether"
    elif asked.show != "all" and not asked.figure and reader.has("howmuch") and give == "table":
        asked = asked.but(figure="variance" if asked.show in ("over", "met") else "remaining")
    tests = conjuncts(take_where(reader, asked.budget_table))
    foreign = [test for test in tests if any(parts(test, Other))]
    return BUDGET.plan(
        asked.but(
            by=by,
            budget_by=budget_by,
            give=give,
            where=all_of(*(test for test in tests if test not in foreign)),
            budget_where=all_of(
                *(rewritten(t, lambda e: e.of if isinstance(e, Other) else None) for t in foreign)
            ),
        )
    )


def _says_plan(mention: Mention) -> bool:
    """A bare "total" is not the budget, though that be the only figure of its table."""
    return not PLANS.isdisjoint(header(mention.text).mentioned)


def _is_budget(mention: Mention, asked: Budget) -> bool:
    field = mention.field
    is_there = field is not None and field.table.name == asked.budget_table
    return bool(
        field
        and is_there
        and asked.actual not in asked.budget * (asked.table == asked.budget_table)
        and {*field.stored} & {*asked.budget}
    )


def _chosen(reader: Reader, found: list[Budget], actual: str | None) -> Budget:
    """Of several budgets, the one for that figure and year."""
    if actual:
        found = [each for each in found if each.actual == actual] or [
            each.but(actual=actual) for each in found
        ]
        meaning = reader.view.meaning.measure(actual)
        planned = [
            reader.setting.catalog.meaning(each.budget_table).measure(each.budget[0])
            for each in found
        ]
        reader.doubt += 0.5 * all(p and meaning and p.money and not meaning.money for p in planned)
    return reader.choose(found[:3])


def _take_view(reader: Reader, asked: Budget) -> Budget:
    words = reader.take_all(*SIDES)
    sides = [SIDES[word.kind] for word in words]
    is_of_groups = any(reader.is_beside(each, -1, "share") for each in reader.all("label"))
    reader.doubt += 0.5 * (is_of_groups and bool(sides))  # "what share of reps hit target"
    is_share = bool(reader.take_all("attainment", "share", "rate", "among"))
    limits = [each for each in reader.all("number") if each.number and each.number.percent]
    view: View = sides[0] if sides else "all"
    percent = 100.0
    is_measured = reader.has(*HIGH, *LOW) or (reader.has("howmuch") and not is_counting(reader))
    if limits and limits[0].number and sides:
        reader.drop(limits[0], *reader.all("than", "by")[:2])
        view, percent = sides[-1], limits[0].number.value
        if (
            sides[0] in ("over", "under")
            and not is_share
            and (sides[1:] or (reader.is_chinese and words[0].text in ("超", "超支", "超出")))
        ):  # "over by more than 10%"
            view, percent = sides[0], 100 + percent * (1 if sides[0] == "over" else -1)
    elif view == "met" and (is_share or is_measured) and not reader.has("not"):
        view, is_share = "all", True  # "how much of the target was met", "who met it best"
    elif len({*sides} - {"met"}) > 1:
        view = "all"  # "over or under"
        reader.take_all("or")
    if view != "all" and reader.take("not"):
        view = OPPOSITES[view]
    top, lowest = take_rank(reader)
    figure: Asked | None = "attainment" if is_share and not limits else None
    gaps = reader.take_all("difference")
    if reader.take_all("to_go"):
        figure = None if figure else "remaining"
    elif gaps and figure:
        figure = None
    elif gaps and not reader.has("and", *GROUPING) and reader.has("which", "howmuch"):
        figure = "variance"
    if top and not figure:
        reader.asks_names = True
        figure = reader.choose(("variance", "attainment"))
        lowest = lowest != (view == "under")
        reader.doubt += 0.5 * (
            bool(gaps) and view == "all"
        )  # the largest, or the farthest from nothing?
    reader.take_all("versus", "against", "than")
    return asked.but(show=view, percent=percent, figure=figure, top=top, lowest=lowest)
