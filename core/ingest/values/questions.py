"""What a person is asked where the cells can be read in more than one way."""

from core.ingest.values.arrays import Floats, Mask
from core.ingest.values.column import RawColumn
from core.ingest.values.surroundings import Surroundings
from schemas.message import counted, msg


def decimal_comma(
    around: Surroundings, columns: list[RawColumn], cells: Mask, ways: dict[bool, float]
) -> bool:
    question = msg(
        "Which number is {example} in “{column}”?",
        example=columns[0].example(cells),
        column=columns[0].name,
    )
    readings = {
        "comma" if comma else "point": (
            msg("{number} (the comma marks decimals)", number=_figure(number))
            if comma
            else msg("{number} (the point marks decimals)", number=_figure(number))
        )
        for comma, number in ways.items()
    }
    return around.ask("decimal_mark", question, readings, columns, cells) == "comma"


def scale(around: Surroundings, column: RawColumn) -> int:
    question = msg(
        "“{column}” is said to be in {unit}, but its format shows the numbers {times} times "
        "smaller than they are stored. Which are in {unit}?",
        column=column.name,
        unit=column.unit or "",
        times=10**column.shown_scale,
    )
    readings = {"shown": msg("The numbers as shown"), "stored": msg("The numbers as stored")}
    reply = around.ask(f"scale:{column.name}", question, readings, [column], column.real)
    return column.shown_scale if reply == "shown" else 0


def credit_sign(around: Surroundings, column: RawColumn, cells: Mask) -> int:
    """One reply holds for all the table's columns."""
    key = "positive_side"
    if asked := next((doubt for doubt in around.doubts.raised if doubt.key == key), None):
        asked.columns.append(column.name)
        return 1 if asked.taken == "credit" else -1
    question = msg(
        "“{column}” has debits and credits. Which count as positive?", column=column.name
    )
    readings = {
        "credit": msg("Credits, as on a bank statement"),
        "debit": msg("Debits, as in a ledger"),
    }
    return 1 if around.ask(key, question, readings, [column], cells) == "credit" else -1


def unmarked_side(around: Surroundings, column: RawColumn, cells: Mask) -> int:
    question = msg(
        "Most amounts in “{column}” say whether they are debits or credits. Which is {example}?",
        column=column.name,
        example=column.example(cells),
    )
    readings = {"credit": msg("A credit"), "debit": msg("A debit")}
    reply = around.ask(f"unmarked:{column.name}", question, readings, [column], cells)
    return 1 if reply == "credit" else -1


def only_debits(around: Surroundings, column: RawColumn, cells: Mask) -> int:
    question = msg(
        "Every amount in “{column}” is a debit, such as {example}. How do debits count?",
        column=column.name,
        example=column.example(cells),
    )
    readings = {
        "positive": msg("As positive, like costs"),
        "negative": msg("As negative, like money leaving an account"),
    }
    reply = around.ask(f"debits:{column.name}", question, readings, [column], cells)
    return 1 if reply == "positive" else -1


def figures_among_words(
    around: Surroundings, column: RawColumn, cells: Mask, meant: Floats
) -> bool:
    question = counted(
        "{count} cell in “{column}” holds a figure that is not a plain number. Does it count?",
        "{count} cells in “{column}” hold figures that are not plain numbers. Do they count?",
        column.count(cells),
        column=column.name,
    )
    example, number = column.example(cells), _figure(meant[cells][0])
    readings = {
        "counted": msg("Count “{example}” as {number}", example=example, number=number),
        "empty": msg("Leave such cells out"),
    }
    key = f"figures:{column.name}"
    return around.ask(key, question, readings, [column], cells, meanwhile="empty") == "counted"


def digits_lost(around: Surroundings, column: RawColumn, cells: Mask) -> None:
    question = counted(
        "{count} code in “{column}” was rounded by Excel before the file was saved. Export the "
        "column as text to get all its digits.",
        "{count} codes in “{column}” were rounded by Excel before the file was saved. Export the "
        "column as text to get all their digits.",
        column.count(cells),
        column=column.name,
    )
    around.ask(f"digits:{column.name}", question, {}, [column], cells)


def minutes_first(around: Surroundings, column: RawColumn, cells: Mask, likely: bool) -> bool:
    example = column.example(cells)
    first, second = (str(int(part.strip("-+−–() "))) for part in example.split(":"))
    question = msg("How long is {example} in “{column}”?", example=example, column=column.name)
    readings = {
        "hours": msg("{first} h {second} min", first=first, second=second),
        "minutes": msg("{first} min {second} s", first=first, second=second),
    }
    readings = dict(sorted(readings.items(), reverse=likely))
    return around.ask(f"minutes:{column.name}", question, readings, [column], cells) == "minutes"


def _figure(number: float) -> str:
    return f"{number:.15g}"
