"""Actual figures against a budget or target that is kept apart from them."""

from core.analyst.jobs.taking import (
    GROUPING,
    is_counting,
    kinds,
    stored,
    take_every,
    take_labels,
    take_period,
    take_where,
)
from core.analyst.jobs.variances import SIDES, take_view
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.budget.job import BUDGET
from core.jobs.budget.parameters import PLANS, Budget, propose, shared_keys
from core.meaning.headers import header
from core.meaning.vocabulary import cell_senses
from schemas.expression import Expression, Other
from schemas.plan import Plan
from schemas.trees import all_of, columns_in, conjuncts, parts, rewritten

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
    scenario = reader.view.field(reader.view.meaning.scenario.column)
    for mention in reader.all("test"):
        if scenario and mention.field is scenario:
            senses = cell_senses(mention.text, "scenarios")
            reader.put(
                mention,
                mention.but(
                    kind="plan"
                    if "budget" in senses
                    else "actuals"
                    if "actual" in senses
                    else "forecast"
                ),
            )
    words = [*named, *reader.all("plan")]
    is_compared = reader.has(*COMPARING) or any(
        reader.between(a, b) & {"and", "stop", "have"} for a in figures for b in words
    )
    if not (named or reader.has("plan", "attainment")) or not is_compared:
        return None
    is_of_actuals = figures or reader.has("actuals", "attainment", "to_go", "verb", *SIDES)
    reader.doubt += 0.5 * (reader.has("share", "among") and not is_of_actuals)  # of all the budget?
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
    asked = take_view(reader, asked)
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
        asks_which or asked.top or is_vague or (reader.has("each") and not is_fixed)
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
    reader.doubt += 0.5 * any(
        _is_a_part(reader, test, keys) for test in tests if is_apart and not any(parts(test, Other))
    )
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


def _is_a_part(reader: Reader, test: Expression, keys: dict[str, str]) -> bool:
    """Travel cannot be held against the whole budget, though void rows can be left out."""
    view = reader.view
    known = [*keys, *(each.column for each in view.meaning.statuses), view.meaning.scenario.column]
    fields = [view.field(name) for name in columns_in(test) if name not in known]
    own = [*filter(None, map(view.field, keys))]
    is_aside = view.meaning.scenario.column or getattr(test, "function", "") == "not"
    return not is_aside and not all(f and any(view.follows(f, key) for key in own) for f in fields)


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
