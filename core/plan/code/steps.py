"""Code for the steps that work on one table."""

import re
from collections.abc import Iterable
from dataclasses import replace

from core.plan.code import windows
from core.plan.code.expressions import Writer
from core.plan.code.script import Frame, Script, literal, mapping, unused
from core.plan.code.tracing import origin, through
from core.plan.shape import Shape
from core.plan.types import describe
from schemas.expression import Column, Expression
from schemas.plan import Filter, Sort, Split, Take, Unpivot


def note_rows(script: Script, frame: Frame, test: str | None = None) -> Frame:
    """Notes, once for each table, the rows that the answer rests on."""
    if not frame.is_counted:
        script.noted |= set() if test else {frame.variable}
        for table, rows in frame.rows(f"{frame.variable}.index" + (f"[{test}]" if test else "")):
            is_all = frame.is_whole and not test
            script.used.append((table, None if is_all else script.new("used", rows)))
    return replace(frame, is_counted=True)


def with_columns(script: Script, frame: Frame, columns: Iterable[Expression]) -> Frame:
    """Computes those that the frame lacks."""
    writer, names, origins, codes = Writer(script, frame), {**frame.names}, {**frame.origins}, {}
    added = [column for column in dict.fromkeys(columns) if column not in names]
    for column in added:
        origins[column] = origin(writer, column)
        if (held := writer.column(column)) is None:
            held = script.heading(column, names.values())
            codes[held] = writer.exact(column)
        names[column] = held
    variable = frame.variable
    if codes:
        variable = script.update(variable, f"{variable}.assign(**{mapping(codes)})")
    shape = frame.shape.adding([describe(column, frame.shape) for column in added])
    return replace(frame, variable=variable, shape=shape, names=names, origins=origins)


def filtered(script: Script, frame: Frame, step: Filter) -> Frame:
    return _kept(script, frame, f"{frame.variable}[{Writer(script, frame).test(step.test)}]")


def sorted_by(script: Script, frame: Frame, step: Sort) -> Frame:
    order = f'sort_values(ascending={not step.descending}, kind="stable")'
    code = f"{frame.variable}.loc[{Writer(script, frame).sortable(step.by)}.{order}.index]"
    return replace(frame, variable=script.update(frame.variable, code))


def taken(script: Script, frame: Frame, step: Take) -> Frame:
    writer, table, count = Writer(script, frame), frame.variable, step.count
    scores = f"pd.Series(np.arange(len({table})), index={table}.index)"
    scores = script.new("scores", writer.sortable(step.by) if step.by else scores)
    field = writer.field(step.by) if step.by else None
    if not (step.within or step.nth) and (field is None or field.is_number or field.is_date):
        keep = literal("all" if step.ties else "first")
        method = "nlargest" if step.largest else "nsmallest"
        best = f"{scores}.dropna().{method}({count}, keep={keep})"
        return _kept(script, frame, f"{table}.loc[{best}.index]")
    if field and not (field.is_number or field.is_date):
        scores = script.new("scores", f'{scores}.dropna().rank(method="dense")')

    def place(method: str) -> str:
        ranks = f"rank(method={literal(method if step.ties else 'first')}, "
        return f"{writer.grouped(scores, step.within)}.{ranks}ascending={not step.largest})"

    places = script.new("places", place("min"))
    held = f"{places} <= {count}"
    held = f"({held}) & ({place('max')} >= {count})" if step.nth else held
    order = script.new("order", f'{places}[{held}].sort_values(kind="stable").index')
    if step.within:
        keys = f"{windows.key_table(writer, step.within)}.loc[{order}]"
        order = f'{keys}.pipe(lambda keys: keys.sort_values(list(keys), kind="stable")).index'
    return _kept(script, frame, f"{table}.loc[{order}]")


def unpivoted(script: Script, frame: Frame, step: Unpivot, after: Shape) -> Frame:
    writer, labels = Writer(script, frame), step.labels or step.columns
    is_text = describe(Column(step.cell), after).is_text
    columns = [(writer.text if is_text else writer.series)(Column(name)) for name in step.columns]
    cells = script.new("cells", f"pd.concat([{', '.join(columns)}])")
    repeated = f"np.repeat({literal(labels)}, len({frame.variable}))"
    headings = f"pd.Categorical({repeated}, {literal([*dict.fromkeys(labels)])}, ordered=True)"
    return _repeated(
        script, frame, cells, {step.heading: headings, step.cell: f"{cells}.array"}, after
    )


def split(script: Script, frame: Frame, step: Split, after: Shape) -> Frame:
    pattern = literal("|".join(map(re.escape, step.separators)))
    pieces = f"{Writer(script, frame).text(Column(step.column))}.str.split({pattern}, regex=True)"
    cells = script.new("pieces", f'{pieces}.explode().astype("str").str.strip()')
    script.lines.append(f"{cells} = {cells}[{cells}.str.len() > 0]")
    repeats = f"pd.Index(zip({cells}.index, {script.helper('folded')}({cells}))).duplicated()"
    script.lines.append(f"{cells} = {cells}[~{repeats}]")
    return _repeated(script, frame, cells, {step.piece: f"{cells}.array"}, after)


def _kept(script: Script, frame: Frame, code: str) -> Frame:
    return replace(frame, variable=script.update(frame.variable, code), is_whole=False)


def _repeated(
    script: Script, frame: Frame, cells: str, columns: dict[str, str], after: Shape
) -> Frame:
    """A row for each of `cells`, whose index tells the row that it came from."""
    names = {f.expression: frame.names[f.expression] for f in after.fields[: -len(columns)]}
    kept = f"{frame.variable}[{literal([*dict.fromkeys(names.values())])}]"
    codes = {}
    for name, code in columns.items():
        names[Column(name)] = unused(name, names.values())
        codes[names[Column(name)]] = code
    parents = script.new("parents", f"pd.Series({cells}.index)")
    code = f"{kept}.loc[{parents}].reset_index(drop=True).assign(**{mapping(codes)})"
    order = f'{parents}.sort_values(kind="stable").index'
    return replace(
        frame,
        variable=script.update(frame.variable, f"{code}.loc[{order}]"),
        shape=after,
        names=names,
        rows=through(frame.rows, parents),
        origins={each: through(inner, parents) for each, inner in frame.origins.items()},
    )
