"""Both sides are totalled to the grain that they share, and paired there."""

from collections.abc import Collection, Iterator

from core.jobs.budget.parameters import Budget, scenarios, shared_keys
from core.jobs.budget.timing import Timing
from core.jobs.periods import during
from core.jobs.pieces import MONTHS_IN, UNITS, only
from core.meaning import Catalog
from core.meaning.stems import stems_of
from core.meaning.vocabulary import UNIT_SIZES, index
from core.plan.cells import StoredColumn, determines, has_variants
from core.plan.errors import Alternative, PlanError
from core.store.table import Table
from schemas.expression import Column, Expression, Named, Other, Paired, Value
from schemas.message import Message, msg
from schemas.plan import Aggregate, Key, Match, Plan, Rule, Step
from schemas.trees import call, columns_in, conjuncts, replaced, total


def paired(
    asked: Budget, catalog: Catalog, when: Timing
) -> tuple[tuple[Step, ...], tuple[Expression, ...], Expression, Expression]:
    """The steps, the keys to total by afterwards, and each line's actual figure and budget."""
    table, plans = catalog.tables[asked.table], asked.budget_table
    names = shared_keys(catalog, asked.table, plans)
    if asked.table == plans:
        names = {name: name for name in (*asked.by, *asked.budget_by)}
    asked, currencies = _by_currency(asked, catalog)
    names |= currencies
    own_only = [name for name in asked.by if name not in names]
    for name in own_only:
        if not (_follows(table, names, name)):
            raise _not_divided(asked, name, [*names])
    keys = [Key(Column(own), Column(other)) for own, other in names.items()]
    by = {
        own: key
        for own, key in zip(names, keys, strict=True)
        if own in asked.by or names[own] in asked.budget_by
    }
    shown: list[Expression] = [
        Named(n, call("first_filled", k.own, Other(plans, k.other))) for n, k in by.items()
    ]
    their_only = [name for name in asked.budget_by if name not in names.values()]
    shown += [*map(Column, own_only), *(Named(n, Other(plans, Column(n))) for n in their_only)]
    if asked.every and when.actual and when.budget:
        is_coarser = max(when.budget.months, when.actual.months) > MONTHS_IN[asked.every]
        if is_coarser or not (when.budget.columns or when.steps):
            raise _not_divided(asked, UNITS[asked.every], [*names])
        keys.append(Key(*(call(asked.every, line.day) for line in (when.actual, when.budget))))
        shown.append(
            Named(
                UNITS[asked.every], call("first_filled", keys[-1].own, Other(plans, keys[-1].other))
            )
        )
    keys = keys or [Key(Value(1), Value(1))]
    ours, theirs, after = _conditions(asked, catalog, when, names)
    actual, budget = total(asked.actual), total(when.amount)
    own_keys = (*(key.own for key in keys), *map(Column, own_only))
    their_keys = (*(key.other for key in keys), *map(Column, their_only))
    source = Plan(plans, (*when.steps, *only(*theirs), Aggregate((budget,), their_keys)))
    steps = (*only(*ours), Aggregate((actual,), own_keys), Match(source, (Rule(tuple(keys)),)))
    return (
        (*steps, *only(*after)),
        tuple(shown),
        actual,
        _in_same_unit(Other(plans, budget), asked, catalog),
    )


def _by_currency(asked: Budget, catalog: Catalog) -> tuple[Budget, dict[str, str]]:
    """Amounts in several currencies can be compared only with a budget in each."""
    sides = (asked.table, asked.actual), (asked.budget_table, asked.budget[0])
    measures = [catalog.meaning(table).measure(column) for table, column in sides]
    own, other = (each and each.unit_column for each in measures)
    if own and other:
        return asked.but(by=tuple(dict.fromkeys((*asked.by, own)))), {own: other}
    if (column := own or other) and column not in columns_in((asked.where, asked.budget_where)):
        raise PlanError(
            msg("Only one side says its “{column}”, so they cannot be compared.", column=column)
        )
    return asked, {}


def _conditions(
    asked: Budget, catalog: Catalog, when: Timing, names: dict[str, str]
) -> tuple[list[Expression], list[Expression], list[Expression]]:
    """On the actual rows, on the budget's, and on the pairs. What both sides know, both obey."""
    table, meaning = catalog.tables[asked.table], catalog.meaning(asked.table)
    # The job itself tells the Budget rows from the Actual ones.
    own = [t for t in conjuncts(asked.where) if meaning.scenario.column not in columns_in(t)]
    ours, theirs = [*own], conjuncts(asked.budget_where)
    after: list[Expression] = []
    for test in conjuncts(asked.budget_where):
        if {*columns_in(test)} <= {*names.values()}:
            ours.append(replaced(test, {Column(b): Column(a) for a, b in names.items()}))
        else:
            after.append(call("not", call("=", Paired(), 0)))
    for test in own:
        if asked.table == asked.budget_table or {*columns_in(test)} <= names.keys():
            theirs.append(replaced(test, {Column(a): Column(b) for a, b in names.items()}))
        elif all(_follows(table, names, name) for name in columns_in(test)):
            after.append(call(">=", Paired(), 0))
    if when.days and when.actual and when.budget:
        ours.append(during(when.actual.day, when.days))
        theirs += [during(when.budget.day, when.days)] if when.budget.columns or when.steps else []
    if (
        asked.table == asked.budget_table
        and meaning.scenario.column
        and (labels := scenarios(table, meaning))
    ):
        for tests, label in zip((ours, theirs), labels, strict=True):
            tests.append(call("=", Column(meaning.scenario.column), str(label)))
    return ours, theirs, after


def _follows(table: Table, keys: Collection[str], column: str) -> bool:
    """Whether each key has one value in the column, as each rep has one region."""
    is_tidy = not any(has_variants(StoredColumn(table, key)) for key in keys)
    return bool(keys) and is_tidy and determines(table, tuple(keys), column)


def _in_same_unit(budget: Expression, asked: Budget, catalog: Catalog) -> Expression:
    """A budget is often kept in thousands."""
    sides = (asked.table, asked.actual), (asked.budget_table, asked.budget[0])
    units = [catalog.tables[table].info.column(column).unit for table, column in sides]
    named = [index("units").get(stems_of(unit or ""), ["money"])[0] for unit in units]
    (kind, own), (other_kind, other) = (UNIT_SIZES[name] for name in named)
    if own == other or kind != other_kind:
        return budget
    return Named(asked.budget[0], call("times", budget, other / own), unit=units[0] or "")


def _not_divided(asked: Budget, name: Message | str, keys: list[str]) -> PlanError:
    def others() -> Iterator[Alternative]:
        for key in keys[:2]:
            plan = Plan(asked.table, job=asked.but(by=(key,), every=None).call("budget"))
            yield Alternative(msg("The same for each {column}", column=key), plan)

    return PlanError(msg("The budget is not divided by “{column}”.", column=name), [*others()])
