"""Whether a question is about single rows or about groups, and the steps for each."""

from core.analyst.composing.listing import different_values, extreme, listed_rows, ranked_rows
from core.analyst.composing.measures import totalled, usual_figure
from core.analyst.composing.query import Query
from core.analyst.composing.scores import IN_TIME
from core.analyst.composing.thresholds import subject_of
from core.analyst.composing.units import converted
from core.analyst.composing.verdicts import is_claim_true, verdict
from core.analyst.mentions.mention import Mention, UnreadableError
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import STATISTICS, is_total
from schemas.expression import Expression, Figure
from schemas.plan import Step
from schemas.trees import call


def finished(
    reader: Reader,
    query: Query,
    named: list[Mention],
    order: Mention | None,
    tested: list[Mention],
    claim: Mention | None,
    is_made: bool,
    is_of_all: bool,
) -> list[Step]:
    keys = _keys(reader, query)
    if not is_made and (rows := _of_rows(reader, query, named, order, tested)) is not None:
        if reader.has("whether") and not query.rank:
            reader.take_all("whether")
            return verdict(reader, query, [], is_of_all)
        return is_claim_true(rows, claim) if claim and reader.take_all("whether") else rows
    if not is_made and not query.figures:
        query.figures = _figures(reader, query, named, tested, order)
    if reader.has("whether") and not query.rank:
        reader.take_all("whether")
        return verdict(reader, query, keys, is_of_all)
    if order:
        by = order.of if order.kind != "figure" else query.figures[0] if query.figures else None
        query.order = (by, reader.is_descending) if by else None
    if not query.figures and not query.having:
        return different_values(query, [*query.each, *(each.expression for each in query.things)])
    if query.rank and not keys:
        raise UnreadableError
    reader.asks_names = (
        bool(query.things)
        and not (
            reader.has("howmuch")
            or reader.says_count
            or named
            or query.counts_groups
            or query.finally_
        )
        and bool(query.rank or query.having)
    )
    steps = query.grouped(keys, [*query.each, *(each.expression for each in query.things)])
    return is_claim_true(steps, claim) if claim and reader.take_all("whether") else steps


def _keys(reader: Reader, query: Query) -> list[Expression]:
    """Two people of one name are told apart by their ids."""
    nouns = [each for each in (*query.owners, *query.things) if each.of]
    fields = [each.field for each in nouns if each.field]
    ids = [
        key for field in fields if (key := reader.view.identity(field)).distinct > field.distinct
    ]
    owner = next((each.field for each in query.owners if each.field), None)
    if owner and not (
        owner.is_a("entities", "records")
        and all(reader.view.follows(field, owner) for field in fields)
    ):
        reader.doubt += 0.5
    return list(
        dict.fromkeys(
            [*query.each, *(key.expression for key in ids), *(each.expression for each in nouns)]
        )
    )


def _of_rows(
    reader: Reader, query: Query, named: list[Mention], order: Mention | None, tested: list[Mention]
) -> list[Step] | None:
    """The steps, if the answer is of single rows and not of groups."""
    rank, view = query.rank, reader.view
    nouns = (*query.things, *query.owners)
    is_named = any(
        (each.kind == "rows" and not each.field) or (each.field and view.names_rows(each.field))
        for each in nouns
    )
    is_summed = reader.has(*STATISTICS[1:], "group") or query.having or query.counts_groups
    if rank:
        if rank.score is None and rank.word not in IN_TIME:
            rank.score = (
                named.pop(0) if named else tested[0] if tested else usual_figure(reader, query)
            )
        is_asked_too = reader.has("and", "stop", "of", "owned", "have", "howmuch") or (
            any(map(is_total, named)) and reader.says_count
        )
        reader.doubt += any(each.name == "verb" or not is_asked_too for each in named)
        return _ranked(reader, query, named, is_named, bool(is_summed))
    if (
        is_summed
        or query.each
        or any(map(is_total, named))
        or (reader.has("sum") and not reader.is_one_row)
    ):
        return None
    if order and order.of:
        query.order = (order.of, reader.is_descending)
    if (
        reader.is_one_row
        and query.tests[1:]
        and not (named or nouns or reader.has("list", "which", "howmuch", "whether"))
    ):
        reader.line.append(Mention("whether"))  # "Ember Legal still active?"
    if reader.has("whether") and not reader.has("limit"):
        return []
    is_named = is_named and (
        bool(named)
        or all(not each.field or view.names_rows(each.field) for each in query.things[:1])
        or bool(query.things[1:])
    )
    if (
        is_named
        or (reader.is_one_row and (named or nouns))
        or (order and not nouns and named and reader.has("rows", "list"))
    ):
        return listed_rows(reader, query, named)
    if nouns:
        return None
    if named:
        is_level = all(each.field and each.field.is_level for each in named)
        if is_level and not reader.has("list", "rows") and not reader.either():
            return different_values(
                query, [converted(reader, each.expression, each) for each in named]
            )
        return (
            listed_rows(reader, query, named)
            if reader.has("list", "rows")
            and (is_level or (reader.has("list") and reader.has("rows")))
            and not reader.either()
            else None
        )
    if (reader.has("howmuch", "unit") and not reader.has("list")) or not (
        query.tests or reader.has("rows", "list", "export")
    ):
        return None
    is_asked = reader.has("list", "which", "export", "excel", "csv") or reader.is_one_row or order
    is_vague = (
        reader.has("which")
        and (
            reader.is_one_row
            or any(each.text.lower() in ("what", "什么", "啥") for each in reader.all("which"))
        )
        and not reader.has("rows", "list")
    )
    reader.doubt += 0.5 * is_vague
    is_listed = is_asked or (
        not reader.usual and not reader.has("sum") and not view.series and reader.either()
    )
    reader.assumed += bool(is_listed and not is_asked)
    return listed_rows(reader, query, []) if is_listed else None


def _ranked(
    reader: Reader, query: Query, named: list[Mention], is_named: bool, is_summed: bool
) -> list[Step] | None:
    rank = query.rank
    assert rank
    score, subject = rank.score, subject_of(reader, query)
    is_plain = score is None or not is_total(score)
    if not query.things and not query.owners and not rank.of_rows:
        if query.each and (
            not is_plain
            or is_summed
            or reader.periodic
            or (rank.count or rank.nth)
            or (reader.has("which") and not (score and score.kind == "date"))
        ):
            query.things, query.each = [Mention("label", query.each[-1])], query.each[:-1]
            return None
        if (
            score
            and is_plain
            and not (rank.count or rank.fraction or named)
            and not (reader.has("which") and reader.is_chinese and score.kind != "date")
            and not (reader.has("rows") and score.kind == "date" and score.text == "")
        ):
            query.figures, query.rank = extreme(reader, query), None
            if len(query.figures) == 2 and reader.take_all(
                "difference", "minus", "more", "than", "range"
            ):
                query.workings, query.figures = query.figures, [call("minus", *query.figures)]
                reader.take_all("between")
            return None
    if not is_plain or is_summed:
        return None
    if (
        rank.of_rows
        or is_named
        or not (query.things or query.owners)
        or rank.word in (*IN_TIME, "near")
    ):
        return ranked_rows(reader, query, named)
    field = score.field if score else None
    if field and field.is_level and subject:
        is_own = reader.view.follows(field, subject)
        if not is_own and not reader.either():
            reader.asks_names = not reader.has("howmuch")
            return ranked_rows(reader, query, named)
    return None


def _figures(
    reader: Reader, query: Query, named: list[Mention], tested: list[Mention], order: Mention | None
) -> list[Expression]:
    scored = [query.rank.score] if query.rank and query.rank.score else []
    wanted = [*scored, *named]
    if (
        scored
        and any(map(is_total, named))
        and query.rank
        and query.rank.count
        and not reader.has("and", "stop", "have")
    ):
        reader.doubt += 0.5
    if not wanted and query.having:
        return [each.expression for each in tested[:1] if is_total(each)]
    if not wanted and query.things and not (order or reader.has("howmuch", *STATISTICS)):
        return []
    if not wanted:
        wanted = [each for each in tested[:1] if reader.has("howmuch", *STATISTICS)] or [
            usual_figure(reader, query)
        ]
    words = reader.all(*STATISTICS)
    figures = [totalled(reader, each) for each in wanted]
    first = wanted[0].expression
    if (
        isinstance(first, Figure) and first.of and reader.has("and", "stop")
    ):  # "total and average pay"
        more = [w for w in words if w in reader.line and w.kind in ("mean", "median", "std")]
        figures += [Figure(word.statistic, first.of) for word in more]
        figures += [Figure("sum", first.of)] * (
            first.statistic not in ("sum", "distinct")
            and any(reader.is_beside(w, 1, "and") for w in reader.all("sum"))
        )
        reader.drop(*more)
    if len(figures) > 1:
        reader.take_all("split", "each")
    return list(dict.fromkeys(figures))
