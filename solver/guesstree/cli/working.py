"""The commands that build trees share these options and this progress bar."""

import math
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.building.work import Work
from guesstree.cli.output import note
from guesstree.engine.memory import DEFAULT_MEMORY
from guesstree.errors import BadInput, quoted
from guesstree.files import MEGABYTE, check_writable

Jobs = Annotated[
    int | None,
    Option(metavar="N", help="Workers. Default: every core, or one for a brief job."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run the jobs on this Dask scheduler's workers.")
]
Memory = Annotated[
    str | None,
    Option(metavar="SIZE", help="For each worker's table, as 200MB or 2GB. Default: 512MB."),
]
TimeLimit = Annotated[
    str | None,
    Option(metavar="TIME", help="Stop searching after so many seconds, or as 90s, 5m or 2h."),
]

_SIZES = {"": MEGABYTE, "b": 1} | {
    prefix + suffix: 1024**power
    for power, prefix in enumerate("kmgt", start=1)
    for suffix in ("", "b", "ib")
}
_TIMES = {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600}


@contextmanager
def working(
    target: Path | None,
    jobs: int | None,
    scheduler: str | None = None,
    memory: str | None = None,
    time_limit: str | None = None,
) -> Iterator[Work]:
    """Yield the way to run a job for `target`, with a progress bar if there is a terminal."""
    if scheduler == "":
        raise BadInput("--scheduler is empty. Give the address that `dask scheduler` prints.")
    work = Work(
        jobs,
        scheduler,
        DEFAULT_MEMORY if memory is None else int(_amount(memory, _SIZES, "--memory", "500MB")),
        math.inf if time_limit is None else _amount(time_limit, _TIMES, "--time-limit", "90s"),
        target,
    )
    if target:
        check_writable(target)
    try:
        with tidy_on_sigterm(), _progress_bar(work) as reporting:
            yield reporting
    except (KeyboardInterrupt, SystemExit):
        if target:
            note("interrupted. Finished work is kept: run the same command again to resume.")
        raise


@contextmanager
def tidy_on_sigterm() -> Iterator[None]:
    """Let SIGTERM unwind the program as Ctrl-C does, so that it saves and clears up."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _progress_bar(work: Work) -> Iterator[Work]:
    if not sys.stderr.isatty():
        yield work
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(20),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeRemainingColumn(),
        "left",
    )
    console = Console(stderr=True)
    with progress.Progress(
        *columns, console=console, transient=True, speed_estimate_period=10
    ) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def report(things: str, done: int, total: int, best: str) -> None:
            if things not in tasks:
                for finished in tasks.values():
                    bar.update(finished, visible=False)
                tasks[things] = bar.add_task("", total=total, completed=done)
            bar.update(tasks[things], completed=done, description=f"{things}, {best}".strip(", "))

        yield replace(work, report=report)


def _amount(text: str, units: dict[str, int], option: str, example: str) -> float:
    match = re.fullmatch(r"(\d{1,15}\.?\d*|\.\d+)\s*([a-z]*)", text.strip().lower())
    if match is None or match[2] not in units:
        raise BadInput(f"{option} cannot be {quoted(text)}. Write it as {example}.")
    return float(match[1]) * units[match[2]]
