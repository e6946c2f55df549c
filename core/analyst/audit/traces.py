"""Each word that names a column or a calculation must have left a trace in the Plan."""

from collections.abc import Collection, Iterator, Sequence

from core.analyst.composing.measures import OF_LENGTH
from core.analyst.mentions.headers import places
from core.analyst.mentions.mention import COLUMNS, Mention
from core.analyst.tables.fields import Field
from core.analyst.tables.view import View
from core.meaning.stems import stems_of
from schemas.expression import Figure, Other
from schemas.plan import Plan, Sort, Split, Take, Unpivot
from schemas.trees import columns_in, parts

ARITHMETIC = ("over", "times", "minus", "plus")


def is_untraced(said: Sequence[Mention], plan: Plan, view: View) -> bool:
    return (
        any(_untraced(said, plan, view))
        or _lacks_a_statistic(said, plan)
        or _lacks_a_rank(said, plan)
        or _measures_another_thing(said, plan, view)
    )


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


def _lacks_a_statistic(said: Sequence[Mention], plan: Plan) -> bool:
    asked = {each.kind for each in said} & {"median", "std", "percentile", "correlation"}
    return not asked <= {figure.statistic for figure in parts(plan, Figure)}


def _lacks_a_rank(said: Sequence[Mention], plan: Plan) -> bool:
    is_asked = any(each.kind in ("most", "fewest") for each in said)
    has_ends = any(figure.statistic in ("max", "min") for figure in parts(plan, Figure))
    return is_asked and not has_ends and not any(parts(plan, Take)) and any(parts(plan, Sort))


def _measures_another_thing(said: Sequence[Mention], plan: Plan, view: View) -> bool:
    """Money is not "longer", "fuel spend" is not in litres, nor is what came in what was due."""
    taken = [field for each in parts(plan, Figure) if (field := view.field(each.of))]
    if not taken or any(each.kind == "unit" for each in said):
        return False
    if any(each.text.lower() in OF_LENGTH for each in said):
        return all(field.is_money for field in taken)
    is_due = all(f.holds("payable", "receivable") for f in taken) and bool(view.holding("paid"))
    is_unpriced = all(f.unit and not f.is_money and not f.holds("hours") for f in taken)
    has_money = any(field.is_money for field in view.having("figure"))
    is_paid = any(each.kind == "verb" and each.name in ("pay", "earn") for each in said)
    return is_paid and (is_due or (is_unpriced and has_money))
