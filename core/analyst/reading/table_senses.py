"""The meanings of words that name a whole table, or what happened in each of its rows."""

from core.analyst.plan import Filter, Term
from core.analyst.reading.fields import Field, plain_stems
from core.analyst.reading.header_senses import is_content, places
from core.analyst.reading.lattice import Lattice, Stretch
from core.analyst.reading.links import lookup_join
from core.analyst.reading.sheet import Sheet, sheet_of
from core.analyst.reading.tokens import RANKS, Token
from core.analyst.reading.verb_senses import is_done_here
from core.analyst.vocabulary import ACTIONS, CONCEPTS, is_han
from core.store.table import Table

_AFTER_A_VERB = ("了", "得", "过")


def add_other_table(lattice: Lattice, sheet: Sheet, other: Table) -> None:
    """Its name stands for being listed in it: "suppliers with no orders"."""
    forward, backward = lookup_join(sheet.table, other), lookup_join(other, sheet.table)
    if forward:
        key, other_key = forward.key, forward.other_key
    elif backward:
        key, other_key = backward.other_key, backward.key
    else:
        return
    there = sheet_of(other)
    nouns = there.title_concepts | (there.name_field.concepts if there.name_field else set())
    listed = Filter(term=Term.of(key), test="listed", values=(other.name, other_key))
    for stretch in lattice.stretches:
        is_noun = not nouns.isdisjoint(set(CONCEPTS.get(stretch.stems, [])) - {"id", "name"})
        is_title = is_content(stretch) and places(plain_stems(stretch.text), there.title_words)
        if is_noun or is_title:
            lattice.add(stretch, 0.15, Token("table", filters=(listed,)))
        is_done_there = any(_is_verb_of(lattice, stretch, f) for f in there.having_role("figure"))
        is_done_there |= any(
            is_done_here(action, there) and not is_done_here(action, sheet)
            for action in ACTIONS.get(stretch.stems, [])
        )
        if is_done_there:
            lattice.burden(stretch, 1.1)


def pass_over_owners(lattice: Lattice, sheet: Sheet) -> None:
    """In "visits by people on the gold plan", the people only lead to the plan."""
    own = {field.term for field in sheet.own}
    named = [
        (e, e.tokens[0].term in own) for e in lattice.having("value", "figure") if e.cost < 0.5
    ]
    theirs = [edge for edge, is_own in named if not is_own and edge.tokens[0].role == "value"]
    asking = list(lattice.having("which", "count", "howmuch", "by", "per", "distinct", *RANKS))
    for noun in lattice.having("table") if any(is_own for _, is_own in named) else ():
        is_near = any(0 <= noun.start - e.end < 2 or 0 <= e.start - noun.end < 3 for e in theirs)
        starts = [noun.start, *(e.start for e in theirs if 0 <= noun.start - e.end < 2)]
        is_asked = any(0 <= start - edge.end < 2 for edge in asking for start in starts)
        is_counted = any(0 <= e.start - noun.end < 2 for e in lattice.having("count", "howmuch"))
        if is_near and not is_asked and not is_counted:
            lattice.add(lattice.stretch(noun.start, noun.end), 0.1)


def add_title(lattice: Lattice, sheet: Sheet) -> None:
    """The title's words name the rows, or the figures of a sheet that is headed by periods."""
    meaningful = list(lattice.having("figure"))
    for stretch in lattice.stretches:
        if not (stretch.stems and stretch.stems[0] in sheet.title_words and is_content(stretch)):
            continue
        is_taken = any(
            edge.cost < 0.3 and edge.tokens[:1] and (edge.tokens[0].term or edge.tokens[0].period)
            for edge in lattice.senses(stretch)
        )
        is_taken |= stretch.text.endswith("ed") and any(  # what is "invoiced" is an amount
            (edge.start, edge.end) == (stretch.start, stretch.end) for edge in meaningful
        )
        is_dated = any(word[0].isdigit() for word in stretch.words) and len(stretch.words) < 5
        if is_taken or is_dated or not places(plain_stems(stretch.text), sheet.title_words):
            continue
        inside = [e for e in meaningful if stretch.start <= e.start and e.end <= stretch.end]
        hides = any(
            1 + is_han(stretch.text) <= e.end - e.start < len(stretch.words) for e in inside
        )
        lattice.add(stretch, 0.44 + 1.3 * hides, Token("rows", word="title"))
        for series in sheet.series:
            if not series.field.words:
                lattice.add(stretch, 0.4, Token("figure", term=series.field.term))


def add_deed(lattice: Lattice, sheet: Sheet) -> None:
    """Beside a 放款日期 that every row has, 放款 narrows nothing, and 放了多少 is the 放款金额."""
    dates = sheet.field(sheet.main_date)
    deed = dates.words[:-2] if dates and is_han(dates.name) and not dates.can_be_none else ()
    for stretch in lattice.stretches:
        if len(deed) > 1 and stretch.stems == deed:
            lattice.add(stretch, 0.8)
        for field in sheet.having_role("figure"):
            if _is_verb_of(lattice, stretch, field):
                lattice.add(stretch, 0.38, Token("figure", term=field.term, word="verb"))


def _is_verb_of(lattice: Lattice, stretch: Stretch, field: Field) -> bool:
    is_verb = lattice.words[stretch.end : stretch.end + 1] in [(mark,) for mark in _AFTER_A_VERB]
    return is_verb and len(field.words) > 2 and stretch.words == field.words[:1]
