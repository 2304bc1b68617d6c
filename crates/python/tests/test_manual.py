"""The examples of README.md and docs/. crates/manual runs the Rust ones.

A page's `python` blocks run as one program. A `console` block runs in a shell, and must print what
it shows, in which `...` stands for anything. The commands of `sh` blocks may need files or hours,
so only the commands and flags that they give `ludens` are checked.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
# The arguments end at a pipe, a redirection or a comment, unless that is in quotes.
COMMAND = re.compile(r"""(?:^|\| |&& )ludens\b(?![-.])((?:'[^']*'|"[^"]*"|[^|&<>#])*)""")


def examples(language):
    """Each page's blocks in a language."""
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    found = {page.name: fence.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [pytest.param(blocks, id=name) for name, blocks in found.items() if blocks]


@pytest.fixture
def run(tmp_path, binary):
    """Runs a program in a scratch folder that looks like the checkout."""
    for name in ("crates", "docs"):
        (tmp_path / name).symlink_to(ROOT / name)
    env = os.environ | {"PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"}
    options = {"cwd": tmp_path, "env": env, "input": "", "text": True, "timeout": 300}
    return lambda *command: subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
    )


@pytest.mark.parametrize("blocks", examples("python"))
def test_python_runs(run, blocks):
    done = run(sys.executable, "-c", "\n".join(blocks))
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("blocks", examples("console"))
def test_consoles_print_what_they_show(run, blocks):
    for block in blocks:
        prompt = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.MULTILINE)
        printed = run("bash", "-c", "".join(prompt.findall(block))).stdout
        loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(prompt.sub("", block), printed, loosely), (
            printed
        )


@pytest.mark.parametrize("blocks", examples("sh"))
def test_ludens_knows_the_commands_and_flags(run, blocks):
    for line in "".join(blocks).replace("\\\n", " ").splitlines():
        for arguments in COMMAND.findall(line):
            words = takewhile(lambda word: word != "--", shlex.split(arguments))
            done = run("ludens", *words, "--help")
            assert done.returncode == 0, f"{line}\n{done.stdout}"
