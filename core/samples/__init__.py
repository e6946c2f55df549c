"""Files to try the app on. They are generated from a seed, and every name in them is invented."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.samples.attendance import build_attendance
from core.samples.branches import build_branches
from core.samples.ledger import build_ledger
from core.samples.month_end import build_month_end
from core.samples.sales import build_sales
from core.samples.staff import build_staff
from schemas.message import Language, Message, msg


@dataclass(frozen=True)
class Sample:
    file: str
    title: Message
    description: Message
    build: Callable[[], bytes]  # the same bytes each time


SAMPLES = (
    Sample(
        "部门费用台账.xlsx",
        msg("Expense ledger"),
        msg("A year of spending by department, in Chinese, with a title and a total row."),
        build_ledger,
    ),
    Sample(
        "员工考勤表.xlsx",
        msg("Attendance sheet"),
        msg("Days worked, lateness and overtime by month, in Chinese, with a few slips to find."),
        build_attendance,
    ),
    Sample(
        "sales_orders.csv",
        msg("Sales orders"),
        msg("Two years of orders by region, product and channel, in English."),
        build_sales,
    ),
)


def job_samples(language: Language) -> tuple[Sample, ...]:
    """Workbooks for whole jobs, written in the reader's language."""
    is_chinese = language == "zh"
    return (
        Sample(
            "门店销售.xlsx" if is_chinese else "store_sales.xlsx",
            msg("Store sales"),
            msg("See what stands out, then ask why sales fell in September."),
            partial(build_branches, language),
        ),
        Sample(
            "月末结账.xlsx" if is_chinese else "month_end.xlsx",
            msg("Month-end books"),
            msg("Reconcile the cash book with the bank, check the budget, and age the invoices."),
            partial(build_month_end, language),
        ),
        Sample(
            "员工花名册.xlsx" if is_chinese else "staff_list.xlsx",
            msg("Staff list"),
            msg("Headcount, joiners, leavers and tenure, as of any date."),
            partial(build_staff, language),
        ),
    )
