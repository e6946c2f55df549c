"""Small words that mean something else in some company: "by the most", "under Bags"."""

from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.reader import Reader
from core.meaning.stems import stems_of
from core.meaning.vocabulary import index


def read_idioms(reader: Reader) -> None:
    reader.rewrite(
        "by most|fewest|ascending|descending|any|single|table", lambda _, __, word: [word]
    )
    reader.rewrite("from top|bottom|most|fewest to top|bottom|most|fewest", _order)
    reader.rewrite(
        "less test|which",
        lambda _, a, b: (
            [b]
            if a.text.lower() == "under"
            and (b.kind == "which" or not b.field or not reader.view.names_rows(b.field))
            else None
        ),
    )
    reader.rewrite("fall date", lambda _, word, day: [day] if day.text == "due" else None)
    reader.rewrite(
        "test plus test", lambda _, a, word, b: [a, word.but(kind="and"), b, Mention("sum")]
    )
    reader.rewrite("top|bottom|best|worst|latest|earliest figure? ordinal", _first_in_order)
    reader.rewrite("test fall", lambda _, test, word: [test] if word.text == "掉" else None)
    reader.rewrite("more same_period", lambda _, over, same: [over.but(kind="versus"), same])
    reader.rewrite("single rows mean", lambda _, one, rows, mean: [mean, one.but(kind="per"), rows])
    reader.rewrite(
        "mean each counter",
        lambda r, mean, _, one: None if r.is_beside(one, 1, "label", "rows") else [mean],
    )
    reader.drop(*(m for m in reader.all("mean") if m.text == "typical" and reader.has("median")))
    reader.rewrite("still test|not|never|current", lambda _, __, said: [said])
    reader.rewrite("stop only? label not? label?", _names_only)
    reader.rewrite("each", _all_kinds)
    reader.rewrite("which counter rows", _no_firm)
    reader.rewrite("which figure unit", _no_length)
    reader.rewrite("date|figure of grain", _no_clock)
    reader.rewrite("rows label", _its_own_number)
    reader.rewrite("refer count", _these_few)
    reader.rewrite("each|per unit|figure sum|whole_year? figure", _per_unit)
    reader.rewrite("except mean|median|sum stop", lambda *_: [])  # 不要平均，要合计
    reader.rewrite("label|figure|date whether empty", lambda _, said, asks, gap: [asks, said, gap])
    if reader.line and reader.line[0].text in ("里面", "里头", "里边", "当中"):
        reader.put(reader.line[0], reader.line[0].but(kind="refer", text="其中"))
    reader.rewrite("split to label", lambda _, word, __, key: [word.but(kind="by"), key])
    reader.rewrite("per rows figure", _per_head)
    reader.rewrite("which table", _which_rows)
    reader.rewrite(
        "which grain date", lambda _, word, grain, day: [word, day] if grain.name == "day" else None
    )
    reader.rewrite("single verb? grain", _in_one_row)
    methods = [
        field
        for field in reader.view.holding("method") or reader.view.holding("channel")
        if field.role == "label"
    ]
    if (
        methods
        and reader.has("verb")
        and reader.has("test")
        and (how := reader.first("manner"))
        and not reader.has("figure")
    ):
        reader.put(how, how.but(kind="which"), column(reader.choose(methods)))


def _order(_: Reader, __: Mention, first: Mention, *rest: Mention) -> list[Mention]:
    return [first.but(kind="descending" if first.kind in ("top", "most") else "ascending")]


def _first_in_order(
    reader: Reader, word: Mention, figure: Mention | None, first: Mention
) -> list[Mention] | None:
    """ "Lowest paid first" sorts, and keeps every row."""
    if first.text != "first" or not reader.is_beside(word, -1, "stop") or reader.beside(first, 1):
        return None
    way = word.but(kind="descending" if word.kind in ("top", "best", "latest") else "ascending")
    return [way, *([Mention("by"), figure] if figure else [])]


def _which_rows(reader: Reader, word: Mention, table: Mention) -> list[Mention] | None:
    is_next = table.name == reader.view.name and not reader.between(word, table)
    return [word, table.but(kind="rows", name="title")] if is_next else None


def _in_one_row(
    reader: Reader, word: Mention, _: Mention | None, grain: Mention
) -> list[Mention] | None:
    """ "In a single season", where a row is one player's season."""
    is_a_row = any(
        field.holds(grain.name) for field in reader.view.having("label")
    ) and not reader.view.having("date")
    return [word] if is_a_row and reader.has("label") and reader.either() else None


def _per_head(reader: Reader, per: Mention, _: Mention, figure: Mention) -> list[Mention] | None:
    """In "per member of staff", the Staff column is what to divide by."""
    if not (figure.field and figure.field.holds("headcount")):
        return None
    others = [each for each in reader.all("figure") if each is not figure]
    mains = [column(each) for each in reader.view.main_figures if each is not figure.field]
    return [*([] if others else [reader.choose(mains)]), per, figure]


def _names_only(
    reader: Reader, stop: Mention, _: Mention | None, said: Mention, *rest: Mention | None
) -> list[Mention] | None:
    """ "Top 3 products, names not codes" has asked for the names already."""
    asked = (each.field for each in reader.all("label") if each.span < stop.span)
    is_named = any(f and f.is_a("entities") and not f.is_id for f in asked)
    is_last = reader.beside(next(filter(None, [*rest[::-1], said])), 1) is None
    return [] if said.name == "name" and is_named and is_last and all(rest) == any(rest) else None


def _all_kinds(reader: Reader, word: Mention) -> list[Mention] | None:
    """各种零件 makes groups, but 各种费用 is only all the fees."""
    is_idle = word.text in ("各种", "各类") and not reader.is_beside(word, 1, "label")
    return [] if is_idle else None


def _per_unit(
    reader: Reader, word: Mention, unit: Mention, between: Mention | None, figure: Mention
) -> list[Mention] | None:
    """每公斤运费 is the freight over the weight."""
    units = index("units").get(stems_of(unit.text), [])
    sizes = [f for f in reader.view.having("figure") if f.unit in units and not f.is_money]
    sizes = [unit.field] if unit.field and not unit.field.is_level else sizes
    if word.text != "每" or not sizes or (figure.field and figure.field.is_level):
        return None
    return [*filter(None, [between]), figure, word.but(kind="per"), column(reader.choose(sizes))]


def _no_firm(_: Reader, __: Mention, counter: Mention, rows: Mention) -> None:
    if counter.text == "家" and not rows.field:
        raise UnreadableError  # 哪家物流 asks for a firm


def _no_length(_: Reader, word: Mention, figure: Mention, unit: Mention) -> None:
    if figure.span == unit.span and figure.span[0] - word.span[1] < 2:
        raise UnreadableError  # "what hour" is no number of hours


def _no_clock(_: Reader, date: Mention, __: Mention, grain: Mention) -> None:
    if date.text.lower() == "time" and grain.name == "day":
        raise UnreadableError  # the time of day is no day


def _its_own_number(reader: Reader, rows: Mention, said: Mention) -> list[Mention] | None:
    """The "booking number" is under Booking, whatever other column is headed ID."""
    is_its = said.name == "id" and not reader.between(rows, said) and not reader.is_chinese
    return [rows.but(kind="label", name="")] if is_its and rows.field else None


def _these_few(_: Reader, word: Mention, few: Mention) -> list[Mention] | None:
    """这几单 asks for no count."""
    is_joined = (word.text, few.text) == ("这", "几") and word.span[1] == few.span[0]
    return [word] if is_joined else None
