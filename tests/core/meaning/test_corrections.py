import pytest

from schemas.meaning import Code, Measure
from schemas.message import SheetproofError

MARCH = b"Site,Currency,Float\nLeeds,GBP,120\nYork,GBP,95\nHull,GBP,40\n"


def test_a_correction_holds_for_next_months_file_in_another_workspace(service, workspace):
    workspace.add_file("march.csv", MARCH)
    workspace.correct({workspace.focus: [Measure(column="Float", adds="never")]})
    later = service.create(workspace.owner)
    later.add_file("april.csv", MARCH.replace(b"120", b"130"))
    measure = later.meaning(later.focus).measure("Float")
    assert (measure.adds, measure.basis) == ("never", "confirmed")


def test_a_scratch_workspace_leaves_no_correction(service):
    seen = []
    for _ in range(2):
        with service.scratch() as scratch:
            scratch.add_file("march.csv", MARCH)
            seen.append(scratch.meaning(scratch.focus).codes)
            scratch.correct({scratch.focus: [Code(column="Float")]})
            seen.append(scratch.catalog().meaning(scratch.focus).codes)
    assert seen == [(), ("Float",)] * 2


def test_a_correction_about_a_missing_column_is_refused(workspace):
    workspace.add_file("march.csv", MARCH)
    with pytest.raises(SheetproofError, match="no longer fits"):
        workspace.correct({workspace.focus: [Measure(column="Float", adds="once", per=("Till",))]})


def test_a_second_currency_is_still_seen_after_a_correction(workspace):
    workspace.add_file("march.csv", MARCH.replace(b"Float", b"Amount"))
    measure = workspace.meaning("march.csv").measure("Amount")
    workspace.correct({"march.csv": [measure.model_copy(update={"adds": "never"})]})
    workspace.add_file("april.csv", b"Site,Currency,Amount\nLeeds,GBP,12\nCork,EUR,9\n")
    later = workspace.meaning("april.csv").measure("Amount")
    assert (later.adds, later.unit_column) == ("never", "Currency")
    workspace.meanings.retract(workspace.tables(), {"april.csv": [later]})
    assert workspace.meaning("march.csv").measure("Amount") == measure
