"""A follow-up either edits the last Plan, or is a question of its own about the same rows."""

from dataclasses import replace

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.comparisons import BACK, CHANGES, DEGREES
from core.analyst.parsing.conditions import merge_rivals
from core.analyst.parsing.earlier import Earlier, as_mention, field_of
from core.analyst.parsing.edits import with_figure, with_groups, with_rank, with_test
from core.analyst.parsing.figures import STATISTICS, is_total
from core.analyst.parsing.groups import RANKS
from core.analyst.parsing.rankings import DOWNWARD
from core.analyst.parsing.reader import SMALL, Reader, UnreadableError
from core.analyst.parsing.shifting import shifted
from schemas.plan import Step

MARKS = ("again", "also", "only", "refer")
SHIFTS = (*BACK, "step_on")
ANY_EDIT = (*SMALL, *MARKS, "and", "or", "stop", "rows", "table", "chart", "export", "excel", "csv", "list", "including", "unit")
EDITS = ("test", "limit", "figure", "group", "number", "next", "sort", "ascending", "descending", *STATISTICS, *RANKS, *SHIFTS)


def earlier_of(reader: Reader, back: int = 0) -> Earlier | None:
    answer = next(iter(reader.setting.earlier[back:]), None)
    plan = answer and answer.program and answer.program.plan
    is_ours = plan and plan.table == reader.view.name and plan.subject == "data"
    return Earlier(answer, reader.view) if answer and is_ours else None


def _is_marked(reader: Reader) -> bool:
    """By a word that points back, and not at something in the question itself."""
    if reader.line and reader.line[0].kind == "and":
        return True
    pointing = [word for word in reader.all("refer") if not any(m.kind in ("label", "test", "rows") and not reader.is_beside(m, -1, "which", "count") for m in reader.line[: reader.line.index(word)]) or reader.is_beside(word, -1, "of", "in", "from")]
    asks = [m for m in reader.all("again") if m.text != "呢" or not reader.has("which", "who", "howmuch")]
    return bool(pointing or asks) or reader.has("also")


def _is_overall(reader: Reader) -> bool:
    """ "And overall?" lets go of the last question's conditions."""
    is_said = any(word.text != "都" for word in reader.all("all")) or any(word.text.lower() in ("overall", "整体", "总体") for word in reader.all("sum"))
    return is_said and not reader.has("refer", "figure", "test", "group", "label", "rows", "limit")


def edited(reader: Reader) -> list[Step] | None:
    """The last Plan's steps with what the fragment changes. None if it is more than a fragment."""
    earlier, kinds = earlier_of(reader), {each.kind for each in reader.line}
    if earlier and not earlier.take and kinds <= {*ANY_EDIT, *RANKS, "next", "number"} and reader.has(*RANKS, "next"):
        before = earlier_of(reader, 1)
        earlier = before if before and before.take and not earlier.keys else earlier
    if _is_overall(reader):
        return None
    tested = [field_of(reader.view, test) for test in earlier.tests] if earlier else []
    reader.drop(*(each for each in reader.all("label") if each.field in tested and reader.is_beside(each, -1, "refer")))
    kinds = {each.kind for each in reader.line}
    is_marked = _is_marked(reader) or reader.has("only") or any(t.name == "except" for t in reader.all("test"))
    is_ranking = bool(earlier and earlier.take and not kinds.isdisjoint((*RANKS, "next", "number")))
    labels = [m for m in reader.all("label") if is_ranking or m.name in ("person", "counter")]
    asking = {"howmuch", "which", "who"} if is_marked and (is_ranking or not reader.has("refer")) else set()
    is_fragment = kinds <= {*ANY_EDIT, *EDITS, *asking, *(["label"] if labels else [])}
    changes = len([group for group in (("figure", *STATISTICS[1:]), ("test", "limit", "group")) if reader.has(*group)])
    is_whole = ((reader.has("figure", "rows") or labels) and not is_marked) or (changes == 2 and not reader.has("again", "only", "also") and reader.line[0].kind != "and")
    is_whole |= reader.has("list") and reader.has("rows", "refer") and not reader.has("group", "chart")
    is_whole |= reader.has(*RANKS) and not is_ranking
    is_whole |= reader.has("refer") and bool(earlier and earlier.winners()) and not is_ranking and reader.has("figure", "group", "sum")
    is_whole |= any(f.name.endswith("count") for f in reader.all("figure"))
    if not is_fragment or is_whole or kinds <= {*SMALL, "stop"}:
        return None
    if earlier is None:
        if reader.setting.has_history and (_is_marked(reader) and not reader.has("figure")):
            raise UnreadableError
        return None
    reader.doubt += 0.5 * bool(reader.setting.last_plan and reader.setting.last_plan.job)
    steps = earlier.steps
    if word := reader.first(*SHIFTS):
        period = next((m for t in earlier.tests if (m := as_mention(reader.view, t)).name == "period"), None)
        if period is None or word.text.lower().startswith(("同比", "环比", "yoy", "mom", "year o", "month o", "year-", "month-")):
            return None
        reader.put(word, shifted(reader, period, word.kind))
    merge_rivals(reader)
    for test in reader.take_all("test", "limit"):
        steps = with_test(reader, steps, test)
    steps = with_rank(reader, steps, labels) if is_ranking else steps
    steps = with_groups(reader, with_figure(reader, steps))
    reader.take_all("including")
    reader.leans_on_earlier = True
    return list(steps)


def inherit(reader: Reader) -> None:
    """The last question's rows, winners and figure, where this one points back or lacks its own."""
    earlier = earlier_of(reader)
    is_marked = _is_marked(reader)
    if earlier is None:
        points_back = any(reader.is_beside(w, -1, "of") or w.text == "其中" for w in reader.all("refer")) and is_marked
        if points_back and reader.setting.has_history:
            raise UnreadableError
        return
    nouns = [m for m in reader.all("figure", "rows", "limit") if m.name not in ("bare count", "counter")]
    is_bare = not nouns and not reader.has("common", "rare", "repeated", "distinct") and not (reader.has("label", "who") and reader.has("test") and not reader.has(*RANKS))
    is_of_one_row = any((f := field_of(reader.view, t)) and reader.view.names_rows(f) for t in earlier.tests)
    is_a_list = reader.has("label", "who", "when", "where", "date") and not reader.has(*RANKS, "howmuch", *CHANGES)
    if is_of_one_row and not reader.has("test", "group", "rows", "limit", *RANKS, *STATISTICS) and not any(map(is_total, nouns)):
        is_marked = True  # "which warehouse?", after a question about one item
    elif is_bare and is_a_list and not is_marked:
        is_bare = reader.either()
    if not (is_marked or is_bare):
        return
    if not reader.has("refer") and ((nouns and reader.has("test")) or (not is_marked and reader.has("label") and reader.has("top", "bottom", "best", "worst"))) and not reader.either():
        return
    reader.usual = earlier.figure
    _put_sides(reader, earlier)
    own = [each.field for each in reader.all("test", "label", "group") if each.field]
    tests = [*earlier.tests, *earlier.sides[:1] * (len(earlier.sides) == 1 and reader.has("refer"))]
    tests = [] if _is_overall(reader) else [t for t in tests if field_of(reader.view, t) not in own or _is_narrower(reader, t)]
    winners = _winners(reader, earlier)
    reader.leans_on_earlier = bool(tests or winners) or not earlier.take
    reader.line[:0] = [as_mention(reader.view, test) for test in (*tests, *filter(None, [winners]))]
    if not reader.has("label", "grain", "who", "rows") and earlier.keys and (reader.has(*RANKS) or (reader.has("which") and reader.has(*CHANGES, "limit"))) and not winners:
        key = earlier.keys[0]
        reader.line.append(Mention("label", key, reader.view.field(key)))


def _is_narrower(reader: Reader, test: object) -> bool:
    """ "Which of those" keeps a test on the very column that it asks for."""
    return reader.has("refer") and not reader.has("test") and getattr(test, "function", "") != "="


def _winners(reader: Reader, earlier: Earlier):  # type: ignore[no-untyped-def]
    word = reader.first("top", "bottom", "best", "worst", "most", "fewest")
    if word and reader.is_beside(word, 1, "refer") and reader.has("group", "figure"):
        reader.drop(word)
        return earlier.winners(largest=word.kind not in DOWNWARD)
    asks_again = any(each.of in earlier.keys for each in reader.all("label")) and reader.has(*RANKS)
    is_one = reader.has("howmuch", "figure") and not reader.has("label", "group", "test", *RANKS)
    winners = earlier.winners() if (reader.has("refer") or is_one) and not asks_again else None
    for label in reader.all("label") if winners else ():
        if label.of in earlier.keys and reader.is_beside(label, -1, "refer"):
            reader.drop(label)  # "that customer"
    return winners


def _put_sides(reader: Reader, earlier: Earlier) -> None:
    """ "What's the difference?" is between the two things last compared or asked about."""
    if not reader.has(*CHANGES, *DEGREES, "difference", "ratio", "versus") or reader.has(*BACK):
        return
    own, before = reader.all("test"), earlier_of(reader, 1)
    sides = earlier.sides if len(earlier.sides) == 2 else []
    if own:
        sides = [t for t in earlier.tests if field_of(reader.view, t) is own[0].field and not own[1:]]
    elif not sides and before:
        sides = [t for t in (*before.tests, *earlier.tests) if (t in before.tests) != (t in earlier.tests)]
        sides = sides if len(sides) == 2 else []
    if not (sides or own) and earlier.tests and earlier.keys:
        listed = next((t for t in earlier.tests if getattr(t, "function", "") in ("in", "or") and field_of(reader.view, t) is field_of(reader.view, earlier.keys[-1])), None)
        parts_ = getattr(listed, "arguments", ())
        sides = list(parts_) if getattr(listed, "function", "") == "or" else [replace(listed, function="=", arguments=(parts_[0], each)) for each in parts_[1:]]  # type: ignore[type-var]
    reader.line[:0] = [as_mention(reader.view, test, "value") for test in sides]
