"""A part as a percentage of a whole: of some rows, of each group, or of another figure."""

from core.analyst.composing.measures import totalled, usual_figure, where
from core.analyst.composing.parts import part_of
from core.analyst.composing.query import Query
from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.counted import count_of
from core.analyst.parsing.counterparts import COUNTERPARTS, counterpart
from core.analyst.parsing.gaps import has_some
from core.analyst.parsing.lists import merge_rivals, rivals
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import ROWS, is_total
from schemas.expression import Expression, Figure, Overall
from schemas.trees import call

SHARING = ("share", "among", "rate")


def read_share(reader: Reader, query: Query, figures: list[Mention], said: list[Mention]) -> bool:
    """`said` is the line before its groups and figures were taken, for their places."""
    word = reader.first("among") or reader.first("share", "rate", "ratio")
    if word is None or (word.kind == "ratio" and len(figures) != 2):
        return False
    before = next(
        (m for m in reversed(said) if m.span < word.span and m.kind not in ("owned", "skipped")),
        None,
    )
    if word.kind == "rate" and not (before and before.kind in ("test", "figure", "limit", "rows")):
        return False
    same = rivals(reader)
    if len(same) == 2 and same[0].span < word.span < same[1].span:  # 成本占收入的比例
        reader.drop(*same, *reader.all(*SHARING))
        total = totalled(reader, figures[0] if figures else usual_figure(reader, query))
        query.workings = [where(total, each.of) for each in same]
        query.figures = [call("share", *query.workings)]
        return True
    merge_rivals(reader)
    reader.take_all(*SHARING, "ratio")
    both = [*figures, *reader.all("figure")]
    if len(both) == 2 and any(each.field and each.field.is_a("secondary") for each in both):
        reader.take_all("figure")  # "what share of the budget was spent"
        figures = sorted(both, key=lambda each: bool(each.field and each.field.is_a("secondary")))
    if len(figures) == 2 and not any(each.name.endswith("count") for each in figures):
        is_within = any(m.kind == "in" and m.span[0] == figures[0].span[1] for m in said)
        way = -1 if is_within and reader.is_chinese else 1  # 总费用里药费占多少
        first, second = (totalled(reader, each) for each in figures[::way])
        query.workings, query.figures = [first, second], [call("share", first, second)]
        return True
    figure = figures[0] if figures else None
    if (
        figure
        and figure.field
        and figure.field.holds(*COUNTERPARTS)
        and (reader.has("verb") or not (reader.has("test") or query.each) or not reader.either())
    ):
        actual = counterpart(reader, figure)  # "what share of its target has North achieved"
        query.workings = [totalled(reader, each) for each in (actual, figure)]
        query.figures = [call("share", *query.workings)]
        return True
    if figure and figure.field and (figure.field.is_ratio or figure.field.is_percent):
        query.figures = [totalled(reader, figure)]  # "margin %"
        return True
    # The conditions of 运维的回款率 are on both of its sides.
    is_its_rate = figure and word.kind == "rate" and before and before.of == figure.of
    part = None if is_its_rate else part_of(reader, query, word, said)
    if (
        figure
        and part is None
        and not (query.each or query.things)
        and isinstance(figure.of, Figure)
        and figure.of.statistic == "sum"
    ):
        figure = figure.but(of=figure.of.of)  # 整体回款比例
    if (
        figure
        and not is_total(figure)
        and part is None
        and not ((query.rank and query.rank.count) or (query.rank and query.rank.fraction))
        and (word.kind == "rate" or not (query.each or query.things))
    ):
        return _of_another_figure(reader, query, figure)
    total = totalled(reader, figure or _measure(reader, query, word, said))
    if part:
        query.workings = [where(total, part), total]
        query.figures = [call("share", *query.workings)]
    elif query.each or query.things:
        _of_groups(reader, query, total, said)
    else:
        raise UnreadableError
    return True


def _measure(reader: Reader, query: Query, word: Mention, said: list[Mention]) -> Mention:
    noun = next((each for each in reader.all("rows") if each.name != "deed"), None)
    if noun and not (
        (noun.name in ("payment", "title") or reader.has("howmuch"))
        and reader.view.main_figures
        and not reader.is_chinese
        and not reader.either()
    ):
        return count_of(reader, noun, noun)
    is_about_rows = word.kind == "rate" or (
        not reader.is_chinese and any(m.kind in ("is", "have") and m.span > word.span for m in said)
    )
    is_about_rows |= any(m.kind == "test" and m.name in ("gap", "some") for m in said)
    if is_about_rows and not reader.usual:
        return Mention("figure", ROWS, name="count")
    return usual_figure(reader, query)


def _of_another_figure(reader: Reader, query: Query, figure: Mention) -> bool:
    """回款率: the figure over the table's main one, or how often it is there at all."""
    view, field = reader.view, figure.field
    bases = [
        f
        for f in (*view.main_figures, *view.having("figure"))
        if f is not field
        and not f.is_level
        and not f.is_ratio
        and field
        and f.is_money == field.is_money
    ]
    options: list[tuple[Expression, Expression]] = [
        (Figure("sum", figure.expression), Figure("sum", f.expression))
        for f in list(dict.fromkeys(bases))[:2]
    ]
    if field and field.can_be_none:
        options.insert(
            len(options) * field.is_money, (Figure("count", where=has_some(column(field))), ROWS)
        )
    is_plain = bool(field and field.holds("paid", "unpaid") and len(view.main_figures) == 1)
    query.workings = list(reader.choose(options, sure=int(is_plain)))
    query.figures = [call("share", *query.workings)]
    return True


def _of_groups(reader: Reader, query: Query, total: Expression, said: list[Mention]) -> None:
    keys = [*(each.expression for each in query.things), *query.each]
    within: list[Expression] = list(query.each) if query.things else []
    if len(keys) == 2 and not within:
        inner = [each.expression for each in said if each.kind == "group" and each.name == "within"]
        within = inner[-1:] or reader.choose([keys[:1], keys[1:], []])
    fields = filter(None, map(reader.view.field, keys))
    reader.doubt += 0.5 * any(f.name in reader.view.separators for f in fields)  # of all the ticks
    share = call("share", total, Overall(Figure("sum", total), tuple(within)))
    query.workings, query.figures = [total], [share]
    reader.take_all("each")
    is_each_one = any(
        (m.kind in ("each", "split", "owned") and m.text != "的")
        or m.kind == "and"
        or (m.text == "with" and not reader.has("sum"))
        for m in said
    )
    if query.rank and (query.rank.count or query.rank.fraction):
        query.workings, query.figures = ([], [total, share]) if is_each_one else ([share], [total])
        query.finally_ = None if is_each_one else Figure("sum", share)
