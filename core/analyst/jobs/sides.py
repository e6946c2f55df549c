"""Which two tables a question holds against each other, and which of them lacks the rows."""

from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.reconcile.proposal import propose
from core.jobs.timeline import stretch_of
from core.meaning import Catalog
from core.meaning.hints import says

DENIALS = ("lacks", "not", "never", "empty", "except")
Side = tuple[Mention, str]


def named_sides(reader: Reader) -> list[Side]:
    """The words that stand for a table, each with its name."""
    found = [(each, table_named(reader, each)) for each in reader.line]
    return [(each, table) for each, table in found if table]


def pair_for(reader: Reader, sides: list[Side]) -> tuple[str, str] | None:
    catalog, named = reader.setting.catalog, list(dict.fromkeys(table for _, table in sides))
    if len(named) >= 2:
        named.sort(key=[*catalog.tables].index)
        return (named[0], named[1]) if len(named) == 2 else None
    names = _unstacked(catalog)
    pairs = (
        [(names[0], names[1])]
        if len(names) == 2
        else [(p.table, p.other_table) for p in propose(catalog)]
    )
    linked = [(table, link.table) for table in named for link in catalog.meaning(table).links]
    pairs = [pair for pair in pairs if {*named} <= {*pair}] or list(dict.fromkeys(linked))
    return reader.choose(pairs[:3]) if pairs else None


def lacking(reader: Reader, sides: list[Side], pair: tuple[str, str]) -> str | None:
    """ "In A but not in B", "missing from B", "A has and B lacks", A有B没有: all give B."""

    def other(table: str) -> str:
        return pair[table == pair[0]]

    word = reader.first(*DENIALS, "lacks_only", "only")
    if not (word and sides):
        return None
    near = [side for side in sides if "stop" not in reader.between(side[0], word)] or sides
    before = [side for side in near if side[0].span < word.span]
    after = [side for side in near if side[0].span > word.span]
    if word.kind in ("lacks_only", "only"):
        is_led = before and word.text in ("多出", "多出来", "多了", "独有")
        if not (after or is_led) and len({table for _, table in before}) > 1:
            return None  # both were named, and neither as the one
        return other(before[0][1] if is_led or not after else after[0][1])
    if after and not (
        before and reader.is_chinese and reader.is_beside(after[0][0], 1, "have", past=("booked",))
    ):
        return after[0][1]
    mention, table = before[0 if reader.is_chinese and reader.has("than") else -1]
    if len(near) == 1 and reader.is_chinese and "have" in reader.between(mention, word):
        return other(table)  # 银行有，我们没记
    is_a_noun = len(sides) == 1 and not reader.between(mention, word).isdisjoint(
        {"entries", "rows", "label", "elsewhere"}
    )
    is_a_noun |= len(sides) == 1 and reader.is_beside(mention, -1, "in")  # "on the statement"
    return other(table) if is_a_noun and not reader.is_chinese else table


def table_named(reader: Reader, mention: Mention) -> str | None:
    catalog = reader.setting.catalog
    if mention.kind in ("table", "linked"):
        return mention.name
    if mention.kind == "rows" and mention.name == "title":
        return reader.view.name
    names = _unstacked(catalog)
    if mention.kind in ("first_list", "second_list") and len(names) == 2:
        return names[mention.kind == "second_list"]
    if mention.kind in ("bank", "books"):
        pairs = [names] if len(names) == 2 else [[p.table, p.other_table] for p in propose(catalog)]
        ranked = sorted(pairs[0], key=lambda name: _bank_likeness(catalog, name)) if pairs else []
        is_told = ranked and _bank_likeness(catalog, ranked[0]) < _bank_likeness(catalog, ranked[1])
        return ranked[mention.kind == "bank"] if is_told else None
    if mention.kind == "period" and (said := mention.period):
        dated = [
            name
            for name in names
            if (own := stretch_of(catalog.tables[name]))
            and own.month == said.first.month
            and said.year in (None, own.year)
        ]
        is_told = len(dated) == 1 and all(stretch_of(catalog.tables[name]) for name in names)
        return dated[0] if is_told else None
    return None


def _unstacked(catalog: Catalog) -> list[str]:
    return [name for name, table in catalog.tables.items() if not table.info.stacked_from]


def _bank_likeness(catalog: Catalog, name: str) -> tuple[bool, bool]:
    info = catalog.tables[name].info
    called = " ".join(filter(None, [info.title, info.sheet, info.file * (info.name == info.file)]))
    return not says(called, "own_books"), says(called, "bank_statement")
