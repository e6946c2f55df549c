import re
from pathlib import Path

import pytest
from typer.main import get_command

from commands.main import app
from core.agent.endpoint import ENVIRONMENT
from schemas.settings import Settings, variable_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_command_and_flag_is_documented():
    top = get_command(app)
    names = [f"sheetproof {name}" for name in top.commands]
    for command in (top, *top.commands.values()):
        names += [flag for option in command.params for flag in option.opts if flag[0] == "-"]
    assert not [name for name in names if name not in page("command-line.md")]


def test_every_setting_is_documented():
    names = [*map(variable_of, Settings.model_fields), *ENVIRONMENT.values()]
    assert not [name for name in names if f"`{name}`" not in page("settings.md")]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert not [link for link in links if not (path.parent / link).exists()]
