"""Sheets with a mark for each day, such as attendance. Each day's mark is a row."""

from core.analyst.mentions.mention import Mention, value
from core.analyst.parsing.lists import any_of
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.meaning.vocabulary import senses_of
from schemas.trees import all_of, call

LAPSES = {"late", "absent", "on_leave", "sick", "personal_leave", "left_early", "no_show"}
COUNTED_LAPSES = ("late", "leave", "absence")


def marks_of(reader: Reader) -> Field | None:
    return next((each.cell for each in reader.view.series if each.cell.role == "label"), None)


def read_marks(reader: Reader) -> None:
    marks = marks_of(reader)
    if word := reader.first("spotless"):
        _read_spotless(reader, word, marks)
    if marks is None:
        return
    for days in reader.all("grain"):
        is_counted = not reader.is_beside(days, -1, "which", "each", "by", "per")
        if days.name == "day" and is_counted and reader.has("test"):
            reader.put(days, days.but(kind="rows", name="record"))
    reader.rewrite("test including test", lambda r, one, _, other: _also(r, one, other))
    reader.rewrite("including test rows? test", lambda r, _, one, __, other: _also(r, one, other))


def _also(reader: Reader, extra: Mention, usual: Mention) -> list[Mention] | None:
    """迟到也算出勤 widens what was asked for before it."""
    asked = next((t for t in reader.all("test") if t.of == usual.of and t is not usual), None)
    if asked is None or extra.field is not usual.field:
        return None
    reader.put(asked, asked.but(of=any_of([asked, extra])))
    return []


def _read_spotless(reader: Reader, word: Mention, marks: Field | None) -> None:
    """全勤. Lapses that are named after it only explain it."""
    lapses = [c for c in marks.values if LAPSES & senses_of(c) or c.endswith("假")] if marks else []
    counts = [f for f in reader.view.having("figure") if f.holds(*COUNTED_LAPSES)]
    if marks and lapses:
        test = value(marks, *lapses)
        named = [t for t in reader.all("test") if t.field is marks]
        reader.drop(*named, *reader.all("not", "never") * bool(named))
        reader.put(word, word.but(kind="never"), test.but(text=word.text, span=word.span))
    elif counts:
        none = all_of(*(call("not", call(">", field.expression, 0)) for field in counts))
        reader.put(word, word.but(kind="test", of=none))
