from datetime import date

LAST_MONTH = """
rows = df[df['Date'].dt.to_period('M') == today.to_period('M') - 1]
result = rows['Amount'].sum()
"""


def notes(answer):
    return [str(note) for note in answer.notes]


def test_the_source_names_the_columns_and_keeps_the_rows_used(proven):
    proof = proven("rows = df[df.Region == 'West']\nresult = rows['Amount'].sum()")
    [source] = proof.answer(None, "model").sources
    assert (source.columns, source.used_rows, source.total_rows) == (["Region", "Amount"], 2, 6)
    assert proof.runner.artifacts.table(source.positions_file)["position"].to_pylist() == [1, 4]


def test_all_rows_need_no_list_and_unsaid_rows_are_not_claimed(proven):
    [every] = proven("rows = df\nresult = len(df)").answer(None, "model").sources
    [unsaid] = proven("result = len(df)").answer(None, "model").sources
    assert (every.used_rows, every.positions_file) == (6, None)
    assert (unsaid.used_rows, unsaid.positions_file) == (None, None)


def test_a_join_lists_both_tables_and_says_what_it_dropped_and_multiplied(proven, workspace):
    workspace.add_file("managers.csv", b"Region,Manager\nEast,Ada\nWest,Bo\nWest,Cy\n")
    code = "result = df.merge(tables['managers.csv'], on='Region').groupby('Manager').Amount.sum()"
    answer = proven(code).answer(None, "model")
    assert {source.table: source.columns for source in answer.sources} == {
        "data.csv": ["Region", "Amount"],
        "managers.csv": ["Region", "Manager"],
    }
    assert notes(answer) == [
        "1 row had no match in the other table and was left out.",
        "2 rows matched several rows of the other table, so they count more than once.",
    ]


def test_a_cell_that_did_not_fit_is_told_only_where_its_column_is_used(proven):
    data = {"Size": range(30), "Cost": [*range(100, 129), "ask Kim"]}
    assert notes(proven("result = df['Cost'].sum()", data=data).answer(None, "model")) == [
        "1 cell in “Cost” could not be read and was left out."
    ]
    assert notes(proven("result = df['Size'].sum()", data=data).answer(None, "model")) == []


def test_last_month_counts_from_today(proven):
    answer = proven(LAST_MONTH, "What did we sell last month?").answer(None, "model")
    assert (answer.values, answer.notes) == ([1605.75], [])


def test_a_month_that_the_file_lacks_is_no_zero_and_its_latest_month_is_offered(proven):
    answer = proven(LAST_MONTH, "上个月卖了多少？", today=date(2025, 6, 1)).answer(None, "model")
    assert (answer.status, answer.values) == ("declined", [])
    assert answer.text == "文件中没有“上个月”的数据，其日期范围是2024-01-05至2024-03-28。"
    assert [option.label for option in answer.options] == ["2024年3月卖了多少？"]


def test_this_year_taken_as_the_year_of_the_file_says_so(proven):
    proof = proven("result = df['Amount'].sum()", "Total this year?", today=date(2026, 1, 9))
    assert notes(proof.answer(None, "model")) == [
        "The file has nothing for “this year”. Its dates run from 2024-01-05 to 2024-03-28."
    ]
