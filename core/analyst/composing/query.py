"""The parts of a question, gathered in any order, and the steps that they make."""

from dataclasses import dataclass, field

from core.analyst.mentions.mention import Mention
from schemas.expression import Expression, Figure, Overall, Window
from schemas.plan import Aggregate, Derive, Filter, Select, Show, Sort, Step, Take
from schemas.trees import all_of, call, figures_in, parts


@dataclass
class Rank:
    word: str  # the operator: "top", "most", "latest"
    largest: bool
    count: int | None = None
    nth: bool = False
    fraction: float | None = None  # "the top 10%"
    score: Mention | None = None
    of_rows: bool = False  # "the largest order"
    both_ends: bool = False  # "the highest and the lowest"

    def steps(
        self, score: Expression | None, within: tuple[Expression, ...], ties: bool = True
    ) -> list[Step]:
        def place(descending: bool) -> Expression:
            return Window("rank", order=score, by=within, descending=descending)

        if self.fraction:
            size = call("times", Overall(Figure("count"), within), self.fraction)
            kept = call("<=", place(self.largest), call("round", size, 0))
        elif self.both_ends:
            kept = call("or", *(call("<=", place(way), self.count or 1) for way in (True, False)))
        else:
            return [Take(self.count or 1, score, self.largest, self.nth, within, ties)]
        return [Filter(kept), *([Sort(score, self.largest)] if score else [])]


@dataclass
class Query:
    tests: list[Expression] = field(default_factory=list)
    each: list[Expression] = field(default_factory=list)  # "by region"
    in_time: list[Expression] = field(default_factory=list)  # those keys that have an order
    things: list[Mention] = field(default_factory=list)  # "which customer"
    owners: list[Mention] = field(default_factory=list)  # the employee of "the employee's city"
    figures: list[Expression] = field(default_factory=list)  # the direct answer, the main one first
    workings: list[Expression] = field(default_factory=list)  # shown in the table beside it
    having: list[Expression] = field(default_factory=list)
    rank: Rank | None = None
    order: tuple[Expression, bool] | None = None
    counts_groups: bool = False
    finally_: Expression | None = None  # one figure of what the ranking kept
    across: Expression | None = None
    has_total: bool = False

    def filter(self) -> list[Step]:
        return [Filter(test)] if (test := all_of(*self.tests)) else []

    def grouped(self, keys: list[Expression], shown: list[Expression]) -> list[Step]:
        """`keys` make the groups, and `shown` are those of them that the answer names."""
        wanted = list(dict.fromkeys([*self.workings, *self.figures]))
        later = [each for each in wanted if any(parts(each, Window)) or any(parts(each, Overall))]
        first = [each for each in wanted if each not in later]
        needed = [f for each in (*later, *self.having) for f in _figures_under(each)]
        first += [f for f in dict.fromkeys(needed) if f not in first and not _is_part(f, first)]
        steps: list[Step] = [*self.filter(), Aggregate(tuple(first), tuple(keys))]
        steps += [Derive(tuple(later))] if later else []
        steps += [Filter(test)] if (test := all_of(*self.having)) else []
        answer = (*shown, *self.figures)
        if self._is_one_winner:  # the table shows the others too
            steps += [
                Sort(self.figures[0], bool(self.rank and self.rank.largest)),
                Show(),
                *self._ordered(keys),
            ]
            return [*steps, *[Select(answer)] * ({*answer} != {*keys, *first, *later})]
        steps += self._ordered(keys)
        if self.counts_groups:
            return [*steps, Show(), Aggregate((Figure("count"),), tuple(self.each))]
        if self.finally_:
            return [*steps, Show(), Aggregate((self.finally_,), tuple(self.each))]
        is_narrower = bool(answer) and {*answer} != {*keys, *first, *later}
        show = Show(self.across, self.has_total)
        return [*steps, *[show] * (is_narrower or show != Show()), *[Select(answer)] * is_narrower]

    @property
    def _is_one_winner(self) -> bool:
        rank, is_last = self.rank, not (self.counts_groups or self.finally_)
        is_one = (
            rank and (rank.nth or (rank.count or 1) == 1) and not (rank.fraction or rank.both_ends)
        )
        return bool(is_one and is_last and self.figures and not self.each)

    def _ordered(self, keys: list[Expression]) -> list[Step]:
        score = self.figures[0] if self.figures else None
        if self.rank and score:
            return self.rank.steps(score, tuple(self.each) if self.things else ())
        if self.order:
            return [Sort(*self.order)]
        is_plain = len(keys) == 1 and keys[0] not in self.in_time
        return [Sort(score, descending=True)] if score and is_plain else []


def _figures_under(expression: Expression) -> list[Expression]:
    """The figures of the rows, also where a window or a total over the groups hides them."""
    return [figure for figure in parts(expression, Figure) if not _is_of_groups(figure, expression)]


def _is_of_groups(figure: Figure, whole: Expression) -> bool:
    return any(overall.figure is figure for overall in parts(whole, Overall))


def _is_part(figure: Expression, computed: list[Expression]) -> bool:
    return any(figure in figures_in(each) for each in computed)
