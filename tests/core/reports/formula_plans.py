"""Plans for each function and statistic that the random ones leave out."""

from datetime import date

import pandas as pd

from schemas.expression import Band, Column, During, Figure, Other, Overall, Paired, Period, Window
from schemas.plan import (
    Aggregate,
    Derive,
    Filter,
    Key,
    Match,
    Plan,
    Rule,
    Select,
    Show,
    Sort,
    Take,
)
from schemas.trees import call, total

NAME, CODE, AT, DUE, PAID, SIZE, SPENT, DONE = map(
    Column, ("Name", "Code", "At", "Due", "Paid", "Size", "Spent", "Done")
)
COUNT, MONTH = Figure("count"), call("month", AT)
# Pairs that Excel's criteria take for one another, and text that is not to be run.
NAMES = ["a*", "ab", "a?", "a~*", "a~", ">5", "7", "007", "1-2", "2 Jan", "1E2", "100", "TRUE"]
NAMES += ["=1+1", 'SORT("x")', "6222021234567890123", "6222021234567890124", "Ünï code", "ünïcode"]
NAMES += ["_x0041_", "<>", "a | b", None]


def odd_frame(random):
    def day(hours):
        return pd.Timestamp("2023-11-20") + pd.Timedelta(hours=random.randrange(0, 7000, hours))

    rows = [
        {
            "Name": name,
            "Code": random.choice(["AB-1-x", "cd-22", "e f-3-y-z", "solo", None]),
            "At": day(5),
            "Due": random.choice([day(24), day(24), None]),
            "Paid": random.choice([None, 0, *(random.randint(-900, 9000) / 100 for _ in "1234")]),
            "Size": random.randint(1, 4),
            "Spent": pd.Timedelta(minutes=random.randint(1, 3000)),
            "Done": random.random() < 0.5,
        }
        for name in NAMES * 2
    ]
    return pd.DataFrame(rows).astype({"Paid": float})


ROW_WISE = [
    *(call(f, AT) for f in ("year", "quarter", "week", "day", "weekday", "month_number", "hour")),
    *(call(f, DUE, 4) for f in ("year", "quarter", "add_days")),
    call("day_number", DUE),
    call("days", AT, DUE),
    call("years", date(1990, 3, 15), DUE),
    call("days", DUE, call("today")),
    call("hours", SPENT),
    *(call(f, PAID) for f in ("absolute", "negative")),
    *(call(f, PAID, SIZE) for f in ("plus", "least", "greatest", "first_filled", "growth")),
    call("over", SIZE, PAID),
    call("round", call("over", PAID, 3), 1),
    call("if", DONE, PAID, call(">", SIZE, 2), 0, None),
    call("if", call("starts", CODE, "a"), "A (first)", call("ends", CODE, "22"), CODE, "rest"),
    call("length", CODE),
    *(call("part", CODE, "-", n) for n in (1, 3, -1)),
    call("part", CODE, " ", 2),
    call("rest", CODE, "-", 1),
    call(">", AT, DUE),
    call("=", CODE, NAME),
    During(MONTH, Period(2024, (2, 3))),
    Band(PAID, (0, 30), upper_included=True),
    Window("running", PAID, DUE, (SIZE,)),
    Window("previous", PAID, AT, descending=True),
    Window("moving", SIZE, AT, steps=3),
    Window("position", order=PAID, by=(DONE,), descending=True),
    Window("rank", order=SIZE),
    Overall(Figure("median", PAID), (NAME,)),
]
FIGURES = (
    *(Figure(s, PAID) for s in ("std", "first", "last", "median", "min", "distinct")),
    Figure("percentile", PAID, fraction=0.9),
    Figure("correlation", PAID, second=SIZE),
    Figure("max", AT),
    Figure("last", CODE),
    Figure("mean", DONE),
    total(SPENT),
)
PAIRED = Match(Plan("odd", (Filter(DONE),)), (Rule((Key(SIZE, SIZE),)),))
BY_MONTH = Aggregate((total(PAID),), (MONTH,))
STEPS = [
    (Select((NAME, *ROW_WISE)),),
    (Filter(call(">", SIZE, 1)), Sort(PAID), Select((NAME, *ROW_WISE[-6:]))),
    (Aggregate(FIGURES),),
    (Sort(AT, descending=True), Aggregate(FIGURES, (DONE,))),
    (Aggregate((total(SIZE), COUNT), (NAME,)),),
    (Aggregate((Figure("distinct", NAME),)),),
    (Aggregate((COUNT,), (PAID, call("weekday", AT))),),
    (Aggregate((COUNT,), (AT,)), Take(3, AT)),
    (Aggregate(tuple(total(SIZE, call("=", NAME, name)) for name in NAMES if name)),),
    (Filter(call("in", NAME, 'sort("x")', "_x0041_", "a~*")), Select((NAME, AT, PAID))),
    (BY_MONTH, Filter(call(">=", MONTH, "2024-02")), Take(2, MONTH)),
    (BY_MONTH, Derive((Window("moving", total(PAID), MONTH, steps=2),))),
    (
        Aggregate((COUNT,), (week := call("week", AT),)),
        Derive((call("growth", COUNT, Window("previous", COUNT, week)),)),
    ),
    (
        Aggregate((COUNT,), (band := Band(PAID, (0, 30)),)),
        Derive((Window("running", COUNT, band),)),
    ),
    (
        Aggregate((total(SIZE),), (CODE,)),
        Sort(total(SIZE), descending=True),
        Derive((Window("running", total(SIZE)),)),
    ),
    (Take(5, SIZE, ties=False), Aggregate((total(PAID), Figure("last", NAME)))),
    (Take(3), Select((NAME, SIZE))),
    (Aggregate((total(PAID), Figure("mean", SIZE)), (CODE, DONE)), Show(DONE, totals=True)),
    (PAIRED, Aggregate((total(PAID), total(Other("odd", PAID)), COUNT), (Paired(),))),
]
PLANS = [Plan("odd", steps) for steps in STEPS]
