"""The meanings that words get from a table's headers, its title and the tables beside it."""

from collections.abc import Iterator, Sequence

from core.analyst.lexicon import Lexicon, operators_of
from core.analyst.mentions.concepts import concept_senses
from core.analyst.mentions.headers import header_senses
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Mention, Sense, column, sense, value
from core.analyst.mentions.synonyms import action_senses, compound_senses, kinship
from core.analyst.tables.view import View
from core.meaning.stems import listed, words_of
from core.meaning.vocabulary import UNIT_SIZES, index, is_a
from schemas.trees import call

HALVES = {words_of(word): name for name, words in listed("halves") for word in words}
COUNTERS = {words_of(word): name for name, words in listed("counters") for word in words}
BEFORE_A_NOUN = {"top", "bottom", "which", "mean", "sum", "each", "per", "any", "single", "latest"}
ONE_WAY = ("debit", "credit", "spend", "refund")
BEFORE_A_COUNTER = "几少哪这那每各该多本此两"


def add_columns(lattice: Lattice, view: View, lexicons: list[Lexicon]) -> None:
    for stretch in (each for each in lattice.stretches if each.stems):
        found = [*header_senses(stretch, view), *_by_concept(stretch, view)]
        found = [_of_those_rows(each, found) for each in found]
        is_asked_for = any(word.end == stretch.start for word in lattice.having("which", "each"))
        is_a_grain = is_asked_for and any(each.kind == "grain" for each in found)
        found += [] if is_a_grain else _by_unit(stretch, view)  # 每个月 is no number of months
        found = _without_units(found, view)
        is_noun = bool(found) and _is_a_noun(lattice, stretch)
        if is_noun and any(each.kind == "rows" for each in found) and not stretch.is_han:
            found = [each for each in found if each.kind != "date" or each.fit == Fit.NAMED]
        for action in [] if is_noun else index("actions").get(stretch.stems, []):
            senses = action_senses(action, view, _asks_what(lattice, stretch))
            found = senses if senses and senses[0].kind == "label" else found + senses
        for lexicon in lexicons:
            found += compound_senses(lexicon.compounds.get(stretch.words, []), view, lexicons)
        before = lattice.words[stretch.start - 1] if stretch.start else " "
        is_counted = (
            before in BEFORE_A_COUNTER or before.isnumeric() or stretch.text in ("单", "人次")
        )
        found = [
            each
            if is_counted
            or not (
                each.mentions[-1].name == "counter"
                or (each.kind == "counter" and not stretch.start)
            )
            else each.at_best(Fit.LOOSE)
            for each in found
        ]
        for each in found:
            for said in _as_said(stretch, each, view):
                lattice.add(stretch, said, 2.5 if said.fit == Fit.LOOSE else 1)


def _without_units(senses: list[Sense], view: View) -> list[Sense]:
    """单位 is the 购货单位, sooner than the column of tonnes and bags."""
    units = {measure.unit_column for measure in view.meaning.measures}
    fields = [each.mentions[-1].field for each in senses if each.fit <= Fit.ALIKE]
    if not any(field and field.is_a("entities") and field.name not in units for field in fields):
        return senses
    return [s for s in senses if not ((f := s.mentions[-1].field) and f.name in units)]


def _of_those_rows(noun: Sense, senses: list[Sense]) -> Sense:
    """ "Withdrawals" are the rows that have something under Withdrawal."""
    figures = [
        s
        for s in senses
        if s.kind == "figure" and s.fit < Fit.LOOSE and s.mentions[-1].name in ONE_WAY
    ]
    if noun.kind != "rows" or not noun.mentions[-1].name or not figures:
        return noun
    *tests, figure = figures[0].mentions
    if not tests and figure.field and figure.field.can_be_none:
        tests = [Mention("test", call(">", figure.expression, 0), figure.field, "way")]
    return Sense((*tests, *noun.mentions), max(noun.fit, Fit.ASSUMED))


def _is_a_noun(lattice: Lattice, stretch: Stretch) -> bool:
    """The "order" of "the largest order" is no verb."""
    before = lattice.words[stretch.start - 1 : stretch.start]
    is_led = before in [("the",), ("a",), ("an",)] or bool(BEFORE_A_NOUN & {*operators_of(*before)})
    after = index("concepts").get(lattice.words[stretch.end : stretch.end + 1], [])
    is_led = is_led and not any(is_a(c, "parts_of_dates") for c in after)  # "per purchase year"
    return stretch.text.endswith("s") or (
        is_led and stretch.text.isascii() and not stretch.text.endswith(("ed", "ld", "t"))
    )


def _by_concept(stretch: Stretch, view: View) -> Iterator[Sense]:
    is_verb = stretch.words[-1].endswith(("ed", "ing"))
    for concept in [
        *index("concepts").get(stretch.stems, []),
        *filter(None, [HALVES.get(stretch.words)]),
    ]:
        is_other_word = (
            (is_verb or stretch.words[-1].endswith("tly"))
            and is_a(concept, "records", "entities")
            and concept != "handler"
        )
        is_other_word |= (
            is_a(concept, "dates") and concept != "date" and stretch.words[-1].endswith("s")
        )
        # "No", "number" and 数 are operators first.
        is_other_word |= (
            concept in ("id", "quantity", "average", "rank")
            and bool(stretch.operators)
            and stretch.text not in ("数量", "量")
        )
        if not is_other_word:
            least = Fit.LOOSE if "sum" in stretch.operators else Fit.NAMED
            yield from (
                each.at_best(max(least, kinship(stretch.stems, concept, each)))
                for each in concept_senses(concept, view)
            )
        if concept == "amount" and "sum" not in stretch.operators and stretch.text[0] != "总":
            yield sense("unit", Fit.ALIKE, name="money")
    counter = COUNTERS.get(stretch.words)
    people = concept_senses("person", view) if counter == "person" else []
    yield from people
    if counter == "record":
        yield sense("rows", Fit.ALIKE, name="counter")
    elif counter:
        is_a_person = any(each.fit < Fit.LOOSE for each in people)
        yield sense("counter", Fit.LOOSE if is_a_person else Fit.ALIKE, name=counter)


def _by_unit(stretch: Stretch, view: View) -> Iterator[Sense]:
    """ "How many hours", 多少天, 几次."""
    units = [
        unit for unit in index("units").get(stretch.stems, []) if UNIT_SIZES[unit][0] != "money"
    ]
    for field in view.having("figure")[:60]:
        counted = field.header.words[-2:-1] if field.name.endswith("数") else ()
        is_a_unit = units or stretch.words in COUNTERS
        is_bracketed = stretch.stems == field.header.bracketed and (
            is_a_unit or (stretch.is_han and not stretch.operators and not field.is_money)
        )
        if field.unit in units or is_bracketed or (is_a_unit and stretch.stems == counted):
            yield Sense((column(field),), Fit.ALIKE)


def _asks_what(lattice: Lattice, verb: Stretch) -> bool:
    """ "What did we order", 买了什么."""
    if verb.is_han:
        return not any(lattice.having("when")) and any(
            0 <= which.start - verb.end <= 2 for which in lattice.having("which")
        )
    return lattice.words[0] == "what" and lattice.words[1:2] in [
        ("did",),
        ("do",),
        ("does",),
        verb.words,
    ]


def _as_said(stretch: Stretch, found: Sense, view: View) -> Iterator[Sense]:
    """A column may also be a fact about a row, the rows themselves, or come with a unit."""
    last = found.mentions[-1] if found.mentions else None
    field = last and last.field
    if not (last and field):
        yield found
        return
    units = index("units").get(stretch.stems, [])
    if last.kind == "figure" and field.unit and units and field.unit not in units and found.fit:
        is_alike = UNIT_SIZES[units[0]][0] == UNIT_SIZES[field.unit][0] and "day" not in (
            units[0],
            field.unit,
        )
        said = (*found.mentions, Mention("unit", name=units[0]))
        yield Sense(said, found.fit if is_alike else Fit.LOOSE)
    elif (
        last.kind == "date"
        and stretch.text.endswith("s")
        and found.fit < Fit.LOOSE
        and not stretch.text.endswith("dates")
        and not field.name.lower().endswith(stretch.text[-3:])
    ):
        yield Sense((*found.mentions, Mention("rows", name="record")), found.fit)  # "sign-ups"
    elif last.kind == "label" and field.is_own and _numbers_the_rows(stretch, last, view):
        fit = Fit.ASSUMED if stretch.text.endswith("ed") else Fit.ALIKE if found.fit else found.fit
        yield Sense((*found.mentions[:-1], last.but(kind="rows")), fit)
    else:
        yield found
    if field.yes and found.fit < Fit.LOOSE:
        yield Sense((*found.mentions[:-1], value(field, *field.yes)), found.fit)


def _numbers_the_rows(stretch: Stretch, said: Mention, view: View) -> bool:
    """ "Orders" are the rows, though the Order ID is a column."""
    field, grain = said.field, view.meaning.grain
    assert field
    is_key = field.name in (grain.parent, *grain.key[:1]) or field.distinct > 0.6 * field.filled
    is_document = field.is_a("records") or (
        field.is_id and not field.is_a("entities", "attributes")
    )
    names_its_number = (
        "id" in index("concepts").get(stretch.stems[-1:], []) or stretch.text[-1] in "号码"
    )
    return is_key and is_document and not names_its_number


def add_elsewhere(lattice: Lattice, view: View, others: Sequence[View]) -> None:
    for stretch in (each for each in lattice.stretches if each.stems):
        for other in others:
            for found in (*header_senses(stretch, other), *_by_concept(stretch, other)):
                said = found.mentions[-1]
                if said.field and said.field.is_own and found.fit < Fit.LOOSE and other is not view:
                    lattice.add(stretch, Sense((said.but(kind="elsewhere"),), found.fit))
