"""The docs' commands and Python run, links resolve, and figures and generated pages are current."""

import ast
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from football_dag.cli.app import app
from football_dag.lake.schema import stored_tables
from football_dag.pipeline.dictionary import pages
from tests.figures import NUMBER, manual, passage
from tests.support import CHECKOUT, cli, environment

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def named(page):
    return str(page.relative_to(CHECKOUT))


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "(?:sh|python)")], ids=named)
def test_examples_run_on_the_demo(page, demo_lake, tmp_path):
    lake = shutil.copytree(demo_lake().root, tmp_path / "demo_lake")
    path = f"{Path(sys.executable).parent}:{environment()['PATH']}"
    options = {"cwd": tmp_path, "env": environment(FOOTBALL_DAG_LAKE=lake, PATH=path)}
    python, shell = ("\n".join(blocks(page, language)) for language in ("python", "sh"))
    for command in ([sys.executable, "-c", python], ["bash", "-e", "-o", "pipefail", "-c", shell]):
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr


def shown_on_real_data():
    lines = (
        line for page in PAGES for block in blocks(page, "console") for line in block.split("\n")
    )
    words = (
        shlex.split(line, comments=True) for line in lines if line.startswith("$ football-dag")
    )
    return [each[2:] for each in words]


@pytest.mark.slow
@pytest.mark.parametrize("arguments", shown_on_real_data(), ids=" ".join)
def test_examples_on_real_data(arguments, request, tmp_path):
    """Those that download, serve or read the user's own files are run by their own tests."""
    name, *rest = arguments
    parsed = typer.main.get_command(app).commands[name].make_context(name, rest)
    assert not parsed.args
    if name not in ("fetch", "add", "ui", "worker"):
        lake = request.getfixturevalue("real_lake")("wyscout")
        assert cli(*arguments, "--lake", lake.root, cwd=tmp_path).stdout


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_manual_does_not_grow():
    texts = (page.read_text("utf-8") for page in (*PAGES, CHECKOUT / "CHANGELOG.md"))
    assert sum(len(text.split()) for text in texts) <= 35_000


def test_generated_pages_are_current():
    for name, text in pages().items():
        assert (CHECKOUT / "docs" / name).read_text() == text, "run `make docs`"


def test_the_dictionary_names_every_column_under_its_table():
    _, *entries = pages()["data-dictionary.md"].split("\n### ")
    entries = dict(entry.split("\n", 1) for entry in entries)
    for name, table in stored_tables().items():
        like = re.search(r"^Like \[(\w+)\]", entries[name], re.M)
        entry = entries[like[1] if like else name]
        assert [c.name for c in table.columns if f"`{c.name}`" not in entry] == [], name
        assert set(re.findall(r"\*\*`(\w+)`", entry)) == set(table.key), name


def test_a_test_measures_every_figure_of_accuracy():
    sources = (file.read_text("utf-8") for file in (CHECKOUT / "tests").rglob("test_*.py"))
    nodes = (n for text in sources if "assert_stated(" in text for n in ast.walk(ast.parse(text)))
    calls = (n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "assert_stated")
    unmeasured = dict(manual())
    for call in calls:
        page, match = passage(ast.literal_eval(call.args[0]))
        unmeasured[page] = unmeasured[page].replace(match[0], "")
    for page, text in unmeasured.items():
        headings = "Accuracy|Limits" if page.parent.name == "models" else "Accuracy"
        sections = "".join(re.findall(rf"^## (?:{headings})\n(.*?)(?=^## |\Z)", text, re.M | re.S))
        assert re.findall(r"\d+\.\d+|\d+%(?! interval)", sections) == [], page.name


def test_the_readme_repeats_only_figures_of_the_pages_that_it_links():
    for part in re.split(r"\n(?=[\n|-])", (CHECKOUT / "README.md").read_text("utf-8")):
        links = re.findall(r"\]\((docs/(?:models/[\w-]+|benchmarks)\.md)", part)
        known = set(NUMBER.findall(" ".join(manual()[CHECKOUT / link] for link in links)))
        assert not links or set(NUMBER.findall(part)) <= known, part
