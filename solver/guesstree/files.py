"""Find where files live, and read and write them safely.

Every file is written through `replacing`, and every input is read through `read_bytes` or
announced with `protect`. So no command has to remember which of its files it must not replace.
"""

import errno
import os
import shutil
import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from guesstree.errors import BadInput

MEGABYTE = 1 << 20

_ABANDONED_AFTER = 3600  # seconds without a write
_PACKAGE = Path(__file__).parent
#: What the pipeline made: inside the package once installed, at the top of a checkout.
ARTIFACTS = (
    _PACKAGE / "artifacts"
    if (_PACKAGE / "artifacts").is_dir()
    else _PACKAGE.parents[1] / "artifacts"
)


#: The files that the running command has read, by path or by descriptor. Each is mapped to whether
#: it is protected, which it is unless the command is meant to update it.
_inputs: ContextVar[dict[Path | int, bool]] = ContextVar("inputs")


def user_folder() -> Path:
    """Return GUESSTREE_HOME, or the platform's usual place for a user's settings and trees."""
    from typer import get_app_dir

    return Path(os.environ.get("GUESSTREE_HOME") or get_app_dir("guesstree"))


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Refuse, within the block, to replace any file that the block has read."""
    before = _inputs.set({})
    try:
        yield
    finally:
        _inputs.reset(before)


def protect(file: Path | int) -> None:
    """Count a file, or the one behind a descriptor, among the inputs of the running command."""
    _inputs.get({}).setdefault(file, True)


def allow_update(path: Path) -> None:
    """Let the running command replace `path`, although it reads it too."""
    _inputs.get({})[path] = False


@contextmanager
def updating(path: Path) -> Iterator[None]:
    """Let the block read `path` and replace it, while any other update of that file waits."""
    from filelock import FileLock

    allow_update(path)
    target = Path(os.path.realpath(path))
    with ExitStack() as held:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(target.with_name(f"{_hidden_stem(target)}lock")))
        except OSError as error:
            raise unwritable(path, error) from None
        yield
    _inputs.get({})[path] = True


def read_bytes(path: Path, kind: str, limit: int) -> bytes:
    """Read a file or pipe, and refuse it as soon as it is known to pass `limit` bytes."""
    protect(path)
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # zero for a pipe
            too_large = size > limit
            content = b"" if too_large else file.read(-1 if size else limit + 1)
    except OSError as error:
        raise BadInput(
            f"cannot read the {kind} {path}: {error.strerror}. Check the path."
        ) from None
    if too_large or len(content) > limit:
        raise BadInput(
            f"the {kind} {path} is over the limit of {limit // MEGABYTE} MB. Use a smaller one."
        )
    return content


def is_stream(path: Path) -> bool:
    """Whether `path` is a device or a pipe, such as /dev/stdout, which must never be replaced."""
    return path.is_char_device() or path.is_fifo()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, and rename it into place once it is whole and on disk."""
    try:
        if is_stream(path):
            yield path
            return
        with _scratch_for(path) as (target, scratch):
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no file yet, or its drive keeps no permissions
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from None


def check_writable(path: Path) -> None:
    """Fail now, and not after a long job, if `replacing` would fail."""
    try:
        if not is_stream(path):
            with _scratch_for(path) as (_, scratch):
                scratch.touch()
    except OSError as error:
        raise unwritable(path, error) from None


@contextmanager
def _scratch_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """Yield the file that `path` leads to, and an unused name beside it that is cleared after."""
    target = Path(os.path.realpath(path))
    if _is_protected(target):
        raise BadInput(
            f"writing {path} would replace a file that this command reads. Choose another path."
        )
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(target.stat().st_mode):
            raise OSError(errno.EISDIR, "")
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "")
    target.parent.mkdir(parents=True, exist_ok=True)
    stem = _hidden_stem(target)
    _clear_abandoned(target.parent, stem)
    scratch = target.with_name(f"{stem}{os.urandom(4).hex()}.partial")
    try:
        yield target, scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def _is_protected(target: Path) -> bool:
    """Whether the running command has read `target`, under any name or through any link."""
    for file, protected in _inputs.get({}).items():
        with suppress(OSError):
            if protected and os.path.samestat(os.stat(file), target.stat()):  # noqa: PTH116
                return True
    return False


def _hidden_stem(target: Path) -> str:
    """Return the start of the names of helper files beside `target`, with room for an ending."""
    return f".{target.name[:56]}."


def _clear_abandoned(folder: Path, stem: str) -> None:
    """Delete the scratch files that killed runs left, but none that a run may still be writing."""
    with suppress(OSError):
        for path in folder.glob(".*.????????.partial"):
            if path.name.startswith(stem) and time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()


def unwritable(path: Path, error: OSError) -> BadInput:
    reason = os.strerror(error.errno) if error.errno else error
    return BadInput(f"cannot write {path}: {reason}. Make room or choose another path.")


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def write_together(files: Mapping[Path, bytes]) -> None:
    """Replace the files in this order, but none of them until all have been written."""
    with ExitStack() as waiting:
        for path, content in reversed([*files.items()]):  # since a stack ends its last block first
            waiting.enter_context(replacing(path)).write_bytes(content)


def write_text(path: Path, text: str) -> None:
    """Replace `path` with UTF-8 text, the same bytes on every platform."""
    write_bytes(path, text.encode())
