"""docs/commands.md has every command, option and setting, and no other."""

import re
from pathlib import Path

import click
import pytest

from sls.cli import COMMANDS, cli
from sls.settings import Settings
from sls.settings.reading import read_settings
from tests.docs.pages import DOCS, blocks, prose

PAGE = DOCS / "commands.md"
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", prose(PAGE), re.DOTALL | re.MULTILINE))
SETTINGS = dict(re.findall(r"^\| `(\w+)` \|.*\]\(([\w.]+)", SECTIONS["Settings"], re.MULTILINE))


def options_in(section):
    """The options in the first column of the section's table, each with the value shown after it."""
    cells = re.findall(r"^\| (`-.*?) \| ", section, re.MULTILINE)
    return dict(re.findall(r"`(-[\w-]+) ?([^`]*)`", " ".join(cells)))


def test_each_command_has_a_section_and_a_link_to_it():
    assert [name for name in SECTIONS if name.islower()] == list(COMMANDS)
    assert [name for name in COMMANDS if f"[{name}](#{name})" not in prose(PAGE)] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_just_the_options_and_choices_in_its_section(name):
    shared = options_in(SECTIONS["Shared options"])
    listed = re.findall(r"`(--[\w-]+)`", SECTIONS[name].partition("Shared options:")[2])
    shown = options_in(SECTIONS[name]) | {option: shared[option] for option in listed}
    options = [one for one in cli.get_command(None, name).params if isinstance(one, click.Option)]
    assert set(shown) == {spelling for one in options for spelling in (*one.opts, *one.secondary_opts)}
    for option in options:
        if isinstance(option.type, click.Choice):
            assert shown[option.opts[-1]].split("\\|") == list(option.type.choices)


def test_each_section_of_the_settings_is_listed():
    assert {*SETTINGS, "seed", "workers", "language"} == set(Settings.model_fields)


@pytest.mark.parametrize("section", SETTINGS)
def test_each_setting_is_on_the_page_that_its_section_links_to(section):
    page = (DOCS / SETTINGS[section]).read_text("utf-8")
    names = Settings.model_fields[section].annotation.model_fields
    assert [name for name in names if not re.search(rf"[`.]{name}`|\b{name}:\s", page)] == []


def test_the_example_settings_are_read(sls):
    Path("settings.yaml").write_text(*blocks(PAGE, "yaml"))
    assert read_settings("settings.yaml").cycle.protect == ("det", "np -> det noun")
