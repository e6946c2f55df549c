"""A word that the file itself uses does not also mean something else there by a synonym."""

from dataclasses import replace

from core.analyst.mentions.headers import places
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Sense
from core.analyst.tables.fields import Field
from core.analyst.tables.view import View
from core.meaning.stems import stems_of
from schemas.expression import Value
from schemas.trees import parts


def prefer_own_words(lattice: Lattice, view: View) -> None:
    """Under the heading Fuel, "fuel" is not the petrol; beside Spent, "spent" is not the hours."""
    for stretch in lattice.having("test", "figure"):
        said = stretch.stems
        headed = [f for f in view.by_word.get(said[0], []) if _has(f, stretch)] if said else []
        senses = lattice.senses(stretch)
        if headed and any(_is_a_stranger(each, stretch, headed) for each in senses):
            lattice.replace(
                stretch,
                [
                    replace(each, fit=Fit.LOOSE) if _is_a_stranger(each, stretch, headed) else each
                    for each in senses
                ],
            )


def _has(field: Field, stretch: Stretch) -> bool:
    is_a_verb = stretch.text.endswith("ed") and stretch.text.lower() not in field.name.lower()
    return bool(places(stretch.stems, field.header.words)) and not is_a_verb


def _is_a_stranger(sense: Sense, stretch: Stretch, headed: list[Field]) -> bool:
    said = sense.mentions[-1] if sense.mentions else None
    field = said and said.field
    if not (said and field) or sense.fit in (Fit.NAMED, Fit.LOOSE):
        return False
    if said.kind == "test":
        cells = (stems_of(str(each.value)) for each in parts(said.of, Value))
        is_synonym = said.name == "value" and not any(places(stretch.stems, c) for c in cells)
        return is_synonym and not field.yes and field.header.words == stretch.stems
    is_beside_it = any(
        f.role == "figure" and not (f.is_level or f.is_a("secondary")) for f in headed
    )
    is_synonym = said.kind == "figure" and len(field.stored) == 1 and field not in headed
    return is_synonym and is_beside_it and len(stretch.text) > 1
