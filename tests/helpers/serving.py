"""Running the real service on loopback, and small trees to give it."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager
from typing import NamedTuple

from support import GUESSTREE, guesstree, write_list


class Service(NamedTuple):
    address: str
    process: subprocess.Popen


@contextmanager
def serving(*arguments, program=GUESSTREE, cwd=None, port=0, stderr=None, **environment):
    command = [program, "serve", *map(str, ["--port", port, *arguments])]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            yield Service(re.search(r"http://\S+/", process.stdout.readline())[0], process)
        finally:
            process.terminate()
            process.wait(30)


def write_tree(path, *games, options=()):
    """A tree from the guesses that find each answer, such as `jibed,bumpy`."""
    paths = [game.split(",") for game in games]
    answers = write_list(path.with_suffix(".answers"), [guesses[-1] for guesses in paths])
    guesses = write_list(path.with_suffix(".guesses"), sorted({w for p in paths for w in p}))
    text = write_list(path.with_suffix(".paths"), games)
    lists = ("--answers", answers, "--guesses", guesses)
    made = guesstree("import", text, "--out", path, *lists, *options)
    assert made.returncode == 0, made.stderr
    return path
