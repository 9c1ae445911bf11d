"""The manual says what is true."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from support.server import PROGRAM, ROOT, environment

DESIGN = ROOT / "docs/design.md"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples():
    """Each `$ command` in a console block, and the lines under it."""
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
            for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                yield example.split("\n", 1)


@pytest.mark.parametrize("command, shown", list(examples()), ids=lambda text: text[:40])
def test_an_example_prints_what_is_shown(server, command, shown):
    command = command.replace("curl ", "curl -sS ")
    command = command.replace("localhost:8080", f"{server.host}:{server.port}")
    variables = environment(PATH=f"{Path(PROGRAM).parent}:{os.environ['PATH']}", no_proxy="*")
    output = subprocess.check_output(
        ["sh", "-c", command], env=variables, stderr=subprocess.STDOUT, text=True
    )
    assert output == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def allowed_includes():
    """From the design page's tables: for each folder, the folders that it may include."""
    rows = re.findall(r"^\| (`[\w/]+/`.*?) \|.*\|(.*)\|$", DESIGN.read_text(), re.MULTILINE)
    return {
        folder: (folder, "base/", *re.findall(r"`([\w/.]+)`", others))
        for folders, others in rows
        for folder in re.findall(r"`([\w/]+/)`", folders)
    }


def test_folders_include_only_what_the_design_page_allows():
    allowed = allowed_includes()
    for source in ROOT.glob("src/**/*.[ch]"):
        path = str(source.relative_to(ROOT / "src"))
        folder = max((folder for folder in allowed if path.startswith(folder)), key=len)
        assert folder != "mine/" or path.count("/") == 1, f"{path} is in no layer"
        for header in re.findall(r'#include "(.+)"', source.read_text()):
            assert header.startswith(allowed[folder]), f"{path} includes {header}"


def test_no_two_headers_give_a_name_two_meanings():
    source = "".join(f'#include "{header}"\n' for header in ROOT.glob("src/**/*.h"))
    compiler = ["cc", "-D_GNU_SOURCE", f"-I{ROOT}/src", "-Werror", "-fsyntax-only", "-xc", "-"]
    assert subprocess.run(compiler, input=source, text=True).returncode == 0
