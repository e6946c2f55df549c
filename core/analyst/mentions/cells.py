"""The meanings that words get from a table's cells: whole values, their synonyms, their parts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.analyst.lexicon import operators_of
from core.analyst.mentions.headers import is_content, places
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Mention, Sense, column, sense, value
from core.analyst.mentions.operators import is_counted
from core.analyst.tables.fields import Field
from core.analyst.tables.view import View
from core.analyst.tables.wide import SEPARATORS
from core.language.values import value_index
from core.meaning.stems import Key, is_han, stem, word_file
from core.meaning.vocabulary import index, is_a, senses_of
from schemas.trees import call

LONGEST_PART = 12  # pieces
MOST_SEARCHED = 60  # columns
MOST_SYNONYMS = 300  # values
MOST_SHORTENED = 20  # values
PART = 1.4  # the size of a part of a value, so that whole words come first
CLASSIFIERS = "区部店市省类组仓厂型级款班线科站岗卡队单生"
WEEKDAYS: dict[str, str] = word_file("concepts")["days"]
_QUOTED = re.compile(
    r'"([^"]+)"|“([^”]+)”|「([^」]+)」|《([^》]+)》|‘([^’]+)’|(?<![a-z])\'([^\']+)\''
)


def add_cells(lattice: Lattice, view: View) -> None:
    whole: dict[tuple[tuple[int, int], Field], list[str]] = {}
    by_column = {(f.table, f.name): f for f in view.fields if len(f.stored) == 1 and not f.listed}
    for table in dict.fromkeys(field.table for field in view.fields):
        for found in value_index(table).find(lattice.question, nested=True):
            if field := by_column.get((table, found.column)):
                whole.setdefault((found.span, field), []).append(found.value)
    for (span, field), cells in whole.items():
        if stretch := lattice.at(span):
            _add_value(lattice, stretch, Sense((_whole_value(field, cells),)))
    labels = [field for field in view.fields if field.role == "label"][:MOST_SEARCHED]
    for stretch in lattice.stretches:
        if stretch.stems and len(stretch.stems) <= LONGEST_PART:
            for field in labels:
                _add_alike(lattice, stretch, field)
            for day in index("values").get(stretch.stems, []):
                if day in WEEKDAYS:
                    lattice.add(stretch, sense("weekday", Fit.ASSUMED, name=WEEKDAYS[day]))
    for stretch in _searched_for(lattice):
        lattice.add(stretch, sense("text", Fit.ALIKE), PART)


def _whole_value(field: Field, cells: list[str]) -> Mention:
    """The cell "Bus, Ferry" has a ferry too."""
    lists = field.values if field.is_text and not field.is_a("entities") else ()
    items = (i for c in lists for s in SEPARATORS if s in c for i in c.lower().split(s))
    is_an_item = cells[0].lower() in map(str.strip, items) and len(cells[0]) > 1
    whole = value(field, *cells)
    return whole.but(of=call("contains", field.expression, *cells)) if is_an_item else whole


def _add_value(lattice: Lattice, stretch: Stretch, found: Sense, size: float = 1) -> None:
    """The cell "A" is meant by a capital A, or beside its column's name, and not by any "a"."""
    field = found.mentions[0].field
    assert field
    is_grammar = bool(set(stretch.operators) - {"verb"})
    is_an_order = stretch.operators == ["list"]  # "display campaigns" may be either
    around = lattice.words[max(stretch.start - 3, 0) : stretch.end + 2]
    is_announced = any(stem(w) in field.header.words for w in around if not operators_of(w))
    is_capital = stretch.text[0].isupper() and stretch.start > 0 and stretch.text != "I"
    said = {mention.kind for each in lattice.senses(stretch) for mention in each.mentions}
    if "period" in said and field.periods:
        return
    is_a_measure = is_counted(lattice, stretch) or (said & {"counter", "unit"} and not is_announced)
    if is_a_measure and len(stretch.text) == 1 and (stretch.is_han or not is_announced):
        return
    if is_grammar and not (is_announced or is_capital or is_an_order):
        is_degree = {"more", "less"} & {*stretch.operators}
        if len(stretch.text) < (2 if stretch.is_han else 4) and not is_degree:
            return
        found = found.at_best(Fit.ASSUMED)
    elif is_grammar and not is_capital:
        found = found.at_best(Fit.ALIKE)
    elif "number" in said and not is_announced and len(stretch.text) < 5:
        found = found.at_best(Fit.ASSUMED)
    elif (
        not is_capital
        and (stretch.is_han or stretch.stems == ("person",))
        and {"person", "employee"} & {*index("concepts").get(stretch.stems, [])}
        and not is_announced
    ):
        found = found.at_best(Fit.ASSUMED)  # 员工 are all the staff, and not one job title
    lattice.add(stretch, found, size)
    if stretch.end < len(lattice.words) and _is_classifier(lattice, stretch.end, field):
        lattice.add(lattice.stretch(stretch.start, stretch.end + 1), found, size + 0.6)


def _is_classifier(lattice: Lattice, at: int, field: Field) -> bool:
    """The 区 of 华东区, and the "team" of "the Sales team", where no column goes by that name."""
    word = lattice.stretch(at, at + 1)
    if word.text == "费":
        return "费" in field.header.words or field.holds(
            "category", "account", "project", "product"
        )
    if word.is_han:
        return word.text in CLASSIFIERS or word.text in field.header.words
    concepts = index("concepts").get(word.stems, [])
    is_generic = any(is_a(c, "attributes") or c in ("store", "team", "project") for c in concepts)
    return is_generic and not any(each.fit < Fit.ASSUMED for each in lattice.senses(word))


def _add_alike(lattice: Lattice, stretch: Stretch, field: Field) -> None:
    said = stretch.stems
    if not field.is_text:
        is_code = stretch.text.isdigit() and len(stretch.text) > 3 and not field.periods
        if is_code and field.ends and field.ends[0] <= int(stretch.text) <= field.ends[1]:
            lattice.add(stretch, Sense((value(field, int(stretch.text)),), Fit.ALIKE))
        return
    same = field.by_stems.get(said, [])
    if same and field.listed:
        test = call("contains", field.expression, *same)
        lattice.add(stretch, Sense((Mention("test", test, field, "value"),)))
    elif same and not (stretch.operators and len(field.stored) == 1):
        is_plural = same[0].lower() in [form.lower() for form in _forms(stretch)]
        _add_value(
            lattice, stretch, Sense((value(field, *same),), Fit.NAMED if is_plural else Fit.ALIKE)
        )
    elif alike := _synonyms(stretch, field):
        _add_value(lattice, stretch, Sense((value(field, *alike),), Fit.ALIKE))
    elif said[0] in field.by_word and is_content(stretch) and not _overlaps(lattice, stretch):
        for found in _parts(stretch, field):
            lattice.add(stretch, found, PART if found.fit < Fit.LOOSE else 2.5 * len(said))
        if shortened := _shortened(stretch, field):
            lattice.add(stretch, Sense((value(field, *shortened),), Fit.ASSUMED), PART)


def _shortened(stretch: Stretch, field: Field) -> list[str]:
    """校招 is 校园招聘: a character from each half."""
    said = stretch.stems
    is_new = not (stretch.operators or said in index("concepts") or any(map(operators_of, said)))
    if not (stretch.is_han and len(said) == 2 and is_new) or field.distinct > MOST_SHORTENED:
        return []
    keys = [
        k for k in field.by_word[said[0]] if len(k) == 4 and k[0] == said[0] and said[1] in k[2:]
    ]
    return field.by_stems[keys[0]] if len(keys) == 1 else []


def _overlaps(lattice: Lattice, stretch: Stretch) -> bool:
    """The 家 of 几家药店 does not make 药店 a part of a shop's name."""
    if not stretch.is_han or len(stretch.words) < 3:
        return False
    ends = ((stretch.start + 1, stretch.end), (stretch.start, stretch.end - 1))
    senses = (each for inner in ends for each in lattice.senses(lattice.stretch(*inner)))
    return any(each.kind == "test" and each.fit == Fit.NAMED for each in senses)


def _synonyms(stretch: Stretch, field: Field) -> list[str]:
    said, known = stretch.stems, index("values")
    if stretch.is_han and len(said) > 1 and said[0] in "没未":  # 没发货 is 待发货, or 未发货
        if cells := [v for no in "未待" for v in field.by_stems.get((no, *said[1:]), [])]:
            return cells
        said = ("未", *said[1:])
    elif said[0] == "等" and said[1:]:
        return field.by_stems.get(("待", *(word for word in said[1:] if word not in "着待")), [])
    elif said[:2] == ("已", "经") and said[2:]:
        return field.by_stems.get(("已", *said[2:]), [])
    elif said[:2] == ("还", "没") and said[2:]:
        return _synonyms(replace(stretch, stems=said[1:]), field)
    meanings = set(known.get(said, [])) - {"yes", "no"}
    if not meanings or (len(stretch.text) < 2 and not stretch.is_han) or field.yes:
        return []
    if len(field.stored) > 1 and meanings:  # a day's mark is short: 迟, or L
        initials = {stretch.text[0].lower(), "".join(word[0] for word in stretch.words)}
        initials |= {"病", "事", "假", "年", "al", "sl"} if "on_leave" in meanings else set()
        if marks := [cell for cell in field.values if cell.lower() in initials]:
            return marks
    kinds_of_leave = ("假", "leave") * ("on_leave" in meanings)
    return [
        cell
        for cell in field.values[:MOST_SYNONYMS]
        if meanings & senses_of(cell) or cell.lower().endswith(kinds_of_leave)
    ]


def _parts(stretch: Stretch, field: Field) -> Iterator[Sense]:
    """Every value that has the words in it, or each in turn where they are people or firms."""
    said = stretch.stems
    keys = [key for key in field.by_word[said[0]] if places(said, key) and not _denies(key, said)]
    cells = [cell for key in keys for cell in field.by_stems[key]]
    if len(cells) == field.distinct > 2:
        yield Sense((column(field),), Fit.ASSUMED)  # "Store A", "Store B"
        return
    concepts = index("concepts").get(said, [])
    is_party = field.is_a("entities") and not field.holds("product", "course", "asset", "project")
    is_loose = field.is_prose or field.is_id or (is_party and bool(concepts or stretch.operators))
    is_loose |= bool(stretch.operators) and not field.holds("status")
    fit = Fit.LOOSE if is_loose else Fit.ASSUMED
    if cells:
        text = next(
            (t for t in _forms(stretch) if all(t.lower() in c.lower() for c in cells)), None
        )
        others = (c for c in field.values if text and c not in cells and text.lower() in c.lower())
        test = (
            call("contains", field.expression, text)
            if text and cells[1:] and not any(others)
            else None
        )
        whole = value(field, *cells)
        yield Sense((whole.but(of=test or whole.of, name="part"),), fit, 0.6)
    is_a_person = is_party and not field.holds("store", "name", "company") and not stretch.is_han
    if 1 < len(cells) <= 3 and (is_a_person or field.holds("status")):
        yield from (Sense((value(field, cell),), fit, 0.6) for cell in cells)


def _denies(key: Key, part: Key) -> bool:
    """发货 is no short name for 未发货."""
    before = [key[n - 1] if n else "" for n in places(part, key)]
    return all(word == "待" or "not" in operators_of(word) for word in before)


def _forms(stretch: Stretch) -> list[str]:
    text = stretch.text
    return [text, *(text[:-size] for size in (1, 2) if text.endswith("es"[-size:]) and text[3:])]


def _searched_for(lattice: Lattice) -> Iterator[Stretch]:
    """Words in quotes, and those beside "contains"."""
    for match in _QUOTED.finditer(lattice.question):
        if quoted := lattice.at(match.span(match.lastindex or 0)):
            yield quoted
    starts = {each.end for each in lattice.having("contains", "starts", "ends")}
    ends = {each.start for each in lattice.having("related", "starting", "ending")}
    starts |= {
        start + 1 for start in starts if lattice.words[start : start + 1] in [("a",), ("the",)]
    }
    for stretch in lattice.stretches:
        if stretch.start in starts or stretch.end in ends:
            is_plain = not stretch.words[0].isdigit() and all(
                word.isalnum() and not _is_grammar(word) for word in stretch.words
            )
            if is_plain and len(stretch.words) <= (4 if stretch.is_han else 2):
                yield stretch


def _is_grammar(word: str) -> bool:
    kinds = set(operators_of(word)) - {"verb"}
    return word in "的有是和或" if is_han(word) else bool(kinds) and len(word) > 1
