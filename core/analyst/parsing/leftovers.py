"""The words that no rule took. Most of them spoil the reading; some ask for nothing."""

from collections.abc import Callable

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import SMALL, Reader
from schemas.expression import Column, Expression, Figure, Named, Other
from schemas.plan import Aggregate, Plan, Take
from schemas.trees import parts

# These join or introduce, and ask for nothing themselves.
IDLE = (
    *SMALL,
    *("and", "stop", "which", "howmuch", "list", "sum", "rows", "refer"),
    *("again", "also", "only", "table", "any"),
)
POINTING = (
    *("he", "she", "his", "her", "him", "they", "their", "theirs", "them", "those", "its"),
    *("他", "她", "它", "他们", "她们", "它们", "其中"),
)
REMAINDERS = ("unpaid", "remaining", "stock", "balance")


def leftovers(reader: Reader, plan: Plan) -> list[Mention]:
    """What no rule took, though it asks for something."""
    return [said for said in reader.line if not _is_idle(said, reader, plan)]


def _is_idle(said: Mention, reader: Reader, plan: Plan) -> bool:
    if said.text.lower() == "again":  # "ordered again"
        return reader.setting.has_history
    is_met = MET_BY.get(said.kind)
    return is_met(said, reader, plan) if is_met else said.kind in IDLE


def _is_in_money(said: Mention, reader: Reader, plan: Plan) -> bool:
    view = reader.view
    columns: list[Expression] = [*parts(plan, Column), *parts(plan, Other)]
    used = filter(None, map(view.field, columns))
    return said.name == "money" and (
        bool(plan.job or view.series)
        or any(f.role == "figure" and (f.is_money or not f.concepts) for f in used)
        or any(f.is_money and f.expression in {*parts(plan, Named)} for f in view.derived)
    )


def _is_read(said: Mention, reader: Reader, plan: Plan) -> bool:
    return said.name in (reader.view.name, *(each.table for each in parts(plan, Other)))


def _is_totalled(said: Mention, reader: Reader, plan: Plan) -> bool:
    taken = {figure.statistic for figure in parts(plan, Figure)}
    is_counted = bool(taken & {"count", "distinct"}) and (reader.says_count or reader.has("rows"))
    is_loose = not said.text.startswith(("add", "sum", "加", "come", "came"))
    return bool(plan.job) or "sum" in taken or is_counted or is_loose


def _has_its_rows(said: Mention, reader: Reader, _: Plan) -> bool:
    """ "He" and "those" must have been given their rows."""
    may_point = reader.setting.has_history or said.text == "其中"
    return (
        not (may_point and (said.name or said.text.lower() in POINTING))
        or reader.leans_on_earlier
        or any(m.span < said.span for m in reader.said if m.kind in ("label", "test", "rows"))
    )


def _tests_each_row(_: Mention, reader: Reader, plan: Plan) -> bool:
    """单笔超过2万 tests each row, as any threshold does."""
    return any(m.kind == "number" for m in reader.words) and not any(parts(plan, Take))


def _says_what_is_left(said: Mention, reader: Reader, plan: Plan) -> bool:
    """ "Who still works here" is not everyone."""
    later = [m for m in reader.words if m.span > said.span]
    is_left = any(m.field and m.field.holds(*REMAINDERS) for m in later)
    is_tested = any(m.kind in ("test", "not", "more", "less", "empty") for m in later)
    return bool(plan.job) or is_left or is_tested


def _is_grouped(said: Mention, _: Reader, plan: Plan) -> bool:
    return said.text == "across" or any(step.by for step in parts(plan, Aggregate))


def _adds_to_something(said: Mention, reader: Reader, _: Plan) -> bool:
    return not reader.is_chinese or bool(reader.setting.earlier) or said.span[0] == 0


# By kind of word: has the Plan done what it asks, though no rule took it?
MET_BY: dict[str, Callable[[Mention, Reader, Plan], bool]] = {
    "unit": _is_in_money,
    "table": _is_read,
    "linked": _is_read,
    "sum": _is_totalled,
    "refer": _has_its_rows,
    "single": _tests_each_row,
    "still": _says_what_is_left,
    "each": _is_grouped,
    "split": _is_grouped,
    "also": _adds_to_something,
    # "How was it paid" asks for something that a cell must say.
    "manner": lambda _, __, plan: bool(plan.job) or any(parts(plan, Figure)),
    "converted": lambda _, __, plan: any(each.unit for each in parts(plan, Named)),
    "rows": lambda said, reader, _: said.name != "event" or "event" in reader.view.shown_concepts,
}
