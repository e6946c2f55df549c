from core.reports import Report
from core.reports.replacing import replace_file
from schemas.table import ReadingChoices

OLD = """\
Order,Region,Batch,Amount
A1,North,12,10
A2,Nort,13,20
A3,South,14,3000
A4,Test,15,999
A5,South,16,50
A5,South,16,50
"""


def fix(workspace, table, column, values):
    fixes = workspace.review(table).fixes
    fixes.apply(fixes.setting(column, values) if column else fixes.removing(values))


def replaced(workspace, text, name="sales.csv", old="sales.csv"):
    return replace_file(workspace, old, workspace.add_file(name, text.encode()).name)


def cells(workspace, table, *columns):
    return workspace.tables()[table].frame[list(columns)].to_numpy().tolist()


def test_corrections_and_fixes_follow_their_rows(workspace):
    workspace.add_file("sales.csv", OLD.encode())
    choices = ReadingChoices(header_rows=[1], kinds={"Batch": "id"}, set_aside_rows=[5])
    workspace.reread("sales.csv", choices)
    fix(workspace, "sales.csv", "Region", {1: "North"})
    fix(workspace, "sales.csv", None, [4])
    moved = "Sales, corrected\n\n" + OLD.replace("A1,North,12,10", "A0,West,11,7\nA1,North,12,11")
    done = replaced(workspace, moved)
    assert (done.not_kept, [file.name for file in workspace.files()]) == ([], ["sales.csv"])
    assert cells(workspace, "sales.csv", "Region", "Batch", "Amount") == [
        ["West", "11", 7],
        ["North", "12", 11],
        ["North", "13", 20],
        ["South", "14", 3000],
        ["South", "16", 50],
    ]


def test_what_no_longer_applies_is_dropped_and_named(workspace):
    workspace.add_file("sales.csv", OLD.encode())
    workspace.reread("sales.csv", ReadingChoices(kinds={"Batch": "id"}, set_aside_rows=[5]))
    fix(workspace, "sales.csv", "Amount", {0: "12", 2: "300"})
    fix(workspace, "sales.csv", None, [3])  # the first of the twins
    new = "Order,Region,Amount\nA1,North,10\nA2,Nort,20\nA3,South,30\nA5,South,50\n"
    told = [str(line) for line in replaced(workspace, new).not_kept]
    assert cells(workspace, "sales.csv", "Amount") == [[12], [20], [30], [50]]
    assert told == [
        "Your choice for row 5: that row is not in the new file.",
        "How “Batch” was read: it is not in the new file.",
        "Change 2 cells in “Amount”, in row 4 of the old file: changed or gone in the new one.",
        "Remove 1 row, in row 6 of the old file: changed or gone in the new one.",
    ]


def test_a_row_kept_as_data_stays_so_when_its_figure_is_corrected(workspace):
    text = "Item,Amount\nTea,10\nJam,20\nTotal,{}\n"
    workspace.add_file("sales.csv", text.format(30).encode())
    workspace.reread("sales.csv", ReadingChoices(keep_rows=[4]))
    assert replaced(workspace, text.format(35).replace("Tea", "Oil,5\nTea")).not_kept == []
    assert cells(workspace, "sales.csv", "Amount") == [[5], [10], [20], [35]]


def test_pins_are_computed_on_the_copy_under_its_own_name(workspace, traces):
    workspace.add_file("sales.csv", OLD.encode())
    report = Report(workspace)
    before = workspace.ask("Total amount for South")
    report.pin(before)
    report.pin(workspace.ask("Largest batch"))
    new = "Order,Region,Amount\nA1,North,10\nA2,North,20\nA3,South,30\nA5,South,50\n"
    [told] = replaced(workspace, new, "final.csv").not_kept
    assert "“Largest batch” cannot be computed" in str(told)
    assert report.entries()[0].answer.values == [80]
    assert (workspace.focus, report.has(before.id)) == ("final.csv", True)
    assert workspace.has_changed_since(workspace.answers()[0])
    assert not traces(b"Test")


def test_a_pin_on_a_value_that_is_gone_gives_no_new_figure(workspace):
    workspace.add_file("sales.csv", OLD.encode())
    Report(workspace).pin(workspace.ask("Total amount except Test"))
    [told] = replaced(workspace, OLD.replace("Test", "Trial")).not_kept
    assert "still shows the old figures" in str(told)
    assert Report(workspace).entries()[0].answer.values == [3130]


def test_a_month_is_replaced_inside_its_stack(workspace):
    month = "Date,Amount\n2024-{0:02}-01,{1}\n2024-{0:02}-02,5\n2024-{0:02}-03,6\n".format
    files = [workspace.add_file(f"m{n}.csv", month(n, 100).encode()) for n in (1, 2)]
    workspace.focus_on_files(files)
    Report(workspace).pin(workspace.ask("Total amount"))
    assert replaced(workspace, month(1, 10), "again.csv", "m1.csv").not_kept == []
    assert Report(workspace).entries()[0].answer.values == [132]
    assert workspace.ask("Total amount").values == [132]
