"""Code for an Aggregate step."""

from functools import partial

from core.plan.code import windows
from core.plan.code.expressions import Writer
from core.plan.code.script import Frame, Origin, Script, literal, mapping, unused
from core.plan.code.steps import note_rows, with_columns
from core.plan.code.tracing import figure_origin
from core.plan.steps import computed_first, computed_next, grouped
from core.plan.types import describe
from schemas.expression import Expression, Figure
from schemas.plan import Aggregate
from schemas.trees import unnamed


def aggregated(script: Script, frame: Frame, step: Aggregate) -> Frame:
    writer, shape = Writer(script, frame), grouped(step, frame.shape)
    figures = {each: f for each in computed_first(step) if isinstance(f := unnamed(each), Figure)}
    tests = [writer.test(figure.where) for figure in figures.values() if figure.where]
    is_partial = tests and len(tests) == len(figures)
    note_rows(script, frame, " | ".join(dict.fromkeys(tests)) if is_partial else None)
    names: dict[Expression, str] = {}
    for field in shape.fields:
        names[field.expression] = script.heading(field.expression, names.values())
    if step.by:
        table, groups = _for_each_group(writer, step, figures, names)
    else:
        codes = {names[each]: f"[{_of_all(writer, figure)}]" for each, figure in figures.items()}
        table, groups = script.new("figures", f"pd.DataFrame({mapping(codes)}, index=[0])"), None

    def behind(figure: Figure, rows: str) -> list[tuple[str, str]]:
        numbers = f"{groups}.ngroup()" if groups else f"pd.Series(0, {frame.variable}.index)"
        return figure_origin(writer, figure, f"{numbers}.isin({rows})")

    origins: dict[Expression, Origin] = {each: partial(behind, f) for each, f in figures.items()}
    after = Frame(table, shape, names, partial(behind, Figure("count")), origins, is_counted=True)
    noisy = {
        names[each]: str(field.places)
        for each, figure in figures.items()
        if figure.statistic == "sum" and (field := describe(each, shape)).places
    }
    if noisy:
        script.lines.append(f"{table} = {table}.round({mapping(noisy)})")
    if not step.as_listed and any(describe(key, shape).places_in_time for key in step.by):
        places = {f"key {n}": Writer(script, after).sortable(k) for n, k in enumerate(step.by, 1)}
        order = f"pd.DataFrame({mapping(places)}).sort_values({literal([*places])}).index"
        script.lines.append(f"{table} = {table}.loc[{order}]")
    return with_columns(script, with_columns(script, after, computed_next(step)), step.figures)


def _of_all(writer: Writer, figure: Figure) -> str:
    if (cells := windows.figure_cells(writer, figure)) is None:
        return f"len({writer.frame.variable})"
    second = writer.amount(figure.second) if figure.second else ""
    return windows.statistic(figure, cells, second, is_grouped=False)


def _for_each_group(
    writer: Writer, step: Aggregate, figures: dict[Expression, Figure], names: dict[Expression, str]
) -> tuple[str, str]:
    """The table, and the grouping that it was made from."""
    script, frame = writer.script, writer.frame
    keys = {names[key]: writer.key(key) for key in step.by}
    cells = {names[each]: windows.figure_cells(writer, f) for each, f in figures.items()}
    held = {frame.cells(name): name for name in frame.names.values() if name not in keys}
    added, columns = {n: code for n, code in keys.items() if code != frame.cells(n)}, {}
    for name, code in cells.items():
        if code is not None:
            columns[name] = held.get(code) or unused(name, [*frame.names.values(), *added])
            added |= {} if code in held else {columns[name]: code}
    table = f"{frame.variable}.assign(**{mapping(added)})" if added else frame.variable
    options = "dropna=False" + ", sort=False" * step.as_listed
    groups = script.new("groups", f"{table}.groupby({literal([*keys])}, {options})")
    codes = {}
    for each, figure in figures.items():
        name, second = names[each], writer.amount(figure.second) if figure.second else ""
        of = f"{groups}[{literal(columns[name])}]" if name in columns else None
        codes[name] = windows.statistic(figure, of, second) if of else f"{groups}.size()"
    made = (
        f"pd.DataFrame({mapping(codes)})" if codes else f"pd.DataFrame(index={groups}.size().index)"
    )
    return script.new("figures", f"{made}.reset_index()"), groups
