from tests.core.jobs.test_findings import store_sales

QUESTIONS = {
    "Why did sales fall in September 2025?": "Riverside (down 16,603) accounts for",
    "2025年9月销售额为什么下降了": "Riverside（下降16,603）",
    "What drove the increase in sales in September?": "Sales did not rise",
    "给老板总结三点": "• Riverside",
    "Any unusually large sales?": "19,760",
    "哪个门店在下滑": "Riverside",
}


def test_questions_reach_the_jobs_in_both_languages(workspace):
    workspace.add_file("sales.csv", store_sales())
    for number, (question, words) in enumerate(QUESTIONS.items()):
        answer = workspace.ask(question, "builtin", chat=str(number))
        assert answer.status == "answered", question
        assert words in answer.text, question


def test_why_leans_on_the_answer_before(workspace):
    workspace.add_file("sales.csv", store_sales())
    workspace.ask("Quantity by month for Coffee", "builtin")
    text = workspace.ask("why did it drop in September 2025?", "builtin").text
    assert "the fall in quantity" in text
    assert "Category is Coffee" in text


def test_a_month_with_no_year_is_the_latest_that_was_spoken_of(workspace):
    workspace.add_file("sales.csv", store_sales())
    for before, year in (("Total sales in 2024", 2024), ("Which store is slipping?", 2025)):
        workspace.ask(before, "builtin")
        assert f"September {year}" in workspace.ask("Why did sales fall in September?").text


def test_a_question_that_only_shares_a_word_is_not_taken(workspace):
    workspace.add_file("sales.csv", store_sales())
    by_store = workspace.ask("Summarise sales by store", "builtin")
    assert by_store.program.plan.job is None
    assert workspace.ask("Why is Harbour lower than Station?", "builtin").status != "answered"
