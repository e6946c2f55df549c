"""How each figure adds up: from its name at first, and then from what the cells bear out."""

from itertools import product

from core.meaning.infer.balances import Running, as_running, find_running
from core.meaning.infer.columns import Columns, Field
from core.meaning.infer.names import by_name, is_held
from core.meaning.infer.parents import with_parent
from core.meaning.infer.ratios import is_product, with_ratio
from core.meaning.infer.signs import is_unsigned, sign_by_balance, sign_by_words
from core.meaning.infer.snapshots import with_time
from core.meaning.infer.units import with_units
from schemas.meaning import Measure

MOST_UNNAMED = 12  # figures whose header says nothing, that are tested against the cells
_TIME = {"adds", "per", "date", "moment", "running", "newest_first"}


def measures_of(columns: Columns) -> tuple[Measure, ...]:
    found = _Measures(columns)
    found.find_rates()
    found.find_balances()
    found.find_parents_and_snapshots()
    found.find_products()
    found.find_signs()
    return tuple(with_units(found.measures, columns).values())


def _time_of(measure: Measure) -> dict[str, object]:
    return {name: getattr(measure, name) for name in _TIME}


class _Measures:
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        figures = [field for field in columns.all.values() if field.role == "figure"]
        self.measures = {field.name: by_name(field, columns) for field in figures}
        numeric = [field for field in columns.figures if field.column.is_numeric]
        unnamed = [field for field in numeric if not field.concepts][MOST_UNNAMED:]
        self.tested = [field for field in numeric if field not in unnamed]
        self.runs: list[Running] = []

    def adding(self, *ways: str) -> list[Field]:
        return [field for field in self.tested if self.measures[field.name].adds in ways]

    def change(self, name: str, **changes: object) -> None:
        self.measures[name] = self.measures[name].model_copy(update=changes)

    def find_rates(self) -> None:
        for field in self.tested:
            measure = self.measures[field.name]
            is_unnamed = not field.concepts and field.column.kind == "number"
            if measure.adds == "never":
                may_be = not field.says("priced") or field.says("averaged_price")
            else:
                may_be = is_unnamed or (field.says("rate_or_amount") and not field.says("totalled"))
            if may_be:
                # Of two figures without names, either could be the other's rate.
                is_open = bool(field.concepts) or measure.adds == "never"
                parts = [part for part in self.adding("freely") if is_open or part.concepts]
                self.measures[field.name] = with_ratio(measure, field, parts, self.columns)

    def find_balances(self) -> None:
        amounts, columns = self.adding("freely"), self.columns
        for field in amounts:
            if not field.says("opening") and (found := find_running(field, amounts, columns)):
                self.runs.append(found[0])
                named = self.measures[field.name]
                running = as_running(named, *found, columns)
                # A stock sheet by month has no dates, but it does have a last month.
                monthly = named if running.date else with_time(named, field, [], columns)
                is_monthly = monthly.adds == "latest" and not monthly.running
                self.measures[field.name] = monthly if is_monthly else running
        for field, run in product(self.adding("freely"), self.runs[:1]):
            if field.says("opening") and is_held(field):
                closing = _time_of(self.measures[run.balance])
                basis = "shown" if run.is_carried_to(field.name, columns.cells) else "guessed"
                self.change(field.name, **closing, opening=True, basis=basis)

    def find_parents_and_snapshots(self) -> None:
        amounts = self.adding("freely")
        moving = {name for running in self.runs for name in running.movement}
        for field in (field for field in amounts if field.name not in moving):
            named = self.measures[field.name]
            timed = with_time(named, field, amounts, self.columns)
            is_snapshot = timed.adds == "latest" and not timed.running
            once = named if is_snapshot else with_parent(named, field, amounts, self.columns)
            self.measures[field.name] = timed if once.adds == "freely" else once

    def find_products(self) -> None:
        """What multiplies a quantity is a price, and stock times its price is held as stock is."""
        for price in self.tested:
            may_be = price.says("priced") or price.holds("rate", "cost", "fee", "hourly_rate")
            if (may_be or self.measures[price.name].ratio) and (found := self._product_of(price)):
                whole, quantity = (self.measures[field.name] for field in found)
                if not price.column.percent and not price.says("averaged_price"):
                    basis = "shown" if may_be else "guessed"
                    self.change(price.name, adds="never", per=(), ratio=None, basis=basis)
                if quantity.adds == "latest" and whole.adds == "freely":
                    self.change(whole.column, **_time_of(quantity), opening=quantity.opening)

    def _product_of(self, price: Field) -> tuple[Field, Field] | None:
        others = self.columns.beside(price, self.adding("freely", "latest"))[:5]
        is_exchange = price.says("exchange") and self.columns.has_currency
        quantities = [f for f in others if is_exchange or not self.measures[f.name].money]
        for whole, quantity in product(others, quantities):
            names = (whole.name, quantity.name, price.name)
            if whole is not quantity and is_product(self.columns.cells, *names):
                return whole, quantity
        return None

    def find_signs(self) -> None:
        sign, is_sure = sign_by_words(self.columns) or (None, False)
        moving = {r.movement[0]: sign_by_balance(r, self.columns) for r in self.runs}
        proved = {name: shown for name, shown in moving.items() if shown}
        if not is_sure:
            sign = next(iter(proved.values()), sign)
        amounts = self.adding("freely")
        for field in amounts if sign else ():
            is_plain = set(field.concepts) <= {"amount", "quantity", "revenue"}
            is_plain &= bool(field.concepts or not amounts[1:]) and not is_held(field)
            if (is_plain or field.name in proved) and is_unsigned(field, self.columns):
                is_shown = is_sure or field.name in proved
                self.change(field.name, sign=sign, basis="shown" if is_shown else "guessed")
