"""The rules that need only a few neighbouring words. After them, a line holds few mentions."""

from dataclasses import replace
from typing import Literal, cast

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.bounds import read_bounds
from core.analyst.parsing.counts import read_counts
from core.analyst.parsing.current import read_current
from core.analyst.parsing.dating import read_dates
from core.analyst.parsing.figures import drop_modifiers, read_figures
from core.analyst.parsing.gaps import read_gaps
from core.analyst.parsing.idioms import read_idioms
from core.analyst.parsing.lists import merge_rivals
from core.analyst.parsing.marks import read_marks
from core.analyst.parsing.negations import read_negations
from core.analyst.parsing.reader import SMALL, Reader
from core.analyst.parsing.statistics import is_total, read_statistics
from core.analyst.parsing.values import drop_announcers, read_values
from schemas.expression import Column, Expression, Figure, Named, Other
from schemas.kinds import ChartKind
from schemas.plan import Aggregate, Plan, Take
from schemas.trees import all_of, parts

POINTING = (
    "he",
    "she",
    "his",
    "her",
    "him",
    "they",
    "their",
    "theirs",
    "them",
    "those",
    "its",
    "他",
    "她",
    "它",
    "他们",
    "她们",
    "它们",
    "其中",
)
NOUNS = ("label", "rows", "test", "refer", "linked", "any", "figure")
LEFT_OVER = ("unpaid", "remaining", "stock", "balance")
HEADS = ("which", "who", "when", "where", "count", "howmuch", "list", "whether")
# These may be left over: they join or introduce, and ask for nothing themselves.
IDLE = (
    *SMALL,
    "and",
    "stop",
    "which",
    "howmuch",
    "list",
    "sum",
    "rows",
    "refer",
    "again",
    "also",
    "only",
    "table",
    "any",
)


def read_phrases(reader: Reader) -> None:
    while reader.line and reader.line[-1].kind == "stop" and reader.line[-1].text not in ")）":
        reader.line.pop()
    _drop_relatives(reader)
    read_idioms(reader)
    read_marks(reader)
    read_values(reader)
    read_figures(reader)
    read_dates(reader)
    drop_modifiers(reader)
    drop_announcers(reader)
    read_current(reader)
    read_statistics(reader)
    read_bounds(reader)
    read_gaps(reader)
    read_negations(reader)
    read_counts(reader)


def take_tests(reader: Reader) -> Expression | None:
    """All the conditions on the rows. `read_phrases` comes first."""
    merge_rivals(reader)
    tests = [each for each in reader.all("test", "limit") if not is_total(each)]
    reader.drop(*tests)
    return all_of(*(each.of for each in tests))


def _drop_relatives(reader: Reader) -> None:
    """The "who" of "customers who paid" asks nothing, nor does the 吗 of a polite request."""
    for word in [] if reader.is_chinese else reader.all("who", "which", "where", "when", "refer"):
        before = reader.beside(word, -1, ("skipped",))
        is_relative = word.kind != "refer" or word.text == "that"
        if (
            is_relative
            and before
            and word.span[0] - before.span[1] < 3
            and (
                (before.kind in NOUNS and before.name != "verb")
                or (word.kind in ("where", "when") and before.kind not in ("and", "stop", "list"))
            )
        ):
            reader.drop(word)
    asking = reader.all("whether")
    if (
        asking
        and any(
            each.name == "name" or each.text.lower().startswith("name")
            for each in reader.all("label")
        )
        and reader.has("stop")
        and reader.has("any")
        and reader.either()
    ):
        reader.drop(*asking)  # "Is there anyone...? Names, please"
    reader.rewrite("whether which", lambda r, word, _: [word] if r.is_chinese else None)
    others = [each for each in reader.all(*HEADS) if each.kind != "whether"]
    if reader.is_chinese:
        is_open = any(each.kind != "count" or each.text == "几" for each in others)
    else:
        is_open = any(
            each.span < word.span or each.text.lower().startswith("how")
            for each in others
            for word in asking[:1]
        )
    reader.drop(*(asking if is_open else ()))


def with_output(reader: Reader, plan: Plan) -> Plan:
    """A chart or a file, if one was asked for."""
    charts, kinds = reader.take_all("chart"), reader.all("excel", "csv")
    is_the_file = not reader.has("export") and any(
        reader.is_beside(each, -1, "refer")
        or reader.is_beside(each, 1, "in", "owned")
        or reader.is_beside(each, -1, "in")
        for each in kinds
    )
    wanted = reader.take_all("export", "excel", "csv")
    chart = next((cast("ChartKind", each.name) for each in charts if each.name), None)
    export: Literal["csv", "xlsx"] = "csv" if any(each.kind == "csv" for each in kinds) else "xlsx"
    return replace(
        plan,
        chart=chart or plan.chart,
        export=export if wanted and not is_the_file else plan.export,
    )


def leftovers(reader: Reader, plan: Plan) -> list[Mention]:
    """What no rule took, though it asks for something."""
    view = reader.view
    columns: list[Expression] = [*parts(plan, Column), *parts(plan, Other)]
    used = [view.field(each) for each in columns]
    has_money = bool(plan.job or view.series) or any(
        f and f.role == "figure" and (f.is_money or not f.concepts) for f in used
    )
    has_money = has_money or any(
        f.is_money and any(f.expression == n for n in parts(plan, Named)) for f in view.derived
    )

    def is_idle(said: Mention) -> bool:
        if said.kind == "unit":
            return said.name == "money" and bool(has_money)
        if said.kind in ("table", "linked"):
            return said.name in (view.name, *(each.table for each in parts(plan, Other)))
        if said.kind == "sum":  # a total was asked for, so one must have been taken
            return (
                bool(plan.job)
                or (
                    any(f.statistic in ("sum", "count", "distinct") for f in parts(plan, Figure))
                    and (
                        reader.says_count
                        or reader.has("rows")
                        or any(f.statistic == "sum" for f in parts(plan, Figure))
                    )
                )
                or not said.text.startswith(("add", "sum", "加", "come", "came"))
            )
        if said.kind == "refer":  # "he" and "those" must have been given their rows
            return (
                not (
                    (reader.setting.has_history or said.text == "其中")
                    and (said.name or said.text.lower() in POINTING)
                )
                or reader.leans_on_earlier
                or any(
                    m.span < said.span for m in reader.said if m.kind in ("label", "test", "rows")
                )
            )
        if said.text.lower() == "again":  # "ordered again"
            return reader.setting.has_history
        if said.kind == "single":  # 单笔超过2万 tests each row, as any threshold does
            return any(m.kind == "number" for m in reader.words) and not any(parts(plan, Take))
        if said.kind == "still":  # "who still works here" is not everyone
            later = [m for m in reader.words if m.span > said.span]
            is_left = any(m.field and m.field.holds(*LEFT_OVER) for m in later)
            is_tested = any(m.kind in ("test", "not", "more", "less", "empty") for m in later)
            return bool(plan.job) or is_left or is_tested
        if said.kind == "manner":  # "how was it paid" asks for something that a cell must say
            return bool(plan.job) or any(parts(plan, Figure))
        if said.kind in ("each", "split", "converted"):
            is_grouped = any(step.by for step in parts(plan, Aggregate))
            return (
                said.text == "across"
                or (is_grouped and said.kind != "converted")
                or (said.kind == "converted" and any(n.unit for n in parts(plan, Named)))
            )
        if said.kind == "also":
            return not reader.is_chinese or bool(reader.setting.earlier) or said.span[0] == 0
        if said.kind == "rows":
            return said.name != "event" or "event" in view.shown_concepts
        return said.kind in IDLE

    return [said for said in reader.line if not is_idle(said)]
