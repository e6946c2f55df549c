"""The rules that need only a few neighbouring words. After them, a line holds few mentions."""

from dataclasses import replace
from typing import Literal, cast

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
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import is_total, read_statistics
from core.analyst.parsing.values import drop_announcers, read_values
from schemas.expression import Expression
from schemas.kinds import ChartKind
from schemas.plan import Plan
from schemas.trees import all_of

NOUNS = ("label", "rows", "test", "refer", "linked", "any", "figure")
HEADS = ("which", "who", "when", "where", "count", "howmuch", "list", "whether")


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
    if asking and any(reader.is_beside(each, -1, "stop") for each in reader.all("list")):
        reader.drop(*asking)  # "Anyone over 60? List them"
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
