"""A model's code gets the protection that a Plan has."""

import pytest

from core.agent.privacy import Privacy, save_privacy
from schemas.answer import Option
from schemas.meaning import Status
from schemas.plan import Plan
from tests.core.agent.programs import TOTAL, TOTAL_QUESTION, steps
from tests.model_server import call, query

LINES = """Order,Date,Team,State,Currency,Amount,Order total,Balance,Rating,Fee
A1,2025-01-03,East,Done,EUR,40,100,140,3,1
A1,2025-01-03,East,Done,EUR,60,100,200,4,2
A2,2025-01-19,West,Voided,EUR,25,25,225,2,3
A3,2025-02-09,East,Done,EUR,10,45,235,5,4
A3,2025-02-09,East,Done,EUR,35,45,270,1,5
A4,2025-02-20,West,Done,EUR,70,90,340,4,6
A4,2025-02-20,West,Done,EUR,20,90,360,2,7
"""
DECLINE = call("decline", reason="No.")


@pytest.fixture(scope="module")
def _lines(service):
    made = service.create(owner="a model's sums")
    made.add_file("lines.csv", LINES.encode())
    return made


@pytest.fixture
def lines(_lines):
    _lines.shelf.clear(_lines.chat().kind)
    _lines.personal_shelf.clear()
    return _lines


def computing(code):
    return query(code, "It is {result}.")


@pytest.mark.parametrize(
    "code",
    [
        "result = df['Order total'].sum()",
        "result = df['Order total'].mean()",
        "result = df.groupby('Team').agg(total=('Order total', 'sum'))['total']",
        "result = df.groupby('Team').sum(numeric_only=True)['Balance']",
        "result = df.pivot_table(values='Balance', index='Team', aggfunc='sum')['Balance']",
        "rows = df[df['Date'].dt.month == 2]\nresult = sum(rows.Balance)",
    ],
)
def test_a_sum_that_means_nothing_is_never_shown(ask, lines, model, code):
    answer = ask("What does it come to?", computing(code), on=lines)
    assert (answer.status, answer.values, answer.model_calls) == ("declined", [], 3)
    assert "keep on" in model.last_said()


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("result = df.drop_duplicates('Order')['Order total'].sum()", 260),
        ("result = df.groupby('Order')['Order total'].mean().sum()", 260),
        ("rows = df[df['Amount'].isin([40, 25])]\nresult = rows['Order total'].sum()", 125),
        ("result = df['Balance'].iloc[-1]", 360),
        ("result = df['Balance'].max()", 360),
        ("result = (df['Rating'] * df['Amount']).sum()", 815),
    ],
)
def test_a_sum_that_is_right_costs_no_further_call(ask, lines, code, value):
    answer = ask("What does it come to at last?", computing(code), on=lines)
    assert (answer.values, answer.model_calls, answer.notes) == ([value], 1, [])


def test_a_guess_is_put_to_the_model_once_and_then_noted(ask, lines):
    answer = ask("Add up the ratings", computing("result = df['Rating'].sum()"), on=lines)
    assert (answer.values, answer.model_calls) == ([21], 2)
    assert "“Rating” was added up as it stands" in str(answer.notes[0])


def test_currencies_are_kept_apart(ask, workspace, model):
    workspace.add_file("fees.csv", LINES.replace("Done,EUR,7", "Done,USD,7").encode())
    apart = computing("result = df.groupby('Currency')['Fee'].sum()")
    answer = ask("Total fee?", computing("result = df['Fee'].sum()"), apart, on=workspace)
    assert "different units" in model.last_said()
    assert answer.values == ["EUR", 22, "USD", 6]


def test_saved_code_gives_way_to_a_correction(ask, lines):
    everything = computing("result = df['Amount'].sum()")
    assert ask("What is the total amount?", everything, on=lines).values == [260]
    lines.correct({"lines.csv": [Status(column="State", void=("Voided",), left_out=True)]})
    kept = computing("result = df[df['State'] != 'Voided']['Amount'].sum()")
    assert ask("What is the total amount?", everything, kept, on=lines).values == [235]


def test_the_prompt_and_the_schema_carry_the_meaning(ask, lines, model):
    ask("Anything?", call("lookup_schema"), DECLINE, on=lines)
    first, *_, looked_up = (m["content"] for m in model.requests[-1]["messages"][1:])
    assert all('Meaning: "“Balance” is a running balance."' in each for each in (first, looked_up))


@pytest.mark.parametrize(
    ("privacy", "secret"),
    [(Privacy(strict=True), "Voided"), (Privacy(hidden=("Balance",)), "Balance")],
)
def test_meaning_and_hints_keep_to_the_privacy_settings(
    ask, lines, model, monkeypatch, privacy, secret
):
    save_privacy(lines.personal_shelf, privacy)
    unsure(lines, monkeypatch, "Balance where State is Voided")
    ask("Anything?", call("lookup_schema"), DECLINE, on=lines, engine="auto")
    assert "counts once" in model.wire
    assert secret not in model.wire


def unsure(workspace, monkeypatch, *labels):
    from core.evidence import Question

    options = [Option(label=label, plan=Plan(workspace.focus)) for label in labels]
    reply = Question("", "en").reply("needs_clarification", "builtin", "Which?", options)
    monkeypatch.setattr(workspace, "_understand", lambda *_: reply)


def test_the_analysts_readings_go_along_as_hints(ask, orders, model, monkeypatch):
    unsure(orders, monkeypatch, "Total of Units", "Total of Amount")
    assert ask(TOTAL_QUESTION, TOTAL, engine="auto").values == [18292]
    assert '"Total of Units"\n"Total of Amount"' in model.last_said()


def test_understood_as_tells_what_the_code_really_used(ask, lines):
    code = (
        "rows = df[(df['Date'].dt.month == 2) & ~df['State'].isin(['Voided'])]\n"
        "result = rows.groupby('Team')['Fee'].sum()"
    )
    told = "What teams still owe"
    answer = ask("What is owed in February?", query(code, "{result}", understood_as=told), on=lines)
    assert answer.understood_as.splitlines() == [
        told,
        "Computed: sum of “Fee”. Grouped by: “Team”. Tests: month of “Date” = 2, “State” ≠ Voided.",
    ]


def test_an_account_of_another_column_is_left_out(ask, lines):
    reply = query("result = df['Fee'].sum()", "It is {result}.", understood_as="Sum of Amount")
    assert ask("What is it?", reply, on=lines).understood_as == "Computed: sum of “Fee”."


def test_a_model_that_fails_in_any_mix_of_ways_gets_two_repairs(ask):
    broken, invented = query("result = df['Nope'].sum()"), query("result = 1243", "It is {result}.")
    answer = ask(TOTAL_QUESTION, broken, invented, broken, invented, TOTAL)
    assert (answer.status, answer.model_calls) == ("declined", 3)
    assert len(steps(answer, "model")) == 3


def test_the_history_marks_a_turn_that_got_no_answer(ask, model):
    ask("What is the total discount?", DECLINE)
    ask("And for West?", DECLINE)
    assert '"outcome":"declined, and was not answered"' in model.last_said()
