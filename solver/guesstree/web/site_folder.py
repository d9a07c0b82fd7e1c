"""Write a site into a folder that may hold other files, of which none is ever replaced."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from guesstree.errors import BadInput
from guesstree.files import allow_update, replacing, write_together
from guesstree.formats import Format, require

FORMAT = Format("site-files", "Choose a new or empty folder.")
_RECORD = "guesstree-files.json"

#: For the path of each file that we wrote, the fingerprints that its content may have.
Fingerprints = dict[str, list[str]]


def write_site_folder(out: Path, files: Mapping[str, bytes]) -> None:
    """Write the files, and delete those of an earlier site that this one lacks.

    A file is ours only while its content is what the record says that we wrote. If any other file
    is in the way, or if any file cannot be written, the folder stays as it was.
    """
    earlier = _read_record(out)
    new = {name: [fingerprint(content)] for name, content in files.items()}
    either = {name: earlier.get(name, []) + new.get(name, []) for name in earlier | new}
    _refuse_strangers(out, {name: either[name] for name in files})

    with replacing(out / _RECORD) as last_record:
        last_record.write_bytes(_record_of(new))
        # Until the end, the record allows for both sites, so that a killed run can be repeated.
        in_order = {_RECORD: _record_of(either), **files}
        write_together({out / name: content for name, content in in_order.items()})
        for name in earlier.keys() - files.keys():
            if _fingerprint_of(out / name) in earlier[name]:
                (out / name).unlink()


def check_folder(out: Path, names: Iterable[str]) -> None:
    """Fail now, and not after the site has been put together, if one of these is in the way."""
    earlier = _read_record(out)
    _refuse_strangers(out, {name: earlier.get(name, []) for name in names})


def _refuse_strangers(out: Path, ours: Fingerprints) -> None:
    for name, fingerprints in ours.items():
        path = out / name
        if path.is_symlink() or (path.exists() and _fingerprint_of(path) not in fingerprints):
            raise BadInput(
                f"{path} is not as guesstree wrote it, and the site would replace it. "
                "Move it away, or choose another folder."
            )


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _fingerprint_of(path: Path) -> str | None:
    return fingerprint(path.read_bytes()) if path.is_file() else None


def _record_of(files: Fingerprints) -> bytes:
    return (json.dumps(FORMAT.stamp | {"files": files}, indent=1) + "\n").encode()


def _read_record(out: Path) -> Fingerprints:
    path = out / _RECORD
    if not path.exists():
        return _record_in_worker(out)
    allow_update(path)
    with FORMAT.opened(path) as fields:
        record = {name: list(prints) for name, prints in fields["files"].items()}
        require(all(map(_is_inside, record)))
        return record


def _record_in_worker(out: Path) -> Fingerprints:
    """Return the files of a site from guesstree 1.1, which named them only in its service worker.

    That has one fingerprint for all the files of the page, and a data file is named by its own.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        worker = (out / "offline.js").read_bytes()
        told = {
            name.decode(): json.loads(value)
            for name, value in re.findall(rb"(?m)^const (VERSION|PAGE|DATA) = (.*);$", worker)
        }
        names = told["PAGE"][1:]
        require(all(map(_is_inside, names + told["DATA"])))
        page = {name: (out / name).read_bytes() for name in names}
        require(fingerprint(b"".join(page.values())) == told["VERSION"])
        record = {name: [Path(name).stem.partition("-")[2]] for name in told["DATA"]}
        page["offline.js"] = worker
        return record | {name: [fingerprint(content)] for name, content in page.items()}
    return {}


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts
