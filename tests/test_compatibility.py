"""What a release made public stays: its stored files open, and its names are all there.

The files in samples/ are never made again. A new version of a format gets a sample beside the old
one, and a name that the changelog withdraws is listed in WITHDRAWN.

The samples' game has the answers BUMPY, DUMPY and JUMPY, weighing 3, 2.5 and 1, and the further
guesses JIBED and NIÑOS.
"""

import hashlib
import inspect
import json
import math
import shutil
from collections import defaultdict
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
import pytest
from typer.main import get_command

import guesstree as api
from guesstree import cli
from guesstree.building.proofs import read_record
from guesstree.cli.program import application
from guesstree.engine import openings
from guesstree.engine.pool import Pool
from guesstree.engine.strategies import STRATEGIES
from guesstree.rules.position import Position
from guesstree.web.schema import description
from guesstree_pipeline import cli as build_cli
from support import BUILD, GUESSTREE, build, guesstree, json_of, run

SAMPLES = Path(__file__).with_name("samples")
LISTS = ("--answers", "answers.txt", "--guesses", "guesses.txt")

ANSWERS = ["bumpy", "dumpy", "jumpy"]
GUESSES = ["bumpy", "dumpy", "jibed", "jumpy", "niños"]
#: The digest of the game with two guesses at most, as docs/formats.md spells it out.
GAME = hashlib.sha256(
    "\n\n".join(
        ["\n".join(ANSWERS), "\n".join(GUESSES), "30\n25\n10", "", "10\nnormal\n2"]
    ).encode()
).hexdigest()
#: An answer as opener wins at once, and the others follow by weight. JIBED takes two for each.
TOTALS = [("bumpy", 3 + 5 + 3), ("dumpy", 2.5 + 6 + 3), ("jibed", 13), ("jumpy", 1 + 6 + 7.5)]


@pytest.fixture(autouse=True)
def among_the_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


def stamp_of(path):
    return {key.decode(): value.decode() for key, value in pq.read_metadata(path).metadata.items()}


def test_the_stored_history_opens_and_its_games_are_reviewed_again():
    history = json_of(guesstree("history", "--import", "history-1.jsonl", "--json"))
    assert [game["answer"] for game in history["games"]] == ["abide", "brown", "major"]
    assert (history["played"], history["mean"], history["practice"]["won"]) == (2, 4, 0)
    again = json_of(guesstree("review", "--game", history["games"][0]["id"], "--json"))
    assert [turn["guess"] for turn in again["turns"]] == ["crane", "moist", "abide"]


def test_a_game_that_the_stored_history_forgot_does_not_come_back_from_a_log(home):
    home.mkdir(exist_ok=True)
    shutil.copy("forgotten-1.jsonl", home / "history.jsonl")
    log = "date,guesses,answer\n2026-03-10,slate groin lunch,lunch"
    (game,) = json_of(guesstree("history", "--import", "-", "--json", input=log))["games"]
    assert game["guesses"] == ["slate", "rebels", "vowel"]


def test_the_stored_tree_opens_and_plays():
    verdict = json_of(guesstree("verify", "tree-1.json", "--json"))
    assert (verdict["opener"], verdict["total"], verdict["proof"]) == ("jibed", 13, "full")
    advice = json_of(guesstree("next", "jibed:bbbby", "--tree", "tree-1.json", "--json"))
    assert (advice["guess"], advice["source"]) == ("dumpy", "tree")


def test_the_stored_tree_with_a_fixed_opening_and_losses_opens_and_is_proved():
    verdict = json_of(guesstree("verify", "tree-2.json", "--prove", "--json"))
    assert (verdict["opening"], verdict["lost"], verdict["proved"]) == (["niños", "bumpy"], 1, True)


def test_the_stored_trees_digests_are_as_documented():
    fields = json.loads(Path("tree-1.json").read_bytes())
    checksum = fields.pop("checksum")
    content = json.dumps(fields, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    assert (fields["game"], checksum) == (GAME, hashlib.sha256(content.encode()).hexdigest())


def test_the_stored_matrix_is_read_by_others_and_builds_a_tree():
    assert stamp_of("matrix-1.parquet")["guesses"].split() == GUESSES
    rows = dict(pl.read_parquet("matrix-1.parquet").rows())
    assert list(rows["bumpy"]) == [int(p, 3) for p in ("22222", "02222", "00100", "02222", "00000")]
    how = ("--matrix", "matrix-1.parquet", "--strategy", "entropy", "--opener", "jibed")
    assert json_of(build("tree", *LISTS, *how, "--out", "new.json", "--json"))["total"] == 13


def assert_extends(new, stored):
    """A table written today has every column and stamp that the stored one has."""
    old = pl.read_parquet(stored)
    assert pl.read_parquet(new).select(old.columns).schema == old.schema
    assert stamp_of(stored).keys() <= stamp_of(new).keys()


def test_the_stored_games_are_those_that_the_tree_exports_today():
    assert guesstree("export", "tree-1.json", "--format", "parquet", "--out", "new").returncode == 0
    assert_extends("new", "games-1.parquet")
    for path in ("new", "games-1.parquet"):
        games = pl.read_parquet(path).select("answer", "weight", "guesses", "path", "patterns")
        assert games.row(1) == ("dumpy", 2.5, 2, ["jibed", "dumpy"], ["bbbby", "ggggg"])
        assert stamp_of(path)["game"] == GAME


def test_the_stored_checkpoint_finishes_the_stored_opener_table_with_no_time_to_work():
    job = ("--strategy", "entropy", "--only", "bumpy,dumpy,jumpy,jibed", "--time-limit", 0)
    assert json_of(build("openers", *LISTS, *job, "--out", "checkpoint-1", "--json"))["complete"]
    assert_extends("checkpoint-1", "openers-1.parquet")
    for path in ("checkpoint-1", "openers-1.parquet"):
        assert pl.read_parquet(path).select("opener", "total").rows() == TOTALS


def test_the_stored_proof_record_opens():
    assert read_record(Path("proof-1.json")) == (GAME, "jibed", 130)


@pytest.mark.long
def test_the_stored_certificate_proves_the_stored_tree():
    checked = run(Path(BUILD).with_name("guesstree-check"), "tree-2.json", "certificate-1.npz")
    assert checked.returncode == 0, checked.stderr
    assert "no tree that opens with niños,bumpy has a total below" in checked.stdout


def test_the_stored_defaults_apply(home):
    home.mkdir()
    shutil.copy("defaults-1.json", home / "defaults.json")
    assert json_of(guesstree("next", "--json"))["guess"] == "jibed"
    assert "hard" in guesstree("defaults").stdout


def test_the_stored_files_of_another_feedback_open(home):
    # Of the four codes, 11 finds itself, tells 22 at once, and leaves 12 and 21 together.
    assert json_of(guesstree("verify", "tree-4.json", "--json"))["total"] == 1 + 2 + 2 + 3
    game = "--puzzle", "mastermind", "--symbols", "2", "--length", "2"
    built = build("tree", *game, "--matrix", "matrix-2.parquet", "--out", "new", "--json")
    assert json_of(built)["total"] == 8
    home.mkdir()
    shutil.copy("defaults-2.json", home / "defaults.json")
    assert json_of(guesstree("next", "1122:00", "--json"))["candidates"] == ["3333"]
    (game,) = json_of(guesstree("history", "--import", "history-2.jsonl", "--json"))["games"]
    turns = json_of(guesstree("review", "--game", game["id"], "--json"))["turns"]
    assert [turn["pattern"] for turn in turns] == ["10", "01", "40"]


def test_the_stored_opening_gives_each_guess_its_bits(monkeypatch):
    Path("openings").mkdir()
    shutil.copy("opening-1.json", "openings/sample-5.json")
    monkeypatch.setattr(openings, "FOLDER", Path("openings"))
    pool = Pool.of(Position.of(api.load_game("answers.txt", "guesses.txt")))
    apart = -sum(weight / 6.5 * math.log2(weight / 6.5) for weight in (3, 2.5, 1))
    bits = openings.opening_bits(pool, pool.lexicon.find(["jibed", "niños"]))
    assert list(bits) == pytest.approx([apart, 0])


def test_a_stored_site_is_known_by_its_record_and_replaced():
    Path("empty").mkdir()
    job = "site", "--out", "site-1", "--runtime", "empty", "--no-built-in", "--tree", "tree-2.json"
    assert guesstree(*job).returncode == 0
    assert "tree-2" in Path("site-1/options.json").read_text()


def commands():
    for program, table in (("guesstree", cli.COMMANDS), ("guesstree-build", build_cli.COMMANDS)):
        top = get_command(application(program, "", table))
        named = {f"{program} {name}": command for name, command in top.commands.items()}
        for name, command in {program: top, **named}.items():
            yield name, [o for p in command.params for o in p.opts if o.startswith("-")]
    yield "--strategy", list(STRATEGIES)


def routes():
    described = description()

    def fields(schema, prefix=""):
        if "$ref" in schema:
            schema = described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for part in filter(None, [*schema.get("anyOf", []), schema.get("items")]):
            yield from fields(part, prefix)
        for name, part in schema.get("properties", {}).items():
            yield from (prefix + name, *fields(part, f"{prefix}{name}."))

    for path, methods in described["paths"].items():
        reply = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        yield f"{path}?", [field["name"] for field in methods["get"].get("parameters", [])]
        yield path, list(fields(reply))


def python_names():
    """A function's parameters, each with its place if it has one, and a class's attributes."""
    for name in api.__all__:
        public = getattr(api, name)
        if inspect.isclass(public):
            yield name, [*dir(public), *getattr(public, "__dataclass_fields__", ())]
        else:
            parameters = inspect.signature(public).parameters.values()
            placed = [p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD]
            yield name, [p.name for p in parameters] + [f"{i}:{p}" for i, p in enumerate(placed)]


def fields_of(value, prefix=""):
    """Every key in a JSON value, as a dotted path."""
    if isinstance(value, list):
        for item in value:
            yield from fields_of(item, prefix)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from (prefix + name, *fields_of(part, f"{prefix}{name}."))


def printed_fields(line):
    program, *arguments = line.replace("LISTS", " ".join(LISTS)).split()
    program = {"guesstree": GUESSTREE, "guesstree-build": BUILD}[program]
    typed = {"play": "ggggg\n", "practice": "bumpy\ndumpy\njumpy\n", "import": "bumpy\n"}
    return fields_of(json_of(run(program, *arguments, "--json", input=typed.get(arguments[0], ""))))


def pinned_names():
    """The names of the first release, and those that each later one added."""
    names = defaultdict(lambda: defaultdict(str))
    for path in SAMPLES.glob("interface*.json"):
        for kind, listed in json.loads(path.read_bytes()).items():
            for name, words in listed.items():
                names[kind][name] += f" {words}"
    return names


PINNED = pinned_names()
WITHDRAWN = {"guesstree-build tree": {"--accepted"}, "guesstree-build openers": {"--accepted"}}
WITHDRAWN_EVERYWHERE = {"core_proved"}


@pytest.mark.parametrize("survey", [commands, routes, python_names])
def test_no_public_name_is_removed_or_renamed(survey):
    today = dict(survey())
    for name, pinned in PINNED[survey.__name__].items():
        assert name in today
        assert set(pinned.split()) - set(today[name]) - WITHDRAWN_EVERYWHERE == WITHDRAWN.get(
            name, set()
        ), name


@pytest.mark.long
@pytest.mark.parametrize("line", PINNED["json"])
def test_no_json_field_is_removed_or_renamed(line):
    assert set(PINNED["json"][line].split()) - set(printed_fields(line)) <= WITHDRAWN_EVERYWHERE
