from core.meaning.lines import lines_of

STATEMENT = b"""Date,Ref,State,Amount,Balance
2025-03-03,T1,Done,40,140
2025-03-05,T2,Void,-25,115
2025-03-09,T3,Done,60,175
2025-03-20,T4,Done,-5,170
"""


def lines():
    from pages.widgets.common.session import workspace
    from pages.widgets.data.meaning import show_meaning

    show_meaning(workspace().tables()["bank.csv"])


def editors():
    """Every editor, left untouched."""
    import streamlit as st

    from pages.widgets.common.session import workspace
    from pages.widgets.data.meaning import _subjects
    from pages.widgets.data.meaning_editors import edit

    table = workspace().tables()["bank.csv"]
    subjects = _subjects(table, workspace().meaning(table.name))
    st.session_state["edited"] = [edit(item, table, label) for label, item in subjects]


def test_the_lines_say_only_what_is_not_obvious(workspace, show):
    workspace.add_file("bank.csv", STATEMENT)
    assert [line.value.replace("\\", "") for line in show(lines).markdown] == [
        "There is one row for each “Ref”. :gray[(a guess)]",
        "“Balance” is a running balance.",
        "Rows where “State” is “Void” are void, but still counted. :gray[(a guess)]",
    ]


def test_saving_an_untouched_editor_changes_nothing(workspace, show):
    workspace.add_file("bank.csv", STATEMENT)
    before = workspace.meaning("bank.csv")
    workspace.correct({"bank.csv": show(editors).session_state["edited"]})
    after = workspace.meaning("bank.csv")
    assert [m.model_dump(exclude={"basis"}) for m in after.measures] == [
        m.model_dump(exclude={"basis"}) for m in before.measures
    ]
    assert {str(line) for line in lines_of(before)} <= {str(line) for line in lines_of(after)}
