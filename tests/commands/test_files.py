import pandas as pd
import pytest


def test_profile_prints_the_documented_fields(sheetproof, tmp_path):
    [profile] = sheetproof("profile", "spending.csv", "--json", READ_DATA_SAMPLE_SIZE="2").json
    assert profile["path"] == "spending.csv"
    assert profile["format"] == "csv"
    assert profile["bytes"] == (tmp_path / "spending.csv").stat().st_size
    assert profile["rows"] == profile["scannedRows"] == 5
    assert profile["columns"] == ["Date", "Team", "Voucher", "Amount"]
    assert list(profile["dtypes"].values()) == ["date", "text", "id", "number"]
    assert profile["nullCounts"] == {"Date": 0, "Team": 0, "Voucher": 0, "Amount": 1}
    assert [(m["column"], m["adds"]) for m in profile["meaning"]["measures"]] == [
        ("Amount", "freely")
    ]
    assert profile["sample"] == [
        {"Date": "2025-01-10", "Team": "Research", "Voucher": "00012", "Amount": 1200.5},
        {"Date": "2025-01-22", "Team": "Sales", "Voucher": "00013", "Amount": 300},
    ]
    assert not list((tmp_path / "home").glob("workspaces/*")), "a command keeps no copy"


def test_a_sheet_is_chosen_by_name_and_a_wrong_name_lists_the_right_ones(sheetproof, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Item": list("abcd"), "Stock": range(4)}).to_excel(
            book, sheet_name="Stock", index=False
        )
        pd.DataFrame({"City": ["Oslo", "Lima"], "Staff": [3, 4]}).to_excel(
            book, sheet_name="Offices", index=False
        )
    assert "2 rows, 2 columns" in sheetproof("profile", "book.xlsx", "--sheet", "offices").out
    wrong = sheetproof("profile", "book.xlsx", "--sheet", "Prices")
    assert wrong.status == 1
    assert "Stock, Offices" in wrong.err


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("out.csv", lambda path: pd.read_csv(path, dtype={"Voucher": str})),
        ("out.xlsx", lambda path: pd.read_excel(path, dtype={"Voucher": str}, engine="openpyxl")),
        ("out.parquet", pd.read_parquet),
    ],
)
def test_convert_writes_the_typed_rows_and_no_more(sheetproof, tmp_path, name, read):
    assert sheetproof("convert", "spending.csv", name).status == 0
    written = read(tmp_path / name)
    assert list(written) == ["Date", "Team", "Voucher", "Amount"]
    assert written["Amount"].sum() == 2000
    assert written["Voucher"][0].lstrip("\t") == "00012"


def test_convert_never_overwrites_its_source(sheetproof, tmp_path):
    before = (tmp_path / "spending.csv").read_bytes()
    assert "overwrite" in sheetproof("convert", "spending.csv", "./spending.csv").err
    assert (tmp_path / "spending.csv").read_bytes() == before


def test_check_lists_findings_and_fails_only_when_asked(sheetproof, tmp_path):
    rows = [f"V{n:03},Team {n % 3},{100 + n}" for n in range(30)]
    (tmp_path / "twice.csv").write_text("\n".join(["Voucher,Team,Amount", *rows, rows[4]]))
    plain = sheetproof("check", "twice.csv", "--json")
    assert plain.status == 0
    found = [(f["kind"], f["column"], f["rows"]) for f in plain.json[0]["findings"]]
    assert found == [("duplicate_row", None, [32])]
    strict = sheetproof("check", "twice.csv", "--fail-on", "warning", "--report", "found.html")
    assert strict.status == 3
    assert "twice.csv" in (tmp_path / "found.html").read_text()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.csv", b""),
        ("cut.xlsx", b"PK\x03\x04" + bytes(200)),
        ("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8),
        ("absent.csv", None),
    ],
)
def test_an_unreadable_file_gives_one_line_that_names_it(sheetproof, tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    run = sheetproof("profile", name, "--json")
    assert (run.status, run.out) == (1, "")
    [line] = run.err.splitlines()
    assert name in line


def test_a_file_past_the_size_limit_is_refused(sheetproof):
    assert "larger than" in sheetproof("profile", "spending.csv", READ_DATA_MAX_BYTES="100").err


def test_a_bad_setting_is_named(sheetproof):
    run = sheetproof("profile", "spending.csv", SHEETPROOF_RUN_SECONDS="soon")
    [line] = run.err.splitlines()
    assert "SHEETPROOF_RUN_SECONDS" in line


@pytest.mark.parametrize("command", [["profile"], ["check"], ["convert", "out.csv"]])
def test_a_doubt_about_the_reading_is_told_with_the_reading_taken(sheetproof, tmp_path, command):
    (tmp_path / "days.csv").write_text("Date,Cost\n01/02/2024,5\n03/04/2024,6\n05/11/2024,7\n")
    run = sheetproof(command[0], "days.csv", *command[1:])
    assert run.status == 0
    assert "Date" in run.err
    assert "Taken here: " in run.err
