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
_TIME = {"adds", "per", "date", "running", "newest_first"}


def measures_of(columns: Columns) -> tuple[Measure, ...]:
    found = _Measures(columns)
    found.find_rates()
    found.find_balances()
    found.find_parents_and_snapshots()
    found.find_products()
    found.find_signs()
    return tuple(with_units(found.measures, columns).values())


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
            is_price = field.says("priced") and not field.says("averaged_price")
            may_be = field.says("rate_or_amount") and not field.says("totalled")
            may_be |= not field.concepts and field.column.kind == "number"
            if (measure.adds == "never" and not is_price) or (measure.adds == "freely" and may_be):
                parts = [
                    part
                    for part in self.adding("freely")
                    if part.concepts or field.concepts or measure.adds == "never"
                ]
                self.measures[field.name] = with_ratio(measure, field, parts, self.columns)

    def find_balances(self) -> None:
        amounts = self.adding("freely")
        for field in amounts:
            if not field.says("opening") and (found := find_running(field, amounts, self.columns)):
                self.runs.append(found[0])
                self.measures[field.name] = as_running(
                    self.measures[field.name], *found, self.columns
                )
        for field, running in product(self.adding("freely"), self.runs[:1]):
            if field.says("opening") and is_held(field):
                closing = self.measures[running.balance].model_dump(include=_TIME)
                self.change(field.name, **closing, opening=True)

    def find_parents_and_snapshots(self) -> None:
        amounts = self.adding("freely")
        moving = {name for running in self.runs for name in running.movement}
        for field in (field for field in amounts if field.name not in moving):
            named = self.measures[field.name]
            timed = with_time(named, field, amounts, self.columns)
            is_snapshot = timed.adds == "latest" and not timed.running
            once = named if is_snapshot else with_parent(named, field, amounts, self.columns)
            self.measures[field.name] = once if once.adds == "once" else timed

    def find_products(self) -> None:
        """What multiplies a quantity is a price, and stock times its price is held as stock is."""
        cells = self.columns.cells
        for price in (
            f
            for f in self.tested
            if f.says("priced") or f.holds("rate", "cost", "fee", "hourly_rate")
        ):
            others = self.columns.beside(price, self.adding("freely", "latest"))[:5]
            quantities = [field for field in others if not self.measures[field.name].money]
            for whole, quantity in product(others, quantities):
                if whole is not quantity and is_product(
                    cells, whole.name, quantity.name, price.name
                ):
                    if price.name not in {n for r in self.runs for n in r.movement}:
                        self.change(price.name, adds="never", per=(), basis="shown")
                    held = self.measures[quantity.name]
                    if held.adds == "latest" and self.measures[whole.name].adds == "freely":
                        self.change(whole.name, **held.model_dump(include=_TIME | {"opening"}))
                    break

    def find_signs(self) -> None:
        sign, is_sure = sign_by_words(self.columns) or (None, False)
        proved = {r.movement[0]: sign_by_balance(r, self.columns) for r in self.runs}
        for name, shown in proved.items():
            if shown and not is_sure:
                sign = shown
                self.change(name, basis="shown")
        if sign is None:
            return
        amounts = [
            f
            for f in self.adding("freely")
            if set(f.concepts) <= {"amount", "quantity", "revenue"} or f.name in proved
        ]
        # Where one amount has its sign written, the label only repeats it.
        for field in amounts:
            if (
                is_unsigned(field, self.columns)
                and not is_held(field)
                and (field.concepts or len(amounts) == 1 or field.name in proved)
            ):
                self.change(field.name, sign=sign, **({"basis": "shown"} if is_sure else {}))
