"""The columns that "who", "when" and "where" ask for."""

from core.analyst.composing.groups import RANKS
from core.analyst.mentions.concepts import PEOPLE, PLACES
from core.analyst.mentions.mention import Mention, column
from core.analyst.mentions.synonyms import ACTIONS
from core.analyst.parsing.lists import rivals
from core.analyst.parsing.reader import Reader
from core.analyst.tables.fields import Field
from core.meaning.hints import says
from core.meaning.stems import listed

ANYONE = (*PEOPLE, "rep", "handler", "manager", "buyer", "customer", "supplier", "team")
DOERS = tuple(ending for _, endings in listed("endings") for ending in endings)


def read_question_words(reader: Reader) -> None:
    """ "Who", "when" and "where" become "which" and a column."""
    view = reader.view
    for noun in [] if reader.has("which", "who") else reader.all("test", "rows"):
        if (
            (word := reader.beside(noun, 1, ("verb",)))
            and word.kind == "have"
            and reader.is_beside(word, 1, *RANKS)
        ):
            reader.put(noun, Mention("which"), noun)  # "the junior with the most hours"
    purposes = view.holding("category") or view.holding("product")
    is_what_for = reader.has("which") and [m.text for m in reader.line if m.kind != "stop"][-1] in (
        "on",
        "for",
    )
    if is_what_for and purposes and not reader.has("label"):
        reader.line.append(column(reader.choose(purposes)))  # "what did we spend the most on"
    for word in reader.all("who", "when", "where"):
        named = {
            "who": [m for m in reader.all("label") if m.field and _is_person(m.field)],
            "when": reader.all("date"),
            "where": [m for m in reader.all("label") if m.field and m.field.holds(*PLACES)],
        }[word.kind]
        which = word.but(kind="which")
        if (
            word.kind == "where"
            and not named
            and reader.has("group")
            and reader.has(*RANKS)
            and reader.either()
        ):
            reader.put(word, which)  # "where is the margin thinnest, by product"
            continue
        if named or (rivals(reader) and reader.has("more", "less", "better", "worse", "or")):
            reader.put(word, which, *named[-1:] if reader.is_chinese else named[:1])
            said = named[-1] if named and reader.is_chinese else next(iter(named), None)
            if said:
                reader.line = [
                    m
                    for n, m in enumerate(reader.line)
                    if m is not said or reader.line[n - 1 : n] == [which]
                ]
            continue
        if word.kind == "who":
            fields, sure = _people(reader)
        elif word.kind == "when":
            fields = (
                sorted(view.having("date"), key=lambda f: f.name != view.meaning.calendar.default)
                or view.timelines[:1]
            )
            sure = len(fields) if not reader.has("latest", "earliest", "last", *RANKS) else 1
        else:
            fields = [f for f in view.fields if f.role == "label" and f.holds(*PLACES)]
            sure = len(fields)
        reader.put(
            word,
            which,
            column(reader.choose(fields[:4], sure)).but(text=word.text, span=word.span, name="who"),
        )


def _is_person(field: Field) -> bool:
    is_a_doer = field.header.words[1:] and field.header.words[-1] == "by"
    is_said = says(field.name, "person") and (is_a_doer or not field.concepts)
    return field.holds(*ANYONE, "name") or bool(is_said)


def _people(reader: Reader) -> tuple[list[Field], int]:
    """The likely columns, and how many of them are as likely as the first."""
    view = reader.view
    named = {each.field for each in reader.all("test") if each.name in ("value", "part")}
    labels = [
        f for f in view.fields if f.role == "label" and f.is_text and f not in named and f.filled
    ]
    people = [f for f in labels if _is_person(f) or f.holds("company")]
    people = [f for f in people if not f.is_id] or people
    people = [f for f in people if not f.holds("team")] or people
    meant = {
        who
        for verb in reader.all("verb")
        if verb.name in ACTIONS
        for who in ACTIONS[verb.name].get("who", "").split()
    }
    own = [f for f in people if f.holds(*meant)] or [
        f for f in people if f.holds(*PEOPLE) or (f.concepts == ("name",) and f.is_own)
    ]
    if not people:
        entities = [
            f
            for f in (view.name_field, *labels)
            if f and f.is_text and not f.is_prose and f not in named
        ]
        doers = [f for f in entities if not f.concepts and f.name.lower().endswith(DOERS)]
        is_of_names = any(f is view.name_field and not f.periods for f in entities)
        sure = len(doers) or int(is_of_names and not view.having("date"))
        return list(dict.fromkeys([*doers, *entities])), sure
    return [*own, *(f for f in people if f not in own)], len(own or people)
