"""Where files live, and how they are read and written safely."""

import errno
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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


def user_folder() -> Path:
    """The platform's usual place for a user's settings and saved trees, or GUESSTREE_HOME."""
    from typer import get_app_dir

    return Path(os.environ.get("GUESSTREE_HOME") or get_app_dir("guesstree"))


def read_bytes(path: Path, kind: str, limit: int) -> bytes:
    """The content of a file or pipe, refused as soon as it is known to pass `limit` bytes."""
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            content = b"" if too_large else file.read(limit + 1)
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
    """A scratch path beside `path`, renamed into place only once it is whole and on disk."""
    try:
        if is_stream(path):
            yield path
            return
        with _scratch_for(path) as (target, scratch):
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from None


def check_writable(path: Path, inputs: Iterable[str | os.PathLike[str] | None] = ()) -> None:
    """Fail now, not after a long job, if `path` cannot be written or is one of the `inputs`."""
    try:
        if is_stream(path):
            return
        with _scratch_for(path) as (target, scratch):
            scratch.touch()
    except OSError as error:
        raise unwritable(path, error) from None
    if any(given and Path(os.path.realpath(given)) == target for given in inputs):
        raise BadInput(
            f"writing {path} would replace another file of this job. Choose another path."
        )


@contextmanager
def _scratch_for(path: Path) -> Iterator[tuple[Path, Path]]:
    """The file that `path` leads to, and an unused name beside it that is cleared afterwards."""
    target = Path(os.path.realpath(path))
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(target.stat().st_mode):
            raise OSError(errno.EISDIR, "")
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "")
    target.parent.mkdir(parents=True, exist_ok=True)
    stem = f".{target.name[:56]}."
    _clear_abandoned(target.parent, stem)
    scratch = target.with_name(f"{stem}{os.urandom(4).hex()}.partial")
    try:
        yield target, scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def _clear_abandoned(folder: Path, stem: str) -> None:
    """Delete the scratch files that killed runs left, but none that a run may still be writing."""
    with suppress(OSError):
        for path in folder.glob(".*.????????.partial"):
            if path.name.startswith(stem) and time.time() - path.stat().st_mtime > _ABANDONED_AFTER:
                path.unlink()


def unwritable(path: Path, error: OSError) -> BadInput:
    reason = os.strerror(error.errno) if error.errno else error
    return BadInput(f"cannot write {path}: {reason}. Make room or choose another path.")


def write_text(path: Path, text: str) -> None:
    """Replace `path` with UTF-8 text, the same bytes on every platform."""
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())
