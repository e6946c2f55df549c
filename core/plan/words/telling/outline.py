"""The shape of an outcome: its steps in order, its keys and its figures."""

from functools import cached_property

from core.plan.outcome import Outcome, Part
from core.plan.words.corrections import left_out
from core.plan.words.labels import is_implied, own_name
from core.plan.words.names import Naming
from core.plan.words.phrases import Phrase
from core.plan.words.restating import is_unnamed_group
from core.plan.words.telling.figures import number
from core.present.numbers import is_number
from schemas.expression import Column, During, Expression, Figure, Window
from schemas.message import msg
from schemas.plan import Aggregate, Filter, Match, Select, Show, Split, Step, Take, Unpivot
from schemas.trees import conjuncts, operands, parts, unnamed


class Outline:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.result, self.shown = outcome, outcome.result, outcome.shown
        plan, self.language = outcome.checked.plan, outcome.language
        self.naming = Naming(outcome.catalog, plan.table, True, outcome.language)
        steps = [step for step in plan.steps if not left_out(step, self.naming)]
        place = next((n for n, s in enumerate(steps) if isinstance(s, Aggregate)), len(steps))
        self.before: list[Step] = steps[:place]
        self.grouping = next((s for s in steps if isinstance(s, Aggregate)), None)
        self.after: list[Step] = [s for s in steps[place + 1 :] if not is_unnamed_group(s)]
        self.periods_shown: list[Expression] = []
        self._take_periods_as_scope()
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

    def _take_periods_as_scope(self) -> None:
        """A period is cut after the grouping where each month looks back at earlier ones."""
        if any(window.function != "previous" for window in parts(tuple(self.after), Window)):
            return
        for step in self.shown_steps:
            if isinstance(step, Filter) and isinstance(unnamed(step.test), During):
                self.after = [each for each in self.after if each != step]
                self.periods_shown.append(step.test)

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

    @property
    def rivals(self) -> list[Expression]:
        """The tests that name the very groups which are set against each other."""
        keys = self.grouping.by if self.grouping else ()
        named = (test for test in self.tests if operands(test)[2:] and own_name(self.naming, test))
        return [test for test in named if operands(test)[0] in keys]

    def counted(self, figure: Expression) -> Phrase | None:
        """What a count of rows, or of different values, is a count of."""
        if not isinstance(figure, Figure) or any(
            isinstance(s, Aggregate) for s in self.shown_steps
        ):
            return None
        if figure.statistic == "distinct" and figure.of:
            return self.naming.thing(figure.of)
        return self.row if (figure.statistic, figure.of) == ("count", None) else None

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

    def ranked(self, part: Part, column: int) -> list[int]:
        """The rows that have a name and a figure, from the highest. Empty if some are unread."""
        if len(part.rows) < part.total_rows:
            return []
        keys = self.keys(part)
        rows = [n for n, row in enumerate(part.rows) if all(row[key] is not None for key in keys)]
        rows = [n for n in rows if is_number(part.value(n, column))]
        return sorted(rows, key=lambda n: -number(part, n, column))
