"""A second look at a finished Plan, which trusts none of the rules that built it.

Rules may drop a word that they take to be spare. Here each word must have left a trace, and the
answer must have the shape that was asked for. A Plan that fails is offered, and does not answer.
"""

from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum

from core.analyst.composing.groups import RANKS
from core.analyst.composing.question_words import ANYONE
from core.analyst.mentions.headers import places
from core.analyst.mentions.mention import COLUMNS, Mention
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.analyst.tables.view import View
from core.meaning.stems import stems_of
from schemas.expression import Call, Column, Figure, Other
from schemas.plan import Aggregate, Filter, Plan, Select, Sort, Split, Take, Unpivot
from schemas.trees import columns_in, conjuncts, parts

GROUPING = ("by", "each", "per", "periodic", "split", "pivot", "trend", "running", "moving")
NAMING = ("which", "who", "when", "where", "list", "export", "sort", "chart", "distinct")
ARITHMETIC = ("over", "times", "minus", "plus")
SEVERAL = (*GROUPING, *RANKS, "versus", "than", "and", "or", "step_back", "repeated")


class Objection(IntEnum):
    NONE = 0
    UNTRACED = 1  # the word may have been spare, so the reading is still a rival to the others
    MISSHAPEN = 2


def objection_to(plan: Plan, reader: Reader) -> Objection:
    if plan.job or plan.subject != "data":
        return Objection.NONE
    said = [each for each in reader.words if each not in reader.ignored]
    groupings = [step for step in plan.steps if isinstance(step, Aggregate)]
    is_whole = not reader.leans_on_earlier
    if (
        _has_idle_groups(groupings, plan, reader.view)
        or _totals_another_table(groupings, plan)
        or (is_whole and _is_a_list_for_a_figure(reader, plan, groupings))
        or (is_whole and _answers_too_few(said, plan))
        or _names_nobody(said, plan, reader.view)
        or _draws_one_figure(said, plan, groupings)
        or _reads_no_cell(plan, reader.view)
    ):
        return Objection.MISSHAPEN
    is_untraced = any(_untraced(said, plan, reader.view)) or _lacks_a_statistic(said, plan)
    is_untraced = (
        is_untraced or _lacks_a_rank(said, plan) or _pays_no_money(said, plan, reader.view)
    )
    return Objection.UNTRACED if is_untraced else Objection.NONE


def _lacks_a_statistic(said: Sequence[Mention], plan: Plan) -> bool:
    asked = {each.kind for each in said} & {"median", "std", "percentile", "correlation"}
    return not asked <= {figure.statistic for figure in parts(plan, Figure)}


def _lacks_a_rank(said: Sequence[Mention], plan: Plan) -> bool:
    is_asked = any(each.kind in ("most", "fewest") for each in said)
    has_ends = any(figure.statistic in ("max", "min") for figure in parts(plan, Figure))
    return is_asked and not has_ends and not any(parts(plan, Take)) and any(parts(plan, Sort))


def _pays_no_money(said: Sequence[Mention], plan: Plan, view: View) -> bool:
    """ "Fuel spend" is not in litres, and what came in is not what was due."""
    verbs = {each.name for each in said if each.kind == "verb"}
    taken = [
        f for each in parts(plan, Figure) if (f := view.field(each.of)) and each.statistic == "sum"
    ]
    if not (taken and verbs & {"pay", "earn"}) or any(each.kind == "unit" for each in said):
        return False
    figures = view.having("figure")
    is_due = all(f.holds("payable", "receivable") for f in taken) and bool(view.holding("paid"))
    is_unpriced = all(f.unit and not f.is_money for f in taken) and any(f.is_money for f in figures)
    return is_due or (is_unpriced and not any(f.holds("hours") for f in taken))


def _totals_another_table(groupings: Sequence[Aggregate], plan: Plan) -> bool:
    """Through a look-up, its rows that have no match here would be left out in silence."""
    figures = [figure for step in groupings if not step.by for figure in parts(step, Figure)]
    is_whole = not any(parts(plan, Filter))
    return is_whole and any(f.statistic == "sum" and isinstance(f.of, Other) for f in figures)


def _untraced(said: Sequence[Mention], plan: Plan, view: View) -> Iterator[Mention]:
    used = {*columns_in(plan.steps), *(c for o in parts(plan, Other) for c in columns_in(o.of))}
    used.update(name for step in parts(plan, Unpivot) for name in step.columns)
    used.update(step.column for step in parts(plan, Split))
    for place, mention in enumerate(said):
        field = mention.field
        if mention.kind == "verb" and _tells_columns_apart(mention, used, view):
            yield mention
        if field is None or mention.kind not in COLUMNS or mention.name == "verb":
            continue
        names = {field.name, *field.stored, *columns_in(field.expression)}
        before = said[max(place - 1, 0) : place]
        around = ["each" if each.text in ("its", "their") else each.kind for each in before]
        beside = [each.kind for each in said[max(place - 1, 0) : place + 2]]
        if beside.count(mention.kind) > 1 and (mention.name or mention.kind == "label"):
            continue  # one of two words for a thing: "supplier country", "parts spend"
        is_defined = field.role == "figure" and any(m.kind in ARITHMETIC for m in said[place:])
        if used.isdisjoint(names) and not is_defined and not _is_only_a_noun(field, around, view):
            yield mention


def _tells_columns_apart(verb: Mention, used: Collection[str], view: View) -> bool:
    """The "bought" of "seats we bought", where Seats Used was taken and not Seats Bought."""
    said, figures = stems_of(verb.text), view.having("figure")[:60]
    taken = {word for field in figures if field.name in used for word in field.header.words}
    passed = (f for f in figures if f.name not in used and said and places(said, f.header.words))
    return not taken.issuperset(said) and any(taken.intersection(f.header.words) for f in passed)


def _is_only_a_noun(field: Field, before: Sequence[str], view: View) -> bool:
    """The customers of "what did customers spend" narrow nothing, nor does "ordered"."""
    if field.role == "figure" or {*before} & {"each", "by", "distinct"}:
        return field.role != "figure" and view.names_rows(field)
    if field.role == "date":
        return not field.has_gaps
    if places(field.header.words, stems_of(view.title)):
        return True
    is_of_all = bool({*before} & {"number", "counter", "all"})
    return is_of_all or field.is_a("entities", "records") or field.is_id or view.names_rows(field)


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
