"""A reconciliation in words."""

import math
from collections.abc import Iterator

from core.jobs.pieces import TOTALS
from core.jobs.reconcile.pairing import Group, Pairing
from core.jobs.reconcile.parameters import VIEWS
from core.jobs.reconcile.sums import Sums
from core.jobs.telling import Figures
from core.plan.outcome import Outcome
from core.plan.words.periods import period_name
from core.plan.words.phrases import clauses, listed
from schemas.message import Message, counted, msg

AGREED = (Group.IN_PARTS, Group.MATCHED)
MOVING = (Group.ONLY_FIRST, Group.ONLY_SECOND, Group.DIFFERENT, Group.DUPLICATE)
EXCEPTIONS = (*MOVING, Group.DOUBTFUL)


def sentences(sums: Sums, outcome: Outcome) -> Iterator[Message]:
    totals, shown, view = Figures.of(outcome, TOTALS), Figures.of(outcome), sums.pairing.asked.show
    if view in ("exceptions", "all", "totals"):
        yield from _overview(sums, totals)
    else:
        yield from _one_view(sums, shown)
        if view not in ("doubtful", "matched", "both") and totals.count(sums.count(Group.DOUBTFUL)):
            yield msg("Also, {found}.", found=_group(sums, totals, Group.DOUBTFUL))
    if sums.pairing.is_opposite:
        yield msg("The signs in {second} were reversed, to agree with {first}.", **sums.names)


def understood(pairing: Pairing) -> Message:
    asked, sums = pairing.asked, Sums(pairing)
    groups = {"only_first": Group.ONLY_FIRST, "only_second": Group.ONLY_SECOND}
    view = sums.labels[groups[asked.show]] if asked.show in groups else VIEWS[asked.show]
    given = {"count": msg("how many"), "total": msg("the amount")}.get(asked.give, asked.listing)
    period = period_name(asked.period) if asked.period else None
    return msg("{who}: {kinds}", who=view, kinds=clauses([_how(pairing), period, given]))


def _how(pairing: Pairing) -> Message:
    asked, names = pairing.asked, Sums(pairing).names
    if asked.key:
        keys = " + ".join(asked.key)
        return msg("{first} against {second}, matched by {keys}", keys=keys, **names)
    if not pairing.dates:
        return msg("{first} against {second}, matched by amount", **names)
    return counted(
        "{first} against {second}, matched by amount and a date within {count} day",
        "{first} against {second}, matched by amount and a date within {count} days",
        asked.days,
        **names,
    )


def _overview(sums: Sums, totals: Figures) -> Iterator[Message]:
    """The gap, what makes it up, and then what needs no attention."""
    agreed, found = sums.count(*AGREED), [g for g in EXCEPTIONS if totals.count(sums.count(g))]
    rows, moving = totals.cite(agreed), []
    if sums.add_up:
        yield _gap(sums, totals)
        moving = [group for group in found if group in MOVING and totals.number(sums.move(group))]
    if not found:
        yield msg("{first} and {second} agree in all {rows} rows.", rows=rows, **sums.names)
        return
    if moving:
        yield _made_up_of(sums, totals, moving)
    if rest := [_group(sums, totals, group) for group in found if group not in moving]:
        yield (
            msg("Also, {found}.", found=listed(rest))
            if moving
            else msg("{found}.", found=listed(rest))
        )
    count = totals.count(agreed)
    yield (
        msg("the other {rows} rows match", rows=rows)
        if count > 1
        else _phrase(sums, "matched", count, rows)
    )


def _gap(sums: Sums, totals: Figures) -> Message:
    own, other, difference = sums.totals()
    if not (step := totals.number(difference)):
        return msg(
            "{first} and {second} both come to {amount}", amount=totals.cite(own), **sums.names
        )
    sides = {"own": totals.cite(own), "other": totals.cite(other), **sums.names}
    gap = totals.cite(difference, signed=False)
    if step < 0:
        return msg(
            "{first} is {gap} higher than {second} ({own} against {other})", gap=gap, **sides
        )
    return msg("{first} is {gap} lower than {second} ({own} against {other})", gap=gap, **sides)


def _made_up_of(sums: Sums, totals: Figures, groups: list[Group]) -> Message:
    def item(group: Group) -> Message:
        count, rows = totals.count(sums.count(group)), totals.cite(sums.count(group))
        table = sums.names["first" if group == Group.ONLY_FIRST else "second"]
        what = {
            Group.DIFFERENT: counted(
                "{rows} amount that differs", "{rows} amounts that differ", count, rows=rows
            ),
            Group.DUPLICATE: counted("{rows} duplicate", "{rows} duplicates", count, rows=rows),
        }.get(group) or counted(
            "{rows} entry only in {table}",
            "{rows} entries only in {table}",
            count,
            rows=rows,
            table=table,
        )
        return msg("{said} ({meant})", said=what, meant=totals.cite(sums.move(group), signed=False))

    moves = {group: totals.number(sums.move(group)) for group in groups}
    groups = sorted(groups, key=lambda group: -abs(moves[group]))
    way = totals.number(sums.totals()[2])
    if not math.isclose(math.fsum(moves.values()), way, abs_tol=0.005):
        return msg("there are {items}", items=listed(map(item, groups)))
    along = listed(item(g) for g in groups if moves[g] * (way or moves[groups[0]]) > 0)
    against = listed(item(g) for g in groups if moves[g] * (way or moves[groups[0]]) < 0)
    said = (
        msg("the gap comes from {items}", items=along)
        if way
        else msg("but there are {items}", items=along)
    )
    return msg("{said}, offset by {items}", said=said, items=against) if against else said


def _one_view(sums: Sums, shown: Figures) -> Iterator[Message]:
    asked, count = sums.pairing.asked, len(shown.rows)
    found = _phrase(sums, asked.show, count, shown.cite_rows())
    result = Figures(shown.outcome, shown.outcome.result)
    if count and asked.give == "list" and (asked.key or asked.listing):
        yield msg("{found}: {names}.", found=found, names=result.named(result.rows))
    else:
        yield msg("{found}.", found=found)
    if count and asked.give == "total" and sums.add_up:
        yield msg("They come to {amount}.", amount=shown.outcome.cite(result.part, 0, 0))
    elif asked.give == "count" and (different := result.part.value(0, 0)) != count:
        yield counted(
            "That is {number} {column}.",
            "That is {number} different values of {column}.",
            int(different or 0),
            number=shown.outcome.cite(result.part, 0, 0),
            column=asked.listing or "",
        )


def _group(sums: Sums, totals: Figures, group: Group) -> Message:
    view = {Group.DUPLICATE: "duplicates"}.get(group, group.name.lower())
    return _phrase(sums, view, totals.count(sums.count(group)), totals.cite(sums.count(group)))


def _phrase(sums: Sums, view: str, count: int, rows: str) -> Message:
    first, second = sums.names.values()
    if view in ("only_first", "only_second"):
        table = first if view == "only_first" else second
        return counted(
            "{rows} row is only in {table}",
            "{rows} rows are only in {table}",
            count,
            rows=rows,
            table=table,
        )
    if view == "different" and not sums.pairing.asked.compared:
        return counted("{rows} amount differs", "{rows} amounts differ", count, rows=rows)
    return {
        "unmatched": counted(
            "{rows} row is in only one list", "{rows} rows are in only one list", count, rows=rows
        ),
        "different": counted("{rows} row differs", "{rows} rows differ", count, rows=rows),
        "duplicates": counted(
            "{rows} row is a duplicate", "{rows} rows are duplicates", count, rows=rows
        ),
        "doubtful": counted(
            "{rows} match is doubtful", "{rows} matches are doubtful", count, rows=rows
        ),
        "matched": counted("{rows} row matches", "{rows} rows match", count, rows=rows),
        "both": counted(
            "{rows} row is in both lists", "{rows} rows are in both lists", count, rows=rows
        ),
    }[view]
