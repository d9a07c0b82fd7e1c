"""A wheel built from the sdist, installed in a new environment and used from another folder."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import httpx
import pytest

from serving import serving
from support import ROOT, error_of, json_of, run

pytestmark = pytest.mark.long

UV = str(Path(sys.executable).with_name("uv"))
LOCK = ROOT / "requirements-dev.txt"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

#: Each folder that ships, and its place in the wheel.
SHIPPED = {
    "solver/guesstree": "guesstree",
    "pipeline/guesstree_pipeline": "guesstree_pipeline",
    **{
        f"artifacts/{kind}": f"guesstree/artifacts/{kind}"
        for kind in ("lists", "openings", "scowl", "trees")
    },
}


def uv(*arguments):
    result = run(UV, *arguments)
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", ROOT, "--python", sys.executable, "--out-dir", folder)  # by way of the sdist
    return next(folder.glob("*.whl"))


def installed(requirement, folder):
    """The two programs of a new environment with just this requirement."""
    uv("venv", folder, "--python", sys.executable)
    uv("pip", "install", requirement, "--python", folder, "--constraint", LOCK)
    scripts = folder / Path(sys.executable).parent.name
    return [shutil.which(name, path=scripts) for name in ("guesstree", "guesstree-build")]


@pytest.fixture(scope="module")
def plain(wheel, tmp_path_factory):
    return installed(wheel, tmp_path_factory.mktemp("plain"))


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_the_wheel_holds_the_source_and_the_data_and_nothing_stray(wheel):
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    expected = {
        f"{place}/{path}"
        for folder, place in SHIPPED.items()
        for path in subprocess.check_output(listing, cwd=ROOT / folder, text=True).splitlines()
    }
    expected |= {"guesstree/kernels/kernels.bc", "guesstree_check.py"}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_scowls_notice_ships_beside_its_words_and_with_the_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        notices = [name for name in archive.namelist() if name.endswith("/SCOWL-NOTICE.txt")]
        assert all(b"Kevin Atkinson" in archive.read(name) for name in notices)
    for place in ("guesstree/artifacts/lists/", "guesstree/artifacts/scowl/", "info/licenses/"):
        assert any(place in name for name in notices)


def test_a_plain_install_looks_up_a_move_and_builds_lists_and_a_tree(plain):
    guesstree, build = plain
    assert json_of(run(guesstree, "next", "--json"))["source"] == "tree"
    assert json_of(run(guesstree, "next", "adieu:bbbbb", "--json"))["proved"]
    assert not list(Path(guesstree).parents[1].rglob("site-packages/numba"))
    json_of(run(build, "lists", "--length", 4, "--out", "lists", "--json"))
    game = ("--answers", "lists/answers-4.txt", "--guesses", "lists/guesses-4.txt")
    json_of(run(build, "tree", *game, "--strategy", "entropy", "--out", "four.json", "--json"))
    verdict = json_of(run(guesstree, "verify", "four.json", "--json"))
    assert verdict["answers"] == len(Path("lists/answers-4.txt").read_text("utf-8").split())


@pytest.mark.parametrize(
    ("extra", "command"),
    [("serve", "serve --port 0"), ("plot", "compare entropy-5 --plot trees.png")],
)
def test_a_missing_extra_is_named_with_its_install_command(plain, extra, command):
    message = error_of(run(plain[0], *command.split(), timeout=60))
    assert f'pip install "guesstree[{extra}]"' in message
    assert f'pip install -e ".[{extra}]"' in message


def test_the_extra_all_serves_the_page_draws_a_chart_and_brings_dask(wheel, tmp_path):
    guesstree, _ = installed(f"{wheel}[all]", tmp_path / "all")
    with (
        serving(program=guesstree) as service,
        httpx.Client(base_url=service.address, trust_env=False) as client,
    ):
        page = client.get("").raise_for_status().text
        for link in re.findall(r'(?:src|href)="([^"#]+\.(?:js|css|svg))"', page) or ["no links"]:
            client.get(link).raise_for_status()
        assert client.get("api/v1/next").json()["source"] == "tree"
    json_of(run(guesstree, "compare", "entropy-5", "--plot", "trees.png", "--json"))
    assert Path("trees.png").read_bytes().startswith(b"\x89PNG")
    assert shutil.which("dask", path=Path(guesstree).parent)


def test_every_dependency_has_a_lower_bound_and_a_pin_from_no_particular_index():
    extras = PROJECT["optional-dependencies"]
    needs = [*PROJECT["dependencies"], *(n for e in extras if e != "all" for n in extras[e])]
    lines = LOCK.read_text("utf-8").splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; .+)?", line) for line in lines)
    assert all(">=" in need for need in needs)
    pinned = {line.partition("==")[0] for line in lines}
    assert {re.match(r"[\w-]+", need)[0] for need in needs} <= pinned
