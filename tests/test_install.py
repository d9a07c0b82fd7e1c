"""guesstree as users install it, used away from the checkout.

One install is a wheel on the lowest versions that are declared, and the other is a git URL on the
newest Python at hand.
"""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import httpx
import pytest

from guesstree.errors import GuesstreeError
from guesstree.kernels import bitcode
from screenshots import draw
from serving import serving
from support import ROOT, error_of, json_of, run, write_list

UV = str(Path(sys.executable).with_name("uv"))
LOCK = ROOT / "requirements-dev.txt"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

#: Each folder that ships, and its place in the wheel.
SHIPPED = {
    "solver/guesstree": "guesstree",
    "pipeline/guesstree_pipeline": "guesstree_pipeline",
    **{
        f"artifacts/{kind}": f"guesstree/artifacts/{kind}"
        for kind in ("lists", "openings", "scowl", "shapes", "trees")
    },
}


def uv(*arguments, **how):
    result = run(UV, *arguments, **how)
    assert result.returncode == 0, result.stderr


def resolving(needs, *target):
    """uv's try at finding a wheel of everything that is needed, for some Python or system."""
    return run(UV, "pip", "compile", "-", "--only-binary=:all:", *target, input="\n".join(needs))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", ROOT, "--python", sys.executable, "--out-dir", folder)  # by way of the sdist
    return next(folder.glob("*.whl"))


def on_lowest_versions(wheel, folder, *extras):
    uv("venv", folder, "--python", sys.executable)
    declared = ("-r", ROOT / "pyproject.toml", *(f"--extra={extra}" for extra in extras))
    uv("pip", "install", "--python", folder, "--resolution=lowest-direct", *declared)
    uv("pip", "install", "--python", folder, wheel)
    return folder


@pytest.fixture(scope="module")
def plain(wheel, tmp_path_factory):
    return on_lowest_versions(wheel, tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="module")
def with_extras(wheel, tmp_path_factory):
    return on_lowest_versions(wheel, tmp_path_factory.mktemp("extras"), "plot", "serve", "cluster")


def newest_python(wheel, folder):
    """The newest Python that has all the wheels, from this machine or else from conda-forge."""
    for version in (f"3.{minor}" for minor in range(17, 11, -1)):
        if resolving([f"{wheel}[all,check]"], "--python-version", version).returncode:
            continue
        if found := run(UV, "python", "find", "--system", version).stdout.strip():
            return found
        create = ("create", "-qy", "-p", folder, "-c", "conda-forge", f"python={version}")
        if shutil.which("micromamba") and run("micromamba", *create).returncode == 0:
            return folder / "bin" / "python"
    return sys.executable


@pytest.fixture(scope="module")
def newest(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("newest")
    python = newest_python(wheel, tmp_path_factory.mktemp("conda") / "python")
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).stdout.strip()
    uv("venv", folder, "--python", python)
    uv("pip", "install", "--python", folder, f"guesstree[all] @ git+{ROOT.as_uri()}@{commit}")
    return folder


def program(environment, name="guesstree"):
    return shutil.which(name, path=environment / Path(sys.executable).parent.name)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.mark.installs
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


@pytest.mark.installs
def test_scowls_notice_ships_beside_its_words_and_with_the_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        notices = [name for name in archive.namelist() if name.endswith("/SCOWL-NOTICE.txt")]
        assert all(b"Kevin Atkinson" in archive.read(name) for name in notices)
    for place in ("guesstree/artifacts/lists/", "guesstree/artifacts/scowl/", "info/licenses/"):
        assert any(place in name for name in notices)


@pytest.mark.installs
@pytest.mark.parametrize("install", ["plain", "newest"])
def test_an_install_looks_up_and_searches_for_moves_and_builds_a_tree(install, request):
    environment = request.getfixturevalue(install)
    guesstree, build = program(environment), program(environment, "guesstree-build")
    assert not list(environment.rglob("site-packages/numba"))
    assert "from the optimal tree" in run(guesstree, "next", "trace:bybbb").stdout
    assert json_of(run(guesstree, "next", "adieu:bbbbb", "--json"))["proved"]

    json_of(run(build, "lists", "--length", 4, "--out", ".", "--json"))
    game = ("--answers", "answers-4.txt", "--guesses", "guesses-4.txt", "--max-guesses", 9)
    json_of(run(build, "matrix", *game, "--out", "matrix.parquet", "--json"))
    how = ("--matrix", "matrix.parquet", "--opener", "sale", "--jobs", 2, "--out", "tree.json")
    assert json_of(run(build, "tree", *game, *how, "--json"))["proof"] == "opener"
    verdict = json_of(run(guesstree, "verify", "tree.json", "--json"))
    assert verdict["answers"] == len(Path("answers-4.txt").read_text("utf-8").split())

    tamil = ("--answers", write_list(Path("tamil.txt"), ["அம்மா", "கடல்"]), "--tiles", "clusters")
    assert json_of(run(guesstree, "next", *tamil, "--json"))["remaining"] == 2
    draw(["trace:bybbb"]).save("game.png")
    assert "shows trace:bybbb" in run(guesstree, "next", "--picture", "game.png").stdout
    Path("words.yaml").write_text("- tulip\n- daisy\n")
    assert json_of(run(guesstree, "next", "--answers", "words.yaml", "--json"))["remaining"] == 2


@pytest.mark.installs
@pytest.mark.parametrize(
    ("extra", "command"),
    [("serve", "serve --port 0"), ("plot", "compare entropy-5 --plot trees.png")],
)
def test_a_missing_extra_is_named_with_its_install_command(plain, extra, command):
    message = error_of(run(program(plain), *command.split(), timeout=60))
    assert f'pip install "guesstree[{extra}]"' in message
    assert f'pip install -e ".[{extra}]"' in message


@pytest.mark.installs
@pytest.mark.parametrize("install", ["with_extras", "newest"])
def test_the_extras_serve_the_page_draw_a_chart_and_bring_dask(install, request):
    environment = request.getfixturevalue(install)
    with (
        serving(program=program(environment)) as service,
        httpx.Client(base_url=service.address, timeout=60, trust_env=False) as client,
    ):
        page = client.get("").raise_for_status().text
        for link in re.findall(r'(?:src|href)="([^"#]+\.(?:js|css|svg))"', page) or ["no links"]:
            client.get(link).raise_for_status()
        assert client.get("api/v1/next").json()["source"] == "tree"
        client.get("api/v1/rank?clue=adieu:bbygb").raise_for_status()
    json_of(run(program(environment), "compare", "entropy-5", "--plot", "trees.png", "--json"))
    assert Path("trees.png").read_bytes().startswith(b"\x89PNG")
    assert program(environment, "dask")


@pytest.mark.installs
@pytest.mark.parametrize(
    "system", ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
)
def test_what_each_build_asks_for_has_wheels_for_other_systems(wheel, newest, system):
    """The build adds a bound on llvmlite, so `pyproject.toml` alone would not tell."""
    (built,) = distributions(name="guesstree", path=list(newest.glob("lib/*/site-packages")))
    for needs in ([f"{wheel}[all,check]"], built.requires):
        result = resolving(needs, "--python-version", "3.11", "--python-platform", system)
        assert result.returncode == 0, result.stderr


def test_kernels_that_this_llvmlite_cannot_read_are_refused_with_the_way_out(tmp_path, monkeypatch):
    monkeypatch.setattr(bitcode, "FILE", tmp_path / "kernels.bc")
    bitcode.FILE.write_bytes(
        bitcode.sealed(b"BC\xc0\xde of a later LLVM", bitcode.source_edition())
    )
    with pytest.raises(GuesstreeError, match=r"newer llvmlite.*from its source"):
        bitcode.module(bitcode.RUN)


def test_every_dependency_has_a_lower_bound_and_a_pin_from_no_particular_index():
    extras = PROJECT["optional-dependencies"]
    needs = [*PROJECT["dependencies"], *(n for e in extras if e != "all" for n in extras[e])]
    lines = LOCK.read_text("utf-8").splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; .+)?", line) for line in lines)
    assert all(">=" in need for need in needs)
    pinned = {line.partition("==")[0] for line in lines}
    assert {re.match(r"[\w-]+", need)[0] for need in needs} <= pinned
