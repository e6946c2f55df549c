"""A change in money as volume, price and mix, where rows have a quantity."""

from core.jobs.change_parts import Comparison
from core.meaning.formulas import holders
from schemas.expression import Column, Expression, Named
from schemas.message import Message, msg
from schemas.plan import Aggregate, Derive, Plan, Select
from schemas.trees import all_of, call, columns_in, total

PRICED = {"revenue", "amount", "spend", "cost"}


def price_volume_mix(comparison: Comparison) -> Plan | None:
    """One row: volume, price, mix, and the change that they make.

    Volume is the change in quantity at the earlier average price. Price is each item's change
    of price on its later quantity. Mix is what is left, new and dropped items included.
    """
    subject, meaning = comparison.subject, comparison.subject.meaning
    counted = [name for concept in ("quantity", "sold") for name in holders(concept, meaning)]
    measures = [
        m for m in meaning.measures if m.column in (*counted[:1], *columns_in(subject.amount))
    ]
    said = {c for name in columns_in(subject.amount) for c in meaning.concepts.get(name, ())}
    is_priced = said & {*PRICED, "price"} and subject.amount != Column(next(iter(counted), ""))
    is_plain = all(
        m.adds != "once" and not m.sign and (m.money or not m.unit_column) for m in measures
    )
    if subject.kind != "flow" or not (counted and is_priced and is_plain):
        return None
    quantity, items = Column(counted[0]), meaning.about("product") + meaning.about("category")
    items = [name for name in items if not meaning.measure(name)][:1]
    # An amount with no quantity has no price.
    tests = [all_of(test, call("not", call("empty", quantity))) for test in comparison.tests]
    paid, units = ([total(each, test) for test in tests] for each in (subject.amount, quantity))
    then, now = (call("over", *pair) for pair in zip(paid, units, strict=True))
    repriced = Named("repriced", call("times", call("minus", now, then), units[1]))
    part = Named("part", comparison.part())
    each_item = Aggregate((*paid, *units, repriced, part), tuple(map(Column, items)))

    more = call("minus", total(units[1]), total(units[0]))
    average = call("over", total(paid[0]), total(units[0]))
    change = Named(msg("Change"), total(part))
    volume = _effect(msg("Volume effect"), call("times", more, average))
    price = _effect(msg("Price effect"), total(repriced))
    left = _effect(msg("Mix effect"), call("minus", change, volume, price))
    summed = Aggregate((change, volume, price))
    steps = each_item, summed, Derive((left,)), Select((volume, price, left, change))
    return comparison.rows.plan(*steps)


def _effect(label: Message, amount: Expression) -> Expression:
    cents = call("round", call("first_filled", amount, 0), 2)
    return Named(label, call("plus", cents, 0))  # never -0
