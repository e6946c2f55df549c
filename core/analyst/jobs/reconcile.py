"""Reconciling, and the differences between two lists."""

from core.analyst.jobs.sides import DENIALS, Side, lacking, named_sides, pair_for, table_named
from core.analyst.jobs.taking import take_period
from core.analyst.mentions.mention import Mention
from core.analyst.parsing.reader import Reader
from core.jobs.reconcile.job import RECONCILE
from core.jobs.reconcile.parameters import Reconcile, View
from core.jobs.reconcile.proposal import filled_in
from core.jobs.roles import named_by
from schemas.plan import Plan

OWN = ("reconcile", "disagree", "unmatched", "uncleared")
UNLIKE = ("disagree", "difference", "distinct", "growth")
COLUMNS = ("label", "figure", "date", "elsewhere", "rows", "linked")
SAID = (
    *OWN,
    *UNLIKE,
    *DENIALS,
    "agree",
    "lacks_only",
    "two_lists",
    "entries",
    "booked",
    "versus",
    "between",
    "both",
    "than",
    "where",
    "who",
    "or",
    "whether",
    "each",
    "split",
    "matching_on",
    "by",
)
EVERYDAY = (
    "compare",
    "对比",
    "比较",
    "diff",
    "wrong",
    "incorrect",
    "差异",
    "differences",
    "不一样",
    "不对",
    "variances",
    "区别",
    "what changed",
    "对照",
)


def recognise(reader: Reader) -> Plan | None:
    catalog = reader.setting.catalog
    if len(catalog.tables) < 2 or not reader.has(
        *OWN, "agree", "lacks", "lacks_only", "two_lists", "bank", "books"
    ):
        return None
    sides = named_sides(reader)
    is_of_two = len({table for _, table in sides}) == 2 or reader.has("two_lists")
    is_named = any(each.text.lower() not in EVERYDAY for each in reader.all(*OWN))
    is_denied = reader.has(*DENIALS) and (
        reader.has("agree") or bool(sides and reader.has("lacks", "booked"))
    )
    is_asked = reader.has(
        *OWN, *UNLIKE, *DENIALS, "agree", "lacks_only", "both", "versus", "two_lists"
    )
    if not (
        is_named or is_denied or (is_of_two and is_asked) or (sides and reader.has("lacks_only"))
    ):
        return None
    if not (pair := pair_for(reader, sides)) or reader.view.name not in pair:
        return None
    asked = filled_in(catalog, *pair)
    view = _view(reader, sides, pair)
    if view is None:
        return None
    reader.drop(*(mention for mention, _ in sides))
    asked = _take_columns(reader, asked.but(show=view))
    asked = _take_days(reader, asked)
    if not (asked.key or asked.amount):
        return None
    is_total = reader.has("sum") or (reader.has("howmuch") and not reader.is_chinese)
    is_total |= any(each.name == "money" for each in reader.take_all("unit")) and reader.has(
        "howmuch"
    )
    is_counted = reader.has("count") or (reader.has("howmuch") and not is_total)
    is_total &= not reader.has("count") and bool(asked.amount)
    if asked.show in ("exceptions", "different") and is_total and not reader.has("who"):
        is_one = reader.has(*UNLIKE) and not reader.has("versus", "reconcile")
        asked = asked.but(show="totals", give="total" if is_one else "list")
    elif is_counted or is_total:
        asked = asked.but(give="total" if is_total else "count")
    if asked.give == "list" and not asked.listing and reader.has("who"):
        asked = asked.but(
            listing=named_by(catalog.meaning(pair[asked.show == "only_second"]), "name")
        )
    reader.take_all(*SAID, "count")
    return RECONCILE.plan(asked.but(period=take_period(reader) if asked.date else None))


def _view(reader: Reader, sides: list[Side], pair: tuple[str, str]) -> View | None:
    denial, alike = reader.first(*DENIALS), reader.first("agree", "equal")
    is_listed = len(reader.all(*OWN[1:], *DENIALS, "lacks_only", "repeated")) > 1
    if reader.has("uncleared"):
        books = table_named(reader, Mention("books"))
        return _only_in(books, pair) if books else None
    if reader.take("repeated"):
        return "exceptions" if is_listed else "duplicates"
    if reader.all(*DENIALS, "lacks_only")[1:] or (is_listed and reader.has(*UNLIKE) and not alike):
        return "exceptions"
    is_of_a_column = any(
        each.field and each.field.role != "label" for each in reader.all(*COLUMNS)
    ) or reader.has("money_word")
    is_unlike = reader.has(*UNLIKE) or (denial and alike and is_of_a_column)
    if is_unlike:
        return "different" if is_of_a_column and not reader.has("matching_on") else "exceptions"
    if reader.has("unmatched") or (denial and alike):
        if sides and reader.is_beside(sides[0][0], 1, "entries", "rows", past=("which",)):
            return _only_in(sides[0][1], pair)  # "which bank lines are unmatched"
        return "unmatched" if reader.has("unmatched") else "exceptions"
    if denial or reader.has("lacks_only", "only"):
        table = lacking(reader, sides, pair)
        return "unmatched" if table is None else "only_first" if table == pair[1] else "only_second"
    is_command = alike and reader.line[0] is alike
    if (alike or reader.has("both")) and not (reader.has("whether", "reconcile") or is_command):
        return "matched"
    if reader.has("two_lists") and not (alike or reader.has("reconcile", "versus")):
        return "matched" if reader.has("booked", "is", "have") else None
    return "exceptions"


def _only_in(table: str, pair: tuple[str, str]) -> View:
    return "only_first" if table == pair[0] else "only_second"


def _take_columns(reader: Reader, asked: Reconcile) -> Reconcile:
    """A column that is named is the key, the amount, one that must agree, or the one to list."""
    catalog = reader.setting.catalog
    own, theirs = (
        {c.name for c in catalog.tables[t].info.columns} for t in (asked.table, asked.other_table)
    )
    links = {
        k.column: k.other_column
        for k in catalog.meaning(asked.table).links
        if k.table == asked.other_table
    }
    links = {name: name for name in own & theirs} | links
    holder = theirs if asked.show == "only_second" else own
    is_by_amount, named = False, []
    reader.take_all("money_word")
    for mention in reader.all(*COLUMNS):
        name = mention.field.name if mention.field else None
        is_how = reader.is_beside(mention, -1, "by", "matching_on", "in") and not reader.is_beside(
            mention, -1, "which"
        )
        role = mention.field.role if mention.field else "label"
        if name is None or name in (*asked.key, *asked.other_key, asked.date, asked.other_date):
            pass
        elif role == "figure" and name in (asked.amount, asked.other_amount):
            is_by_amount |= is_how and reader.has("date")
            named.append(name)
        elif role == "figure" and name in links:
            asked = asked.but(amount=name, other_amount=links[name], less=None, other_less=None)
            named.append(name)
        elif name in links and (is_how or not asked.key) and role == "label":
            asked = asked.but(key=(name,), other_key=(links[name],))
        elif (
            name in own & theirs
            and reader.has(*UNLIKE)
            and not reader.is_beside(mention, -1, "which")
        ):
            asked = asked.but(
                show="different",
                compared=(name,),
                amount=None,
                other_amount=None,
                less=None,
                other_less=None,
            )
        elif name in holder and role == "label" and not asked.listing:
            asked = asked.but(listing=name)
        else:
            continue
        reader.drop(mention)
    if named and asked.show == "different":
        asked = asked.but(compared=())
    return asked.but(key=(), other_key=()) if is_by_amount else asked


def _take_days(reader: Reader, asked: Reconcile) -> Reconcile:
    """ "Within 5 days"."""
    for number in reader.all("number"):
        unit = reader.beside(number, 1)
        if number.number and unit and unit.name == "day" and 0 <= number.number.value <= 366:
            reader.drop(number, unit, *reader.all("atmost", "orless", "less"))
            return asked.but(days=int(number.number.value))
    return asked
