"""The table and the figure that a question is about, as the parameters of a job."""

from dataclasses import replace
from typing import Any

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader, UnreadableError
from core.jobs.findings.choosing import average
from core.jobs.findings.subject import ONE
from core.plan.periods import as_dates
from schemas.expression import Call, Column, During, Expression, Figure, Named, Other
from schemas.plan import Aggregate, Filter
from schemas.trees import all_of, conjuncts, parts, unnamed

FEW_VALUES = 50


def figure_asked(reader: Reader, counts_rows: bool = False) -> dict[str, Any]:
    """Empty if none is named. A second figure is left on the line."""
    if figure := reader.first("figure"):
        reader.drop(*(each for each in reader.all("figure") if each.of == figure.of))
        is_wide = any(series.cell.expression == figure.of for series in reader.view.series)
        return {"measure": None} if is_wide else _as_parameter(figure.expression)
    if counts_rows and reader.has("rows"):
        reader.assumed += 1
        reader.doubt += 0.5 * bool(reader.view.meaning.grain.parent)  # its rows are only lines
        return {"formula": ONE}
    return {}


def table_meant(reader: Reader) -> str:
    """Any table has something to say, so the one in hand comes first unless another is named."""
    name, last = reader.view.name, reader.setting.last_plan
    if not any(each.name == name for each in reader.all("table")):
        in_hand = last.table if last and reader.has("refer") else reader.setting.catalog.focus
        reader.assumed += name != in_hand
    return name


def of_the_last_answer(reader: Reader) -> dict[str, Any]:
    """Its figure, its conditions other than dates, and its two `periods` if it compared them."""
    last = reader.setting.last_plan
    program = reader.setting.earlier[0].program if last else None
    if last is None or program is None or last.table != reader.view.name:
        return {}
    step = next((each for each in last.steps if isinstance(each, Aggregate)), None)
    if last.job and last.job.parameters.keys() & {"measure", "formula"}:
        return dict(last.job.parameters)
    if step is None or not step.figures:
        return {}
    filters = (each for each in last.steps[: last.steps.index(step)] if isinstance(each, Filter))
    tests = [test for each in filters for test in conjuncts(each.test)]
    where = all_of(*(test for test in tests if not any(parts(test, During))))
    if last.job:
        return {"where": last.job.parameters.get("where")}
    totals = [each for each in (program.checked or last).steps if isinstance(each, Aggregate)]
    spans = {as_dates(each.period) for each in parts(totals, During)}
    days = sorted((span.start, span.end) for span in spans if span.start and span.end)
    figure = step.figures[0]
    if isinstance(bare := unnamed(figure), Figure) and isinstance(bare.where, During):
        figure = replace(bare, where=None)
    return _as_parameter(figure) | {"where": where, "periods": days if len(days) == 2 else []}


def _as_parameter(figure: Expression) -> dict[str, Any]:
    amount = _of_one_row(figure)
    if any(parts(amount, Other)):
        raise UnreadableError
    return {"measure": amount.name} if isinstance(amount, Column) else {"formula": amount}


def _of_one_row(figure: Expression) -> Expression:
    """Only totals, averages and ratios of totals have parts that add up."""
    match figure:
        case Named(of=Figure() as inner):
            return _of_one_row(inner)
        case Named():
            return replace(figure, of=_of_one_row(figure.of))
        case Figure(statistic="count", of=None, where=None):
            return ONE
        case Figure(statistic="sum", of=of, where=None) if of:
            return of
        case Figure(statistic="mean", of=of, where=None) if of:
            return average(of)
        case Call(function="over" | "share" | "minus", arguments=pair):
            return replace(figure, arguments=tuple(map(_of_one_row, pair)))
    if any(parts(figure, Figure)):
        raise UnreadableError
    return figure


def is_the_tables(reader: Reader, word: Mention) -> bool:
    """In an attendance sheet 异常 is a status, and a survey may have a column of highlights."""
    said, fields = word.text.lower(), reader.view.having("label")
    texts = [column.name for column in reader.view.table.info.columns]
    texts += [
        str(cell) for field in fields if field.distinct <= FEW_VALUES for cell in field.values
    ]
    return any(said in text.lower() and len(text) <= len(said) + 8 for text in texts)
