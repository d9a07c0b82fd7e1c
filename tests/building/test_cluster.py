"""`--scheduler`, on a real Dask scheduler and workers on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from exhaustive import Exhaustive, random_game
from guesstree.building import division
from guesstree.building.whole import build_tree, counted_total
from guesstree.building.work import Work
from guesstree.engine.strategies import OPTIMAL
from running import ended, kept_results, sliced_game, started, wait_for, wait_for_progress
from support import BUILD, ROOT, build, error_of, json_of

pytestmark = pytest.mark.long

DASK = str(Path(sys.executable).with_name("dask"))
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
IMPATIENT = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}


class Cluster:
    """Its processes run in an empty folder, where the job's relative paths lead nowhere."""

    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        card = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", card)
        wait_for(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def workers(self, count, *more, env=None):
        options = [self.address, "--nthreads", 1, "--no-nanny", "--local-directory", self._folder]
        wanted = self._log.read_text().count("Registered to") + count
        workers = [self._start("worker", *options, *more, env=env) for _ in range(count)]
        wait_for(lambda: self._log.read_text().count("Registered to") == wanted)
        return workers

    @property
    def _log(self):
        return self._folder / "log"

    def _start(self, *arguments, env=None):
        log = self._stack.enter_context(self._log.open("a"))
        options = {"cwd": self._folder, "stdout": log, "stderr": subprocess.STDOUT, "env": env}
        return self._stack.enter_context(started(DASK, *arguments, *LOOPBACK, **options))


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def test_a_cluster_that_loses_workers_still_gives_the_same_bytes(cluster, tmp_path):
    sliced_game(tmp_path, answers=5, guesses=20)
    game = ["--answers", "answers.txt", "--guesses", "guesses.txt"]
    job, there = ["openers", *game, "--out"], tmp_path / "there"
    on_cluster = ["--scheduler", cluster.address]
    first, last = cluster.workers(2)
    with started(BUILD, *job, "there", *on_cluster, cwd=tmp_path) as process:
        wait_for_progress(process, there)
        first.kill()
        result = ended(process)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == build(*job, "here", "--jobs", 1, cwd=tmp_path).stdout
    assert there.read_bytes() == (tmp_path / "here").read_bytes()

    out = tmp_path / "endless"
    with started(BUILD, "openers", "--out", out, *on_cluster, env=IMPATIENT) as process:
        wait_for_progress(process, out)
        last.kill()
        assert "has no worker" in error_of(ended(process))
    assert kept_results(out)


def test_a_lost_scheduler_ends_the_job_in_one_line(cluster, tmp_path):
    cluster.workers(1)
    out = tmp_path / "endless"
    job = ["openers", "--out", out, "--scheduler", cluster.address]
    with started(BUILD, *job, env=IMPATIENT) as process:
        wait_for_progress(process, out)
        cluster.scheduler.kill()
        assert "lost its scheduler" in error_of(ended(process))
    assert kept_results(out)


def test_a_worker_with_other_source_is_refused_even_if_it_joins_late(cluster, tmp_path):
    copy, out = tmp_path / "other" / "guesstree", tmp_path / "endless"
    shutil.copytree(ROOT / "solver" / "guesstree", copy, ignore=shutil.ignore_patterns("static"))
    with (copy / "engine" / "exact.py").open("a") as source:
        source.write("Exact.total = lambda *_: 1\n")
    other = os.environ | {"PYTHONPATH": str(copy.parent)}
    job = ["openers", "--out", out, "--scheduler", cluster.address]
    (same,) = cluster.workers(1)
    with started(BUILD, *job) as process:
        wait_for_progress(process, out)
        (late,) = cluster.workers(1, env=other)
        assert "a worker with another guesstree, at 'tcp://127.0.0.1:" in error_of(ended(process))
    (checkpoint,) = tmp_path.glob("*.checkpoint")
    assert min(total for total, _ in json.loads(checkpoint.read_text())["results"].values()) > 1

    same.kill(), late.kill()
    (copy / "building" / "cluster.py").write_text("")  # as in a release that compares nothing
    cluster.workers(1, env=other)
    assert "a worker with another guesstree, or none" in error_of(build(*job))


def test_a_worker_that_has_paused_for_lack_of_memory_is_not_waited_for(cluster, tmp_path):
    cluster.workers(1, "--memory-limit", "40MB")
    job = ["openers", "--out", tmp_path / "endless", "--scheduler", cluster.address]
    with started(BUILD, *job, env=IMPATIENT) as process:
        assert "free memory" in error_of(ended(process))


def test_a_time_limit_holds_when_a_worker_stops_answering(cluster, tmp_path):
    (worker,), out = cluster.workers(1), tmp_path / "endless"
    job = ["openers", "--out", out, "--scheduler", cluster.address, "--time-limit", 12, "--json"]
    with started(BUILD, *job) as process:
        wait_for_progress(process, out)
        worker.send_signal(signal.SIGSTOP)
        assert json_of(ended(process))["complete"] is False


def test_pairs_and_certificates_come_from_a_cluster_as_from_here(cluster, tmp_path):
    cluster.workers(1)
    game, made = sliced_game(tmp_path), []
    for at, where in enumerate([["--scheduler", cluster.address], ["--jobs", 1]]):
        pairs, proof = tmp_path / f"pairs{at}", tmp_path / f"proof{at}"
        build("openers", "--pairs", *game, *where, "--out", pairs)
        build("tree", *game, *where, "--out", tmp_path / "tree", "--certificate", proof)
        made.append([pairs.read_bytes(), proof.read_bytes()])
    assert made[0] == made[1]


@pytest.mark.parametrize("scheme", ["tcp", "tpc", "tls"])
def test_an_address_without_a_scheduler_is_refused(scheme, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        tree = ["tree", *sliced_game(tmp_path), "--strategy", "entropy", "--out", tmp_path / "t"]
        assert "no Dask scheduler answers" in error_of(build(*tree, "--scheduler", address))


def test_a_cluster_shares_the_groups_and_guesses_of_a_long_opener(cluster, monkeypatch):
    game = random_game(5, answers=8, probes=1, max_guesses=5, mode="hard")
    alone = build_tree(game, OPTIMAL)
    cluster.workers(2)
    monkeypatch.setattr(division, "TASK_WORK", 1)
    shared = build_tree(game, OPTIMAL, (), Work(scheduler=cluster.address))
    assert (shared.moves, counted_total(shared)) == (alone.moves, Exhaustive(game).total())
