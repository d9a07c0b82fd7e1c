"""Slices of the built-in lists, and builds that are watched and stopped while they run."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

from support import ROOT, write_list


def every(step, name="answers"):
    return (ROOT / "artifacts" / "lists" / f"{name}-5.txt").read_text().split()[::step]


def sliced_game(folder, answers=20, guesses=40):
    """The options of a game on every so-manieth built-in word."""
    return [
        *("--answers", write_list(folder / "answers.txt", every(answers))),
        *("--guesses", write_list(folder / "guesses.txt", every(guesses, "guesses"))),
    ]


@contextmanager
def started(program, *arguments, **options):
    """A process in a group of its own, as a shell would start it. None of it outlives the block."""
    with subprocess.Popen(
        [program, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def ended(process):
    """The process's result. Its pipes close only when all its workers have ended too."""
    stdout, stderr = process.communicate(timeout=90)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def workers_of(process):
    workers = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.Error):
            workers += [child] * ("LokyProcess" in " ".join(child.cmdline()))
    return workers


def kept_results(out):
    """How many results the checkpoints of `out` hold."""
    paths = out.parent.glob(f"{out.name}.*.checkpoint")
    return sum(len(json.loads(path.read_text())["results"]) for path in paths)


def wait_for_progress(process, out, beyond=0):
    wait_for(lambda: process.poll() is not None or kept_results(out) > beyond)
    assert process.poll() is None, ended(process)
