"""Which side of a budget a question asks about, and which figure."""

from core.analyst.jobs.taking import (
    GROUPING,
    HIGH,
    LOW,
    is_counting,
    take_rank,
)
from core.analyst.parsing.reader import Reader
from core.jobs.budget.parameters import Asked, Budget, View

SIDES: dict[str, View] = {
    "more": "over",
    "less": "under",
    "short": "under",
    "reached": "met",
    "atleast": "met",
    "stays_within": "within",
    "atmost": "within",
}
OPPOSITES: dict[View, View] = {"over": "within", "within": "over", "met": "under", "under": "met"}


def take_view(reader: Reader, asked: Budget) -> Budget:
    words = reader.take_all(*SIDES)
    sides = [SIDES[word.kind] for word in words]
    is_of_groups = any(reader.is_beside(each, -1, "share") for each in reader.all("label"))
    reader.doubt += 0.5 * (is_of_groups and bool(sides))  # "what share of reps hit target"
    is_share = bool(reader.take_all("attainment", "share", "rate", "among"))
    limits = [each for each in reader.all("number") if each.number and each.number.percent]
    view: View = sides[0] if sides else "all"
    percent = 100.0
    is_measured = reader.has(*HIGH, *LOW) or (reader.has("howmuch") and not is_counting(reader))
    if limits and limits[0].number and sides:
        reader.drop(limits[0], *reader.all("than", "by")[:2])
        view, percent = sides[-1], limits[0].number.value
        if (
            sides[0] in ("over", "under")
            and not is_share
            and (sides[1:] or (reader.is_chinese and words[0].text in ("超", "超支", "超出")))
        ):  # "over by more than 10%"
            view, percent = sides[0], 100 + percent * (1 if sides[0] == "over" else -1)
    elif view == "met" and (is_share or is_measured) and not reader.has("not"):
        view, is_share = "all", True  # "how much of the target was met", "who met it best"
    elif len({*sides} - {"met"}) > 1:
        view = "all"  # "over or under"
        reader.take_all("or")
    if view != "all" and reader.take("not"):
        view = OPPOSITES[view]
    top, lowest = take_rank(reader)
    figure: Asked | None = "attainment" if is_share and not limits else None
    gaps = reader.take_all("difference")
    if reader.take_all("to_go"):
        figure = None if figure else "remaining"
    elif gaps and figure:
        figure = None
    elif gaps and not reader.has("and", *GROUPING) and reader.has("which", "howmuch"):
        figure = "variance"
    if top and not figure:
        reader.asks_names = True
        figure = reader.choose(("variance", "attainment"))
        lowest = lowest != (view == "under")
        reader.doubt += 0.5 * (
            bool(gaps) and view == "all"
        )  # the largest, or the farthest from nothing?
    reader.take_all("versus", "against", "than")
    return asked.but(show=view, percent=percent, figure=figure, top=top, lowest=lowest)
