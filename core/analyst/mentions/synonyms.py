"""Words that go through a concept: verbs, compounds, and narrow words for a wide concept."""

from dataclasses import replace
from itertools import product

from core.analyst.lexicon import Compound, Lexicon, general
from core.analyst.mentions.concepts import concept_senses
from core.analyst.mentions.mention import Fit, Mention, Sense, sense
from core.analyst.tables.view import View
from core.meaning.stems import Key, is_han, word_file

MADE_BY_RULES = ("periodic", "money", "spotless")  # kinds that only compounds give
ACTIONS: dict[str, dict[str, str]] = word_file("concepts")["actions"]


def kinship(said: Key, concept: str, found: Sense) -> Fit:
    """A nurse and a driver are both "handler", yet the one is no name for the other."""
    field, broad = found.mentions[-1].field, general().broad.get(concept)
    alike = next((words for words in general().alike.values() if said in words), {said})
    if not (field and field.stored) or (alike == {said} and (broad is None or said in broad)):
        return Fit.NAMED
    words = field.header.words
    theirs = {words[tag.start : tag.end] for tag in field.header.tags if tag.concept == concept}
    if theirs & alike or field.holds("name"):
        return Fit.NAMED
    is_general = bool(theirs) and (broad is None or not broad.isdisjoint(theirs))
    is_translated = bool(theirs) and is_han(said[0]) != is_han(field.name)
    return Fit.ASSUMED if is_general or is_translated else Fit.LOOSE


def action_senses(action: str, view: View, asks_what: bool) -> list[Sense]:
    """ "Sold" may mean the revenue, the units, what was sold, or nothing more."""
    rule = ACTIONS[action]
    if rule["needs"] and view.shown_concepts.isdisjoint(rule["needs"].split()):
        return []
    verb = Mention("verb", name=action)
    means = rule.get("what", "") if asks_what and "what" in rule else rule["means"]
    found = [each for concept in means.split() for each in concept_senses(concept, view)]
    figures = [
        replace(
            each, mentions=(verb, *each.mentions[:-1], each.mentions[-1].but(name="verb"))
        ).at_best(Fit.ALIKE)
        for each in found
        if each.fit < Fit.LOOSE and each.kind in ("figure", "label")
    ]
    return [*figures, Sense((verb,), Fit.ASSUMED if figures else Fit.NAMED)]


def compound_senses(compound: Compound, view: View, lexicons: list[Lexicon]) -> list[Sense]:
    def senses(part: str) -> list[Sense]:
        if part in MADE_BY_RULES or (
            part != "rate" and any(part in lexicon.kinds for lexicon in lexicons)
        ):
            return [sense("unit", name=part) if part == "money" else sense(part)]
        found = [
            each
            for each in concept_senses(part, view)
            if each.fit < Fit.LOOSE
            and not (part == "price" and each.fit > Fit.ALIKE)
            and not ((f := each.mentions[-1].field) and f.header.words[-1:] == ("index",))
        ]
        return [each for each in found if each.fit == min(other.fit for other in found)]

    for ways in compound:
        found = [
            Sense(
                tuple(m for each in chosen for m in each.mentions), max(each.fit for each in chosen)
            )
            for way in ways
            for chosen in product(*map(senses, way))
        ]
        if found:
            return found
    return []
