"""Reconciling, and the differences between two lists."""

from core.analyst.jobs.sides import DENIALS, named_sides, pair_for
from core.analyst.jobs.taking import is_counting, kinds, take_period
from core.analyst.jobs.views import UNLIKE, view_asked
from core.analyst.parsing.reader import Reader
from core.jobs.reconcile.job import RECONCILE
from core.jobs.reconcile.parameters import Reconcile
from core.jobs.reconcile.proposal import filled_in
from core.jobs.roles import named_by
from schemas.plan import Plan

TELLING = kinds("reconcile disagree unmatched uncleared")  # these need no table to be named
ASKING = (
    *TELLING,
    *UNLIKE,
    *DENIALS,
    *kinds("compare agree lacks_only both in_both versus two_lists"),
)
COLUMNS = kinds("label figure date elsewhere rows")
SAID = kinds("""entries booked between than where who or whether each split matching_on by count
    plus minus reversed""")
NO_AMOUNTS = dict.fromkeys(("amount", "other_amount", "less", "other_less"))


def recognise(reader: Reader) -> Plan | None:
    for word in reader.all("whether"):
        if word.text.startswith("没"):  # 哪些银行没有 asks which, not whether
            reader.put(word, word.but(kind="not"))
    reader.take_all("preamble")
    sides = named_sides(reader)
    is_of_two = len({table for _, table in sides}) == 2 or reader.has("two_lists", "in_both")
    is_denied = reader.has(*DENIALS) and reader.has("agree")
    is_of_one = sides and (
        reader.has("lacks", "lacks_only") or (reader.has(*DENIALS) and reader.has("booked"))
    )
    if not (reader.has(*TELLING) or is_denied or is_of_one or (is_of_two and reader.has(*ASKING))):
        return None
    if not (pair := pair_for(reader, sides)) or reader.view.name not in pair:
        return None
    is_told = sides[1:] or is_of_one or reader.has("two_lists", *TELLING)
    if not (is_told or _are_alike(reader, pair)):
        return None
    if (view := view_asked(reader, sides, pair)) is None:
        return None
    reader.drop(*(mention for mention, _ in sides))
    asked = _take_days(reader, filled_in(reader.setting.catalog, *pair).but(show=view))
    asked = _with_answer(reader, _take_columns(reader, asked))
    reader.take_all(*ASKING, *SAID)
    period = take_period(reader) if asked.date else None
    return RECONCILE.plan(asked.but(period=period)) if asked.key or asked.amount else None


def _are_alike(reader: Reader, pair: tuple[str, str]) -> bool:
    """Orders and their targets are linked, but are not two lists of the same things."""
    sizes = sorted(reader.setting.catalog.tables[name].info.rows for name in pair)
    return 3 * sizes[0] >= sizes[1]


def _take_columns(reader: Reader, asked: Reconcile) -> Reconcile:
    """A column that is named is the key, the amount, one that must agree, or the one to list."""
    catalog, tables = reader.setting.catalog, (asked.table, asked.other_table)
    own, theirs = ({each.name for each in catalog.tables[t].info.columns} for t in tables)
    links = [link for link in catalog.meaning(asked.table).links if link.table == tables[1]]
    pairs = {name: name for name in own & theirs} | {k.column: k.other_column for k in links}
    known = (
        *asked.key,
        *asked.other_key,
        asked.date,
        asked.other_date,
        asked.less,
        asked.other_less,
    )
    if reader.take_all("money_word", "in_both") and asked.show == "different":
        asked = asked.but(compared=())
    for mention in reader.all(*COLUMNS):
        name, role = (mention.field.name, mention.field.role) if mention.field else ("", "")
        is_how = reader.is_beside(mention, -1, "by", "matching_on")
        is_asked_for = reader.is_beside(mention, -1, "which", "count", "howmuch")
        if name in known and not is_how:
            pass
        elif role == "figure" and (name in pairs or name in (asked.amount, asked.other_amount)):
            if name not in (asked.amount, asked.other_amount):
                asked = asked.but(**NO_AMOUNTS | {"amount": name, "other_amount": pairs[name]})
            if is_how and reader.has("date"):
                asked = asked.but(key=(), other_key=())
            asked = asked.but(compared=())
        elif role == "label" and name in pairs and (is_how or not asked.key):
            asked = asked.but(key=(name,), other_key=(pairs[name],))
        elif name and name not in known:
            is_a_name = (
                mention.field is not None
                and mention.field.is_a("entities")
                and not mention.field.holds("manager", "rep")
            )
            if name in own & theirs and reader.has(*UNLIKE) and not (is_asked_for or is_a_name):
                asked = asked.but(show="different", compared=(name,), **NO_AMOUNTS)
            elif role == "label" and name in (theirs if asked.show == "only_second" else own):
                asked = asked.but(listing=name)
            elif not is_a_name:
                continue
        reader.drop(mention)
    return asked


def _with_answer(reader: Reader, asked: Reconcile) -> Reconcile:
    """The rows themselves, how many they are, or what they come to."""
    is_of_totals = asked.show in ("exceptions", "different")
    is_money = bool(reader.take_all("unit")) or asked.show == "different" or not reader.is_chinese
    is_total = reader.has("sum") or (reader.has("howmuch") and is_money)
    if is_counting(reader) or (reader.has("howmuch") and not is_total):
        return asked.but(give="count")
    if is_total and asked.amount and is_of_totals:
        is_one = reader.has(*UNLIKE) and not reader.has("versus", "compare", "reconcile")
        return asked.but(show="totals", give="total" if is_one else "list")
    if is_total and asked.amount:
        return asked.but(give="total")
    holder = asked.other_table if asked.show == "only_second" else asked.table
    name = named_by(reader.setting.catalog.meaning(holder), "name") if reader.has("who") else None
    return asked.but(listing=asked.listing or name)


def _take_days(reader: Reader, asked: Reconcile) -> Reconcile:
    """ "Within 5 days"."""
    for number in reader.all("number"):
        unit = reader.beside(number, 1)
        if number.number and unit and unit.name == "day" and 0 <= number.number.value <= 366:
            reader.drop(number, unit, *reader.all("atmost", "orless", "less"))
            return asked.but(days=int(number.number.value))
    return asked
