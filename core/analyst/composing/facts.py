"""Columns that are said of a row, and so are tests."""

from core.analyst.composing.groups import is_time
from core.analyst.composing.measures import JOINTS
from core.analyst.parsing.gaps import has_some
from core.analyst.parsing.reader import Reader
from core.analyst.parsing.statistics import STATISTICS, is_total

FACTS = ("have", "any")


def read_facts(reader: Reader) -> None:
    """A column that is said of a row: "orders with a discount", 迟到过的人."""
    for said in reader.all("figure", "date", "label"):
        field = said.field
        if not field or is_total(said) or not field.can_be_none or said.name == "who":
            continue
        others = [each for each in reader.all("figure") if each is not said and each.of != said.of]
        is_joined = any(reader.between(said, each) & (JOINTS - {"stop"}) for each in others)
        is_had = reader.is_beside(said, -1, *FACTS)
        if (
            reader.has("share")
            and field.holds("paid")
            and any(f.field and f.field.is_money for f in others)
        ):
            continue  # "what share of the amount has been collected"
        is_event = (
            said.kind == "date" or field.is_a("happenings") or reader.is_beside(said, -1, "verb")
        )
        is_counted = any(each.name.endswith("count") for each in others)
        is_ranked = reader.has(
            "top", "bottom", "most", "fewest", "best", "worst", "latest", "earliest", "last", "sort"
        )
        asks_which = (
            reader.has("who", "which", "whether", "list")
            and not reader.has(
                "howmuch",
                "limit",
                "group",
                *STATISTICS,
                *["test"] * (not is_had or reader.has("and")),
            )
            and not is_ranked
        )
        asks_which &= reader.has("who", "rows", "label", "whether") and not reader.is_beside(
            said, -1, "which", "list"
        )
        is_part = (
            reader.has("share")
            and (reader.has("rows", "label") or said.kind == "date")
            and not others
            and not reader.has("test", "group", "among")
        ) or (reader.has("share") and is_had)
        is_clause = bool(others) and (
            said.kind == "date" or reader.is_beside(said, 1, "owned") or is_had
        )
        is_clause &= not reader.is_beside(
            said, -1, "which", "by", "and", "latest", "earliest", "last"
        )
        is_a_deed = (
            said.kind == "date"
            and (said.text.endswith("ed") or said.name not in ("", "date"))
            and reader.has("most", "fewest", "group", "share")
        )
        is_a_deed = is_a_deed or (said.kind == "date" and reader.has("share"))
        is_a_deed = (
            is_a_deed
            and not reader.has("grain")
            and not any(is_time(each) for each in reader.all("group"))
        )
        if (
            (is_had or is_event)
            and not is_joined
            and (is_a_deed or is_counted or asks_which or is_part or is_clause)
        ):
            reader.assumed += not is_had
            reader.put(said, said.but(kind="test", of=has_some(said), name="some"))
    for twin in reader.all("figure"):  # 迟到的人平均迟到几次
        again = [each for each in reader.all("figure") if getattr(each.of, "of", None) == twin.of]
        if (
            again
            and twin.field
            and twin.field.can_be_none
            and reader.is_beside(twin, 1, "owned")
            and twin.span < again[0].span
        ):
            reader.put(twin, twin.but(kind="test", of=has_some(twin), name="some"))
        elif again and "and" not in reader.between(twin, again[0]):
            reader.drop(twin)
