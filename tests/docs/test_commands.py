"""Every command and setting is in the manual, and every option in `--help`."""

import re
from pathlib import Path

import click
import pytest

from ims.views import VIEWS
from sls.cli import COMMANDS, cli
from sls.settings import Settings
from sls.settings.reading import read_settings
from tests.docs.pages import DOCS, PAGES, blocks, name_of, prose

PAGE = DOCS / "commands.md"


def linked(text):
    """The page that each name in backquotes links to."""
    links = re.findall(r"\[(`.*?`)\]\(([\w.]+)", text)
    return {name: DOCS / page for names, page in links for name in re.findall(r"`(\w+)`", names)}


COMMAND_PAGES = linked(prose(PAGE).partition("\n## ")[0])
SETTINGS = linked(prose(PAGE).partition("\n## Settings")[2])


def options_of(name):
    return [one for one in cli.get_command(None, name).params if isinstance(one, click.Option)]


def test_each_command_links_to_a_page_that_names_it():
    assert set(COMMAND_PAGES) == set(COMMANDS)
    assert [
        n for n in COMMANDS if not re.search(rf"sls {n}\b|`{n}`", COMMAND_PAGES[n].read_text("utf-8"))
    ] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_explains_every_option(name):
    assert [one.name for one in options_of(name) if one.hidden or not one.help] == []


def test_help_names_every_view():
    assert set(VIEWS) <= set(re.findall(r"\w+", cli.get_command(None, "sql").help))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p.name not in ("benchmarks.md", "architecture.md")], ids=name_of
)
def test_every_option_that_a_page_names_exists(page):
    options = {s for name in COMMANDS for one in options_of(name) for s in (*one.opts, *one.secondary_opts)}
    assert set(re.findall(r"[` ](--[a-z][\w-]*)", prose(page))) - {"--help"} <= options


def test_each_section_of_the_settings_is_listed():
    assert {*SETTINGS, "seed", "workers", "language"} == set(Settings.model_fields)


@pytest.mark.parametrize("section", SETTINGS)
def test_each_setting_is_on_the_page_that_its_section_links_to(section):
    page = SETTINGS[section].read_text("utf-8")
    names = Settings.model_fields[section].annotation.model_fields
    assert [name for name in names if not re.search(rf"[`.]{name}`|\b{name}:\s", page)] == []


def test_the_example_settings_are_read(sls):
    Path("settings.yaml").write_text(*blocks(PAGE, "yaml"))
    assert read_settings("settings.yaml").cycle.protect == ("det", "np -> det noun")
