"""The shape of a Plan's table before and after each of its steps."""

from contextlib import suppress
from dataclasses import replace

from core.meaning import Catalog
from core.plan.cells import StoredColumn
from core.plan.errors import PlanError
from core.plan.shape import Field, Shape
from core.plan.types import describe, describe_figure, require_test
from schemas.expression import Column, Expression, Figure, Other, Paired
from schemas.message import msg
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    LookUp,
    Match,
    Plan,
    Select,
    Sort,
    Split,
    Step,
    Take,
    Unpivot,
)
from schemas.trees import figures_in, parts, unnamed


def shapes(plan: Plan, catalog: Catalog) -> list[Shape]:
    """The table's own, and then one for each step. Raises `PlanError`."""
    found = [table_shape(plan.table, catalog)]
    for step in plan.steps:
        found.append(shape_after(step, found[-1], plan, catalog))
    return found


def table_shape(name: str, catalog: Catalog) -> Shape:
    if (table := catalog.tables.get(name)) is None:
        raise PlanError(msg("{name} is no longer in this workspace.", name=name))
    units = {measure.column: measure.unit for measure in catalog.meaning(name).measures}
    return Shape(
        tuple(
            Field(
                Column(column.name),
                column.kind,
                column.unit or units.get(column.name),
                column.percent,
                places=0 if column.kind == "boolean" else None,
                stored=(stored := StoredColumn(table, column.name)),
                may_be_empty=stored.has_empty,
                is_typed_in=column.kind in ("text", "id"),
            )
            for column in table.info.columns
        )
    )


def shape_after(step: Step, shape: Shape, plan: Plan, catalog: Catalog) -> Shape:
    match step:
        case LookUp() | Match():
            return _joined(step, shape, plan, catalog)
        case Unpivot():
            return _unpivoted(step, shape)
        case Split(column=column, piece=piece):
            describe(Column(column), shape)
            return _with_new(shape, Field(Column(piece), "text", is_typed_in=True))
        case Derive(columns=columns):
            return shape.adding([describe(column, shape) for column in columns])
        case Select(columns=columns):
            return shape.hidden().adding([describe(column, shape) for column in columns])
        case Aggregate():
            return _aggregated(step, shape)
        case Filter(test=test):
            require_test(describe(test, shape))
        case Sort(by=by):
            describe(by, shape)
        case Take(by=score, within=within):
            for expression in filter(None, (score, *within)):
                describe(expression, shape)
    return shape


def computed_first(step: Aggregate) -> list[Expression]:
    """The figures that come straight from the rows; the others are arithmetic on these."""
    figures = (figure for each in step.figures for figure in figures_in(each))
    return [each for each in dict.fromkeys(figures) if isinstance(unnamed(each), Figure)]


def computed_next(step: Aggregate) -> list[Expression]:
    figures = (figure for each in step.figures for figure in figures_in(each))
    return [each for each in dict.fromkeys(figures) if not isinstance(unnamed(each), Figure)]


def grouped(step: Aggregate, shape: Shape) -> Shape:
    """With the keys, and the figures that come straight from the rows."""
    keys = [describe(key, shape) for key in dict.fromkeys(step.by)]
    figures = [
        replace(describe_figure(figure, shape), expression=each, is_shown=False)
        for each in computed_first(step)
        if isinstance(figure := unnamed(each), Figure)
    ]
    return Shape((*keys, *figures), step.by)


def brought(step: LookUp | Match, shape: Shape, other: Shape, plan: Plan) -> list[Field]:
    """The other table's columns that the step shows, and those that later steps name."""
    table = step.source.table
    shown = step.columns if isinstance(step, LookUp) else [f.expression for f in other.shown]
    fields = {column: describe(column, other) for column in shown}
    for wanted in parts(plan.steps, Other):
        if wanted.table == table and wanted.of not in fields and not shape.find(wanted):
            with suppress(PlanError):  # a later step may bring it
                fields[wanted.of] = replace(describe(wanted.of, other), is_shown=False)
    return [
        replace(field, expression=Other(table, column), may_be_empty=True)
        for column, field in fields.items()
    ]


def _aggregated(step: Aggregate, shape: Shape) -> Shape:
    if not (step.by or step.figures):
        raise PlanError(msg("A part of this calculation is missing."))
    after = grouped(step, shape)
    after = after.adding([replace(describe(f, after), is_shown=False) for f in computed_next(step)])
    return after.adding([describe(figure, after) for figure in step.figures])


def _joined(step: LookUp | Match, shape: Shape, plan: Plan, catalog: Catalog) -> Shape:
    other = shapes(step.source, catalog)[-1]
    rules = step.rules if isinstance(step, Match) else ()
    keys = step.on if isinstance(step, LookUp) else [key for rule in rules for key in rule.on]
    if not keys:
        raise PlanError(msg("A part of this calculation is missing."))
    for key in (*keys, *(rule.near for rule in rules if rule.near)):
        describe(key.own, shape)
        describe(key.other, other)
    fields = brought(step, shape, other, plan)
    if isinstance(step, LookUp):
        return shape.adding(fields)
    own = tuple(replace(field, may_be_empty=True) for field in shape.fields)
    paired = Field(Paired(), "integer", places=0, may_be_empty=False, is_shown=False)
    return Shape(own).adding([*fields, paired])


def _unpivoted(step: Unpivot, shape: Shape) -> Shape:
    cells = [describe(Column(column), shape) for column in step.columns]
    if not cells or len(step.labels) not in (0, len(cells)):
        raise PlanError(msg("A part of this calculation is missing."))
    filled = [f for f in cells if not f.stored or f.stored.cells.null_count < len(f.stored.cells)]
    filled = filled or cells
    places, kinds = [field.places for field in filled], {field.kind for field in filled}
    is_number = all(field.is_number for field in filled)
    cell = Field(
        Column(step.cell),
        filled[0].kind if len(kinds) == 1 else "number" if is_number else "text",
        filled[0].unit if len({field.unit for field in filled}) == 1 else None,
        all(field.percent for field in filled),
        None if None in places else max(each or 0 for each in places),
        is_typed_in=any(field.is_text for field in filled),
    )
    gone = {Column(column) for column in step.columns}
    kept = Shape(tuple(field for field in shape.fields if field.expression not in gone))
    return _with_new(kept, Field(Column(step.heading), "ordered", may_be_empty=False), cell)


def _with_new(shape: Shape, *fields: Field) -> Shape:
    for field in fields:
        if isinstance(field.expression, Column) and shape.find(field.expression):
            taken = msg("There is already a column called “{name}”.", name=field.expression.name)
            raise PlanError(taken)
    return Shape(shape.fields).adding(fields)
