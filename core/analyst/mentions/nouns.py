"""Nouns that a question leaves out, and those that add nothing to a column's name."""

from core.analyst.mentions.lattice import Lattice
from core.analyst.mentions.mention import Fit, Mention, Sense, column
from core.analyst.tables.view import View
from core.meaning.vocabulary import UNIT_SIZES, index

COUNTED = {"家": ("customer", "supplier", "company", "store"), "类": ("category",)}
HEADS = {"label": {"category", "level", "method"}, "figure": {"rating", "level", "speed"}}


def add_heads(lattice: Lattice, view: View) -> None:
    """The "travel category" is the Travel column, where no other holds a category."""
    for named in lattice.having("label", "figure"):
        columns = [s for s in lattice.senses(named) if s.fit < Fit.LOOSE and s.kind in HEADS]
        for end in range(named.end + 1, min(named.end + 2, len(lattice.words)) + 1):
            head = lattice.stretch(named.end, end)
            if any(each.fit < Fit.LOOSE and each.kind != "unit" for each in lattice.senses(head)):
                continue
            said = set(index("concepts").get(head.stems, []))
            for each in (s for s in columns if said & _heads_of(s.mentions[-1])):
                lattice.add(lattice.stretch(named.start, end), each, 1.5)


def _heads_of(named: Mention) -> set[str]:
    is_time = named.field and named.field.unit and UNIT_SIZES[named.field.unit][0] == "time"
    return HEADS[named.kind] | ({"hours"} if is_time else set())


def add_unsaid(lattice: Lattice, view: View) -> None:
    """哪家 with no noun asks for a customer, a supplier or a shop, and 哪类 for a category."""
    asking = {stretch.end for stretch in lattice.having("which", "each")}
    named = {stretch.start for stretch in lattice.having("label", "test", "rows")}
    senses = (each for stretch in lattice.having("label") for each in lattice.senses(stretch))
    said = [m.field for each in senses if each.fit < Fit.LOOSE for m in each.mentions]
    for stretch in lattice.having("counter"):
        concepts = COUNTED.get(stretch.text, ())
        fields = [f for f in view.having("label") if f.holds(*concepts) and not f.is_id]
        is_bare = stretch.start in asking and stretch.end not in named
        if fields and is_bare and not any(field in said for field in fields):
            lattice.replace(stretch, [])
            for field in fields:
                lattice.add(stretch, Sense((column(field),), Fit.ALIKE))
