"""A whole Plan's code: its steps in order, and the tables that it hands back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.meaning import Catalog
from core.plan.code import joins, steps
from core.plan.code.aggregates import aggregated
from core.plan.code.expressions import Writer
from core.plan.code.script import Frame, Script, Watch, literal, unused
from core.plan.code.tracing import origin
from core.plan.shape import Field, Shape
from core.plan.steps import shapes
from core.plan.types import describe
from core.plan.words import headings
from schemas.answer import Place
from schemas.expression import Column, Expression
from schemas.message import Language
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    LookUp,
    Match,
    Plan,
    Select,
    Show,
    Sort,
    Split,
    Step,
    Take,
    Unpivot,
)
from schemas.trees import columns_in


@dataclass(frozen=True)
class Output:
    variable: str
    fields: tuple[Field, ...]
    labels: int  # how many of the first columns say what a row is about


@dataclass(frozen=True)
class Code:
    text: str
    outputs: dict[str, Output]  # "result", "detail" where a step shows one, and each extra
    used: list[tuple[str, str | None]]  # tables, each with the variable for its rows if not all
    watches: list[Watch]


def plan_code(plan: Plan, catalog: Catalog, language: Language) -> Code:
    """The Plan must have been checked."""
    script, outputs = Script(catalog, plan.table, language), {}
    for name, frame in _tables(script, plan):
        outputs[name] = _output(script, frame, name if name in ("result", "detail") else "extra")
    return Code(script.text, outputs, script.used, script.watches)


def tracing_code(plan: Plan, catalog: Catalog, place: Place) -> Code:
    """Code whose `used` are the rows behind one cell."""
    script = Script(catalog, plan.table, "en", is_tracing=True)
    frame = next(frame for name, frame in _tables(script, plan) if name == place.part)
    behind = origin(Writer(script, frame), frame.shape.shown[place.column].expression)
    rows = behind(f"{frame.variable}.index[[{place.row}]]")
    used: list[tuple[str, str | None]] = [(t, script.new("behind", code)) for t, code in rows]
    script.lines.append("result = 0")
    return Code(script.text, {}, used, [])


def _tables(script: Script, plan: Plan) -> Iterator[tuple[str, Frame]]:
    yield from _walk(script, plan, "data")
    for extra in plan.extras:
        watches = script.watches[:]
        yield extra.name, [*_walk(script, extra.plan, "data")][-1][1]
        script.watches = watches + [
            each for each in script.watches[len(watches) :] if each.is_fatal
        ]


def _walk(script: Script, plan: Plan, stem: str) -> Iterator[tuple[str, Frame]]:
    every = shapes(plan, script.catalog)
    done, frame = _reached(script, plan, every) or (0, _start(script, plan, every[0], stem))
    for number, step in enumerate(plan.steps[done:], done):
        after = every[number + 1]
        if isinstance(step, Aggregate):
            script.grouped[Plan(plan.table, plan.steps[:number])] = frame
        if isinstance(step, Show):
            frame = steps.note_rows(script, frame)
            yield "detail", frame
        frame = replace(_stepped(script, frame, step, after), shape=after)
    yield "result", steps.note_rows(script, frame)


def _reached(script: Script, plan: Plan, every: list[Shape]) -> tuple[int, Frame] | None:
    """The rows of its first Aggregate, where the code has them already."""
    done = next((n for n, step in enumerate(plan.steps) if isinstance(step, Aggregate)), 0)
    frame = script.grouped.get(Plan(plan.table, plan.steps[:done])) if done else None
    if frame is None or not all(frame.shape.find(f.expression) for f in every[done].fields):
        return None
    is_noted = frame.variable in script.noted
    is_complete = frame.kept is None or frame.kept >= {*columns_in(plan.steps)}
    return (done, replace(frame, is_counted=frame.is_counted or is_noted)) if is_complete else None


def _start(script: Script, plan: Plan, shape: Shape, stem: str) -> Frame:
    """Columns that are never shown or used are left behind, which a filter would copy."""
    every = [field.expression for field in shape.fields]
    names: dict[Expression, str] = {each: each.name for each in every if isinstance(each, Column)}
    source, kept = script.table(plan.table), None
    narrowing = (step for step in plan.steps if isinstance(step, Show | Select | Aggregate))
    is_reshaped = any(isinstance(step, Unpivot | Split) for step in plan.steps)
    if isinstance(next(narrowing, None), Select | Aggregate) and not is_reshaped and stem == "data":
        kept = frozenset(columns_in(plan.steps))
        source += f"[{literal([name for name in names.values() if name in kept])}]"
    variable = script.new(stem, source)
    return Frame(
        variable, shape, names, lambda rows: [(plan.table, rows)], {}, is_whole=True, kept=kept
    )


def _stepped(script: Script, frame: Frame, step: Step, after: Shape) -> Frame:
    match step:
        case LookUp() | Match():
            other = [*_walk(script, step.source, "other")][-1][1]
            if isinstance(step, LookUp):
                return joins.looked_up(script, frame, step, other, after)
            return joins.matched(script, frame, step, other, after)
        case Unpivot():
            return steps.unpivoted(script, frame, step, after)
        case Split():
            return steps.split(script, frame, step, after)
        case Derive() | Select():
            return steps.with_columns(script, frame, step.columns)
        case Filter():
            return steps.filtered(script, frame, step)
        case Aggregate():
            return aggregated(script, frame, step)
        case Sort():
            return steps.sorted_by(script, frame, step)
        case Take():
            return steps.taken(script, frame, step)
    return frame


def _output(script: Script, frame: Frame, stem: str) -> Output:
    shape, held = frame.shape, [frame.names[field.expression] for field in frame.shape.shown]
    names: list[str] = []
    for heading in headings([field.expression for field in shape.shown], script.language):
        names.append(unused(heading, names))
    code = f"{frame.variable}[{literal(held)}]"
    code += "" if names == held else f".set_axis({literal(names)}, axis=1)"
    fields = tuple(describe(field.expression, shape) for field in shape.shown)
    is_label = [shape.is_key(field.expression) for field in fields]
    labels = [*is_label, False].index(False)
    return Output(script.new(stem, f"{code}.reset_index(drop=True)"), fields, labels)
