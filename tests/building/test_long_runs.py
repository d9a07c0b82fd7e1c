import json
import os
import signal
import sys
import time

import pexpect
import pytest

from exhaustive import Exhaustive, random_game
from guesstree.building import branches, division
from guesstree.building.whole import build_tree
from guesstree.building.work import Work, run_jobs
from guesstree.engine.strategies import OPTIMAL
from guesstree.errors import NoResult
from guesstree.trees.referee import verify
from running import (
    ended,
    kept_results,
    sliced_game,
    started,
    wait_for,
    wait_for_progress,
    workers_of,
)
from support import BUILD, build, error_of, json_of, run

#: Far longer than any test waits, so that it is always stopped half-way.
ENDLESS = ["openers", "--jobs", 2]


@pytest.mark.long
@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_stopped_run_keeps_its_work_and_leaves_no_worker_and_no_noise(number, status, tmp_path):
    out = tmp_path / "openers.parquet"
    with started(BUILD, *ENDLESS, "--out", out) as process:
        wait_for_progress(process, out)
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        result = ended(process)
    assert result.returncode == status
    notes = [line for line in result.stderr.splitlines() if "compiling" not in line]
    assert [line[:18] for line in notes] == ["note: interrupted."] * (status > 0), result.stderr
    assert kept_results(out)
    assert not out.exists()


def test_ctrl_c_while_workers_start_is_as_quiet(tmp_path):
    with started(BUILD, *ENDLESS, "--out", tmp_path / "out") as process:
        wait_for(lambda: workers_of(process))
        os.killpg(process.pid, signal.SIGINT)
        result = ended(process)
    assert result.returncode == 130
    assert all(line.startswith("note: ") for line in result.stderr.splitlines()), result.stderr


@pytest.mark.long
def test_ctrl_c_stops_threads_as_quietly(tmp_path):
    out = tmp_path / "openers.parquet"
    with started(BUILD, *ENDLESS, "--top", 2000, "--out", out) as process:
        wait_for_progress(process, out)
        assert not workers_of(process)
        process.send_signal(signal.SIGINT)
        result = ended(process)
    assert result.returncode == 130
    assert all(line.startswith("note: ") for line in result.stderr.splitlines()), result.stderr


@pytest.mark.long
def test_threads_that_fight_over_a_tiny_table_find_the_same_totals(tmp_path):
    job = ["openers", *sliced_game(tmp_path, 3, 5), "--top", 40, "--out", tmp_path / "o", "--json"]
    assert json_of(build(*job, "--jobs", 8, "--memory", "1kB")) == json_of(build(*job, "--jobs", 1))


@pytest.mark.long
def test_a_worker_that_grows_is_kept_and_serves_the_next_stage_too():
    def grow():
        hoard = vars(sys).setdefault("hoard", [])
        hoard.append(b"x" * (400 << 20 if len(hoard) == 1 else 0))
        time.sleep(0.4)  # joblib's own pool would look at the memory once a second
        return os.getpid()

    first, second = (set(run_jobs(Work(jobs=2), [grow] * n, brief=False)) for n in (10, 2))
    assert len(first | second) <= 2
    assert os.getpid() not in first


def test_a_script_needs_no_guard_and_may_build_inside_a_pool_of_its_own(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing\n"
        "from guesstree.building.work import Work, run_jobs\n"
        "def three(): return sum(run_jobs(Work(jobs=2), [lambda: 1] * 3, brief=False))\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool: print(pool.apply(three))\n"
        "print(three())\n"
    )
    result = run(sys.executable, script)
    assert (result.stdout, result.stderr) == ("3\n3\n", "")


def test_a_dead_worker_is_named_and_finished_work_is_kept(tmp_path):
    out = tmp_path / "openers.parquet"
    with started(BUILD, *ENDLESS, "--out", out) as process:
        wait_for_progress(process, out)
        workers_of(process)[0].kill()
        assert "a worker process died" in error_of(ended(process))
    assert kept_results(out)


@pytest.mark.parametrize("stage", ["answers", "openers"])
def test_a_run_resumes_where_it_was_and_ends_with_the_same_tree(stage, tmp_path):
    game, out, seen = random_game(3, answers=60, max_guesses=12), tmp_path / "tree.json", []

    def stop_half_way(things, done, total, _):
        if things == stage and done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_tree(game, OPTIMAL, (), Work(1, target=out, report=stop_half_way))
    resumed = build_tree(game, OPTIMAL, (), Work(2, target=out, report=lambda *a: seen.append(a)))
    assert all(done > total / 2 for things, done, total, _ in seen if things == stage)
    assert (resumed.moves, resumed.proof) == (build_tree(game, OPTIMAL).moves, "full")


def test_with_no_time_nothing_is_claimed_and_a_rerun_finishes_the_proof(tmp_path):
    tree = ["tree", *sliced_game(tmp_path), "--json", "--out", tmp_path / "tree.json"]
    hurried = build(*tree, "--time-limit", 0, "--record", tmp_path / "proof.json")
    assert (json_of(hurried)["proof"], json_of(hurried)["lost"]) == ("none", 0)
    assert "time limit passed" in hurried.stderr
    assert not (tmp_path / "proof.json").exists()
    proved = json_of(build(*tree, "--time-limit", "1h", "--memory", "900TB"))
    assert proved["proof"] == "full"
    assert proved["total"] <= json_of(hurried)["total"]
    assert not list(tmp_path.glob("*.checkpoint"))


def test_wherever_time_runs_out_the_label_is_true_and_reruns_reach_the_proof(tmp_path, monkeypatch):
    class Clock:
        """Runs out after three jobs."""

        def __init__(self):
            self.readings = iter([0, 0, 0])

        def time(self):
            return next(self.readings, float("inf"))

    labels = set()
    for seed in range(12):
        game = random_game(seed, answers=11, max_guesses=5)
        search, tree = Exhaustive(game), None
        while search.total() < float("inf") and (tree is None or tree.proof != "full"):
            monkeypatch.setattr(branches, "time", clock := Clock())
            monkeypatch.setattr(division, "time", clock)
            try:
                tree = build_tree(game, OPTIMAL, (), Work(1, target=tmp_path / "tree.json"))
            except NoResult as error:
                assert "time limit" in str(error)
                continue
            verdict = verify(tree).as_json()
            labels.add(verdict["proof"])
            least = {"full": search.total(), "opener": search.total(tree.opener)}
            assert verdict["total"] == least.get(verdict["proof"], verdict["total"])
            assert verdict["lost"] == 0
    assert labels == {"none", "opener", "full"}


def test_a_time_limit_ends_a_table_with_the_openers_decided_so_far(tmp_path):
    out = tmp_path / "openers.parquet"
    result = build(*ENDLESS, "--out", out, "--time-limit", 1, "--json")
    assert "time limit passed" in result.stderr
    assert result.returncode == 1 or not json.loads(result.stdout)["complete"]


def test_the_smallest_table_changes_no_move():
    game = random_game(1, answers=250, max_guesses=12)
    cramped = build_tree(game, OPTIMAL, game.answers[:1], Work(1, memory=0))
    assert cramped.moves == build_tree(game, OPTIMAL, game.answers[:1]).moves


@pytest.mark.parametrize("option", ["--memory=lots", "--time-limit=-1", "--jobs=0", "--scheduler="])
def test_a_senseless_setting_is_refused(option, tmp_path):
    error_of(build("tree", option, "--out", tmp_path / "tree.json"))


def test_a_terminal_shows_the_best_so_far_and_the_time_left(tmp_path):
    arguments = ["tree", "--jobs", "1", "--out", str(tmp_path / "tree.json")]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80"}
    with pexpect.spawn(BUILD, arguments, env=environment, encoding="utf-8", timeout=120) as shown:
        shown.expect(r"\d+/\d+ openers, best so far [a-z]{5} at 3\.\d{4} \d+:\d\d:\d\d left")
        shown.kill(signal.SIGTERM)
        shown.expect_exact("\x1b[?25h")  # the cursor is given back
        shown.expect_exact("interrupted")
