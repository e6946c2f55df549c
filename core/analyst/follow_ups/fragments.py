"""A follow-up that only changes something in the last Plan."""

from core.analyst.composing.groups import RANKS
from core.analyst.composing.shifting import shifted
from core.analyst.composing.sides import BACK
from core.analyst.follow_ups.earlier import Earlier, as_mention, field_of
from core.analyst.follow_ups.edits import with_figure, with_groups, with_rank
from core.analyst.follow_ups.new_tests import with_test
from core.analyst.mentions.mention import UnreadableError
from core.analyst.parsing.lists import merge_rivals
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import STATISTICS
from schemas.plan import Step

MARKS = ("again", "also", "only", "refer")
SHIFTS = (*BACK, "step_on")
ANY_EDIT = (
    *SMALL,
    *MARKS,
    "and",
    "or",
    "stop",
    "rows",
    "table",
    "chart",
    "export",
    "excel",
    "csv",
    "list",
    "including",
    "unit",
)
EDITS = (
    "test",
    "limit",
    "figure",
    "group",
    "number",
    "next",
    "sort",
    "ascending",
    "descending",
    *STATISTICS,
    *RANKS,
    *SHIFTS,
)


def earlier_of(reader: Reader, back: int = 0) -> Earlier | None:
    answer = next(iter(reader.setting.earlier[back:]), None)
    plan = answer and answer.program and answer.program.plan
    is_ours = plan and plan.table == reader.view.name and plan.subject == "data"
    return Earlier(answer, reader.view) if answer and is_ours else None


def is_a_follow_up(reader: Reader) -> bool:
    """By a word that points back, and not at something in the question itself."""
    if reader.line and reader.line[0].kind == "and":
        return True
    pointing = [
        word
        for word in reader.all("refer")
        if not any(
            m.kind in ("label", "test", "rows") and not reader.is_beside(m, -1, "which", "count")
            for m in reader.line[: reader.line.index(word)]
        )
        or reader.is_beside(word, -1, "of", "in", "from")
    ]
    asks = [
        m
        for m in reader.all("again")
        if m.text != "呢" or not reader.has("which", "who", "howmuch")
    ]
    return bool(pointing or asks) or reader.has("also")


def is_overall(reader: Reader) -> bool:
    """ "And overall?" lets go of the last question's conditions."""
    is_said = any(word.text != "都" for word in reader.all("all")) or any(
        word.text.lower() in ("overall", "整体", "总体") for word in reader.all("sum")
    )
    return is_said and not reader.has("refer", "figure", "test", "group", "label", "rows", "limit")


def edited(reader: Reader) -> list[Step] | None:
    """The last Plan's steps with what the fragment changes. None if it is more than a fragment."""
    earlier, kinds = earlier_of(reader), {each.kind for each in reader.line}
    if (
        earlier
        and not earlier.take
        and kinds <= {*ANY_EDIT, *RANKS, "next", "number", "which", "who"}
        and reader.has(*RANKS, "next")
    ):
        before = earlier_of(reader, 1)
        earlier = before if before and before.take and not earlier.keys else earlier
    if is_overall(reader):
        return None
    tested = [field_of(reader.view, test) for test in earlier.tests] if earlier else []
    reader.drop(
        *(
            each
            for each in reader.all("label")
            if each.field in tested and reader.is_beside(each, -1, "refer")
        )
    )
    kinds = {each.kind for each in reader.line}
    is_marked = (
        is_a_follow_up(reader)
        or reader.has("only")
        or any(t.name == "except" for t in reader.all("test"))
    )
    is_ranking = bool(earlier and earlier.take and not kinds.isdisjoint((*RANKS, "next", "number")))
    labels = [m for m in reader.all("label") if is_ranking or m.name in ("person", "counter")]
    asking = (
        {"howmuch", "which", "who"}
        if (is_ranking and not labels) or (is_marked and (is_ranking or not reader.has("refer")))
        else set()
    )
    is_fragment = kinds <= {*ANY_EDIT, *EDITS, *asking, *(["label"] if labels else [])}
    changes = len(
        [
            group
            for group in (("figure", *STATISTICS[1:]), ("test", "limit", "group"))
            if reader.has(*group)
        ]
    )
    is_whole = ((reader.has("figure", "rows") or labels) and not is_marked) or (
        changes == 2 and not reader.has("again", "only", "also") and reader.line[0].kind != "and"
    )
    is_whole |= (
        reader.has("list") and reader.has("rows", "refer") and not reader.has("group", "chart")
    )
    is_whole |= reader.has(*RANKS) and not is_ranking
    is_whole |= (
        reader.has("refer")
        and bool(earlier and earlier.winners())
        and not is_ranking
        and reader.has("figure", "group", "sum")
    )
    is_whole |= any(f.name.endswith("count") for f in reader.all("figure"))
    if not is_fragment or is_whole or kinds <= {*SMALL, "stop"}:
        return None
    if earlier is None:
        if reader.setting.has_history and (is_a_follow_up(reader) and not reader.has("figure")):
            raise UnreadableError
        return None
    reader.doubt += 0.5 * bool(reader.setting.last_plan and reader.setting.last_plan.job)
    steps = earlier.steps
    if word := reader.first(*SHIFTS):
        period = next(
            (m for t in earlier.tests if (m := as_mention(reader.view, t)).name == "period"), None
        )
        if period is None or word.text.lower().startswith(
            ("同比", "环比", "yoy", "mom", "year o", "month o", "year-", "month-")
        ):
            return None
        reader.put(word, shifted(reader, period, word.kind))
    merge_rivals(reader)
    for test in reader.take_all("test", "limit"):
        steps = with_test(reader, steps, test)
    steps = with_rank(reader, steps, labels) if is_ranking else steps
    steps = with_groups(reader, with_figure(reader, steps))
    reader.take_all("including", *["who"] * is_ranking)
    reader.leans_on_earlier = True
    return list(steps)
