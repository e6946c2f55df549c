"""Those that make up 80% of a figure, and the share of the top 20%."""

from typing import Literal

from core.analyst.jobs.taking import (
    stored,
    take_labels,
    take_period,
    take_where,
)
from core.analyst.parsing.reader import Reader
from core.jobs.customers.concentration import CONCENTRATION, Concentration
from core.jobs.roles import named_by
from schemas.plan import Plan


def recognise(reader: Reader) -> Plan | None:
    percents = [each for each in reader.all("number") if each.number and each.number.percent]
    is_named = bool(reader.take_all("pareto"))
    if not (is_named or (len(percents) == 1 and reader.has("makes_up", "leading"))):
        return None
    labels = [
        m for m in reader.all("label") if stored(m) and not reader.is_beside(m, -1, "each", "per")
    ]
    who = (
        stored(labels[0])
        if labels
        else named_by(reader.view.meaning, "customer")
        if is_named
        else None
    )
    figure = reader.first("figure")
    figures = (
        [stored(figure)]
        if figure
        else [field.name for field in reader.view.main_figures if field.stored]
    )
    if not (who and figures and figures[0]) or reader.has("more", "less", "atleast", "ormore"):
        return None
    share = percents[0].number.value if percents and percents[0].number else 80
    is_top = bool(percents) and reader.is_beside(percents[0], -1, "leading", "top")
    is_top = is_top and not reader.is_beside(percents[0], 1, "figure", past=("sum",))
    is_counted = reader.has("count") or (reader.is_chinese and not is_top and reader.has("howmuch"))
    give: Literal["list", "count", "share"] = "count" if is_counted else "list"
    if is_top and reader.take_all("share"):
        give = "share"
    reader.doubt += 0.5 * (give == "list" and reader.has("howmuch", "sum"))
    reader.drop(
        *percents,
        *labels[:1],
        figure,
        *reader.all("makes_up", "leading", "top", "count", "among", "running", "who"),
    )
    within = take_labels(reader)
    reader.take_all("by")
    asked = Concentration(
        table=reader.view.name,
        who=who,
        amount=reader.choose(figures) or "",
        percent=80 if is_top else min(max(share, 1), 100),
        top_percent=min(share, 100) if is_top else None,
        within=within,
        date=reader.view.meaning.calendar.default,
        give=give,
        period=take_period(reader),
        where=take_where(reader),
    )
    return CONCENTRATION.plan(asked)
