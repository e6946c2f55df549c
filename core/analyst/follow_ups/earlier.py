"""What an earlier answer was about, for a follow-up to lean on."""

from dataclasses import dataclass, replace
from functools import cached_property

from core.analyst.mentions.mention import Mention
from core.analyst.tables.fields import Field
from core.analyst.tables.shaping import as_steps
from core.analyst.tables.view import View
from schemas.answer import Answer
from schemas.expression import Column, During, Expression, Figure, Other
from schemas.plan import Aggregate, Filter, Select, Show, Step, Take
from schemas.trees import call, conjuncts, figures_in, parts, unnamed

MOST_NAMED = 200  # winners that "those" can stand for


def field_of(view: View, test: Expression) -> Field | None:
    """The column that a test is on."""
    found = next((view.field(part) for part in parts(test, Other)), None)
    return found or next((view.field(part) for part in parts(test, Column)), None)


def as_mention(view: View, test: Expression, name: str = "inherited") -> Mention:
    field = field_of(view, test)
    is_period = isinstance(test, During) or bool(field and field.periods)
    return Mention("test", test, field, "period" if is_period else name)


@dataclass(frozen=True)
class Earlier:
    answer: Answer
    view: View

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        assert self.answer.program
        assert self.answer.program.plan
        return as_steps(self.view, self.answer.program.plan)

    @cached_property
    def grouping(self) -> Aggregate | None:
        return next((step for step in self.steps if isinstance(step, Aggregate)), None)

    @property
    def take(self) -> Take | None:
        return next((step for step in self.steps if isinstance(step, Take)), None)

    @property
    def tests(self) -> list[Expression]:
        """Those on the rows."""
        end = self.steps.index(self.grouping) if self.grouping else len(self.steps)
        return [
            t for step in self.steps[:end] if isinstance(step, Filter) for t in conjuncts(step.test)
        ]

    @property
    def keys(self) -> tuple[Expression, ...]:
        return self.grouping.by if self.grouping else ()

    @property
    def sides(self) -> list[Expression]:
        """What each of its figures was narrowed to, in a comparison or a share."""
        figures = parts(self.grouping, Figure)
        return list(dict.fromkeys(figure.where for figure in figures if figure.where))

    @property
    def figure(self) -> Mention | None:
        found: Expression | None = self.take.by if self.take else None
        if self.grouping and self.grouping.figures:
            first = self.grouping.figures[0]
            inner = next(iter(figures_in(first)), None)
            found = (
                replace(inner, where=None) if isinstance(inner, Figure) and self.sides else first
            )
        elif found is None:
            shown = [c for step in self.steps if isinstance(step, Select) for c in step.columns]
            found = next(
                (c for c in shown if (f := self.view.field(c)) and f.role == "figure"), None
            )
        if found is None:
            return None
        is_count = getattr(found, "statistic", "") in ("count", "distinct")
        field = self.view.field(getattr(unnamed(found), "of", None) if figures_in(found) else found)
        return Mention("figure", found, field, "count" if is_count else "")

    def winners(self, largest: bool | None = None) -> Expression | None:
        """The groups or rows that it kept; with `largest`, the first or the last by its figure."""
        table = self.answer.table
        is_narrowed = self.take or any(isinstance(s, Filter) for s in self.steps[self._after :])
        if table is None or (table.total_rows > MOST_NAMED and not self.take) or not table.rows:
            return None
        if self.keys and (is_narrowed or largest is not None or table.total_rows == 1):
            key, at = self.keys[-1], len(self.keys) - 1
        elif self.take and (name := self.view.name_field) and name.name in table.columns:
            key, at = name.expression, table.columns.index(name.name)
        else:
            return None
        rows = [row for row in table.rows if row[at] is not None]
        shows = [n for n, step in enumerate(self.steps) if isinstance(step, Show)]
        if (
            largest is None
            and shows
            and any(isinstance(step, Take | Filter) for step in self.steps[shows[0] :])
        ):
            rows = [row for row in rows if row[at] in self.answer.values]
        if largest is not None:
            rows = sorted(rows, key=lambda row: row[-1] or 0, reverse=largest)[:1]
        return call("in", key, *(row[at] for row in rows)) if rows else None

    @property
    def _after(self) -> int:
        return self.steps.index(self.grouping) + 1 if self.grouping else len(self.steps)
