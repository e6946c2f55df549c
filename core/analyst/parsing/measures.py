"""What is measured, and how: the figures that are named, or the table's usual one."""

from dataclasses import replace

from core.analyst.mentions.mention import Mention, column
from core.analyst.parsing.conditions import has_some
from core.analyst.parsing.figures import ROWS, STATISTICS, count_of, in_unit, is_total, with_statistic
from core.analyst.parsing.groups import is_time
from core.analyst.parsing.query import Query
from core.analyst.parsing.reader import Reader
from core.meaning.hints import says
from schemas.expression import Expression, Figure
from schemas.trees import all_of, call, figures_in, replaced

JOINTS = {"and", "stop", "versus", "among", "than", "or", "ratio", "share", "difference", "more", "less", "also", "correlation"}
CHANGES = ("growth", "rise", "fall")
VAGUE_MONEY = ("amount", "value", "money", "worth", "金额", "总额", "总金额", "总值", "amounts")
FACTS = ("have", "any")


def read_facts(reader: Reader) -> None:
    """A column that is said of a row: "orders with a discount", 迟到过的人."""
    for said in reader.all("figure", "date", "label"):
        field = said.field
        if not field or is_total(said) or not field.can_be_none or said.name == "who":
            continue
        others = [each for each in reader.all("figure") if each is not said and each.of != said.of]
        is_joined = any(reader.between(said, each) & (JOINTS - {"stop"}) for each in others)
        is_had = reader.is_beside(said, -1, *FACTS)
        is_event = said.kind == "date" or field.is_a("happenings") or reader.is_beside(said, -1, "verb")
        is_counted = any(each.name.endswith("count") for each in others)
        is_ranked = reader.has("top", "bottom", "most", "fewest", "best", "worst", "latest", "earliest", "last", "sort")
        asks_which = reader.has("who", "which", "whether", "list") and not reader.has("howmuch", "limit", "group", *STATISTICS, *["test"] * (not is_had or reader.has("and"))) and not is_ranked
        asks_which &= reader.has("who", "rows", "label", "whether") and not reader.is_beside(said, -1, "which", "list")
        is_part = (reader.has("share") and (reader.has("rows", "label") or said.kind == "date") and not others and not reader.has("test", "group", "among")) or (reader.has("share") and is_had)
        is_clause = bool(others) and (said.kind == "date" or reader.is_beside(said, 1, "owned") or is_had)
        is_clause &= not reader.is_beside(said, -1, "which", "by", "and", "latest", "earliest", "last")
        is_a_deed = said.kind == "date" and (said.text.endswith("ed") or said.name not in ("", "date")) and reader.has("most", "fewest", "group", "share")
        is_a_deed = is_a_deed or (said.kind == "date" and reader.has("share"))
        is_a_deed = is_a_deed and not reader.has("grain") and not any(is_time(each) for each in reader.all("group"))
        if (is_had or is_event) and not is_joined and (is_a_deed or is_counted or asks_which or is_part or is_clause):
            reader.assumed += not is_had
            reader.put(said, said.but(kind="test", of=has_some(said), name="some"))
    for twin in reader.all("figure"):  # 迟到的人平均迟到几次
        again = [each for each in reader.all("figure") if getattr(each.of, "of", None) == twin.of]
        if again and twin.field and twin.field.can_be_none and reader.is_beside(twin, 1, "owned") and twin.span < again[0].span:
            reader.put(twin, twin.but(kind="test", of=has_some(twin), name="some"))
        elif again and "and" not in reader.between(twin, again[0]):
            reader.drop(twin)


def take_figures(reader: Reader) -> list[Mention]:
    """Those that are asked for together. Any other is left over."""
    figures = list({each.of: each for each in reversed(reader.all("figure"))}.values())[::-1]
    figures.sort(key=reader.line.index)
    chosen = figures[:1]
    for figure in figures[1:]:
        is_a_verb = "verb" in (figure.name, chosen[-1].name)
        if reader.between(chosen[-1], figure) & ({"and"} if is_a_verb else JOINTS if reader.has("and") or is_total(figure) else JOINTS - {"stop"}):
            chosen.append(figure)
        elif not chosen[1:] and (is_total(figure) or not is_total(chosen[0])):
            chosen = [figure]  # the last of several nouns is the one that counts
    reader.assumed += any(f.name == "quantity" and reader.is_chinese and reader.is_beside(f, -1, "rows") for f in chosen)
    asks_money = not reader.is_chinese and any(each.text.lower() == "how much" for each in reader.all("howmuch"))
    reader.assumed += any(asks_money and f.name == "verb" and f.field and not f.field.is_money for f in chosen)
    reader.drop(*(each for each in reader.all("figure") if each.of in [c.of for c in chosen]))
    return chosen


def usual_figure(reader: Reader, query: Query) -> Mention:
    """Where none is named: the last question's, the number of rows, or the table's main figure."""
    if reader.usual:
        return reader.usual
    view, word = reader.view, query.rank.word if query.rank else ""
    noun = next((m for m in reader.all("rows", "linked") if m.name != "deed"), None)
    mains = [column(field) for field in view.main_figures[:3]]
    others = [column(f) for f in view.having("figure") if f not in view.main_figures][:3]
    count = count_of(reader, noun, noun) if noun else Mention("figure", ROWS, name="count")
    is_money = bool(view.main_figures) and (view.main_figures[0].is_money or not view.main_figures[0].stored[:1] or bool(view.series))
    reader.assumed += 1
    says_size = reader.has("howmuch", "mean", "median", "std", "range", "percentile", "unit") or (reader.has("sum", "ratio", "difference", *CHANGES) and not noun) or word in ("top", "bottom", "best", "worst")
    if (any(each.name == "divisor" for each in reader.all("group")) and noun) or not mains:
        return reader.choose([count, *mains], sure=int(not reader.has("howmuch", "unit", "median") and not (reader.has("mean") and not noun)))
    if query.rank and query.rank.of_rows:
        return reader.choose([*mains, *others], sure=len(mains))
    if says_size and is_money and not (reader.is_chinese and noun and not reader.has("unit") and not word):
        return reader.choose([*mains, count, *others], sure=len(mains))
    is_paid = noun is not None and noun.name in ("payment", "invoice", "title", "guess") and is_money
    is_of_people = not view.shown_concepts.isdisjoint({"salary", "age", "gender"}) and not view.series
    if (noun and not is_paid and not says_size) or (not is_money and not says_size and not noun and not reader.has("sum")) or (is_of_people and not says_size and not reader.has("sum")):
        return reader.choose([count, *mains], sure=1 + (not noun and bool(view.series)))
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
        of = with_statistic(reader, word, of) if word else Figure(_usual_statistic(reader, figure), of)  # type: ignore[arg-type]
    if figure.field and figure.field.is_ratio and getattr(of, "statistic", "") == "mean":
        of = reader.choose([of, replace(of, statistic="sum")])  # type: ignore[type-var]
    return converted(reader, of, figure)


def in_one_currency(reader: Reader, figure: Mention) -> Mention:
    """Where rows are in different currencies, a column of rates can bring them together."""
    field = figure.field
    currency = reader.view.field(field.measure.unit_column) if field and field.measure and field.is_money else None
    if field is None or currency is None or any(each.field is currency for each in reader.said):
        return figure
    named = [each for each in reader.all("unit") if each.name == "money" and len(each.text) > 1 and each.text not in VAGUE_MONEY]
    is_asked = bool(reader.take_all("converted") or named)
    rates = [f for f in reader.view.fields if f.role == "figure" and f.is_level and says(f.name, "exchange") and not f.is_percent]
    if not rates or not reader.choose((is_asked, not is_asked), sure=1 if is_asked else None):
        reader.doubt += is_asked
        return figure
    amount = call("times", field.expression, reader.choose(rates).expression)
    return figure.but(of=replaced(figure.expression, {field.expression: amount}) if figure.of != field.expression else amount)


def converted(reader: Reader, of: Expression, figure: Mention) -> Expression:
    for unit in reader.all("unit"):
        if not figure.name.endswith("count") and (made := in_unit(reader, of, figure.field, unit)):
            reader.drop(unit)
            return made
    return of


def _for_each(figure: Mention, divisor: Mention, reader: Reader) -> Expression:
    bare = figure.expression
    is_count = getattr(bare, "statistic", "") in ("count", "distinct")
    row = bare.of if isinstance(bare, Figure) and bare.of and not is_count else bare
    field = divisor.field
    if getattr(bare, "statistic", "mean") not in ("mean", "sum", "count", "distinct"):
        reader.doubt += 0.5 * (divisor.of != ROWS and not (field and reader.view.names_rows(field)))
        return bare  # the median for each order is just the median
    if not is_count and (divisor.of == ROWS or (field and (reader.view.names_rows(field) or (figure.field and figure.field.is_level)))):
        return Figure("mean", row)
    key = reader.view.identity(field).expression if field else divisor.expression
    size = key if key == ROWS else Figure("distinct", key)
    return call("over", bare if is_count else Figure("sum", row), size)


def _usual_statistic(reader: Reader, figure: Mention) -> str:
    field = figure.field
    if field is None or field.is_ratio or reader.has("sum", "running", "share", "among"):
        return "sum"
    if field.is_level:
        return "mean"
    is_unclear = field.holds("salary") and not field.holds("revenue") and not reader.has("howmuch", "verb", "test")
    is_unclear |= not field.concepts and not field.is_money and field.kind == "number" and not field.unit and len(field.stored) == 1
    return reader.choose(("sum", "mean")) if is_unclear else "sum"


def where(figure: Expression, test: Expression | None) -> Expression:
    """The same figure of only some rows."""
    inner = [each for each in figures_in(figure) if isinstance(each, Figure)]
    return replaced(figure, {each: replace(each, where=all_of(each.where, test)) for each in inner})
