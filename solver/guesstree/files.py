"""Where files live, and how they are read and written safely."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from guesstree.errors import BadInput

MEGABYTE = 1 << 20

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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path beside `path`, renamed into place only once it is whole and on disk."""
    try:
        if path.is_char_device() or path.is_fifo():  # such as /dev/stdout: never replace those
            yield path
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(target)
        finally:
            with suppress(OSError):
                scratch.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from None


def check_writable(path: Path) -> None:
    """Fail now, not after a long job, if `path` cannot be written."""
    try:
        if path.is_dir():
            raise OSError(errno.EISDIR, "")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK) and not path.is_char_device():
            raise OSError(errno.EACCES, "")
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: OSError) -> BadInput:
    reason = os.strerror(error.errno) if error.errno else error
    return BadInput(f"cannot write {path}: {reason}. Make room or choose another path.")


def write_text(path: Path, text: str) -> None:
    """Replace `path` with UTF-8 text, the same bytes on every platform."""
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())
