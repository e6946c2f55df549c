"""Short names for the columns of a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.plan.words.calculations import PARTS_OF_DATES, against_earlier, share_of_whole
from core.plan.words.labels import label
from core.plan.words.names import Naming, name
from core.plan.words.nouns import thing_in
from core.plan.words.phrases import Phrase, title
from core.plan.words.statistics import earlier, plain
from schemas.expression import (
    Call,
    Column,
    Corrected,
    During,
    Expression,
    Figure,
    Other,
    Window,
)
from schemas.message import Language, msg
from schemas.trees import all_of, conjuncts, figures_in, identity, parts, unnamed


def heading(expression: Expression, language: Language) -> str:
    """A column's own name stays exactly as it is."""
    return title(name(expression), language)


def headings(columns: Sequence[Expression], language: Language) -> list[str]:
    """Of one table, so each may leave out what all have in common."""
    names = [title(Sides(columns).heading(column), language) for column in columns]
    for longer in (_with_table, name):
        times = Counter(names)
        names = [
            short if times[short] == 1 else title(longer(column), language)
            for short, column in zip(names, columns, strict=True)
        ]
    return names


def asked(expression: Expression) -> Expression:
    return asked(expression.asked) if isinstance(expression, Corrected) else expression


class Sides:
    """Names the figures of one table by what tells them apart."""

    def __init__(self, columns: Sequence[Expression], naming: Naming | None = None) -> None:
        self.naming = naming or Naming()
        found = (figure for column in columns for figure in figures_in(column))
        self.figures = [f for f in dict.fromkeys(map(asked, found)) if isinstance(f, Figure)]
        tests = [conjuncts(figure.where) for figure in self.figures]
        self.shared = [test for test in tests[0] if all(test in t for t in tests)] if tests else []
        self.measures = {identity(replace(figure, where=None)) for figure in self.figures}

    def own_test(self, figure: Figure) -> Expression | None:
        return all_of(*(test for test in conjuncts(figure.where) if test not in self.shared))

    def heading(self, expression: Expression) -> Phrase:
        match column := asked(expression):
            case Figure():
                return self._figure(expression, column)
            case Other(table=table, of=of):
                return Sides([of], self.naming.within(table)).heading(of)
            case Window():
                return self._window(column)
            case Call() if column.arguments:
                return self._call(column)
        return self.naming.name(expression)

    def _figure(self, expression: Expression, figure: Figure) -> Phrase:
        whole: Expression = replace(figure, where=None)
        if isinstance(expression, Corrected):
            whole = replace(expression, asked=whole)
        kin = {each.statistic for each in self.figures if each.of == figure.of}
        what = plain(self.naming, whole) if kin <= {"sum"} else self.naming.name(whole)
        if figure.statistic == "count" and not figure.of and not self.naming.is_brief:
            what = msg("Count")
        if (
            figure.statistic == "distinct"
            and isinstance(figure.of, Column)
            and not self.naming.is_brief
        ):
            what = msg("{thing} count", thing=thing_in(figure.of.name))
        test = self.own_test(figure) if self.figures[1:] else figure.where
        if test is None:
            is_the_whole = len(self.measures) == 1 < len(self.figures)
            return msg("Overall") if is_the_whole else what
        side = label(self.naming, test)
        is_alike = len(self.measures) == 1 < len(self.figures)
        return side if is_alike else msg("{figure} ({side})", figure=what, side=side)

    def _window(self, window: Window) -> Phrase:
        return {
            "rank": msg("Rank"),
            "position": msg("Position"),
            "running": msg("Running total"),
            "moving": msg("Moving average"),
        }.get(window.function) or earlier(window)

    def _call(self, call: Call) -> Phrase:
        function, first, last = call.function, call.arguments[0], call.arguments[-1]
        if function in PARTS_OF_DATES:
            return Naming(is_brief=True).name(call)
        if share_of_whole(call):
            return msg("Share")
        if function == "share" and getattr(asked(first), "function", "") == "running":
            return msg("Cumulative share")
        if function == "absolute" and getattr(unnamed(first), "function", "") == "minus":
            return msg("Gap")
        is_pair = len(call.arguments) == 2 and all(figures_in(each) for each in call.arguments)
        if before := against_earlier(call):
            on = msg("Change on {earlier}", earlier=earlier(before))
            return (
                on if function == "minus" else msg("% change on {earlier}", earlier=earlier(before))
            )
        if not is_pair or function not in ("minus", "growth", "share", "over"):
            return self.naming.name(call)
        if function in ("minus", "growth") and self.are_periods(first, last):
            return msg("Change") if function == "minus" else msg("% change")
        a, b = (self._operand(each) for each in (first, last))
        if function == "share" and self.is_part_of(first, last):
            return msg("Share")
        return {
            "minus": msg("{a} {sign} {b}", a=a, sign="−", b=b),
            "over": msg("{a} {sign} {b}", a=a, sign="÷", b=b),
            "growth": msg("% over {b}", b=b),
        }.get(function) or msg("{a} as % of {b}", a=a, b=b)

    def are_periods(self, *sides: Expression) -> bool:
        figures = [asked(figure) for side in sides for figure in figures_in(side)]
        tests = [self.own_test(figure) for figure in figures if isinstance(figure, Figure)]
        return bool(tests) and all(test and any(parts(test, During)) for test in tests)

    def is_part_of(self, part: Expression, whole: Expression) -> bool:
        part, whole = identity(part), identity(whole)
        if not (isinstance(part, Figure) and isinstance(whole, Figure)):
            return False
        is_narrower = {*conjuncts(whole.where)} < {*conjuncts(part.where)}
        return is_narrower and replace(part, where=None) == replace(whole, where=None)

    def _operand(self, operand: Expression) -> Phrase:
        words = self.heading(operand)
        return msg("({inner})", inner=words) if isinstance(asked(operand), Call) else words


def _with_table(column: Expression) -> Phrase:
    if isinstance(column, Other):
        inner = Sides([column.of]).heading(column.of)
        return msg("{figure} ({side})", figure=inner, side=column.table)
    is_own = isinstance(column, Column)
    return name(column) if is_own or not figures_in(column) else _with_measure(column)


def _with_measure(column: Expression) -> Phrase:
    """Two columns called "Share" become "Share (Sales)" and "Share (Cost)"."""
    figure = asked(figures_in(column)[0])
    if not isinstance(figure, Figure) or asked(column) == figure:
        return name(column)
    measure = plain(Naming(), replace(figure, where=None))
    return msg("{figure} ({side})", figure=Sides([column]).heading(column), side=measure)
