"""The columns that a question may name, and which of them a concept stands for."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from core.analyst.plan import Join, Term
from core.analyst.reading.fields import Field, fields_of, plain_stems, tags_in
from core.analyst.reading.series import Series, series_of, total_as_series
from core.analyst.reading.tokens import Token
from core.analyst.vocabulary import FORMULAS, KINDS, UNIT_SIZES, UNITS, WIDER, Key, is_a, stems_of
from core.store.table import Table

Sense = tuple[Token, float]  # with its cost: 0 for the surest

SYNONYM, WIDER_WORD, FORMULA, NEXT_BEST = 0.14, 0.3, 0.44, 0.07
MOSTLY_DISTINCT = 0.6


def title_of(table: Table) -> str:
    info = table.info
    above = [row.text for row in info.set_aside if row.reason == "title"]
    return " | ".join([Path(info.file).stem, info.sheet or "", info.title or "", *above])


class Sheet:
    def __init__(
        self,
        table: Table,
        join: Join | None = None,
        other: Table | None = None,
        only: frozenset[str] | None = None,  # see `wide_tables`
    ) -> None:
        self.table, self.join, self.other = table, join, other
        self.series = series_of(table) if only is None else ()
        in_series = {name for series in self.series for name in series.periods}
        self.own = [
            total_as_series(field, self.series)
            for field in fields_of(table)
            if field.name not in in_series and (only is None or field.name in only)
        ]
        taken = {column.name for column in table.info.columns} | {join and join.other_key}
        joined = [field for field in (fields_of(other) if other else ()) if field.name not in taken]
        self.fields = [*(series.field for series in self.series), *self.own, *joined]
        self.title = title_of(table)
        self._senses: dict[str, list[Sense]] = {}
        self._by_term = {field.term: field for field in reversed(self.fields)}

    @cached_property
    def title_words(self) -> Key:
        return plain_stems(self.title)

    @cached_property
    def title_concepts(self) -> set[str]:
        return {tag.concept for tag in tags_in(self.title_words)}

    @cached_property
    def shown_concepts(self) -> set[str]:
        return self.title_concepts | {tag.concept for field in self.fields for tag in field.tags}

    def field(self, term: Term | None) -> Field | None:
        return self._by_term.get(term) if term else None

    def having_role(self, role: str) -> list[Field]:
        return [field for field in self.fields if field.role == role]

    def series_for(self, term: Term | None) -> Series | None:
        return next((series for series in self.series if series.field.term == term), None)

    def senses(self, concept: str) -> list[Sense]:
        """The columns that hold the concept; failing that its formula, or a wider concept."""
        if concept in self._senses:
            return list(self._senses[concept])
        found = [*self._tagged(concept), *self._unnamed_series(concept)]
        if concept == "amount":
            found += self._money()
        name = self.name_field
        if name and name.concepts == {"name"} and is_a(concept, "entities"):
            is_its_id = any(
                token.term == self.identity(name.term) != name.term for token, _ in found
            )
            found += [(Token("label", term=name.term), 0.14)] * is_its_id
        if not found or all(cost > 0.6 for _, cost in found):
            found += self._formula(concept)
        if concept == "amount" and not found:
            found += self._formula("fee")
        if concept == "spend" and not found and {"customer", "revenue"} <= self.shown_concepts:
            found += [(token, WIDER_WORD + cost) for token, cost in self._tagged("revenue")]
        for place, wider in enumerate(self._wider(concept) if not found else []):
            plain = [(t, c) for t, c in self._tagged(wider) if self._is_only(t.term, wider)]
            plain = plain or (self._formula(wider) if wider == "amount" else [])
            found += [(t, min(c, 0.3) + WIDER_WORD + NEXT_BEST * bool(found)) for t, c in plain]
            if place and found:
                break
        self._senses[concept] = [(token.but(word=concept), cost) for token, cost in found]
        return list(self._senses[concept])

    def best(self, *concepts: str, plain: bool = False) -> Token | None:
        """The one column for the first of the concepts that has any. None if two are as likely."""
        for concept in concepts:
            found = self._tagged(concept) or self._formula(concept)
            found = [s for s in found if not plain or self._is_only(s[0].term, concept)]
            found.sort(key=lambda sense: sense[1])
            if found:
                return None if len(found) > 1 and found[0][1] == found[1][1] else found[0][0]
        return None

    @cached_property
    def main_figure(self) -> Token | None:
        """What "how much" and "the top three" mean when no figure is named."""
        if len(self.series) == 1:
            return Token("figure", term=self.series[0].field.term)
        figures = [f for f in self.having_role("figure") if not f.yes and "rank" not in f.concepts]
        only = Token("figure", term=figures[0].term) if len(figures) == 1 else None
        main = self.best("revenue", "spend", "actual", "amount", "cost", "fee", "freight")
        is_stock_value = main and main.named.op == "times" and "stock" in self.shown_concepts
        if main and (field := self.field(main.term)) and field.is_signed:
            return None
        return None if is_stock_value else main or only  # there it may as well be the pieces

    @cached_property
    def name_field(self) -> Field | None:
        """The column that says which row is which."""
        labels = [f for f in self.own if f.role == "label" and not f.column.is_numeric]
        telling = [f for f in labels if f.distinct >= MOSTLY_DISTINCT * self.table.info.rows]
        telling.sort(key=lambda f: ("name" not in f.concepts, "description" in f.concepts))
        named = [f for f in telling if "id" not in f.concepts and f.column.kind != "id"]
        is_worded = named and not named[0].concepts & {"description", "email", "address"}
        return named[0] if is_worded and named[0].holds("entities") else next(iter(telling), None)

    @cached_property
    def is_ledger(self) -> bool:
        """Each row is an order, a payment or the like, and so not a person or a place."""
        keys = [field for field in self.own if "id" in field.concepts and field.is_unique]
        return any(key.holds("records") and not key.holds("entities") for key in keys)

    def is_row_name(self, term: Term | None) -> bool:
        """Each value stands for one row, though two rows may happen to share a name."""
        field = self.field(term)
        if field is None or field.role != "label" or field not in self.own:
            return False
        keys = [f for f in self.own if "id" in f.concepts or f.column.kind == "id"]
        is_keyed = any(key.distinct >= 0.98 * self.table.info.rows for key in keys)
        is_name = "name" in field.concepts and field is self.name_field
        return field.is_unique or (is_name and is_keyed)

    def identity(self, term: Term) -> Term:
        """The id that goes with a name, since two people may share the name."""
        field = self.field(term)
        if field is None or not field.holds("entities") or "id" in field.concepts:
            return term
        things = field.concepts - {"name"}
        for other in self.fields:
            is_its = other.concepts & things or (
                field.concepts <= {"name", "employee"} and "name" in field.concepts
            )
            is_near = field.distinct <= other.distinct <= field.distinct * 1.3
            if "id" in other.concepts and is_its and is_near and other.filled >= field.filled:
                return other.term
        return term

    def adds_up(self, term: Term) -> bool:
        field = self.field(term)
        return not field.is_level if field else term.op not in ("days", "over")

    def _wider(self, concept: str) -> list[str]:
        """In a list of applicants, "people" are not their recruiters."""
        is_listed = concept in ("person", "employee") and concept in self.title_concepts
        staff = ("rep", "handler", "manager", "teacher", "buyer") if is_listed else ()
        return [wider for wider in WIDER.get(concept, []) if wider not in staff]

    def _tagged(self, concept: str) -> list[Sense]:
        found = []
        for field in self.fields:
            tags = [tag for tag in field.tags if tag.concept == concept]
            is_total = field in self.own and self.series_for(field.term) is not None
            if tags and concept in field.concepts and not is_total:
                cost = min(field.cost(tag.start, tag.end, frozenset([concept])) for tag in tags)
                is_off = field.is_level and is_a(concept, "amounts")  # "Tax rate" is not the tax
                found.append((Token(field.role, term=field.term), cost + SYNONYM + 0.3 * is_off))
        return found

    def _unnamed_series(self, concept: str) -> Iterator[Sense]:
        """Columns headed only by months hold whatever the title says."""
        # A "Sales target" beside the months does not take the word "sales" from them.
        others = [f for f in self.own if not (self.series_for(f.term) or f.holds("secondary"))]
        held = {each for field in others for each in field.concepts}
        titled = {c for c in self.title_concepts - held if is_a(c, "amounts", "levels")}
        titled -= {c for f in self.own for c in f.concepts if is_a(c, "secondary")}
        unit = next(iter(UNITS.get(stems_of(self.table.info.unit or ""), [])), None)
        is_money = None if unit is None else UNIT_SIZES[unit][0] == "money"
        is_meant = bool(titled & {concept, *WIDER.get(concept, [])})
        is_meant |= concept in ("revenue", "spend", "sold", "quantity", "amount") and not titled
        is_meant |= concept == "amount" and any(is_a(each, "money") for each in titled)
        is_meant |= concept == "sold" and "revenue" in titled
        is_meant &= is_money in (None, is_a(concept, "money")) or concept in titled
        for series in self.series:
            if is_meant and not series.field.words:
                yield Token("figure", term=series.field.term), 0.26

    def _money(self) -> list[Sense]:
        found: list[Sense] = []
        for concept in KINDS["money"]:
            step = WIDER_WORD + NEXT_BEST * len(found) + 0.4 * is_a(concept, "secondary")
            found += [(t, step) for t, _ in self._tagged(concept) if self.adds_up(t.named)]
        return [sense for sense in found if sense[0].role == "figure"]

    def _formula(self, concept: str) -> list[Sense]:
        formula = FORMULAS.get(concept)
        operands = (
            [self._operand(concept, each.split()) for each in formula["of"]] if formula else []
        )
        terms = [token.named for token in operands if token and token.role == "figure"]
        if not formula or len(set(terms)) < 2 or any(t and t.over for t in operands):
            return []
        if formula["op"] == "over":
            return [(Token("figure", term=terms[0], over=terms[1]), FORMULA)]
        is_less_months = formula["op"] == "minus" and terms[1].op == "plus"
        if terms[0].op != "column" or not (terms[1].op == "column" or is_less_months):
            return []
        term = Term(columns=(terms[0].column, *terms[1].columns), op=formula["op"])
        return [(Token("figure", term=term), FORMULA)]

    def _is_only(self, term: Term | None, concept: str) -> bool:
        """A bare "Amount" may be the revenue, but "Tax amount" may not."""
        field = self.field(term)
        if field and field.is_signed:
            return False
        others = (field.concepts if field else set()) - {concept, "actual"}
        if not is_a(concept, "plain_heads"):
            return True
        own_words = {t.concept for t in field.tags if t.end == len(field.words)} if field else set()
        return not any(is_a(c, "amounts", "levels", "entities") for c in others - own_words)

    def _operand(self, concept: str, choices: list[str]) -> Token | None:
        """A price may be worked out from an amount, or an amount from a price, but not both."""
        held = [c for c in choices if self._tagged(c) or {c, concept} != {"amount", "price"}]
        series = [token for choice in choices for token, _ in self._unnamed_series(choice)]
        return next(filter(None, [*map(self.best, held), *series]), None)

    @cached_property
    def main_date(self) -> Term | None:
        """The dates that "in May" is about when no column is named."""
        dates = [field for field in self.own if field.role == "date"]
        most = 0.9 * self.table.info.rows
        dates.sort(key=lambda f: (bool(f.concepts & {"birth", "deadline"}), f.filled < most))
        return dates[0].term if dates else None


@lru_cache(maxsize=64)
def sheet_of(table: Table, join: Join | None = None, other: Table | None = None) -> Sheet:
    return Sheet(table, join, other)
