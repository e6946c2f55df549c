"""A pivot table whose sides are named: "reps down the side and months across"."""

from core.analyst.jobs.taking import GROUPING, kinds, stored, take_period, take_where
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.pieces import MONTHS_IN
from core.jobs.reshape.pivot import PIVOT, Pivot
from schemas.plan import Plan


def recognise(reader: Reader) -> Plan | None:
    words = [reader.first("down_the_side"), reader.first("across_the_top")]
    keys = [m for m in reader.all("label", "grain") if stored(m) or m.name in MONTHS_IN]
    if reader.has("pivot", "crosstab") and keys[1:] and "times" in reader.between(keys[0], keys[1]):
        words = [keys[0], reader.first("times")]
    if not (words[0] and words[1] and len(keys) == 2):
        return None
    down, across = keys if words[0].span < words[1].span else keys[::-1]
    names = [_column(reader, down), _column(reader, across)]
    figure = reader.first("figure")
    if (
        not (names[0] and names[1])
        or (figure and not stored(figure))
        or not (figure or reader.has("count"))
    ):
        return None
    grain = next((each.name for each in keys if each.kind == "grain"), "month")
    asked = Pivot(table=reader.view.name, down=(names[0],), across=names[1], measure=stored(figure))
    asked = asked.but(every=grain, statistic="mean" if reader.take("mean") else "sum")
    reader.drop(*keys, *words, figure, *reader.all(*GROUPING, *kinds("pivot crosstab with_totals")))
    reader.drop(*reader.all("count") if figure is None else ())
    return PIVOT.plan(asked.but(period=take_period(reader), where=take_where(reader)))


def _column(reader: Reader, key: Mention) -> str | None:
    return stored(key) or reader.view.meaning.calendar.default
