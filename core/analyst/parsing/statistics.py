"""Totals, averages and percentiles, each with the figure that it stands beside."""

from typing import cast

from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import SMALL, Reader
from core.meaning.vocabulary import concepts_of, is_a
from schemas.expression import Expression, Figure, Statistic
from schemas.trees import call, figures_in

STATISTICS = ("sum", "mean", "median", "std", "range", "percentile")
ROWS = Figure("count")


def is_total(mention: Mention) -> bool:
    """Whether it is a figure of many rows already."""
    return bool(mention.of and figures_in(mention.of))


def with_statistic(reader: Reader, word: Mention, of: Expression) -> Expression:
    if word.kind == "range":
        return call("minus", Figure("max", of), Figure("min", of))
    if word.kind != "percentile":
        return Figure(cast("Statistic", word.kind), of)
    if word.number is None or not 0 <= word.number.value <= 100:
        raise UnreadableError
    return Figure("percentile", of, fraction=word.number.value / 100)


def read_statistics(reader: Reader) -> None:
    """Those that stand beside their figure. The others are for whichever figure is the main one."""
    reader.rewrite(
        "number|ordinal percentile", lambda _, number, word: [word.but(number=number.number)]
    )
    reader.rewrite("sum sum|count|mean", lambda _, first, second: [second])
    for word in reader.all(*STATISTICS):
        if (
            word.kind == "sum"
            and any(
                reader.between(word, each) & {"stop"} and each.span < word.span
                for each in reader.all("each", "by", "split")
            )
            and reader.is_beside(word, 1, "figure")
        ):
            reader.put(word, word.but(kind="and"), word)  # "by region? And the total cost?"
            continue
        if word.text == "累计" and any(
            reader.is_beside(each, 1, "grain") for each in reader.all("each", "by")
        ):
            raise UnreadableError  # it is a running total
        is_periodic = reader.is_beside(word, 1, "per", "periodic") or (
            reader.is_chinese and reader.is_beside(word, 1, "each")
        )
        right = reader.beside(word, 1, (*SMALL, "rows", "test") if word.kind != "sum" else SMALL)
        left = reader.beside(word, -1, ("owned", "is", "verb", "of"))
        figure = next(
            (f for f in (right, left) if f and f.kind == "figure" and not is_total(f)), None
        )
        if reader.is_beside(word, -1, "more", "less", "than") or is_periodic:
            continue
        if figure and word.kind == "sum" and figure.field and figure.field.is_percent:
            reader.doubt += any(is_a(c, "amounts") for c in concepts_of(figure.text))  # "total VAT"
        if figure and not (
            word.kind == "sum" and figure is left and reader.is_beside(word, 1, "count")
        ):
            reader.put(figure, figure.but(of=with_statistic(reader, word, figure.expression)))
            reader.drop(word)
