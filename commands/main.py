"""The commands and their flags. Each imports its work late, so that `--help` is instant."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from schemas.message import SheetproofError
from schemas.settings import variable_of

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Sheet = Annotated[str | None, typer.Option(help="The sheet; by default the main table.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Host = Annotated[str, typer.Option(help="The address to listen on.")]


class Engine(StrEnum):
    auto = "auto"
    builtin = "builtin"
    model = "model"


class Severity(StrEnum):
    error = "error"
    warning = "warning"
    note = "note"


@app.callback(invoke_without_command=True)
def web(context: typer.Context, host: Host = "127.0.0.1", port: int = 8501) -> None:
    """Ask a spreadsheet a question. With no command, this starts the web app."""
    if context.invoked_subcommand is None:
        from commands.serve import serve_app

        serve_app(host, port)


@app.command()
def profile(file: Path, sheet: Sheet = None, as_json: AsJson = False) -> None:
    """Show a file's rows, columns, types and empty cells."""
    from commands.files import print_profile

    print_profile(file, sheet, as_json)


@app.command()
def convert(file: Path, out: Path, sheet: Sheet = None) -> None:
    """Write the typed table as .csv, .xlsx or .parquet."""
    from commands.files import convert_file

    convert_file(file, out, sheet)


@app.command()
def check(
    file: Path,
    sheet: Sheet = None,
    as_json: AsJson = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write an .html or .xlsx report.")
    ] = None,
    fail_on: Annotated[
        Severity | None, typer.Option(help="Exit with 3 on an open finding this serious or worse.")
    ] = None,
    include_hidden: Annotated[
        bool, typer.Option("--include-hidden", help="Put hidden rows and columns in the report.")
    ] = False,
) -> None:
    """List the data-quality findings."""
    from commands.files import check_file

    found = check_file(file, sheet, as_json, report, include_hidden)
    ranked = list(Severity)
    if fail_on and found & set(ranked[: ranked.index(fail_on) + 1]):
        raise typer.Exit(3)


@app.command()
def ask(
    files: Annotated[list[Path] | None, typer.Argument()] = None,
    questions: Annotated[
        list[str] | None, typer.Option("-q", "--question", help="Repeat it for follow-ups.")
    ] = None,
    batch: Annotated[Path | None, typer.Option(help="A JSON Lines file of questions.")] = None,
    engine: Engine = Engine.auto,
    as_json: AsJson = False,
    out: Annotated[
        Path, typer.Option(help="The folder for files that an answer exports.")
    ] = Path(),
    choose: Annotated[
        int | None, typer.Option(min=1, help="Take this option wherever a question comes back.")
    ] = None,
    include_hidden: Annotated[
        bool, typer.Option("--include-hidden", help="Put hidden rows and columns in exports.")
    ] = False,
    stack: Annotated[
        bool, typer.Option("--stack", help="Combine alike files even where their rows repeat.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write the answers as .html, .xlsx or .pptx.")
    ] = None,
    template: Annotated[
        Path | None, typer.Option(help="A .pptx whose fonts and colours the slides take.")
    ] = None,
    appendix: Annotated[bool, typer.Option(help="End an .html report with its evidence.")] = True,
) -> None:
    """Ask questions about one or more files."""
    from commands.ask import Asker

    asker = Asker(engine.value, as_json, out, choose, include_hidden, stack)
    if template and not (report and report.suffix.lower() == ".pptx"):
        raise typer.BadParameter("--template goes with --report OUT.pptx.")
    if report and files and questions and not batch:
        from commands.report import ReportFile

        document = ReportFile.at(report, files, template, appendix)
        raise typer.Exit(0 if asker.ask_files(files, questions, document) else 1)
    if report:
        raise typer.BadParameter("--report goes with files and -q QUESTION.")
    if batch and not files and not questions:
        asker.ask_batch(batch)
    elif files and questions and not batch:
        raise typer.Exit(0 if asker.ask_files(files, questions) else 1)
    else:
        raise typer.BadParameter("Give files and -q QUESTION, or --batch alone.")


@app.command()
def executor(host: Host = "127.0.0.1", port: int = 8001) -> None:
    """Serve the sandbox over HTTP, for an app on another machine."""
    from commands.serve import serve_executor

    serve_executor(host, port)


@contextmanager
def _stopping_by_exception() -> Iterator[None]:
    """A command that is asked to stop must still erase its copy of the files."""
    names = ("SIGTERM", "SIGHUP", "SIGBREAK")
    known = [number for number in signal.Signals if number.name in names]
    with ExitStack() as restoring:
        for number in (number for number in known if signal.getsignal(number) == signal.SIG_DFL):
            signal.signal(number, lambda received, frame: sys.exit(128 + received))
            restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with _stopping_by_exception():
            app(prog_name="sheetproof")
    except SheetproofError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename or 'Error'}: {error.strerror or error}.")
    except ValidationError as error:
        if error.title != "Settings":
            raise
        fault = error.errors()[0]
        sys.exit(f"The setting {variable_of(str(fault['loc'][0]))} is not valid. {fault['msg']}.")
