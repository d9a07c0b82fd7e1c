"""Running the two programs as a user would, and setting a game up as they do."""

import json
import subprocess
import sys
from pathlib import Path

from guesstree.lists.names import ListSource
from guesstree.lists.reader import parse_list
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up

ROOT = Path(__file__).parents[2]
GUESSTREE = str(Path(sys.executable).with_name("guesstree"))
BUILD = str(Path(sys.executable).with_name("guesstree-build"))


def game_of(*lists, **options):
    return set_up(Options(*lists, **options)).game


def advisor_of(*lists, **options):
    return advisor_for(set_up(Options(*lists, **options)))


def run(program, *arguments, **options):
    command = [program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def guesstree(*arguments, **options):
    return run(GUESSTREE, *arguments, **options)


def build(*arguments, **options):
    return run(BUILD, *arguments, **options)


def json_of(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def error_of(result, status=2):
    """The one line that a failed command must end with."""
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr, result.stderr
    (line,) = [line for line in result.stderr.splitlines() if not line.startswith("note:")]
    assert line.startswith("error: ")
    return line


def write_list(path, words):
    """Write words, or a dict of words and weights, as a clean list."""
    rows = [f"{w} {words[w]}" for w in words] if isinstance(words, dict) else words
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")
    return path


def parse(content, length=None, name="my.txt", **how):
    """The list in a file of this name and content. A `#` in the name picks."""
    path, picks, pick = name.partition("#")
    content = content.encode() if isinstance(content, str) else content
    return parse_list(content, ListSource(Path(path), pick if picks else None), length, **how)
