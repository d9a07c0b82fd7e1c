"""Keep the finished parts of a long job beside its target so that the job can resume."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from guesstree.errors import BadInput, GuesstreeError
from guesstree.files import MEGABYTE, allow_update, is_stream, write_text
from guesstree.formats import Format, require
from guesstree.rules.game import digest

FORMAT = Format("checkpoint", "Delete it to start again.")

_SECONDS_BETWEEN_SAVES = 1.0


class Checkpoint:
    """Results by name, in a file that is named after the job and replaced whole."""

    def __init__(self, target: Path | None, job: str) -> None:
        self._target, self._job = target, digest([job])
        self._path: Path | None = None
        if target and not is_stream(target):
            target = target.resolve()
            self._path = target.with_name(f"{_stem(target)}.{self._job[:12]}.checkpoint")
            allow_update(self._path)
        self._saved_at = time.monotonic()
        self._unsaved = False
        self.results: dict[str, Any] = {}
        if self._path and self._path.exists():
            try:
                self.results = self._load(self._path)
            except BadInput:
                if self._path.exists():  # or else another build of the target has just finished
                    raise

    def add(self, results: dict[str, Any]) -> None:
        self.results |= results
        self._unsaved = True
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()

    def of_parts(self) -> AbstractContextManager["Checkpoint"]:
        """Return a second checkpoint of the job, for the pieces of unfinished results."""
        return checkpoint(self._target, "parts", self._job)

    def drop(self, starts: tuple[str, ...]) -> None:
        """Forget the results whose names start in one of these ways."""
        self.results = {k: v for k, v in self.results.items() if not k.startswith(starts)}
        self._unsaved = True

    def finish(self) -> None:
        """Skip the last save, since the target itself is about to be written."""
        self._unsaved = False

    def save(self) -> None:
        if self._path and self._unsaved:
            header = FORMAT.stamp | {"job": self._job}
            fields = header | {"checksum": _checksum(self.results), "results": self.results}
            write_text(self._path, json.dumps(fields, separators=(",", ":")) + "\n")
        self._saved_at, self._unsaved = time.monotonic(), False

    def _load(self, path: Path) -> dict[str, Any]:
        with FORMAT.opened(path, 1024 * MEGABYTE) as fields:
            require(
                (fields["job"], fields["checksum"]) == (self._job, _checksum(fields["results"]))
            )
            return fields["results"]


@contextmanager
def checkpoint(target: Path | None, *job: object) -> Iterator[Checkpoint]:
    """Yield the checkpoint of the job that `job` describes, and save it however the block ends."""
    kept = Checkpoint(target, repr(job))
    try:
        yield kept
    except BaseException:
        with suppress(GuesstreeError):  # the first failure is the one to report
            kept.save()
        raise
    kept.save()


def discard_checkpoints(target: Path) -> None:
    """Delete what was kept for a target that is now finished."""
    target = target.resolve()
    ours = re.compile(re.escape(_stem(target)) + r"\.[0-9a-f]{12}\.checkpoint")
    with suppress(OSError):
        for path in target.parent.glob("*.checkpoint"):
            if ours.fullmatch(path.name):
                path.unlink(missing_ok=True)


def _stem(target: Path) -> str:
    """Return as much of the target's name as leaves room for an ending, in any alphabet."""
    return target.name[:56]


def _checksum(results: dict[str, Any]) -> str:
    return digest([json.dumps(results, sort_keys=True)])
