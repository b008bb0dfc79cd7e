"""The docs' examples run, their links lead somewhere, and every command and option is in them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from leeway.cli.main import main

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def runs(page):
    return any(kind in ("python", "console") for kind, _, _ in blocks(page))


@pytest.mark.parametrize("page", [*filter(runs, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    """A block with a name after its language is saved as that file. In a `console` block, the
    lines that start with `$` are run, and the other lines must be in what they print."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {"__name__": "__main__"}
    for kind, name, text in blocks(page):
        if name:
            Path(name).write_text(text, "utf-8")
        elif kind == "python":
            exec(compile(text, page.name, "exec"), names)
        elif kind == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                line, *expected = step.splitlines()
                result = subprocess.run(line, shell=True, capture_output=True, text=True)
                assert result.returncode == 0, result.stderr
                printed = " ".join((result.stdout + result.stderr).split())
                assert all(" ".join(line.split()) in printed for line in expected), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def commands(command=main, words="leeway"):
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), f"{words} {name}")
    else:
        yield words, command


COMMANDS = dict(commands())
EVERYWHERE = {"--db", "--person", "--format", "--help"}  # commands.md explains these once


def options_of(name):
    return {word for p in COMMANDS[name].params for word in (*p.opts, *p.secondary_opts)}


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def passages():
    """Each section of the docs, after the commands that its page's first paragraph names.

    A table's row that is about one command stands alone.
    """
    for page in PAGES:
        text = page.read_text("utf-8")
        subject = re.findall(r"`leeway [a-z ]+`", text.split("\n\n")[1])
        for section in re.split(r"^(?=##+ )", text, flags=re.MULTILINE):
            lines = section.splitlines()
            rows = [line for line in lines if line.startswith("| `leeway ")]
            yield from rows
            yield "\n".join([*subject, *(line for line in lines if line not in rows)])


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_documented_with_its_own_command(name):
    about_it = [text for text in passages() if re.search(rf"{name}\b", text)]
    options = {option for option in options_of(name) if option.startswith("--")}
    assert about_it
    assert sorted(options - EVERYWHERE - options_in(" ".join(about_it))) == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_no_command_is_shown_with_an_option_that_it_lacks(page):
    text = page.read_text("utf-8").replace("\\\n", " ")
    for name in COMMANDS:
        for line in re.findall(rf"{name} ((?:(?!leeway )[^`\n|#])*)", text):
            assert options_in(line) - {"--help"} <= options_of(name), f"{name} {line}"
