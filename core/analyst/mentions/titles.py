"""Words that name a whole table: its title, or the rows of a linked one."""

from collections.abc import Sequence

from core.analyst.mentions.headers import is_content, places
from core.analyst.mentions.lattice import Lattice, Stretch
from core.analyst.mentions.mention import Fit, Sense, column, sense
from core.analyst.tables.view import View
from core.meaning.headers import tags_in
from core.meaning.stems import plain_stems
from core.meaning.vocabulary import index, is_a
from schemas.expression import Column, Listed

TABLE_WORDS = {
    "表",
    "sheet",
    "tab",
    "table",
    "file",
    "list",
    "report",
    "statement",
    "register",
    "log",
}


def add_tables(lattice: Lattice, view: View, others: Sequence[View]) -> None:
    for stretch in (each for each in lattice.stretches if each.stems):
        for each in (view, *others):
            _add_title(lattice, stretch, each, each is view)
        for other in others:
            _add_linked(lattice, stretch, view, other)


def _add_title(lattice: Lattice, stretch: Stretch, view: View, is_own: bool) -> None:
    """A title's words name the table, its rows, or the figures of a sheet of months."""
    names_a_table = stretch.words[-1] in TABLE_WORDS and len(stretch.words) > 1
    said = stretch.stems[:-1] if names_a_table else stretch.stems
    if stretch.text == view.name:
        lattice.add(stretch, sense("table", name=view.name))
    if not all(word[0].isalnum() for word in stretch.words) and stretch.is_han:
        return
    if (
        not said
        or said[0] not in view.title_words
        or not places(plain_stems(" ".join(said)) or said, view.title_words)
    ):
        return
    if not (names_a_table or is_content(stretch)) or (stretch.text[0].isdigit() and len(said) < 5):
        return
    is_whole = any(said == plain_stems(part) for part in view.title.split("|"))
    if not (names_a_table or is_whole) and _cuts_a_period(lattice, stretch):
        return
    inner = (
        s
        for s in lattice.having("label", "test", "figure")
        if stretch.start <= s.start and s.end <= stretch.end and s.words != stretch.words
    )
    if not (names_a_table or is_whole) and any(
        each.fit == Fit.NAMED for s in inner for each in lattice.senses(s)
    ):
        return
    # Unless it is plainly the table's name, it must not swallow words that have a use.
    size = 1 if names_a_table else len(said) + 0.2 if not stretch.is_han else len(said) / 2 + 0.2
    if names_a_table or is_whole or not is_own:
        fit = (
            Fit.NAMED
            if names_a_table
            else Fit.ALIKE
            if is_whole and not (is_own and lattice.senses(stretch))
            else Fit.ASSUMED
        )
        lattice.add(stretch, sense("table", fit, name=view.name), size)
    if is_own and not names_a_table:
        is_a_figure = any(
            is_a(c, "amounts", "levels") for c in index("concepts").get(stretch.stems, [])
        )
        is_a_figure = is_a_figure and any(
            each.kind == "figure" and each.fit < Fit.LOOSE for each in lattice.senses(stretch)
        )
        if not is_a_figure and not view.series:
            is_used = any(s.fit < Fit.LOOSE and s.kind != "table" for s in lattice.senses(stretch))
            is_used |= any(is_a(tag.concept, "amounts") for tag in tags_in(stretch.stems))
            fit = Fit.ASSUMED if is_used else Fit.ALIKE
            lattice.add(stretch, sense("rows", fit, name="title"), size)
        is_free = not any(
            each.kind in ("label", "test") and each.fit < Fit.LOOSE
            for each in lattice.senses(stretch)
        )
        for series in (
            each
            for each in view.series
            if is_free and each.is_unnamed and each.cell.role == "figure"
        ):
            lattice.add(stretch, Sense((column(series.cell),), Fit.ALIKE), size)


def _cuts_a_period(lattice: Lattice, stretch: Stretch) -> bool:
    """The Jan of "Pay Jan-Sep" is still a month, and so is the 月 of 月出货."""
    times = lattice.having("period", *["grain"] * stretch.is_han)
    return any(each.start < stretch.end and stretch.start < each.end for each in times)


def _add_linked(lattice: Lattice, stretch: Stretch, view: View, other: View) -> None:
    """Its rows, as in "suppliers with no orders"."""
    links = [link for link in view.meaning.links if link.table == other.name]
    concepts = {
        c for c in index("concepts").get(stretch.stems, []) if is_a(c, "records", "entities")
    }
    nouns = other.title_concepts | {other.meaning.grain.noun}
    is_named = bool(
        concepts & nouns - view.title_concepts - {"record", "name", view.meaning.grain.noun}
    )
    if links and (is_named or stretch.stems == plain_stems(other.title.split("|")[0])):
        listed_there = Listed(Column(links[0].column), other.name, links[0].other_column)
        lattice.add(stretch, sense("linked", Fit.ALIKE, of=listed_there, name=other.name))
