"""The lines of a reconciliation that were asked for, their columns, and the direct answer."""

from core.jobs.pieces import ROWS, only
from core.jobs.reconcile.pairing import IN_FIRST, IN_SECOND, PAIRED, Group, Pairing
from core.jobs.reconcile.sums import Sums
from core.jobs.reconcile.telling import AGREED, EXCEPTIONS
from core.jobs.roles import named_by
from schemas.expression import Column, Expression, Figure, Named, Paired
from schemas.message import msg
from schemas.plan import Aggregate, Key, Select, Show, Sort, Step
from schemas.trees import call

PARTIES = ("name", "employee", "company", "customer", "supplier", "product", "description")


def view(sums: Sums, result: Expression) -> tuple[Step, ...]:
    pairing, asked = sums.pairing, sums.pairing.asked
    if asked.show == "totals":
        counts = (
            Named(n, Figure("count", where=side))
            for n, side in zip(sums.names.values(), (IN_FIRST, IN_SECOND), strict=True)
        )
        direct = (
            (Show(), Select(sums.totals()[2:])) if asked.give == "total" and sums.add_up else ()
        )
        return Aggregate(sums.totals() or tuple(counts)), *direct
    listed = (*only(_test(pairing)), Sort(pairing.group), Select(_columns(sums, result)), Show())
    is_second = asked.show == "only_second"
    named: list[Expression] = [
        Named(name, pairing.either(key)) for name, key in zip(asked.key, pairing.keys, strict=True)
    ]
    if is_second or asked.show == "only_first":
        named = [pairing.theirs(key.other) if is_second else key.own for key in pairing.keys]
    codes = _codes(pairing)
    if not named and asked.show in ("only_first", "only_second") and codes[is_second]:
        named = [codes[is_second][0]]
    if asked.listing:
        named = [pairing.theirs(Column(asked.listing)) if is_second else Column(asked.listing)]
    if asked.give == "total" and sums.add_up:
        side = {"only_first": 0, "matched": 0, "both": 0, "only_second": 1}.get(asked.show, 2)
        return *listed, Aggregate((sums.totals()[side],))
    if asked.give != "list":
        return *listed, Aggregate((Figure("distinct", named[0]) if asked.listing else ROWS,))
    if named:
        return *listed, Aggregate(by=tuple(named), as_listed=True)
    return (
        (*listed, Select((sums.of_a_line()[is_second],))) if "only" in asked.show else listed[:-1]
    )


def _test(pairing: Pairing) -> Expression | None:
    """A row whose reference the other list lacks is missing there, whatever else agrees."""

    def missing(group: Group, paired: int) -> Expression:
        is_left = pairing.is_in(group) if pairing.keys else call("=", Paired(), paired)
        return call("or", is_left, pairing.has_other_key) if pairing.has_other_key else is_left

    first, second = missing(Group.ONLY_FIRST, 0), missing(Group.ONLY_SECOND, -1)
    return {
        "exceptions": pairing.is_in(*EXCEPTIONS),
        "only_first": first,
        "only_second": second,
        "unmatched": call("or", first, second),
        "different": pairing.is_in(Group.DIFFERENT),
        "duplicates": pairing.is_in(Group.DUPLICATE),
        "doubtful": pairing.is_in(Group.DOUBTFUL),
        "matched": pairing.is_in(*AGREED) if pairing.keys else PAIRED,
        "both": call("and", PAIRED, call("not", call("or", first, second))),
    }.get(pairing.asked.show)


def _codes(pairing: Pairing) -> tuple[list[Expression], list[Expression]]:
    """What each list numbers its rows by, though the other does not know it."""
    tables = pairing.asked.table, pairing.asked.other_table
    own, other = (
        [c for c in m.grain.key[:1] or m.codes[:1] if not m.measure(c) and c != m.calendar.default]
        for m in map(pairing.catalog.meaning, tables)
    )
    return [*map(Column, own)], [Named(name, pairing.theirs(Column(name))) for name in other]


def _columns(sums: Sums, result: Expression) -> tuple[Expression, ...]:
    pairing, asked, catalog = sums.pairing, sums.pairing.asked, sums.pairing.catalog
    if asked.show == "only_first":
        return tuple(Column(each.name) for each in catalog.tables[asked.table].info.columns)
    if asked.show == "only_second":
        theirs = catalog.tables[asked.other_table].info.columns
        return tuple(Named(each.name, pairing.theirs(Column(each.name))) for each in theirs)
    parties = [named_by(catalog.meaning(t), *PARTIES) for t in (asked.table, asked.other_table)]
    both = [*zip(asked.key, pairing.keys, strict=True)]
    both += [(asked.date, pairing.dates)] if asked.date and pairing.dates else []
    if parties[0] and parties[1] and parties[0] not in (*asked.key, *asked.compared):
        both.append((parties[0], Key(Column(parties[0]), Column(parties[1]))))
    shown: list[Expression] = [Named(name, pairing.either(key)) for name, key in both]
    shown.insert(len(asked.key), result)
    shown += [] if asked.key else [code for codes in _codes(pairing) for code in codes]
    shown += sums.of_a_line()
    for name in asked.compared:
        sides = zip(sums.names.values(), (Column(name), pairing.theirs(Column(name))), strict=True)
        shown += [Named(f"{name} · {table}", side) for table, side in sides]
    if pairing.has_other_key and asked.show != "different":
        reference = call("if", pairing.has_other_key, pairing.theirs(pairing.keys[0].other), None)
        shown.append(Named(msg("Paired with"), reference))
    elif pairing.dates and not pairing.keys:
        day = pairing.theirs(pairing.dates.other)
        shown.append(Named(msg("Date in {table}", table=sums.names["second"]), day))
    return tuple(shown)
