import pytest
from babel.numbers import format_currency

from tests.core.ingest.columns import notes, offered, one_column, replied, values
from tests.core.ingest.sheets import as_csv, saved, workbook


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Figure", ["₦35,500", "₦4,000"], [35500, 4000]),
        ("Figure", ["₿0.5", "₿2"], [0.5, 2]),
        ("Figure", ["KES 500", "KES 12000"], [500, 12000]),
        ("Figure", ["Rs.500", "Rs. 1,20,000.50", "Rs 7/-"], [500, 120000.5, 7]),
        ("Figure", ["Rp 15.000", "Rp 2.500"], [15000, 2500]),
        ("Figure", ["KWD 1.250", "KWD 0.500"], [1.25, 0.5]),
        ("Figure", ["1 234,50 руб.", "-12 руб."], [1234.5, -12]),
        ("Figure", ["Fr. 1’200.–", "Fr. 12.-", "Fr. 3.50"], [1200, 12, 3.5]),
        ("Figure", ["12,-", "3,50-", "4,00+"], [12, -3.5, 4]),
        ("Figure", ["R99.50", "R100"], [99.5, 100]),
        ("Price", ["R99", "R100"], [99, 100]),
        ("Price", ["ALL 12", "ALL 40"], [12, 40]),
        ("Figure", ["$5 USD", "US$6", "7 (USD)", "-($20)"], [5, 6, 7, -20]),
        ("Figure", ["(-) 500", "(+) 20", "<30>", "— 4", "‐5"], [-500, 20, -30, -4, -5]),
        ("金額", ["△1,200", "▲30", "5,000円"], [-1200, -30, 5000]),
        ("Figure", ["١٢٬٣٤٥٫٥", "\u200f-\u200e12"], [12345.5, -12]),
        ("Figure", ["$1.2m", "$300k", "$2 billion", "$5"], [1.2e6, 3e5, 2e9, 5]),
        ("Views", ["1.2K", "3M", "850"], [1200, 3e6, 850]),
        ("Figure", ["₹1.2 Cr", "₹85 Lakh"], [1.2e7, 8.5e6]),
        ("金额(万元)", ["15", "7000元", "2万元", "¥4"], [15, 0.7, 2, 4]),
        ("Figure", ["50:-", "1 200 kr"], [50, 1200]),
        ("Sales (£m)", ["1.5", "£2bn", "£3m"], [1.5, 2000, 3]),
        ("Figure", ["1,234.50", "1.200,25", "12,50", "7.25"], [1234.5, 1200.25, 12.5, 7.25]),
    ],
)
def test_amounts(read, heading, cells, expected):
    table = read(one_column(heading, cells))
    assert (values(table), table.info.doubts) == (expected, [])


@pytest.mark.parametrize(
    ("locale", "code"),
    [
        *(("de_CH", "CHF"), ("en_IN", "INR"), ("fr_FR", "EUR"), ("sv_SE", "SEK"), ("he_IL", "ILS")),
        *(("ar_EG", "EGP"), ("pt_BR", "BRL"), ("es_PE", "PEN"), ("nl_NL", "EUR"), ("ro_RO", "RON")),
        *(("bg_BG", "BGN"), ("sw_TZ", "TZS"), ("en_ZA", "ZAR"), ("ms_MY", "MYR"), ("en_GH", "GHS")),
    ],
)
def test_money_as_each_country_writes_it(read, locale, code):
    amounts = [1234567.5, -48.25, 300]
    kinds = ("standard", "accounting", "standard")
    cells = [
        format_currency(amount, code, locale=locale, format_type=kind)
        for amount, kind in zip(amounts, kinds, strict=True)
    ]
    table = read(one_column("Figure", cells))
    assert (values(table), table.info.doubts) == (amounts, [])
    assert table.info.columns[1].unit


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Group", ["TOP 10", "TOP 100", "ALL 12"]),
        ("Sales quarter", ["Q1", "Q2", "Q3"]),
        ("Cost centre", ["K100", "K200"]),
        ("Diagnosis", ["K21.90", "R10.11"]),
        ("Seat", ["12C", "14D"]),
        ("Event", ["100 m", "1.50 m"]),
        ("Runtime", ["PHP 7", "PHP 8"]),
        ("Age", ["<18", "<65"]),
    ],
)
def test_labels_are_not_money(read, heading, cells):
    assert values(read(one_column(heading, cells))) == cells


@pytest.mark.parametrize(
    ("cells", "expected", "said"),
    [
        (["60 Cr", "80 Dr", "0"], [60, -80, 0], "debits count as negative"),
        (["Cr. 60", "80.00DB", "5 € (Dr)"], [60, -80, -5], "debits count as negative"),
        (["60,00 H", "80,00 S"], [60, -80], "debits count as negative"),
        (["贷 60", "80借"], [60, -80], "debits count as negative"),
        (["60", "80 DR"], [60, -80], "debits count as negative"),
        (["60 Cr", "80 Dr", "-5 Dr"], [60, -80, 5], "debits count as negative"),
        (["60.00", "80.00 CR"], [60, -80], "credits count as negative"),
        (["-60", "80 CR"], [-60, 80], ""),
        (["60 Cr", "-80 Dr"], [60, -80], ""),
        (["-60 Cr", "80 Dr"], [-60, 80], ""),
        (["60 Cr", "80 Cr"], [60, 80], ""),
    ],
)
def test_debits_and_credits(read, cells, expected, said):
    table = read(one_column("Amount", cells), replies={"positive_side": "credit"})
    assert (values(table), table.info.open_doubts) == (expected, [])
    assert said in notes(table) if said else not notes(table)


def test_one_reply_says_which_side_is_positive(read):
    table = replied(read, "Who,Amount,Balance\nAna,60 Cr,60 Cr\nBo,80 Dr,20 Dr\n", "Debits")
    assert (values(table), values(table, 2)) == ([-60, 80], [-60, 20])
    assert "credits count as negative" in notes(table)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("balances", "sign"), [([560, 480, 487], 1), ([440, 520, 513], -1)])
def test_a_running_balance_shows_which_side_is_positive(read, balances, sign, step):
    rows = [*zip(["Ana", "Bo", "Cy"], ["60 Cr", "80 Dr", "7 Cr"], balances, strict=True)][::step]
    table = read(as_csv([["Who", "Amount", "Balance"], *rows]))
    assert (values(table)[::step], table.info.doubts) == ([60 * sign, -80 * sign, 7 * sign], [])


def test_a_side_that_is_not_settled_is_asked_about(read):
    unmarked = one_column("Amount", ["60 Cr", "80 Dr", "5"])
    replies = {"positive_side": "debit", "unmarked:Amount": "debit"}
    assert values(read(unmarked, replies=replies)) == [-60, 80, 5]
    debits = ["60 Dr", "80 Dr"]
    assert values(replied(read, one_column("Amount", debits), "As negative")) == [-60, -80]
    assert values(replied(read, one_column("Amount", debits), "As positive")) == [60, 80]
    assert not read(one_column("Debit", debits)).info.doubts


def test_a_total_is_read_like_its_rows(read):
    table = read("Item,Amount\nRent,80.00\nRefund,30.00 CR\nReturn,70.00 CR\nTotal,20.00 CR\n")
    assert table.info.set_aside[-1].figures == {"Amount": sum(values(table))} == {"Amount": -20}


@pytest.mark.parametrize(
    ("heading", "cells", "added", "expected"),
    [
        ("Price", ["$5", "€6", "7 EUR"], "Currency", ["$", "EUR", "EUR"]),
        ("Price", ["$5", "C$6", "US$7"], "Currency", ["USD", "c$", "USD"]),
        ("Price (GBP)", ["5", "€6", "7"], "Currency", ["GBP", "EUR", "GBP"]),
        ("Weight", ["5 kg", "6 lbs", "7 lb"], "Unit", ["kg", "lb", "lb"]),
    ],
)
def test_each_row_keeps_a_unit_that_differs(read, heading, cells, added, expected):
    table = read(one_column(heading, cells))
    assert (values(table), table.info.columns[1].unit) == ([5, 6, 7], None)
    assert [unit.lower() for unit in table.arrow[added].to_pylist()] == [*map(str.lower, expected)]
    assert (table.info.columns[1].unit_column, table.info.doubts) == (added, [])


def test_a_column_of_currencies_is_not_added_twice(read):
    table = read("Who,Price,Currency\nAna,$5,USD\nBo,€6,EUR\n")
    assert (len(table.info.columns), table.info.columns[1].unit_column) == (3, "Currency")


def test_no_figure_crosses_currencies(workspace):
    workspace.add_file("pay.csv", one_column("Amount", ["$9", "€6", "€7"]).encode())
    assert workspace.ask("total Amount").values == ["$", 9, "EUR", 13]
    assert workspace.ask("highest Amount").values == ["$", 9, "EUR", 7]
    assert workspace.ask("total Amount in EUR").values == [13]


def test_one_reply_settles_the_decimal_mark_of_a_table(read):
    content = "Who;Net;Tax\nAna;1.234;1.100\nBo;5;7\n"
    assert offered(read(content)) == [
        "1234 (the comma marks decimals)",
        "1.234 (the point marks decimals)",
    ]
    table = replied(read, content, "1.234")
    assert (values(table), values(table, 2)) == ([1.234, 5], [1.1, 7])
    chosen = read(content, decimal_comma={"Net": True, "Tax": True})
    assert (values(chosen), chosen.info.doubts) == ([1234, 5], [])


@pytest.mark.parametrize(
    ("heading", "cells", "asked"),
    [
        ("Figure", ["1.500", "750"], True),
        ("Figure", ["€1.234", "€2.345"], True),
        ("Figure", ["1,234", "12,50", "7.25"], True),
        ("Figure", ["1.234", "750"], False),
        ("Figure", ["1,500", "750"], False),
        ("Price", ["1.450", "1.459"], False),
    ],
)
def test_three_digits_after_a_mark(read, heading, cells, asked):
    assert bool(read(one_column(heading, cells)).info.doubts) == asked


@pytest.mark.parametrize(("typed", "expected", "asked"), [("1.500", 1500, 0), ("1.234", 1.234, 1)])
def test_a_point_in_a_workbook_whose_other_texts_have_decimal_commas(read, typed, expected, asked):
    book = workbook(Sheet1=[["Who", "Units", "Amount"], ["A", "3", "1.250,5"], ["B", "", "12,75"]])
    book.active["B3"] = typed
    table = read(saved(book), "data.xlsx")
    assert (values(table), len(table.info.doubts)) == ([3, expected], asked)


def test_a_figure_among_words_is_not_left_out_of_a_total_unasked(read):
    content = one_column("Amount", ["10", "about 1,200", "30", "(40) est.", "50", "60", "later"])
    assert values(read(content)) == [10, None, 30, None, 50, 60, None]
    assert values(replied(read, content, "Count")) == [10, 1200, 30, -40, 50, 60, None]
    content = one_column("Amount", ["1.200.50", "100+20", "7", "11", "30"])
    assert values(replied(read, content, "Count"))[:2] == [1200.5, 120]


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Clause", ["\t1.10", "\t1.2", "7"], ["1.10", "1.2", "7"]),
        ("Reply", ["\tTRUE", "\tFALSE"], ["TRUE", "FALSE"]),
        ("Band", ["\t5%", "\t1E5"], ["5%", "1E5"]),
        ("Amount", ["\t1.1", "\t2"], [1.1, 2]),
        ("发生", ["\t1,200.50", "\t-3.00"], [1200.5, -3]),
    ],
)
def test_a_tab_keeps_text_as_text_but_not_amounts(read, heading, cells, expected):
    assert values(read(as_csv([["Who", heading], *(["Ana", cell] for cell in cells)]))) == expected


@pytest.mark.parametrize(
    ("title", "heading", "form", "expected"),
    [
        ("单位：万元", "销售额", "0!.0,", [125, 9.9]),
        ("Amounts in thousands of USD", "Sales", "#,##0,", [1250, 99]),
        ("Report", "Sales (£'000)", "#,##0,", [1250, 99]),
        ("Report", "Sales ($m)", '0.0,,"M"', [1.25, 0.099]),
        ("Report", "Sales", "#,##0,", [1250000, 99000]),
        ("单位：万元", "销售额", "0.0", [1250000, 99000]),
    ],
)
def test_a_scale_is_applied_once(read, title, heading, form, expected):
    rows = [[title], ["Area", heading], ["East", 1250000], ["West", 99000], ["Total", 1349000]]
    book = workbook(Sheet1=rows)
    for cell in book.active["B"][2:]:
        cell.number_format = form
    table = read(saved(book), "data.xlsx")
    assert (values(table), table.info.doubts) == (expected, [])
    assert table.info.set_aside[-1].figures[heading] == pytest.approx(sum(expected))


def test_a_scale_that_differs_from_the_stated_one_is_asked_about(read):
    book = workbook(Sheet1=[["Area", "Sales ($000)"], ["East", 2000000], ["West", 5000000]])
    for cell in book.active["B"][1:]:
        cell.number_format = "0.0,,"
    assert values(replied(read, saved(book), "The numbers as shown", "data.xlsx")) == [2, 5]


@pytest.mark.parametrize("codes", [["DB101", "DB102"], ["CR2041", "DR2042"], ["AF1680", "AF22"]])
def test_a_code_that_starts_like_a_debit_or_a_credit_stays_a_code(read, codes):
    assert values(read(one_column("Meter", codes))) == codes
