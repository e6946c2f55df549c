"""What a question asks for by name: "which customer", "who", "when", 哪些部门."""

from core.analyst.composing.groups import RANKS, key_of
from core.analyst.composing.query import Query
from core.analyst.mentions.headers import places
from core.analyst.mentions.mention import Mention, UnreadableError, column
from core.analyst.parsing.counted import count_of
from core.analyst.parsing.lists import rivals
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import is_total
from core.analyst.tables.fields import Field
from core.meaning.stems import stems_of

NOUNS = ("label", "grain", "date", "rows")
BEFORE_NOUN = (*SMALL, *RANKS, "test", "number", "distinct", "single", "list", "refer", "only")


def take_things(reader: Reader, query: Query) -> None:
    """The columns that are asked for, and those that only say whose they are."""
    nouns = [m for m in reader.all(*NOUNS) if m.kind != "rows" or _is_pointed_at(reader, m)]
    for noun in [each for each in nouns if each.kind == "rows" and not each.field]:
        nouns.remove(noun)
        if query.rank:
            query.rank.of_rows = True
        reader.line += [Mention("list")]
    nouns = [m for m in nouns if not _is_idle(reader, m, query)]
    pointed = [m for m in nouns if _is_pointed_at(reader, m)] or nouns[
        -1 if reader.is_chinese else 0 :
    ][:1]
    for noun in nouns:
        reader.doubt += 0.8 * (
            noun.name == "guess"
            and not _is_pointed_at(reader, noun)
            and not (query.rank and len(nouns) == 1)
        )
        reader.assumed += bool(noun.field and noun.field.yes) and not _is_pointed_at(reader, noun)
        is_joined = any(reader.between(noun, p) & {"and", "stop"} for p in pointed if p is not noun)
        is_listed = (
            len(nouns) > 1
            and reader.has("and")
            and not (
                noun.field
                and noun.field.is_a("entities")
                and noun.name != "name"
                and noun not in pointed
            )
        )
        is_listed |= any(reader.between(noun, other) == {"and"} for other in nouns)
        if (
            (noun in pointed and not _is_owner(reader, noun, nouns))
            or is_listed
            or (is_joined and not _is_an_owner(reader, noun))
            or _is_owned(reader, noun, nouns)
        ):
            query.things.append(noun)
        else:
            query.owners.append(noun)
    reader.drop(*nouns)
    if not query.things:
        query.things, query.owners = query.owners, []
    query.things = [_as_key(reader, each, query) for each in query.things]
    query.things = list(
        {each.of: each for each in query.things if each.of not in query.each}.values()
    )
    query.owners = [_as_key(reader, each, query) for each in query.owners]
    if not query.things and not rivals(reader) and (kind := _kind_asked(reader)):
        query.things.append(kind)


def _as_key(reader: Reader, noun: Mention, query: Query) -> Mention:
    if noun.kind != "grain":
        return noun
    query.in_time.append(key := key_of(reader, noun))
    return noun.but(of=key, field=None)


def _is_pointed_at(reader: Reader, noun: Mention) -> bool:
    before = reader.beside(
        noun,
        -1,
        BEFORE_NOUN
        if noun.kind != "rows"
        else tuple(k for k in BEFORE_NOUN if k not in ("is", "have", "of", "verb")),
    )
    is_pointed = before is not None and before.kind == "which"
    is_pointed &= not (before and is_pointed and _is_what_did(reader, before, noun))
    is_pointed &= not (noun.kind == "rows" and before and before.text in ("哪边", "哪方"))
    return is_pointed and (
        noun.kind != "rows" or not reader.is_beside(noun, 1, "figure", "label", "date")
    )


def _is_what_did(reader: Reader, word: Mention, noun: Mention) -> bool:
    """In "what did the shops take" it is not the shops that are asked for."""
    after = next((each for each in reader.words if each.span > word.span), None)
    is_apart = after is not None and after.kind != "is" and after.span[0] - word.span[1] > 2
    is_the_doer = noun.kind == "label" and noun.name != "verb" and reader.has("figure")
    return word.text.lower() == "what" and is_apart and is_the_doer


def _is_an_owner(reader: Reader, noun: Mention) -> bool:
    return noun.kind == "rows" or bool(
        noun.field and noun.field.is_a("entities") and noun.name != "name"
    )


def _is_owner(reader: Reader, noun: Mention, nouns: list[Mention]) -> bool:
    """The customer of "the customer's country"."""
    other = reader.beside(noun, 1, ("owned",))
    return (
        other in nouns and _is_an_owner(reader, noun) and not reader.is_beside(noun, -1, "counter")
    )


def _is_owned(reader: Reader, noun: Mention, nouns: list[Mention]) -> bool:
    owner = reader.beside(noun, -1, ("owned",))
    return owner is not None and owner in nouns and _is_owner(reader, owner, nouns)


def _is_only_a_verb(reader: Reader, noun: Mention, field: Field, query: Query) -> bool:
    """ "Ordered" finds the Order Date, but asks for no date."""
    figures = reader.all("figure")
    reader.doubt += 0.5 * (field.has_gaps and bool(noun.name) and noun.name != "date")
    is_verb = (
        not field.has_gaps
        and not reader.is_beside(noun, -1, "and", "latest", "earliest", "last")
        and "date" not in noun.text
        and noun.text[-1] not in "期间"
    )
    is_verb = is_verb and bool(
        figures
        or query.rank
        or query.each
        or reader.has("label", "rows", "share", "whether", "howmuch")
    )
    reader.drop(noun if is_verb else None)
    reader.assumed += is_verb
    reader.doubt += 0.5 * (not is_verb and not query.rank and any(map(is_total, figures)))
    return is_verb


def _is_the_topic(reader: Reader, noun: Mention) -> bool:
    """In a fuel log, "fuel cost" is not the cost of each Fuel."""
    field = noun.field
    is_titled = noun.kind == "label" and bool(
        places(stems_of(noun.text), stems_of(reader.view.title))
    )
    is_a_kind = field is not None and not field.is_a("entities", "attributes") and not field.is_id
    is_said_of = reader.is_beside(noun, 1, "figure", "rows") or reader.is_beside(noun, -1, "in")
    return is_titled and is_a_kind and is_said_of and reader.has("figure", "rows")


def _is_idle(reader: Reader, noun: Mention, query: Query) -> bool:
    """The employees of "the average pay of employees in Leeds" are only the rows."""
    field, figures = noun.field, reader.all("figure")
    is_of_all = (
        noun.kind == "label"
        and reader.is_beside(noun, -1, "all")
        and len(reader.all(*NOUNS)) > 1
        and not reader.has("whether", "list", "which")
    )
    is_said_again = reader.is_beside(noun, -1, "refer") and any(
        test.field is field for test in reader.all("test")
    )
    is_of_all |= (  # "the country with the most in fees, open accounts only"
        bool(query.rank and query.rank.word in ("most", "fewest"))
        and bool(field and reader.view.names_rows(field))
        and reader.is_beside(noun, -1, "test")
        and any(each is not noun and _is_pointed_at(reader, each) for each in reader.all("label"))
    )
    if is_of_all or (
        (is_said_again or _is_the_topic(reader, noun)) and not _is_pointed_at(reader, noun)
    ):
        reader.drop(noun)  # "all stores combined", MX-7C这个型号
        return True
    if _is_pointed_at(reader, noun):
        return False
    reader.doubt += (
        noun.kind == "label"
        and reader.is_beside(noun, -1, "sum", "mean")
        and not reader.has("figure", "limit")
        and not (field and field.is_a("entities"))
    )
    if field is None:
        reader.doubt += 0.5 * (not query.rank and not reader.has("limit"))
        return False
    if noun.kind == "date":
        return _is_only_a_verb(reader, noun, field, query)
    is_compared = reader.has("than") and rivals(reader) and reader.is_beside(noun, -1, "test")
    if is_compared and field.is_a("entities"):
        reader.put(noun, noun.but(kind="rows"))  # 男会员比女会员多
        return True
    is_one_figure = any(getattr(each.of, "statistic", None) for each in figures) or (
        bool(figures) and reader.has("howmuch", "sum", "mean", "share")
    )
    is_one_figure |= (
        bool(figures)
        and (bool(query.each) or reader.has("test"))
        and not reader.has("list", "which")
        and not reader.view.names_rows(field)
    )
    is_one_figure |= reader.has("share", "among", "rate")
    is_one_figure |= (
        bool(reader.view.series)
        and reader.has("test")
        and not reader.has("list", "which")
        and (
            reader.is_beside(noun, -1, "all")
            or (bool(figures) and reader.is_beside(noun, -1, "test"))
        )
    )
    if (
        noun.name == "product"
        and len(noun.text) == 1
        and reader.is_beside(noun, -1, "verb", "figure")
    ):
        reader.drop(noun)  # the 货 of 拿货
        return True
    asks_for_some = query.rank or (
        reader.has("limit", "sort", "none", "repeated", "place", "bound")
        and not (
            is_one_figure
            and not reader.has("which", "list")
            and all(
                (f.of and not f.name.endswith("count")) or reader.view.names_rows(field)
                for f in figures
            )
            and figures
        )
    )
    is_noun = (
        reader.is_beside(noun, -1, "all")
        or (reader.has("share", "among") and reader.has("test"))
        or field.is_a("entities")
        or field.holds("name")
        or reader.view.names_rows(field)
        or noun.name == "guess"
    )
    if (
        query.each
        and not (figures or query.rank or reader.has("which", "list", "limit", "share", "and"))
        and noun.kind == "label"
    ):
        reader.assumed += 1
        reader.put(noun, count_of(reader, noun, noun))  # "customers by region"
        return True
    if any(each.name.endswith("count") and each.field is field for each in figures):
        reader.drop(noun)
        return True
    if (
        not is_one_figure
        or asks_for_some
        or reader.is_beside(noun, 1, "and")
        or reader.is_beside(noun, -1, "and")
    ):
        return False
    if not is_noun:  # nothing says that it is to make groups
        reader.assumed += 1
        reader.doubt += 0.4 * (
            not reader.is_beside(noun, 1, "figure", past=["sum", "mean"]) or noun.name == "verb"
        )
        return False
    is_qualified = (
        reader.view.names_rows(field)
        or reader.has("test", "all", "share", "howmuch")
        or bool(query.each)
        or reader.is_beside(noun, -1, "of", "from", "in")
    )
    if is_qualified or not reader.either():
        reader.doubt += 0.6 * (noun.name == "guess")
        reader.put(noun, noun.but(kind="rows"))
        return True
    return False


def _kind_asked(reader: Reader) -> Mention | None:
    """ "Which juniors" are people, and "which chairs" products."""
    which = reader.first(
        "which", *(("top", "bottom", "most", "fewest") if reader.has("test") else ())
    )
    test = (
        reader.beside(which, 1, ("counter", "number")) if which and which.kind == "which" else None
    )
    if (
        test is None
        or test.kind != "test"
        or test.field is None
        or test.name not in ("value", "part")
        or (which and which.text.lower() == "what" and test.span[0] - which.span[1] > 1)
    ):
        return None
    view, field = reader.view, test.field
    owners = [
        f
        for f in view.having("label")
        if f is not field and f.is_a("entities") and not f.is_id and view.follows(field, f)
    ]
    if test.name == "part" and field.is_a("entities"):
        owners.insert(0, field)
    if not owners and view.name_field is None:
        raise UnreadableError
    return column(reader.choose(owners[:2])) if owners else None
