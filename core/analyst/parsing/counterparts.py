"""One column against another: "over budget", "paid after the due date"."""

from typing import cast

from core.analyst.mentions.concepts import concept_senses
from core.analyst.mentions.mention import Fit, Mention, column
from core.analyst.parsing.reader import Reader
from core.meaning.stems import word_file
from schemas.expression import Call, Function
from schemas.trees import call

SIGNS = {
    "more": ">",
    "less": "<",
    "atleast": ">=",
    "atmost": "<=",
    "equal": "=",
    "better": ">",
    "worse": "<",
}
SIGNS |= {"ormore": ">=", "orless": "<=", "after": ">", "before": "<"}
DENIED = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}
COUNTERPARTS: dict[str, str] = word_file("concepts")["counterparts"]


def against_date(
    _: Reader,
    first: Mention,
    denial: Mention | None,
    word: Mention,
    __: Mention | None,
    second: Mention,
) -> list[Mention]:
    sign = DENIED[SIGNS[word.kind]] if denial else SIGNS[word.kind]
    return [
        first.but(
            kind="test",
            of=Call(cast("Function", sign), (first.expression, second.expression)),
            field=None,
            name="",
        )
    ]


def counterpart(reader: Reader, limit: Mention) -> Mention:
    """The figure that a budget, a target or a minimum is set for."""
    view = reader.view
    concepts = next(
        (COUNTERPARTS[c] for c in COUNTERPARTS if limit.field and limit.field.holds(c)), ""
    )
    ending = limit.field.header.words[-2 if reader.is_chinese else -1 :] if limit.field else ()
    twins = [
        field
        for field in view.having("figure")
        if field is not limit.field and field.header.words[-len(ending) :] == ending
    ]
    if twins and not any(field.holds("actual") for field in view.having("figure")):
        return column(reader.choose(twins[:3]))  # 计划产量 is set for the 本月产量
    for concept in concepts.split():
        found = [
            s.mentions[-1]
            for s in concept_senses(concept, view)
            if s.fit <= Fit.ALIKE and s.kind == "figure"
        ]
        if found := [each for each in found if each.of != limit.of]:
            return reader.choose(found)
    others = [field for field in view.main_figures if field.expression != limit.of]
    return column(reader.choose(others, sure=None if view.series else 0))


def against_figure(
    reader: Reader,
    first: Mention | None,
    denial: Mention | None,
    word: Mention,
    than: Mention | None,
    second: Mention,
) -> list[Mention] | None:
    """ "Actual is over budget", or just "over budget"."""
    field = second.field
    concept = next((c for c in COUNTERPARTS if field and field.holds(c)), None)
    if first and (first.name.endswith("count") or first.of == second.of):
        return None
    asks_how_much = reader.is_beside(word, -1, "howmuch") and not concept
    is_adjective = not than and word.text in ("more", "less", "higher", "lower", "fewer")
    if (
        asks_how_much
        or second.name.endswith("count")
        or (not concept and (not first or is_adjective))
    ):
        return None
    first = first or counterpart(reader, second)
    sign = SIGNS[word.kind]
    test = Call(
        cast("Function", DENIED.get(sign, sign) if denial else sign),
        (first.expression, second.expression),
    )
    return [
        word.but(
            kind="limit",
            of=call("not", test) if denial and sign == "=" else test,
            field=first.field,
            name="figures",
        )
    ]
