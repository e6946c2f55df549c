"""Whole numbers past 64 bits, or past what a float holds: the figure is right, or there is none."""

import pytest

from sandbox import RunError
from sandbox.cells import cell_rows
from schemas.program import Program
from tests.proofs import proof_for

BIG, ROWS = 999_999_999_999_999, 10_001
TOTAL = BIG * ROWS


@pytest.fixture(scope="module")
def ledger(service):
    lines = "".join(f"{'AB'[n == 0]},{BIG},{BIG},{4_000_000_000 + n}\n" for n in range(ROWS))
    made = service.create(owner="overflow")
    made.add_file("big.csv", f"Team,Amount,Cost,Quantity\n{lines}B,0,,1\n".encode())
    yield made
    service.delete(made.owner, made.id)


def value_of(ledger, expression):
    result = ledger.runner().run(f"result = {expression}", ledger.tables()["big.csv"], {})
    return cell_rows(result.cells)[0][-1]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("df.Amount.sum()", TOTAL),
        ("(-df.Amount).sum()", -TOTAL),
        ("df.Cost.sum()", TOTAL),
        ("df.Cost.head(11).sum()", BIG * 11),
        ("df.Cost.astype('Int64').sum()", TOTAL),
        ("np.sum(df.Amount)", TOTAL),
        ("df.Amount.agg('sum')", TOTAL),
        ("df.Amount.astype(object).groupby(df.Team).sum()", TOTAL - BIG),
        ("df.head(9000).groupby('Team').Amount.sum()", BIG * 8999),
        ("(df.Amount * 9000).max()", BIG * 9000),
        ("df.Quantity.values[:2].sum() * 2", 16_000_000_002),
        ("np.arange(6).reshape(2, 3).sum(0)[2] + np.add(1, [2])[0]", 10),
        ("len([1] * 3 + [2]) + len('a' * 2) + 10**30 // 10**30", 7),
    ],
)
def test_what_can_be_exact_is(ledger, expression, value):
    assert value_of(ledger, expression) == value


@pytest.mark.parametrize(
    "expression",
    [
        "df.groupby('Team').Amount.sum()",
        "df.groupby('Team').Cost.sum()",
        "df.groupby('Team').agg(total=('Amount', 'sum'))",
        "df.groupby('Team').Amount.cumsum()",
        "df.pivot_table(index='Team', values='Amount', aggfunc='sum')",
        "df.sum(numeric_only=True)",
        "df.Amount.cumsum()",
        "df.Amount.astype('Int64').cumsum()",
        "df.Quantity.head(3).prod()",
        "df.Amount * df.Quantity",
        "df.Quantity ** 2",
        "df.eval('Amount * Quantity')",
        "df.Amount.dot(df.Quantity)",
        "df.Amount @ df.Quantity",
        "df.Amount.values.sum()",
        "np.sum(df.Amount.to_numpy())",
        "np.add.reduce(df.Amount.values)",
        "np.square(df.Quantity)",
        "df.Amount.values * df.Quantity.values",
        "df.Amount[0] * df.Quantity[0]",
        "sum(df.Amount.values)",
        "pd.Series([2024], dtype='int32') * 10**7",
    ],
)
def test_what_would_wrap_around_stops(ledger, expression):
    with pytest.raises(RunError) as raised:
        value_of(ledger, expression)
    assert raised.value.failure.exception == "TooLargeError"


def test_a_total_is_told_with_every_digit(ledger):
    program = Program(code="result = df.Amount.sum()", table="big.csv", answer="It is {result}.")
    for answer in (ledger.ask("total Amount"), proof_for(ledger, "total").prove(program, "model")):
        assert answer.values == [TOTAL]
        assert f"{TOTAL:,}" in answer.text


def test_totals_by_group_that_cannot_be_held_give_no_figure(ledger):
    answer = ledger.ask("total Amount by Team")
    assert (answer.status, answer.values) == ("failed", [])
    assert "too large to calculate with exactly" in answer.text
