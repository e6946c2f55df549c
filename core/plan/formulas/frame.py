"""A block's rows as a Plan has them between two steps, and the helper columns made for them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from core.plan.formulas import expressions, groups, windows
from core.plan.formulas.blocks import Block, Saved, SheetColumn, Workings
from core.plan.formulas.terms import EMPTY, Term
from core.plan.shape import Field, Shape
from core.plan.steps import table_shape
from core.plan.types import MOST_PLACES, describe
from core.plan.words import heading, name
from core.present.translations import translate
from schemas.expression import Expression, Figure, Overall, Window
from schemas.message import Message, msg
from schemas.plan import Aggregate, Filter, Plan, Step
from schemas.trees import unnamed

Later = Callable[[], SheetColumn]  # a column is made only if something needs it


@dataclass(frozen=True, eq=False)
class Frame:
    workings: Workings
    block: Block
    plan: Plan  # the steps so far, with those that number the rows
    shape: Shape
    held: Mapping[Expression, Later]  # by each field's expression
    kept: SheetColumn | None = None  # above 0 in the rows that are left
    order: Later | None = None  # each row's place, once that is not its place in the sheet

    @classmethod
    def of_table(cls, workings: Workings, table: str) -> "Frame":
        block, shape = workings.block(Plan(table)), table_shape(table, workings.catalog)
        held: dict[Expression, Later] = {
            field.expression: partial(workings.column, block, field.stored.name, field)
            for field in shape.fields
            if field.stored
        }
        return cls(workings, block, block.numbered, shape, held)

    def anew(self, plan: Plan, title: Message, shape: Shape) -> "Frame":
        """For a step that makes rows of its own."""
        block = self.workings.block(plan, title)
        return Frame(self.workings, block, block.numbered, shape, {})

    def with_columns(self, columns: Sequence[Expression]) -> "Frame":
        added = {each: partial(self.column, each) for each in columns if each not in self.held}
        shape = self.shape.adding(map(self.field, added))
        return replace(self, shape=shape, held={**self.held, **added})

    def field(self, expression: Expression) -> Field:
        return describe(expression, self.shape)

    def then(self, *steps: Step) -> Plan:
        return replace(self.plan, steps=(*self.plan.steps, *steps))

    def term(self, expression: Expression) -> Term:
        if self.shape.find(expression):
            return Term.of_cell(self.column(expression).cell)
        return expressions.computed(self, expression)

    def amount(self, expression: Expression) -> Term:
        term, is_test = self.term(expression), self.field(expression).kind == "boolean"
        return replace(term, code=f"IF({term.code},1,0)") if is_test else term

    def test(self, expression: Expression) -> str:
        return self.term(expression).otherwise("FALSE")

    def exact(self, expression: Expression, is_compared: bool = False) -> Term:
        """Money at its own precision. What is compared also loses its binary noise."""
        field, term = self.field(expression), self.term(expression)
        places = field.places
        if places is None and is_compared and not field.stored:
            places = MOST_PLACES
        is_as_written = expressions.is_constant(expression) or (
            field.places is not None and term.is_cell and not expressions.is_noisy(field)
        )
        if field.kind not in ("number", "duration") or places is None or is_as_written:
            return term
        return replace(term, code=f"ROUND({term.code},{places})")

    @cached_property
    def column(self) -> Callable[[Expression], SheetColumn]:
        return cache(self._column)

    def _column(self, expression: Expression) -> SheetColumn:
        if found := self.shape.find(expression):
            return self.held[found.expression]()
        bare = unnamed(expression)
        if isinstance(bare, Window | Overall) and not self.shape.find(bare):
            term, is_array = windows.formula(self, bare)
        else:
            term, is_array = self.exact(expression), False
        return self.helper(expression, term, is_array)

    def helper(self, expression: Expression, term: Term, is_array: bool = False) -> SheetColumn:
        return self.workings.column(
            self.block,
            heading(expression, self.workings.language),
            self.field(expression),
            self.if_kept(term.otherwise()),
            Saved(self.plan, (expression,)),
            is_array,
        )

    def constant(self, expression: Expression) -> SheetColumn:
        called, saved = heading(expression, self.workings.language), Saved(self.plan, (expression,))
        return self.workings.column(self.block, called, self.field(expression), saved=saved)

    def figure(self, figure: Figure) -> SheetColumn:
        """Over all the rows that are left, in a cell of its own."""
        return groups.aggregated(self, Aggregate((figure,))).column(figure)

    @property
    def place(self) -> Expression:
        """Each row's place now, whatever an earlier step has derived."""
        return Window("position", steps=len(self.plan.steps) + 1)

    def if_kept(self, code: str, otherwise: str = EMPTY) -> str:
        return f"IF({self.kept.cell},{code},{otherwise})" if self.kept else code

    def filtered(self, test: Expression) -> "Frame":
        return self.narrowed(Filter(test), self.test(test), msg("Meets: {test}", test=name(test)))

    def narrowed(self, step: Step, test: str, called: Message) -> "Frame":
        plan, formula = self.then(step), self.if_kept(f"IF({test},1,0)", "0")
        flags = self.workings.column(self.block, self.say(called), None, formula, Saved(plan))
        return replace(self, plan=plan, kept=flags)

    def say(self, message: Message) -> str:
        return translate(message, self.workings.language)

    @property
    def same_rows(self) -> list[str]:
        """Checks that fail once an edit changes which rows are left."""
        if self.kept is None:
            return []
        places = f"(ROW({self.kept.all})-ROW({self.kept.at('first')})+1)"
        return [f"SUMPRODUCT(({self.kept.all}>0)*{places}^2)={self.kept.at('checksum')}"]
