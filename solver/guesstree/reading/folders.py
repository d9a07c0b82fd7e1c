"""Read a folder of screenshots as a log, with a game for each picture."""

import datetime
import io
from collections import Counter
from contextlib import suppress
from pathlib import Path

from PIL import ExifTags, Image

from guesstree.errors import BadInput, GuesstreeError, Note, counted, listed, printable, some_of
from guesstree.files import read_bytes
from guesstree.play.options import Options
from guesstree.reading.dates import day_in, is_to_come
from guesstree.reading.logs import Entry, Log, LoggedGame
from guesstree.reading.moves import Move
from guesstree.reading.pictures.decoding import MOST_BYTES, SUFFIXES
from guesstree.reading.pictures.reader import read_picture

_BY_NAME, _BY_EXIF, _BY_TIME = "the file's name", "the picture's EXIF date", "the file's time"
#: No such game is older, so an earlier day in a name is only a run of digits.
_EARLIEST = "2021"
#: From so many pictures on, they keep their owner waiting.
_MANY = 50


def read_folder(folder: Path, options: Options, note: Note) -> Log:
    """Return the games of a folder's pictures, in the order of their names."""
    name = printable(str(folder))
    files = sorted(p for p in folder.iterdir() if p.is_file() and not p.name.startswith("."))
    pictures = [path for path in files if path.suffix.lower() in SUFFIXES]
    if not pictures:
        raise BadInput(f"{name} has no PNG, JPEG or WebP picture. Give a log's own file instead.")
    if others := [printable(path.name) for path in files if path.suffix.lower() not in SUFFIXES]:
        note(f"{name}: passed over {some_of(others)}, as not PNG, JPEG or WebP.")
    if len(pictures) >= _MANY:
        note(f"reading {len(pictures):,} pictures.")
    return read_pictures(pictures, options)


def read_pictures(paths: list[Path], options: Options) -> Log:
    entries, days, origins = list[Entry](), [], []
    for path in paths:
        try:
            content = read_bytes(path, "picture", MOST_BYTES)
            clues = read_picture(content, options).clues()
            entries.append(LoggedGame([Move(*clue.split(":")) for clue in clues]))
            day, origin = _day_of(path, content)
        except GuesstreeError as fault:
            entries.append(fault.cause)
            day = origin = ""
        days.append(day)
        origins.append(origin)
    names = [path.name for path in paths]
    counts = Counter(filter(None, origins))
    told = [f"{origin} for {counted(count, 'picture')}" for origin, count in counts.items()]
    return Log(
        entries,
        days,
        {"file": names, "date": days, "date_from": origins},
        files=names,
        about_dates=f"the dates come from {listed(told, 'and')}." if told else "",
        # A file's time is that of its latest copy, and so the game may be older.
        assumed=frozenset(place for place, origin in enumerate(origins) if origin == _BY_TIME),
    )


def _day_of(path: Path, content: bytes) -> tuple[str, str]:
    """Return the day of a picture, and what told it."""
    for origin, text in ((_BY_NAME, path.stem), (_BY_EXIF, _exif_time(content))):
        if (day := day_in(text)) and day > _EARLIEST and not is_to_come(day):
            return day, origin
    return datetime.date.fromtimestamp(path.stat().st_mtime).isoformat(), _BY_TIME


def _exif_time(content: bytes) -> str:
    with suppress(OSError, SyntaxError, ValueError):
        exif = Image.open(io.BytesIO(content)).getexif()
        taken = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
        return str(taken or exif.get(ExifTags.Base.DateTime, "")).replace(":", "-")
    return ""
