"""Every stored file names its format and its version."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, read_bytes

#: What code raises on fields that are not as they were written.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Format(NamedTuple):
    name: str
    #: What to do about a file that cannot be used.
    remedy: str = "Build it again."
    version: int = 1
    #: The fields that only the latest version has, and that an older release must not overlook.
    latest: tuple[str, ...] = ()

    @property
    def stamp(self) -> dict[str, Any]:
        return {"format": f"guesstree-{self.name}", "version": self.version}

    def stamp_for(self, fields: Iterable[str]) -> dict[str, Any]:
        """Return the stamp of a file with these fields. One with no `latest` is a version older."""
        is_older = bool(self.latest) and set(self.latest).isdisjoint(fields)
        return self.stamp | {"version": self.version - is_older}

    def metadata(self, **fields: object) -> dict[str, str]:
        """Return the stamp and these fields, as Parquet holds them."""
        return {name: str(value) for name, value in (self.stamp_for(fields) | fields).items()}

    @contextmanager
    def checked(self, fields: Mapping[str, Any], path: Path) -> Iterator[None]:
        """Refuse another format or a later version, and a block that finds the fields unsound."""
        try:
            if fields.get("format") != self.stamp["format"]:
                raise BadInput(f"{path} is not a {self.name} file, or is damaged. {self.remedy}")
            version = int(str(fields["version"]))
            if version > self.version:
                raise BadInput(
                    f"the {self.name} file {path} has format version {version}, and this "
                    f"guesstree reads up to version {self.version}. Upgrade guesstree."
                )
            require(version > 0)
            yield
        except MALFORMED:
            raise self.damaged(path) from None

    @contextmanager
    def opened(
        self, path: Path, most_bytes: int = MEGABYTE, may_be: Callable[[str], bool] = bool
    ) -> Iterator[dict[str, Any]]:
        """Yield a JSON file's fields, `checked`. It is parsed only if its text `may_be` sound."""
        content = read_bytes(path, f"{self.name} file", most_bytes)
        try:
            text = content.decode(json.detect_encoding(content), "replace")
            is_ours = text.lstrip().startswith("{") and self.stamp["format"] in text
            require(not is_ours or may_be(text))
            fields = json.loads(text) if is_ours else {}
        except MALFORMED:
            raise self.damaged(path) from None
        with self.checked(fields, path):
            yield fields

    def damaged(self, path: Path) -> BadInput:
        return BadInput(f"the {self.name} file {path} is cut off or damaged. {self.remedy}")


def require(condition: bool) -> None:
    """Raise ValueError unless this holds. `Format.checked` reports that as a damaged file."""
    if not condition:
        raise ValueError
