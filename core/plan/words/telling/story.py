"""An outcome as its tellers see it: the steps in order, and the words for its rows and figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.plan.outcome import Outcome, Part
from core.plan.words.citing import cell_words, cite_exact, cite_rounded, cite_together
from core.plan.words.corrections import left_out
from core.plan.words.labels import is_implied, own_name, speaks_for_itself
from core.plan.words.names import Naming
from core.plan.words.nouns import counter, in_plural
from core.plan.words.phrases import Phrase, commas, listed, say
from core.plan.words.restating import is_unnamed_group
from core.plan.words.statistics import per_group, plain
from core.plan.words.steps import extreme, ranking
from core.plan.words.telling.scope import scoped
from core.present.numbers import is_number
from schemas.expression import Band, Column, Corrected, During, Expression, Figure, Named
from schemas.message import Message, counted, msg
from schemas.plan import Aggregate, Filter, Match, Select, Show, Split, Step, Take, Unpivot
from schemas.trees import conjuncts, identity, operands, unnamed

MOST_NAMED = 5


@dataclass(frozen=True)
class Told:
    sentences: Sequence[Phrase | None]
    title: Phrase | None = None  # the finding, for a chart; it holds no figure
    has_total: bool = False  # the first sentence gives the total of all the rows


class Story:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.result, self.shown = outcome, outcome.result, outcome.shown
        plan, self.language = outcome.checked.plan, outcome.language
        self.naming = Naming(outcome.catalog, plan.table, True, outcome.language)
        steps = [step for step in plan.steps if not left_out(step, self.naming)]
        place = next((n for n, s in enumerate(steps) if isinstance(s, Aggregate)), len(steps))
        self.before: list[Step] = steps[:place]
        self.grouping = next((s for s in steps if isinstance(s, Aggregate)), None)
        self.after: list[Step] = [s for s in steps[place + 1 :] if not is_unnamed_group(s)]
        self.asked = [field.expression for field in self.result.fields]
        is_same_rows = self.result.total_rows == self.shown.total_rows > 1
        is_chosen = all(
            isinstance(step, Show | Select) for step in self.after[len(self.shown_steps) :]
        )
        if (
            self.shown.cells.labels
            and is_same_rows
            and is_chosen
            and all(self.shown.column(c) is not None for c in self.asked)
        ):
            self.result = self.shown  # only some of its columns were asked for
        self.is_scoped = True
        tests = [t for s in self.before if isinstance(s, Filter) for t in conjuncts(s.test)]
        self.tests = [test for test in tests if not is_implied(test, self.grouping)]

    @cached_property
    def apart(self) -> list[Expression]:
        """Keys across which figures are never compared, such as the currency."""
        meaning = self.naming.meaning
        units = [Column(each.unit_column) for each in meaning.measures if each.unit_column]
        figures = [f.expression for f in self.shown.fields[self.shown.cells.labels :]]
        has_unit = any(getattr(self.naming.measure(f), "unit_column", None) for f in figures)
        return [*self.outcome.checked.apart, *(units if has_unit else ())]

    @property
    def shown_steps(self) -> list[Step]:
        """Those after the grouping that lead to the table that is shown."""
        kinds = [step.kind for step in self.after]
        return self.after[: kinds.index("show") if "show" in kinds else None]

    @property
    def row(self) -> Phrase:
        is_reshaped = any(isinstance(step, Split | Unpivot | Match) for step in self.before)
        return msg("row") if is_reshaped else self.naming.row or msg("row")

    def scoped(self, what: Phrase, *more: Expression, is_things: bool = False) -> Phrase:
        """With the rows that it is about: "sales for North in March 2025"."""
        return self._scoped(what, self.tests, more, is_things)

    def _scoped(
        self, what: Phrase, tests: list[Expression], more: Sequence[Expression], is_things: bool
    ) -> Phrase:
        what = scoped(self.naming, what, [*tests * self.is_scoped, *more], is_things)
        for take in (step for step in self.before if self.grouping and isinstance(step, Take)):
            among = msg("among the {ranked}", ranked=ranking(take, self.naming))
            what = msg("{figure} {qualifier}", figure=what, qualifier=among)
        return what

    @property
    def rivals(self) -> list[Expression]:
        """The tests that name the very groups which are set against each other."""
        keys = self.grouping.by if self.grouping else ()
        named = (test for test in self.tests if operands(test)[2:] and own_name(self.naming, test))
        return [test for test in named if operands(test)[0] in keys]

    def subject(self, figure: Expression) -> Phrase:
        """ "Sales", but "the number of orders"."""
        is_bare = getattr(identity(figure), "statistic", "sum") == "sum" or isinstance(
            figure, Named
        )
        return self.measure(figure) if is_bare else msg("the {ranked}", ranked=self.measure(figure))

    def measure(self, figure: Expression) -> Phrase:
        """Without the word "total". After a second grouping, it is about groups and not rows."""
        steps = [step for step in self.shown_steps if isinstance(step, Aggregate)]
        if not (
            steps and self.grouping and isinstance(figure, Figure) and figure in steps[-1].figures
        ):
            is_rows = figure == Figure("count")
            rows = msg("number of {things}", things=in_plural(self.row, self.language))
            return rows if is_rows else plain(self.naming, figure)
        keys = [key for key in self.grouping.by if key not in (*steps[-1].by, *self.apart)]
        if figure.of is None:
            things = self.naming.things(keys[0]) if len(keys) == 1 else msg("groups")
            return scoped(
                self.naming, msg("number of {things}", things=things), conjuncts(figure.where)
            )
        return per_group(self.naming, figure, keys)

    def leads(self, name: Phrase, best: Phrase, is_period: bool = False) -> Message:
        is_past = is_period or any(isinstance(unnamed(test), During) for test in self.tests)
        had = msg("{name} had the {extreme}", name=name, extreme=best)
        return self.of_rivals(
            had if is_past else msg("{name} has the {extreme}", name=name, extreme=best)
        )

    def of_rivals(self, said: Message) -> Message:
        names = commas(own_name(self.naming, test) or "" for test in self.rivals)
        return msg("of {names}, {said}", names=names, said=said) if names else said

    def counted(self, figure: Expression) -> Phrase | None:
        """What a count of rows, or of different values, is a count of."""
        if not isinstance(figure, Figure) or any(
            isinstance(s, Aggregate) for s in self.shown_steps
        ):
            return None
        if figure.statistic == "distinct" and figure.of:
            return self.naming.thing(figure.of)
        return self.row if (figure.statistic, figure.of) == ("count", None) else None

    def best(self, figure: Expression, largest: bool, place: int = 1, *tests: Expression) -> Phrase:
        """As it stands after "the": "highest sales in May", "most orders"."""
        scope = [test for test in self.tests if test not in self.rivals]
        if place == 1 and (noun := self.counted(figure)):
            own = conjuncts(getattr(identity(figure), "where", None))
            what = self._scoped(in_plural(noun, self.language), scope, [*own, *tests], True)
            most = msg("most {things}", things=what)
            return most if largest else msg("fewest {things}", things=what)
        what = self._scoped(self.measure(figure), scope, tests, False)
        return extreme(what, largest, self.naming.is_date(figure), place)

    def there_are(self, count: int, cited: str, noun: Phrase, *tests: Expression) -> Phrase:
        """`tests` add to the scope."""
        if self.language == "zh":
            cited += counter(say(noun, "zh"))
        what = self.scoped(
            noun if count == 1 else in_plural(noun, self.language), *tests, is_things=True
        )
        if not count:
            return msg("there are no {what}", what=what)
        return counted("there is {n} {what}", "there are {n} {what}", count, n=cited, what=what)

    @property
    def is_whole(self) -> bool:
        """Whether the result has every group, and those are the groups that are shown."""
        narrowing = (Filter, Take) if self.after == self.shown_steps else (Filter, Take, Aggregate)
        return not any(isinstance(step, narrowing) for step in self.after)

    def keys(self, part: Part) -> list[int]:
        return [n for n in range(part.cells.labels) if n not in self.units(part)]

    def units(self, part: Part) -> list[int]:
        return [n for key in dict.fromkeys(self.apart) if (n := part.column(key)) is not None]

    def figures(self, part: Part) -> list[int]:
        return [n for n in range(part.cells.labels, len(part.fields)) if part.fields[n].is_number]

    def label(self, part: Part, row: int, columns: Sequence[int] | None = None) -> str:
        columns = self.keys(part) if columns is None else columns
        periods = [n for n in columns if part.fields[n].kind == "period"]
        name, period = (
            " / ".join(self._named(part, row, n) for n in chosen)
            for chosen in ([n for n in columns if n not in periods], periods)
        )
        both = msg("{name} in {group}", name=name, group=period)
        return say(both, self.language) if name and period else name or period

    def cite(self, part: Part, row: int, column: int, exact: bool = False) -> str:
        cited = (cite_exact if exact else cite_rounded)(self.outcome, part, row, column)
        return self._with_unit(cited, part, row, column)

    def cite_rows(self, part: Part, rows: Sequence[int], column: int) -> list[str]:
        cited = cite_together(self.outcome, part, [(row, column) for row in rows])
        return [self._with_unit(c, part, row, column) for c, row in zip(cited, rows, strict=True)]

    def named(self, part: Part, rows: Sequence[int], column: int | None) -> Phrase:
        """ "North ($12) and South ($9)"."""
        labels = [self.label(part, row) for row in rows]
        if column is None:
            return listed(labels)
        pairs = zip(labels, self.cite_rows(part, rows, column), strict=True)
        return listed(msg("{said} ({meant})", said=a, meant=b) if a else b for a, b in pairs)

    def ranked(self, part: Part, column: int) -> list[int]:
        """The rows that have a name and a figure, from the highest. Empty if some are unread."""
        if len(part.rows) < part.total_rows:
            return []
        keys = self.keys(part)
        rows = [n for n, row in enumerate(part.rows) if all(row[key] is not None for key in keys)]
        rows = [n for n in rows if is_number(part.value(n, column))]
        return sorted(rows, key=lambda n: -number(part, n, column))

    def _named(self, part: Part, row: int, column: int) -> str:
        """ "3", "B" and "Yes" need their column's name."""
        cell, field = part.value(row, column), part.fields[column]
        words: Phrase = cell_words(cell, field, self.language)
        is_short = field.is_text and not speaks_for_itself(cell)
        if cell is not None and isinstance(unnamed(field.expression), Band):
            words = msg("the “{band}” band", band=words)
        elif (
            cell is not None
            and (field.is_number or is_short or field.kind == "boolean")
            and column not in self.units(part)
        ):
            words = msg("{column} {value}", column=self.naming.name(field.expression), value=words)
        return say(words, self.language)

    def _with_unit(self, cited: str, part: Part, row: int, column: int) -> str:
        if noun := self.counted(part.fields[column].expression):
            cited += counter(say(noun, "zh")) if self.language == "zh" else ""
        unit = self.label(part, row, [n for n in self.units(part) if n != column])
        is_amount = is_number(part.value(row, column)) and not part.fields[column].percent
        return f"{cited} {unit}" if unit and is_amount else cited


def number(part: Part, row: int, column: int) -> float:
    """Without the noise that would break a tie."""
    cell = part.value(row, column)
    return float(f"{cell:.12g}") if is_number(cell) else 0.0


def adds_up(figure: Expression) -> bool:
    """Whether the groups' figures make a whole."""
    if isinstance(figure, Named):
        return adds_up(figure.of)
    if isinstance(figure, Corrected):
        return figure.how == "signed"
    return isinstance(figure, Figure) and figure.statistic in ("sum", "count")
