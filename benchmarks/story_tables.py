"""Seeded tables of several trades and shapes, each with one planted story or with none."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# The headers of the date, a unit, a category, a party, the amount and its cost.
TRADES = [
    "Date,Store,Category,Customer,Sales,Cost",
    "日期,门店,品类,客户,销售额,成本",
    "Invoice date,Region,Product line,Client,Revenue,Cost of goods",
    "记账日期,部门,费用类别,供应商,金额,",
    "Posted,Cost centre,Expense type,Vendor,Amount,",
    "发货日期,仓库,货物类型,承运商,运费,",
    "Visit date,Clinic,Treatment,Insurer,Fee,",
    "订单日期,区域,产品,经销商,营业收入,营业成本",
    "Received,Campaign,Channel,Donor,Donation,",
]
SHAPES = [
    *("plain", "skewed", "seasonal", "part month", "currencies", "void rows", "monthly rows"),
    *("statement", "snapshots", "ten weeks", "order lines", "uneven months", "refunds"),
]
STORIES = [
    *("growth", "decline", "break", "spike", "falling", "rising", "margin", "outlier"),
    *("concentration", "duplicates"),
]
# Rows that come once a period have no large ones, no parties and no repeats to find.
IN_PERIODIC_TABLES = {"monthly rows": STORIES[:6], "snapshots": ["break", "falling"]}
KINDS = dict.fromkeys(STORIES[:4], "trend") | {"margin": "gap", "duplicates": "fault"}


@dataclass(frozen=True)
class StoryTable:
    about: str
    content: bytes
    kind: str | None  # of the finding that is looked for
    member: str  # that it must name


def story_table(seed: int, is_planted: bool) -> StoryTable:
    rng = np.random.default_rng([seed, is_planted])
    shape, story = SHAPES[seed % len(SHAPES)], STORIES[seed % len(STORIES)]
    if story not in (suited := IN_PERIODIC_TABLES.get(shape, STORIES)):
        story = suited[seed % len(suited)]
    story = story if is_planted else "none"
    trades = [each for each in TRADES if story != "margin" or not each.endswith(",")]
    headers = trades[rng.integers(len(trades))].split(",")
    rows, member = _planted(_rows(rng, shape, headers), story, shape, rng)
    frame = _written(rows, shape, headers, rng)
    if story == "duplicates":
        frame = pd.concat([frame, frame.iloc[100 : 100 + len(frame) // 40]]).sort_index()
    about = f"{story}, {shape}, {headers[4]}, {len(frame):,} rows"
    kind = KINDS.get(story, story) if is_planted else None
    return StoryTable(about, frame.to_csv(index=False).encode(), kind, member)


def _rows(rng: np.random.Generator, shape: str, headers: list[str]) -> pd.DataFrame:
    months = int(rng.integers(24, 37) if shape == "seasonal" else rng.integers(10, 25))
    start = pd.Timestamp(2023, int(rng.integers(1, 13)), 1)
    days = pd.date_range(start, start + pd.DateOffset(months=months), inclusive="left")
    days = {"part month": days[:-20], "ten weeks": days[:70]}.get(shape, days)
    sizes = {"unit": rng.integers(4, 9), "category": rng.integers(4, 7), "party": 30}
    names = {
        role: [f"{header} {n + 10}" for n in range(size)]
        for (role, size), header in zip(sizes.items(), headers[1:], strict=False)
    }
    if shape in IN_PERIODIC_TABLES:
        levels = [days[days.is_month_end], names["unit"], names["category"]]
        rows = pd.MultiIndex.from_product(levels, names=["day", "unit", "category"]).to_frame(False)
        noise = rng.normal(0, 0.12, (months, len(rows) // months))
        noise = noise.cumsum(axis=0) / 2 if shape == "snapshots" else noise
        rows["amount"] = np.exp(rng.normal(8, 0.4, noise.shape[1]) + noise).ravel()
    else:
        pace = np.ones(len(days))
        if shape == "seasonal":
            wave = 1 + 0.4 * np.sin(days.month / 2)
            pace = np.asarray(wave if rng.random() < 0.5 else 1 + 0.9 * (days.month >= 11))
        count = int(np.exp(rng.uniform(np.log(800), np.log(8000))))
        rows = pd.DataFrame({"day": np.sort(rng.choice(days, count, p=pace / pace.sum()))})
        for role, members in names.items():
            weights = rng.uniform(0.6, 1.4, len(members))
            rows[role] = rng.choice(members, count, p=weights / weights.sum())
        rows["amount"] = rng.lognormal(5.5, 1.3 if shape == "skewed" else 0.7, count)
    if shape == "uneven months":  # each unit has good months and bad, beyond what its rows explain
        month = rows.groupby([rows["day"].dt.to_period("M"), "unit"]).ngroup()
        rows["amount"] *= rng.lognormal(0, 0.15, month.max() + 1)[month]
    elif shape == "refunds":
        rows.loc[rng.random(len(rows)) < 0.06, "amount"] *= -1
    return rows.assign(cost=rng.uniform(0.5, 0.75, len(rows)))


def _planted(
    rows: pd.DataFrame, story: str, shape: str, rng: np.random.Generator
) -> tuple[pd.DataFrame, str]:
    first, last = rows["day"].min(), rows["day"].max()
    time = (rows["day"] - first) / (last - first)
    is_late, some = time > rng.uniform(0.5, 0.72), rows.iloc[int(rng.integers(len(rows)))]
    period = rows["day"].dt.to_period("W" if shape == "ten weeks" else "M")
    is_own = is_late & (rows["unit"] == some["unit"])
    factors = {
        "growth": 1 + time,
        "decline": 1 - time / 2,
        "break": 1 + is_late * rng.choice([-0.4, 0.6]),
        "spike": 1 + 1.5 * (period == period.iloc[len(rows) // 2]),
        "falling": 1 - 0.7 * is_own,
        "rising": 1 + 1.5 * is_own,
    }
    factor = factors.get(story, pd.Series(1.0, rows.index))
    if story in factors and shape not in IN_PERIODIC_TABLES and rng.random() < 0.5:
        rows = rows[rng.random(len(rows)) < factor / factor.max()]  # fewer rows, not smaller ones
    else:
        rows = rows.assign(amount=rows["amount"] * factor)
    if story == "margin":
        rows.loc[rows["category"] == some["category"], "cost"] += 0.3
    elif story == "outlier":
        rows.loc[some.name, "amount"] = rows["amount"].max() * rng.uniform(6, 15)
    elif story == "concentration":
        rows.loc[rng.random(len(rows)) < 0.4, "party"] = some["party"]
    role = {"falling": "unit", "rising": "unit", "margin": "category", "concentration": "party"}
    return rows, str(some[role[story]]) if story in role else ""


def _written(
    rows: pd.DataFrame, shape: str, headers: list[str], rng: np.random.Generator
) -> pd.DataFrame:
    """With what would give a false story to someone who only adds the column up."""
    names = dict(zip(["day", "unit", "category", "party", "amount", "cost"], headers, strict=True))

    def named(english: str, chinese: str) -> str:
        return english if headers[0].isascii() else chinese

    late = rows.iloc[-len(rows) // 5 :]
    if shape == "currencies":
        yen = late.assign(amount=late["amount"] * 150, marked="JPY")
        rows = pd.concat([rows.assign(marked="USD"), yen])
        names["marked"] = named("Currency", "币种")
    elif shape == "void rows":
        void = late.assign(amount=late["amount"] * 3, marked=named("Cancelled", "已取消"))
        rows = pd.concat([rows.assign(marked=named("Completed", "已完成")), void])
        names["marked"] = named("Status", "状态")
    rows = rows.sort_values("day", kind="stable", ignore_index=True).round({"amount": 2})
    rows["cost"] = (rows["cost"] * rows["amount"]).round(2)
    if shape == "snapshots":
        names |= {"amount": named("Stock on hand", "库存数量"), "cost": ""}
        names["day"], rows["amount"] = named("Count date", "盘点日期"), rows["amount"].round()
    elif shape != "monthly rows":
        rows.insert(0, "id", [f"N{n + 1000}" for n in range(len(rows))])
        names["id"] = named("Order no", "订单号")
    if shape == "statement":
        rows["marked"], names["marked"] = rows["amount"].cumsum().round(2), named("Balance", "余额")
    elif shape == "order lines":  # later orders have more lines, and each repeats the total
        lines = 1 + rng.poisson(np.linspace(0.3, 2.5, len(rows)))
        rows = rows.loc[rows.index.repeat(lines)].reset_index(drop=True)
        rows["marked"], names["marked"] = rows.groupby("id").cumcount() + 1, named("Line", "行号")
        names["amount"] = names["amount"] if names["cost"] else named("Order total", "订单总额")
    return rows[[name for name in rows if names[name]]].rename(columns=names)
