"""What stands out, which rows are unusually large, and who is slipping."""

from core.analyst.jobs.figure_asked import figure_asked, is_the_tables, table_meant
from core.analyst.parsing.leftovers import leftovers
from core.analyst.parsing.phrases import read_phrases, take_tests
from core.analyst.parsing.reader import Reader
from core.jobs.findings.choosing import leading_amounts
from core.jobs.findings.job import FINDINGS, Findings
from core.jobs.findings.movers import MOVERS, Movers
from core.meaning.formulas import holders
from schemas.expression import Column, During
from schemas.plan import Aggregate, Filter, Plan, Take
from schemas.trees import parts, total

NUMERALS = "两三四五"


def recognise_findings(reader: Reader) -> Plan | None:
    words = reader.take_all("summary", "notable", "outlier")
    if not words or any(is_the_tables(reader, word) for word in words):
        return None
    kinds, most = {word.kind for word in words}, _points_wanted(reader)
    if "notable" in kinds and reader.take_all("high"):
        kinds.add("outlier")
    reader.take_all("padding", "points", "whether", "degree")
    if "notable" in kinds and not reader.all("test")[1:]:
        reader.take_all("trend", "or")
    read_phrases(reader)
    where, figure = take_tests(reader), figure_asked(reader)
    by = None if "outlier" in kinds else _take_column(reader)
    # "Summarise sales by region" asks for a table.
    if "formula" in figure or (
        kinds == {"summary"} and (by or where or leftovers(reader, Plan(reader.view.name)))
    ):
        return None
    only = "outlier" if "outlier" in kinds else None
    asked = Findings(table=table_meant(reader), by=by, where=where, most=most, **figure)
    return FINDINGS.plan(asked.but(only=only))


def recognise_movers(reader: Reader) -> Plan | None:
    words = reader.take_all("slipping", "climbing", "doing_worst")
    compared = {each.period for each in parts(reader.setting.last_plan, During)}
    last = reader.setting.last_plan
    is_follow_up = len(compared) > 1 and last is not None and last.job is None
    if len({word.kind for word in words}) != 1 or is_follow_up:
        return None
    if reader.has("period", "year_back", "step_back") or is_the_tables(reader, words[0]):
        return None
    is_asked = reader.has("which", "who", "any", "whether", "list", "label")
    reader.take_all("padding", "whether", "degree", "trend", "lately", "most", "who")
    read_phrases(reader)
    where, figure, by = take_tests(reader), figure_asked(reader), _take_column(reader)
    if (
        not (
            is_asked
            and by
            and (reader.view.timelines or reader.view.having("date") or reader.view.series)
        )
        or "formula" in figure
    ):
        return None
    asked = Movers(table=table_meant(reader), by=by, where=where, **figure)
    if words[0].kind == "doing_worst":
        lowest = None if figure else _lowest(reader, asked)
        return reader.choose([lowest, MOVERS.plan(asked)], sure=1) if lowest else None
    return MOVERS.plan(asked.but(way="rising" if words[0].kind == "climbing" else "falling"))


def _lowest(reader: Reader, asked: Movers) -> Plan | None:
    """Only takings are surely worse for being lower."""
    amounts = leading_amounts(reader.setting.catalog, asked.table)
    if not amounts or amounts[0] not in [*map(Column, holders("revenue", reader.view.meaning))]:
        return None
    sales = total(amounts[0])
    ranking = Aggregate((sales,), (Column(asked.by),)), Take(1, sales, largest=False)
    narrowed = [Filter(asked.where)] if asked.where else []
    return Plan(asked.table, (*narrowed, *ranking))


def _take_column(reader: Reader) -> str | None:
    label = reader.first("label")
    if label is None or not isinstance(label.of, Column):
        return None
    # "Are customers declining?" is about how many there are.
    is_led = reader.has("by", "each", "per", "which", "any", "list", "split", "have")
    reader.doubt += 0.5 * (not is_led)
    reader.drop(label, *reader.all("by", "each", "per", "split"))
    return label.of.name


def _points_wanted(reader: Reader) -> int:
    """ "In three bullet points", "the top 3 findings"."""
    for word in reader.all("points"):  # 三点 is not read as a number: it may be a time
        if word.text[0] in NUMERALS:
            return NUMERALS.index(word.text[0]) + 2
    number = reader.first("number")
    if number and number.number and 1 <= number.number.value <= 10:
        beside = reader.beside(number, 1, ("counter", "padding"))
        if beside is None or beside.kind in ("points", "stop"):
            reader.drop(number, reader.first("top"))
            return int(number.number.value)
    return Findings.model_fields["most"].get_default()  # type: ignore[no-any-return]
