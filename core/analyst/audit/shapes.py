"""An answer must have the shape that was asked for: a figure, a name, or a list."""

from collections.abc import Sequence
from itertools import pairwise

from core.analyst.composing.groups import RANKS
from core.analyst.composing.question_words import ANYONE
from core.analyst.mentions.mention import COLUMNS, Mention
from core.analyst.parsing.reader import Reader
from core.analyst.tables.view import View
from schemas.expression import Call, Column, Figure, Other
from schemas.plan import Aggregate, Filter, Plan, Select, Take, Unpivot
from schemas.trees import columns_in, conjuncts, parts

GROUPING = ("by", "each", "per", "periodic", "split", "pivot", "trend", "running", "moving")
NAMING = ("which", "who", "when", "where", "list", "export", "sort", "chart", "distinct")
SEVERAL = (*GROUPING, *RANKS, "versus", "than", "and", "or", "step_back", "repeated")


def is_misshapen(said: Sequence[Mention], plan: Plan, reader: Reader) -> bool:
    groupings = [step for step in plan.steps if isinstance(step, Aggregate)]
    is_whole = not reader.leans_on_earlier
    return (
        _has_idle_groups(groupings, plan, reader.view)
        or _totals_another_table(groupings, plan)
        or (is_whole and _is_a_list_for_a_figure(reader, plan, groupings))
        or (is_whole and _answers_too_few(said, plan))
        or _names_nobody(said, plan, reader.view)
        or _lists_what_it_should_count(said, groupings)
        or _counts_nothing(said, plan)
        or _draws_one_figure(said, plan, groupings)
        or _reads_no_cell(plan, reader.view)
    )


def _has_idle_groups(groupings: Sequence[Aggregate], plan: Plan, view: View) -> bool:
    """Groups that tell nothing: a count of 1 for each row, or the one value that is left."""
    tests = [t for step in plan.steps if isinstance(step, Filter) for t in conjuncts(step.test)]
    is_narrowed = any(isinstance(step, Select | Take) for step in plan.steps)
    if not groupings or is_narrowed or any(parts(tests, Figure)):
        return False
    keys, figures = groupings[-1].by, groupings[-1].figures
    fixed = [t.arguments[:1] for t in tests if isinstance(t, Call) and t.function == "="]
    is_of_rows = figures == (Figure("count"),) and not any(parts(plan, Unpivot))
    fields = filter(None, map(view.field, keys))
    return keys in fixed or (is_of_rows and any(map(view.names_rows, fields)))


def _totals_another_table(groupings: Sequence[Aggregate], plan: Plan) -> bool:
    """Through a look-up, its rows that have no match here would be left out in silence."""
    figures = [figure for step in groupings if not step.by for figure in parts(step, Figure)]
    is_whole = not any(parts(plan, Filter))
    return is_whole and any(f.statistic == "sum" and isinstance(f.of, Other) for f in figures)


def _is_a_list_for_a_figure(reader: Reader, plan: Plan, groupings: Sequence[Aggregate]) -> bool:
    """Nothing in the question asks for groups or rows, and yet the Plan gives them."""
    is_a_list = bool(groupings[-1].by) if groupings else not reader.is_one_row
    kinds = {each.kind for each in reader.words if not _asks_for_a_figure(each, reader)}
    is_filtered = any(isinstance(step, Filter) for step in plan.steps)
    wants_one = bool(kinds & {"sum", "count", "howmuch", "mean", "median"}) or not is_filtered
    is_of_groups = any(isinstance(s, Filter) and any(parts(s, Figure)) for s in plan.steps)
    return is_a_list and wants_one and not is_of_groups and kinds.isdisjoint((*NAMING, *SEVERAL))


def _asks_for_a_figure(word: Mention, reader: Reader) -> bool:
    """The "what" of "what is the total" names nothing."""
    later = (each for each in reader.words if each.span > word.span and each.kind in COLUMNS)
    first = next(later, None)
    return (
        word.kind == "which"
        and word.text.lower().startswith("what")
        and bool(first and first.kind == "figure")
    )


def _answers_too_few(said: Sequence[Mention], plan: Plan) -> bool:
    """Each of "who, and where to" needs a column of its own."""
    clause, asking = 0, set()
    for mention in said:
        clause += mention.kind in ("stop", "and")
        if mention.kind in ("when", "where") or mention.text.startswith(("哪", "谁", "啥", "什么")):
            asking.add(clause)
    last = plan.steps[-1] if plan.steps else None
    is_plain = isinstance(last, Select) and all(isinstance(c, Column) for c in last.columns)
    return isinstance(last, Select) and is_plain and len(last.columns) < len(asking)


def _names_nobody(said: Sequence[Mention], plan: Plan, view: View) -> bool:
    """ "Whose van" is not answered by the van, nor "who ordered it" by the goods."""
    last = plan.steps[-1] if plan.steps else None
    if not (any(each.kind == "who" for each in said) and isinstance(last, Select)):
        return False
    labels = [f for f in map(view.field, last.columns) if f and f.role == "label"]
    if said[0].text.lower() == "whose":
        return all(field.is_id for field in labels)
    has_people = any(field.holds(*ANYONE) for field in view.having("label"))
    is_bare = not labels and all(view.field(each) for each in last.columns)
    return is_bare or (
        has_people and bool(labels) and all(f.holds("product", "asset") for f in labels)
    )


def _lists_what_it_should_count(said: Sequence[Mention], groupings: Sequence[Aggregate]) -> bool:
    """ "What share of customers" is one figure, and not a share for each."""
    keys = groupings[-1].by if groupings else ()
    runs = zip(said, said[1:], said[2:], strict=False)
    is_of_them = any(
        (a.kind, b.kind) == ("share", "of") and c.of in keys and c.kind == "label"
        for a, b, c in runs
    )
    return is_of_them and not any(each.kind in (*GROUPING, *RANKS) for each in said)


def _counts_nothing(said: Sequence[Mention], plan: Plan) -> bool:
    """ "The total for claims" is rather their amount than their number."""
    is_a_count = {figure.statistic for figure in parts(plan, Figure)} == {"count"}
    is_a_total = any(
        word.text.lower() in ("totals", "totals by")
        or (word.text.lower(), after.text) == ("total", "for")
        for word, after in pairwise(said)
    )
    return is_a_count and is_a_total and not any(each.kind == "count" for each in said)


def _draws_one_figure(said: Sequence[Mention], plan: Plan, groupings: Sequence[Aggregate]) -> bool:
    is_one = bool(groupings) and not groupings[-1].by and len(groupings[-1].figures) == 1
    asked = (
        m for n, m in enumerate(said) if m.kind == "chart" and not (n and said[n - 1].kind == "in")
    )
    return is_one and plan.chart != "histogram" and any(asked)


def _reads_no_cell(plan: Plan, view: View) -> bool:
    """Every row has a December, so the month alone narrows nothing: its cell was wanted."""
    others = columns_in([step for step in plan.steps if not isinstance(step, Unpivot)])
    is_unfolded = bool(view.series) and any(parts(plan, Unpivot))
    return is_unfolded and all(series.cell.name not in others for series in view.series)
