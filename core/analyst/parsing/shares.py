"""A part as a percentage of a whole: of some rows, of each group, or of another figure."""

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.bounds import COUNTERPARTS, counterpart
from core.analyst.parsing.conditions import has_some, merge_rivals, rivals
from core.analyst.parsing.figures import ROWS, count_of, is_total
from core.analyst.parsing.measures import totalled, usual_figure, where
from core.analyst.parsing.query import Query
from core.analyst.parsing.reader import Reader, UnreadableError
from schemas.expression import Expression, Figure, Overall
from schemas.trees import all_of, call

SHARING = ("share", "among", "rate")
CLAUSE = ("is", "have", "from", "verb", "stop", "to")  # ends the whole in "what share of X are Y"


def read_share(reader: Reader, query: Query, figures: list[Mention], said: list[Mention]) -> bool:
    """`said` is the line before its groups and figures were taken, for their places."""
    word = reader.first("among") or reader.first("share", "rate", "ratio")
    if word is None or (word.kind == "ratio" and len(figures) != 2):
        return False
    before = next((m for m in reversed(said) if m.span < word.span and m.kind not in ("owned", "skipped")), None)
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
        first, second = (totalled(reader, each) for each in figures)
        query.workings, query.figures = [first, second], [call("share", first, second)]
        return True
    figure = figures[0] if figures else None
    if figure and figure.field and figure.field.holds(*COUNTERPARTS) and (reader.has("verb") or not (reader.has("test") or query.each) or not reader.either()):
        actual = counterpart(reader, figure)  # "what share of its target has North achieved"
        query.workings = [totalled(reader, each) for each in (actual, figure)]
        query.figures = [call("share", *query.workings)]
        return True
    if figure and figure.field and (figure.field.is_ratio or figure.field.is_percent) and not is_total(figure):
        query.figures = [totalled(reader, figure)]  # "margin %"
        return True
    part = _part(reader, query, word, said)
    if figure and not is_total(figure) and part is None and not ((query.rank and query.rank.count) or (query.rank and query.rank.fraction)) and (word.kind == "rate" or not (query.each or query.things)):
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
    if noun and not (noun.name in ("payment", "title") and reader.view.main_figures and not reader.is_chinese and not reader.either()):
        return count_of(reader, noun, noun)
    is_about_rows = word.kind == "rate" or (not reader.is_chinese and any(m.kind in ("is", "have") and m.span > word.span for m in said))
    if is_about_rows and not reader.usual:
        return Mention("figure", ROWS, name="count")
    return usual_figure(reader, query)


def _of_another_figure(reader: Reader, query: Query, figure: Mention) -> bool:
    """回款率: the figure over the table's main one, or how often it is there at all."""
    view, field = reader.view, figure.field
    bases = [f for f in (*view.main_figures, *view.having("figure")) if f is not field and not f.is_level and not f.is_ratio and field and f.is_money == field.is_money]
    options: list[tuple[Expression, Expression]] = [(Figure("sum", figure.expression), Figure("sum", f.expression)) for f in list(dict.fromkeys(bases))[:2]]
    if field and field.can_be_none:
        options.insert(len(options) * field.is_money, (Figure("count", where=has_some(column(field))), ROWS))
    is_plain = bool(field and field.holds("paid", "unpaid") and len(view.main_figures) == 1)
    query.workings = list(reader.choose(options, sure=int(is_plain)))
    query.figures = [call("share", *query.workings)]
    return True


def _part(reader: Reader, query: Query, word: Mention, said: list[Mention]) -> Expression | None:
    """The tests that make the part. The others stay, and make the whole."""
    tests = [t for t in reader.all("test", "limit") if t.name not in ("inherited", "way", "current", "except") and not is_total(t)]
    free = [t for t in tests if not _is_of_the_whole(reader, t, word, said)]
    values = [t for t in free if t.name != "period"]
    is_grouped = bool(query.each or query.things)
    if is_grouped and (not values or (query.rank and (query.rank.count or query.rank.fraction) and word.kind != "rate")):
        return None
    if is_grouped and word.kind != "rate" and not query.rank:
        groups = [m for m in said if m.kind == "group"]
        is_before = reader.is_chinese and bool(groups) and values[-1].span < groups[0].span
        is_said_of = not reader.is_chinese and any(m.kind in ("is", "have", "verb") and word.span < m.span < values[-1].span for m in said)
        is_within = is_before and any(m.kind in ("is", "in") for m in said if values[-1].span < m.span < word.span and m.text in ("在", "中"))
        is_base = is_before and not is_within and values[-1].name in ("value", "part")
        if is_base or not (is_said_of or is_within or reader.is_chinese or values[-1].name not in ("value", "part") or reader.either()):
            return None
    if word.kind == "rate" and (last := [t for t in values if t.span < word.span][-1:]):
        values = last  # "the cancellation rate"
    chosen = values or [t for t in free if t.name == "period"] or tests[-1:] * (not is_grouped)
    if chosen[1:] and not any(_is_of_the_whole(reader, t, word, said) for t in tests if t.name != "period"):
        chosen = reader.choose([chosen[-1:], chosen, chosen[:1]])
    if chosen and chosen[0].name == "period" and len(chosen) == 1 and chosen[0].period and chosen[0].period.grain != "year" and not tests[1:]:
        reader.doubt += 0.5 * bool(chosen[0].field and chosen[0].field.ends and str(chosen[0].field.ends[0])[:4] != str(chosen[0].field.ends[1])[:4])
    reader.drop(*(each for each in tests if each.of in [c.of for c in chosen]))
    return all_of(*(each.of for each in chosen))


def _is_of_the_whole(reader: Reader, test: Mention, word: Mention, said: list[Mention]) -> bool:
    """After 占, before 中, or in the "of" that follows "share"."""
    if reader.is_chinese:
        is_before_in = any(m.kind == "in" and test.span < m.span < word.span and any(m.span < t.span for t in reader.all("test", "limit")) for m in said)
        return is_before_in or (word.kind == "among" and test.span > word.span)
    of = next((m for m in said if m.kind == "of" and m.span > word.span), None)
    if of is None or test.span < of.span:
        return False
    others = [t for t in reader.all("test", "limit") if t is not test and t.name not in ("inherited", "way")]
    ends = [m for m in said if m.kind in CLAUSE and m.span > of.span]
    is_inside = not ends or test.span < ends[0].span
    return is_inside and any(t.span < word.span or (ends and t.span > ends[0].span) for t in others)


def _of_groups(reader: Reader, query: Query, total: Expression, said: list[Mention]) -> None:
    keys = [*(each.expression for each in query.things), *query.each]
    within: list[Expression] = list(query.each) if query.things else []
    if len(keys) == 2 and not within:
        inner = [each.expression for each in said if each.kind == "group" and each.name == "within"]
        within = inner[-1:] or reader.choose([keys[:1], keys[1:], []])
    share = call("share", total, Overall(Figure("sum", total), tuple(within)))
    query.workings, query.figures = [total], [share]
    reader.take_all("each")
    is_each_one = any((m.kind in ("each", "split", "owned") and m.text != "的") or m.kind == "and" or m.text == "with" for m in said)
    if query.rank and (query.rank.count or query.rank.fraction):
        query.workings, query.figures = ([], [total, share]) if is_each_one else ([share], [total])
        query.finally_ = None if is_each_one else Figure("sum", share)
