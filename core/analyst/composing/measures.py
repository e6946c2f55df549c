"""What is measured, and how: the figures that are named, or the table's usual one."""

from dataclasses import replace

from core.analyst.composing.query import Query
from core.analyst.composing.units import converted, in_one_currency
from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.counted import count_of
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS, STATISTICS, is_total, with_statistic
from core.meaning.hints import says
from core.meaning.stems import stems_of
from schemas.expression import Expression, Figure, Statistic
from schemas.trees import all_of, call, figures_in, replaced

JOINTS = {
    "and",
    "stop",
    "versus",
    "among",
    "than",
    "or",
    "ratio",
    "share",
    "difference",
    "more",
    "less",
    "also",
    "correlation",
}
OF_LENGTH = (
    "longer",
    "shorter",
    "更长",
    "更久",
    "更短",
    "longest",
    "shortest",
    "furthest",
    "farthest",
    "最长",
    "最短",
    "最久",
    "最远",
)
RATES = (" rate", "率")
CHANGES = ("growth", "rise", "fall")


def take_figures(reader: Reader) -> list[Mention]:
    """Those that are asked for together. Any other is left over."""
    figures = list({each.of: each for each in reversed(reader.all("figure"))}.values())[::-1]
    figures.sort(key=reader.line.index)
    is_a_share = len(figures) == 2 and reader.has("among") and bool(reader.between(*figures))
    chosen = figures[: 1 + is_a_share]
    for figure in figures[len(chosen) :]:
        is_a_verb = "verb" in (figure.name, chosen[-1].name)
        if reader.between(chosen[-1], figure) & (
            {"and"}
            if is_a_verb
            else JOINTS
            if reader.has("and") or is_total(figure)
            else JOINTS - {"stop"}
        ):
            chosen.append(figure)
        elif chosen[-1].name == "verb" and figure.name != "verb" and is_total(chosen[-1]):
            raise UnreadableError  # in 一共拿了多少台, the verb is no figure
        elif not chosen[1:] and (is_total(figure) or not is_total(chosen[0])):
            chosen = [figure]  # the last of several nouns is the one that counts
    reader.assumed += any(
        f.name == "quantity" and reader.is_chinese and reader.is_beside(f, -1, "rows")
        for f in chosen
    )
    asks_money = not reader.is_chinese and any(
        each.text.lower() == "how much" for each in reader.all("howmuch")
    )
    reader.assumed += any(
        asks_money and f.name == "verb" and f.field and not f.field.is_money for f in chosen
    )
    reader.doubt += 0.5 * (bool(chosen[1:]) and any(each.name == "guess" for each in chosen))
    reader.drop(*(each for each in reader.all("figure") if each.of in [c.of for c in chosen]))
    return chosen


def usual_figure(reader: Reader, query: Query) -> Mention:
    """Where none is named: the last question's, the number of rows, or the table's main figure."""
    if reader.usual:
        return reader.usual
    view, word = reader.view, query.rank.word if query.rank else ""
    noun = next((m for m in reader.all("rows", "linked") if m.name != "deed"), None)
    is_a_label = noun is not None and any(
        m.span == noun.span and m.kind == "label" for m in reader.words
    )
    noun = None if is_a_label and reader.has("howmuch") and not reader.has("counter") else noun
    reader.doubt += 0.5 * any(each.text.lower() in OF_LENGTH for each in reader.words)
    scores = [f for f in view.holding("rating") if f.role == "figure" and reader.has("mean")]
    mains = [column(field) for field in dict.fromkeys([*view.main_figures[:3], *scores])]
    others = [column(f) for f in view.having("figure") if f not in view.main_figures][:3]
    count = count_of(reader, noun, noun) if noun else Mention("figure", ROWS, name="count")
    is_money = bool(view.main_figures) and (
        view.main_figures[0].is_money or not view.main_figures[0].stored[:1] or bool(view.series)
    )
    says_size = (
        reader.has("howmuch", "mean", "median", "std", "range", "percentile", "unit")
        or (reader.has("sum", "ratio", "difference", *CHANGES) and not noun)
        or word in ("top", "bottom", "best", "worst")
    )
    reader.assumed += not (noun and noun.field) or bool(says_size)
    if (any(each.name == "divisor" for each in reader.all("group")) and noun) or not mains:
        return reader.choose(
            [count, *mains],
            sure=int(
                not reader.has("howmuch", "unit", "median")
                and not (reader.has("mean") and not noun)
            ),
        )
    if view.series and mains[0].field is view.series[0].cell:
        return reader.choose([*mains, count], sure=len(mains))
    if query.rank and query.rank.of_rows:
        return reader.choose([*mains, *others], sure=len(mains))
    if (
        says_size
        and is_money
        and not (reader.is_chinese and noun and not reader.has("unit") and not word)
    ):
        return reader.choose([*mains, count, *others], sure=len(mains))
    is_paid = (
        noun is not None and noun.name in ("payment", "invoice", "title", "guess") and is_money
    )
    is_of_people = (
        not view.shown_concepts.isdisjoint({"salary", "age", "gender"}) and not view.series
    )
    if (
        (noun and not is_paid and not says_size)
        or (not is_money and not says_size and not noun and not reader.has("sum"))
        or (is_of_people and not says_size and not reader.has("sum"))
    ):
        return reader.choose([count, *mains], sure=1 + (not noun and bool(view.series)))
    if not noun and (reader.has("among", "difference") or (reader.has("sum") and not others)):
        return reader.choose([*mains, count], sure=len(mains) + (not reader.has("test")))
    return reader.choose([*mains, count] if says_size or not noun else [count, *mains])


def totalled(reader: Reader, figure: Mention, is_grouped: bool = True) -> Expression:
    """With its statistic, its divisor and its unit."""
    word = next((w for w in reader.all(*STATISTICS) if w.kind != "sum"), None)
    divisor = next((each for each in reader.all("group") if each.name == "divisor"), None)
    figure = in_one_currency(reader, figure)
    of = figure.expression
    if divisor:
        reader.drop(word, divisor)
        of = _for_each(figure, divisor, reader)
    elif not is_total(figure):
        reader.drop(word)
        of = (
            with_statistic(reader, word, of)
            if word
            else Figure(_usual_statistic(reader, figure), of)
        )
    of = _for_each_parent(reader, of, figure)
    if figure.field and figure.field.is_ratio and isinstance(of, Figure) and of.statistic == "mean":
        of = reader.choose([of, replace(of, statistic="sum")])
    if isinstance(of, Figure) and of.statistic == "sum" and _is_more_than_was_said(reader, figure):
        reader.doubt += 0.5
    return converted(reader, of, figure)


def _for_each_parent(reader: Reader, of: Expression, figure: Mention) -> Expression:
    """Where a row is one line of an order, "the average order" is not the average line."""
    view, field = reader.view, figure.field
    parent = view.field(view.meaning.grain.parent)
    adds = field and field.measure and field.measure.adds == "freely" and not field.is_ratio
    if not (parent and adds and isinstance(of, Figure) and of.statistic == "mean"):
        return of
    is_named = any(
        each.field is parent
        or each.text == "单"
        or stems_of(each.text)[:1] == parent.header.words[:1]
        for each in reader.words
    )
    parents = Figure("distinct", parent.expression, of.where)
    ways: list[Expression] = [call("over", replace(of, statistic="sum"), parents), of]
    return reader.choose(ways, sure=1) if is_named else of


def _is_more_than_was_said(reader: Reader, figure: Mention) -> bool:
    """ "Total VAT" is hardly the sum of the VAT rate, nor May's output the year's to date."""
    field = figure.field
    if field is None or field.is_ratio or not field.stored:
        return False
    name, said = field.name.lower(), " ".join(each.text for each in reader.said).lower()
    is_unsaid = says(name, "accumulated") and not says(said, "accumulated")
    if is_unsaid and any(each.name == "period" for each in reader.said):
        return not any(each.kind in ("running", "as_of") for each in reader.said)
    return any(name.endswith(word) and word.strip() not in said for word in RATES)


def _for_each(figure: Mention, divisor: Mention, reader: Reader) -> Expression:
    bare = figure.expression
    is_count = getattr(bare, "statistic", "") in ("count", "distinct")
    row = bare.of if isinstance(bare, Figure) and bare.of and not is_count else bare
    field = divisor.field
    if getattr(bare, "statistic", "mean") not in ("mean", "sum", "count", "distinct"):
        reader.doubt += 0.5 * (divisor.of != ROWS and not (field and reader.view.names_rows(field)))
        return bare  # the median for each order is just the median
    if not is_count and (
        divisor.of == ROWS
        or (field and (reader.view.names_rows(field) or (figure.field and figure.field.is_level)))
    ):
        return Figure("mean", row)
    measure = figure.field and figure.field.measure
    reader.doubt += 0.5 * bool(measure and measure.adds == "latest" and not is_count)
    key = reader.view.identity(field).expression if field else divisor.expression
    size = key if key == ROWS else Figure("distinct", key)
    return call("over", bare if is_count else Figure("sum", row), size)


def _usual_statistic(reader: Reader, figure: Mention) -> Statistic:
    field = figure.field
    if field is None or field.is_ratio or reader.has("sum", "running", "share", "among"):
        return "sum"
    if field.is_level:
        return "mean"
    is_unclear = (
        field.holds("salary")
        and not field.holds("revenue")
        and not reader.has("howmuch", "verb", "test")
    )
    is_unclear |= (
        not field.concepts
        and not field.is_money
        and field.kind == "number"
        and not field.unit
        and len(field.stored) == 1
    )
    return reader.choose(("sum", "mean")) if is_unclear else "sum"


def where(figure: Expression, test: Expression | None) -> Expression:
    """The same figure of only some rows."""
    inner = [each for each in figures_in(figure) if isinstance(each, Figure)]
    return replaced(figure, {each: replace(each, where=all_of(each.where, test)) for each in inner})
