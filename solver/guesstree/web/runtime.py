"""Get Python for the browser: Pyodide from npm and numpy from PyPI, pinned and checked."""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

from guesstree.errors import NoResult, Note
from guesstree.files import write_bytes

_PATIENCE_SECONDS = 600
#: The most characters of a failed tool's output that a message quotes.
_LONGEST_COMPLAINT = 700


class Archive(NamedTuple):
    title: str
    file: str
    sha256: str
    #: The command that puts it into the current folder.
    command: str


PYODIDE = Archive(
    "Pyodide 314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "npm pack pyodide@314.0.8 --ignore-scripts --fetch-retries=1",
)
NUMPY = Archive(
    "numpy 2.6.0",
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "pip download numpy==2.6.0 --no-deps --only-binary=:all: --python-version=3.14 "
    "--platform=pyemscripten_2026_0_wasm32 --retries=1",
)


class Runtime(NamedTuple):
    """The two archives, each with the bytes that its hash stands for."""

    pyodide: bytes
    numpy: bytes


class NoRuntime(NoResult):
    """An archive cannot be had."""


def cache_folder() -> Path:
    return user_cache_path("guesstree", appauthor=False) / "runtime"


def load_runtime(folder: Path | None, note: Note) -> Runtime:
    """Return the archives from `folder`, or else from the user's cache, fetched if need be."""
    archives = (PYODIDE, NUMPY)
    try:
        return Runtime(*(_read(a, folder) if folder else _cached(a, note) for a in archives))
    except NoRuntime as fault:
        commands = " and ".join(f"`{archive.command}`" for archive in archives)
        raise NoRuntime(
            fault.cause,
            f"Mend that, or run {commands} in one folder, and give it as {{runtime}}. "
            "An empty folder gives the lighter site.",
        ) from None


def _read(archive: Archive, folder: Path) -> bytes:
    try:
        content = (folder / archive.file).read_bytes()
    except OSError:
        raise NoRuntime(f"{archive.file} is not in {folder}.") from None
    if hashlib.sha256(content).hexdigest() != archive.sha256:
        raise NoRuntime(f"{archive.file} is not the pinned file: its hash differs.")
    return content


def _cached(archive: Archive, note: Note) -> bytes:
    try:
        return _read(archive, cache_folder())
    except NoRuntime:
        content = _fetched(archive, note)
    write_bytes(cache_folder() / archive.file, content)
    return content


def _fetched(archive: Archive, note: Note) -> bytes:
    tool, *arguments = archive.command.split()
    has_own_pip = tool == "pip" and importlib.util.find_spec("pip")
    if not (has_own_pip or shutil.which(tool)):
        raise NoRuntime(f"{archive.title} cannot be fetched, since {tool} is not installed.")
    program = [sys.executable, "-m", "pip"] if has_own_pip else [shutil.which(tool) or tool]
    note(f"fetching {archive.title} through {tool}, once.")
    with TemporaryDirectory() as scratch:
        try:
            subprocess.run(
                [*program, *arguments],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_PATIENCE_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError) as failure:
            complaint = failure.stderr if isinstance(failure, subprocess.CalledProcessError) else ""
            said = textwrap.shorten(complaint or str(failure), _LONGEST_COMPLAINT)
            raise NoRuntime(f'{tool} could not fetch {archive.title}: "{said}".') from None
        return _read(archive, Path(scratch))
