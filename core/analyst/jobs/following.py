"""A follow-up to a job changes its parameters: "and by region?", "what about 30 June?"."""

from collections.abc import Collection

from core.analyst.jobs.ageing import take_limits
from core.analyst.jobs.taking import (
    GROUPING,
    kinds,
    take_day,
    take_every,
    take_labels,
    take_period,
    take_where,
)
from core.analyst.parsing.reader import SMALL, Reader, UnreadableError
from core.jobs.parameters import Parameters
from core.jobs.registry import read_call
from schemas.plan import Plan
from schemas.trees import all_of, columns_in, conjuncts

FRAGMENT = (
    *SMALL,
    *GROUPING,
    *kinds("following again and only also stop refer list except not aside"),
    *kinds("naming which number unit more ormore than minus reversed regrouped"),
    *kinds("label grain test period as_of closing"),
)
OPPOSITES = {
    "only_first": "only_second",
    "only_second": "only_first",
    "over": "under",
    "under": "over",
}


def _listing(job: str, asked: Parameters) -> dict[str, object]:
    """The rows behind a count or a total."""
    if job == "headcount":
        if len(getattr(asked, "figures", ())) != 1:
            raise UnreadableError
        return {"listing": True, "by": (), "every": None, "top": None}
    if job == "ageing":
        return {"give": "names"} if getattr(asked, "by", ()) else {"give": "list"}
    if job in ("reconcile", "loyalty", "concentration", "budget"):
        return {"give": "table" if job == "budget" else "list"}
    raise UnreadableError


def recognise(reader: Reader) -> Plan | None:
    last = reader.setting.last_plan
    if not (last and last.job and reader.view.name == last.table):
        return None
    if any(each.kind not in FRAGMENT for each in reader.line):
        return None
    job, asked = read_call(last.job)
    has, changes = type(asked).model_fields, dict[str, object]()
    if reader.has("naming") and reader.has("label", "test", "period", "number"):
        return None  # a question of its own
    is_further = reader.has("also")
    reader.take_all("following")
    for word in reader.all("regrouped"):
        reader.put(word, word.but(kind="by"))
    if (view := OPPOSITES.get(getattr(asked, "show", ""))) and reader.take("reversed"):
        changes |= {"show": view} | ({"listing": None} if "listing" in has else {})
    changes |= _take_time(reader, has)
    changes |= _listing(job.name, asked) if reader.take_all("naming") else {}
    if job.name == "ageing" and reader.has("number"):
        over, up_to = take_limits(reader)
        changes |= {"over": over, "up_to": up_to} if over or up_to else {}
    if reader.has("number") or (reader.has("which") and reader.has("label")):
        return None
    if "every" in has and (every := take_every(reader)):
        changes["every"] = every
    if "by" in has and reader.has(*GROUPING) and (by := take_labels(reader)):
        changes["by"] = tuple(dict.fromkeys((*getattr(asked, "by", ()) * is_further, *by)))
    if "where" in has and (where := take_where(reader)):
        named = {*columns_in(where)}
        kept = [
            t for t in conjuncts(getattr(asked, "where", None)) if named.isdisjoint(columns_in(t))
        ]
        changes["where"] = all_of(*kept, where)
    return job.plan(asked.but(**changes)) if changes else None


def _take_time(reader: Reader, has: Collection[str]) -> dict[str, object]:
    changes: dict[str, object] = {}
    if "as_of" in has and (day := take_day(reader)):
        changes |= {"as_of": day} | ({"period": None} if "period" in has else {})
    if "period" in has and (period := take_period(reader)):
        changes |= {"period": period} | ({"as_of": None} if "as_of" in has else {})
    return changes
