import pytest

from core.ingest import stack_alike, template_from
from core.store.table import Table
from schemas.table import ReadingChoices
from tests.core.ingest.sheets import drawn, saved, workbook

JANUARY, FEBRUARY = drawn("Item|Cost\nTea|3\nJam|4"), drawn("Cost|item\n5.5|Tea")


@pytest.fixture
def stack():
    def stacked(tables):
        folder = tables[0].folder
        return [Table(info, folder) for info in stack_alike(tables, folder)]

    return stacked


def test_sheets_stack_though_their_columns_moved(read_all, stack):
    [table] = stack(read_all(saved(workbook(Jan=JANUARY, Feb=FEBRUARY)), "year.xlsx"))
    assert table.name == "year.xlsx / combined"
    assert table.arrow.to_pydict() == {
        "Item": ["Tea", "Jam", "Tea"],
        "Cost": [3, 4, 5.5],
        "Source": ["Jan", "Jan", "Feb"],
    }
    assert table.row_numbers.tolist() == [2, 3, 2]


def test_files_stack_with_their_misfits_and_their_empty_columns(read, stack):
    first = read("品名,金额,折扣\n茶,3,\n", "一月.csv")
    second = read("品名,金额,折扣\n茶,5,1\n酒,若干,2\n", "二月.csv")
    [table] = stack([first, second])
    assert table.arrow["来源"].to_pylist() == ["一月", "二月", "二月"]
    assert table.arrow["折扣"].to_pylist() == [None, 1, 2]
    assert table.misfits.to_pylist() == [{"position": 2, "column": "金额", "text": "若干"}]
    assert table.info.column("金额").misfits == 1


@pytest.mark.parametrize("name", ["Summary", "Sheet3"])
def test_a_sheet_that_holds_the_others_is_not_counted_again(read_all, stack, name):
    sheets = {"Jan": JANUARY, "Feb": FEBRUARY, name: drawn("Item|Cost\nTea|8.5\nJam|4")}
    [table] = stack(read_all(saved(workbook(**sheets))))
    assert table.frame["Cost"].sum() == 12.5


def test_a_month_that_equals_two_others_by_chance_stays(read, stack):
    months = ["Tea,30\nJam,25", "Tea,10\nJam,100", "Tea,65\nJam,100"]
    [table] = stack([read(f"Item,Cost\n{rows}\n", f"{n}.csv") for n, rows in enumerate(months)])
    assert table.frame["Cost"].sum() == 330


def test_other_units_or_other_columns_do_not_stack(read, stack):
    texts = ["单位：元\n品名,金额\n茶,3\n", "单位：万元\n品名,金额\n茶,3\n", "品名,数量\n茶,3\n"]
    assert stack([read(text, f"{n}.csv") for n, text in enumerate(texts)]) == []


def test_two_copies_of_the_same_rows_are_pointed_out(read, stack):
    [table] = stack([read("Item,Cost\nTea,3\n", "a.csv"), read("Item;Cost\nTea;3\n", "b.csv")])
    assert "hold the same rows" in str(table.info.notes[0].message)


def test_a_month_that_lacks_a_column_is_named(read, stack):
    may = read("A,B,C,D,Tax\nw,x,y,z,1\n", "may.csv")
    template = template_from(may, ReadingChoices(), "Five")
    [table] = stack([may, read("A,B,C,D\nw,x,y,z\n", "june.csv", [template])])
    [note] = table.info.notes
    assert table.arrow["Tax"].to_pylist() == [1, None]
    assert (note.column, note.affects_answers) == ("Tax", True)
    assert "june.csv" in str(note.message)
