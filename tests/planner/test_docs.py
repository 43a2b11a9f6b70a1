"""The examples in the README and in the pages on commands and Python do what they say."""

import doctest
import re
import shlex

import pytest
from running import SOURCE, command

COMMANDS = (SOURCE / "docs/commands.md").read_text(encoding="utf-8")
PYTHON = (SOURCE / "docs/python.md").read_text(encoding="utf-8")
README = (SOURCE / "README.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def _beside_the_example_fight(tmp_path, monkeypatch):
    (tmp_path / "my-fight.yaml").write_text(blocks(COMMANDS, "yaml")[0], encoding="utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("example", blocks(COMMANDS, "console"), ids=lambda example: example.split("\n")[0])
def test_a_command_prints_what_the_page_shows(example):
    line, _, shown = example.partition("\n")
    result = command(*shlex.split(line.removeprefix("$ foemind")), columns=110)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, result.stdout or result.stderr, flags), result.output


@pytest.mark.parametrize("line", re.findall("^foemind (?!table)(.*)", README, re.MULTILINE))
def test_a_command_in_the_readme_runs(line):
    """`table` never returns. The table's own tests start it."""
    brief = {"simulate": ["--fights", 10], "rate": ["--fights", 1, "--seconds", 0.1]}.get(line.split()[0], [])
    result = command(*shlex.split(line, comments=True), *brief)
    assert (result.exit_code, bool(result.stdout)) == (0, True)


def test_the_python_examples():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(PYTHON, "pycon")), {}, "python.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r"\]\(([^)]+)\)", README)
    assert links
    assert [link for link in links if not (SOURCE / link).exists()] == []
