"""Meaning from a table's headers and cells."""

from collections.abc import Sequence

from core.meaning.headers import Role, header
from core.meaning.hints import is_code
from core.meaning.vocabulary import is_a
from core.store.table import Table
from schemas.meaning import Calendar, Dated, Meaning, Measure


def infer_meaning(table: Table, others: Sequence[Table] = ()) -> Meaning:
    measures, dates, codes, concepts = [], [], [], {}
    for column in table.info.columns:
        name = column.name
        head = table.arrow[name][:200].to_pylist() if column.kind == "integer" else []
        role: Role = "label"
        if column.kind == "id" or is_code(name, head):
            codes.append(name)
        elif column.is_date:
            role = "date"
            dates.append(Dated(column=name))
        elif column.is_numeric or column.kind == "duration":
            role = "figure"
        said = concepts[name] = header(name).concepts(role)
        if role == "figure":
            never = column.percent or any(is_a(c, "levels") and c != "balance" for c in said)
            money = any(is_a(c, "money", "other_money") for c in said)
            measures.append(Measure(column=name, adds="never" if never else "freely", money=money))
    return Meaning(
        measures=tuple(measures),
        dates=tuple(dates),
        calendar=Calendar(default=dates[0].column if dates else None),
        codes=tuple(codes),
        concepts=concepts,
    )
