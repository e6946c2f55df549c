"""What the vocabulary's words stand for on a table: columns by other names, the rows, verbs."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow.compute as pc

from core.analyst.mentions.headers import part_fit
from core.analyst.mentions.mention import Fit, Mention, Sense, column, sense, value
from core.analyst.tables.fields import Field
from core.analyst.tables.view import View
from core.meaning.formulas import holders
from core.meaning.vocabulary import WIDER, cell_senses, is_a
from schemas.expression import Named
from schemas.trees import call

PEOPLE = ("person", "employee", "student", "player", "teacher")
PLACES = ("address", "warehouse", "city", "district", "region", "province", "country", "store")
OF_PEOPLE = {"age", "gender", "salary", "job", "hired", *PEOPLE}
OF_ANY_LOG = ("order", "payment", "invoice", "event")


def concept_senses(concept: str, view: View) -> list[Sense]:
    """The columns that hold it; failing that its formula, a wider concept, or the rows."""
    if is_a(concept, "parts_of_dates"):
        return [sense("grain", Fit.ALIKE, name=concept)]
    if concept == "record":
        return [sense("rows", Fit.ALIKE, name=concept)]
    found = [*_held(concept, view), *_in_series(concept, view)]
    if not _is_firm(found):
        found += [Sense((column(f),), Fit.ALIKE) for f in view.derived if f.holds(concept)]
    if not _is_firm(found):
        found += _one_way(concept, view) or _wider(concept, view)
    if concept in ("revenue", "spend", "amount") and _counts_pieces(view):
        found = [each.at_best(Fit.LOOSE) if _is_the_series(each, view) else each for each in found]
    if concept == "elapsed":
        found.append(sense("elapsed", Fit.ALIKE))
    if is_a(concept, "records", "entities") and not any(each.fit < Fit.LOOSE for each in found):
        found += _for_the_rows(concept, view)
    return [
        replace(each, mentions=tuple(_for(m, concept) for m in each.mentions)) for each in found
    ]


def _counts_pieces(view: View) -> bool:
    titled = view.title_concepts
    return bool(titled & {"sold", "quantity", "output"}) and not any(
        is_a(c, "money") for c in titled
    )


def _is_the_series(found: Sense, view: View) -> bool:
    field = found.mentions[-1].field
    return bool(
        field and not field.is_money and any(field.stored == s.cell.stored for s in view.series)
    )


def _for(mention: Mention, concept: str) -> Mention:
    return mention.but(name=mention.name or concept)


def _is_firm(senses: list[Sense]) -> bool:
    return any(each.fit <= Fit.ALIKE for each in senses)


def _held(concept: str, view: View) -> Iterator[Sense]:
    exactly = holders(concept, view.meaning)
    for field in view.holding(concept):
        tags = [tag for tag in field.header.tags if tag.concept == concept]
        fit = min((part_fit(field, tag.start, tag.end) for tag in tags), default=Fit.ASSUMED)
        if field.role == "figure" and field.is_own and field.stored[1:] == ():
            fit = Fit.ALIKE if field.name in exactly and fit < Fit.LOOSE else max(fit, Fit.ASSUMED)
        is_patchy = is_a(concept, "records") and field.filled < 0.9 * view.table.info.rows
        is_a_meter = concept == "distance" and field.measure and field.measure.adds == "latest"
        is_a_sum = (
            field.role == "figure"
            and field.is_money
            and (concept == "headcount" or is_a(concept, "entities"))
        )
        yield Sense((column(field),), Fit.LOOSE if is_patchy or is_a_meter or is_a_sum else fit)
    name = view.name_field
    is_bare = (
        name
        and name.holds("name")
        and {*name.concepts} <= {"name", "employee"}
        and is_a(concept, "entities")
    )
    if name and is_bare and view.identity(name).holds(concept):  # Employee ID, and Name
        yield Sense((column(name),), Fit.ALIKE)


def _in_series(concept: str, view: View) -> Iterator[Sense]:
    """Columns that are headed only by months hold whatever the title says."""
    titled = {
        c for c in view.title_concepts if is_a(c, "amounts", "levels") and not is_a(c, "secondary")
    }
    is_titled = bool(titled & {concept, *WIDER.get(concept, [])})
    is_titled |= concept == "amount" and any(is_a(each, "money") for each in titled)
    is_usual = concept in ("revenue", "spend", "sold", "quantity", "amount")
    for series in view.series:
        if series.is_unnamed and series.cell.role == "figure" and (is_titled or is_usual):
            fit = Fit.ALIKE if is_titled else Fit.LOOSE if titled else Fit.ASSUMED
            yield Sense((column(series.cell),), fit)


def _one_way(concept: str, view: View) -> list[Sense]:
    """Spending or income, where one column holds money both in and out."""
    is_out = concept in ("spend", "debit", "cost", "outflow")
    amounts = view.main_figures if is_out or concept in ("revenue", "credit", "inflow") else []
    found = []
    for field in amounts:
        sign = field.measure and field.measure.sign
        if (
            sign
            and (way := view.field(sign.column))
            and (sign.negative if is_out else sign.positive)
        ):
            cells = sign.negative if is_out else sign.positive
            found.append(Sense((value(way, *cells), column(field)), Fit.ALIKE))
            theirs = sign.positive if is_out else sign.negative
            if (
                theirs
                and (view.holding("customer") or view.holding("supplier"))
                and cell_senses(cells[0], "directions") & {"debit", "credit"}
                and concept not in ("debit", "credit")
            ):
                found.append(
                    Sense((value(way, *theirs), column(field)), Fit.ALIKE)
                )  # in their ledger
        elif _is_signed(field):
            test = Mention("test", call("<" if is_out else ">", field.expression, 0), field, "way")
            size = Named(field.name, call("absolute", field.expression))
            figure = column(field).but(of=size) if is_out else column(field)
            found.append(Sense((test, figure), Fit.ALIKE))
    return found


def _is_signed(field: Field) -> bool:
    if field.concepts != ("amount",) or not field.ends or not field.ends[0] < 0 < field.ends[1]:
        return False
    return bool(pc.mean(pc.less(field.cells, 0).cast("int8")).as_py() > 0.3)


def _wider(concept: str, view: View) -> list[Sense]:
    """A bare "Amount" may be the revenue, but a "Tax amount" may not."""
    if concept == "amount":
        return [
            Sense((column(f),), Fit.ASSUMED)
            for f in view.main_figures
            if f.is_money or not f.concepts
        ]
    is_listed = concept in PEOPLE and not view.title_concepts.isdisjoint(PEOPLE)
    if concept == "spend" and view.holding("customer") and view.holding("revenue"):
        either = (*_held("revenue", view), *_held("cost", view))  # what they spend is our revenue
        return [each.at_best(Fit.ASSUMED) for each in either if each.fit <= Fit.ALIKE]
    for other in WIDER.get(concept, []):
        if is_listed and other not in (*PEOPLE, "name"):
            continue  # in a list of applicants, "people" are not their recruiters
        found = [each for each in _held(other, view) if each.fit <= Fit.ALIKE]
        found = found or [
            Sense((column(f),)) for f in view.derived if f.holds(other) and other == "amount"
        ]
        if is_a(concept, "money"):
            found = [
                each
                for each in found
                if (field := each.mentions[0].field) and (field.is_money or other != "actual")
            ]
        if other == "quantity":  # 员工数 counts no goods
            found = [s for s in found if (f := s.mentions[0].field) and not f.holds("headcount")]
        if other == "name":
            found = [
                each
                for each in found
                if each.mentions[0].field is view.name_field and _is_of_people(view)
            ]
        if found:
            if (
                is_a(concept, "entities")
                and concept not in PEOPLE
                and other in (*PEOPLE, "name")
                and not (concept == "rep" and other == "employee")
            ):
                return [
                    each.at_best(Fit.LOOSE) for each in found
                ]  # a doctor is not just any person
            is_plain = (
                other in ("amount", "quantity", "name", "actual", *PEOPLE) or concept == "person"
            )
            return [replace(each, fit=Fit.ALIKE if is_plain else Fit.ASSUMED) for each in found]
    return []


def _is_of_people(view: View) -> bool:
    name = view.name_field
    return not view.shown_concepts.isdisjoint(OF_PEOPLE) or bool(
        name and name.concepts == ("name",)
    )


def _for_the_rows(concept: str, view: View) -> list[Sense]:
    name = view.name_field
    is_shown = concept in view.shown_concepts or concept == view.meaning.grain.noun
    if is_a(concept, "records"):
        is_log = bool(view.having("date")) or bool(name and name.is_id)
        is_other = any(f.is_a("records") and not f.holds(*OF_ANY_LOG) for f in view.having("label"))
        is_likely = concept in OF_ANY_LOG and is_log and not (is_other and concept == "event")
        return [sense("rows", Fit.ALIKE if is_shown or is_likely else Fit.LOOSE)]
    if concept in PEOPLE[:2]:
        is_shown |= not view.shown_concepts.isdisjoint(OF_PEOPLE)
    if (
        name
        and name.concepts == ("name",)
        and concept not in ("teacher", "manager", "rep", "handler")
    ):
        is_other = any(is_a(c, "entities") and c != "name" for c in view.title_concepts)
        fit = Fit.ALIKE if is_shown or concept == "name" else Fit.LOOSE if is_other else Fit.ASSUMED
        return [Sense((column(name),), fit)]
    if concept == "name":
        name = (
            name
            if name and not name.is_id
            else next(
                (f for f in view.having("label") if f.holds(*PEOPLE, "customer", "supplier")), name
            )
        )
        is_a_code = name and name.is_id and any(not f.is_own for f in view.having("label"))
        return [Sense((column(name),), Fit.LOOSE if is_a_code else Fit.ASSUMED)] if name else []
    is_of_cases = concept == "person" and not view.having("date") and (not name or name.is_id)
    is_of_cases = is_of_cases and not any(f.is_a("entities") for f in view.having("label"))
    return [sense("rows", Fit.ALIKE if is_shown else Fit.ASSUMED)] * (is_shown or is_of_cases)
