"""Find the day on which a game was played."""

import datetime
import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from guesstree.errors import BadInput, GuesstreeError, quoted
from guesstree.play.advisor import Advisor
from guesstree.reading.chat import posts_in
from guesstree.reading.played import Played
from guesstree.rules.boards import Shown

#: The day of Wordle number 0.
_FIRST_DAY = datetime.date(2021, 6, 19)
#: `Wordle 1,234 3/6`, with any country's sign between the thousands.
_HEADING = re.compile(r"(?i)\bWordle\s+#?(\d[,.'’\s]\d{3}|\d{1,4})\s+(?:🎉\s*)?\W{0,2}[1-6X]/6")
#: A year, a month and a day. Any other order means different days in different countries.
_DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:([-/._])(\d\d?)\2(\d\d?)(?!\d)|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
#: A spreadsheet's number for a day, from 2020 to 2050.
_SERIAL = re.compile(r"(?:4[4-9]|5[0-4])\d{3}(?:\.\d+)?")
_DAY_BEFORE_SERIALS = datetime.date(1899, 12, 30)
#: Seconds or milliseconds.
_SINCE_1970 = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH, _NTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WITH_MONTH_NAMED = [
    re.compile(rf"\b{one}[ -]{other},?[ -](?P<year>\d{{4}})")
    for one, other in ((_MONTH, _NTH), (_NTH, _MONTH))
]


def day_in(text: str) -> str | None:
    """Return the first day that a text has in the order year, month and day, as `2026-03-10`."""
    for year, _, *month_and_day in _DAY.findall(text):
        with suppress(ValueError):
            return datetime.date(int(year), *map(int, filter(None, month_and_day))).isoformat()
    return None


def days_in(cells: Collection[str]) -> dict[str, str]:
    """Return the day in each of a column's cells that has one.

    Whether the day or the month comes first is settled by the whole column. If it leaves that open,
    a cell such as 03/04/2026 has no day.
    """
    readings = [
        {cell: day for cell in cells if (day := _day_of(cell, is_day_first))}
        for is_day_first in (True, False)
    ]
    most = max(map(len, readings))
    first, *others = (days for days in readings if len(days) == most)
    return {cell: day for cell, day in first.items() if all(o.get(cell) == day for o in others)}


def _day_of(cell: str, is_day_first: bool) -> str | None:
    if found := _SINCE_1970.fullmatch(cell):
        return datetime.date.fromtimestamp(int(found[1])).isoformat()
    if _SERIAL.fullmatch(cell):
        return (_DAY_BEFORE_SERIALS + datetime.timedelta(int(cell[:5]))).isoformat()
    if plain := day_in(cell):
        return plain
    if found := _YEAR_LAST.search(cell):
        day, sign, month, year = found.groups()
        if not (is_day_first or sign == "."):
            day, month = month, day
        return day_in(f"{year if len(year) == 4 else '20' + year}-{month}-{day}")
    for found in filter(None, (form.search(cell.lower()) for form in _WITH_MONTH_NAMED)):
        return day_in(f"{found['year']}-{_MONTHS.index(found['month']) + 1}-{found['day']}")
    return None


def day_played(text: str) -> str:
    """Return the day that a player has given for a game, or raise BadInput."""
    if (day := day_in(text)) is None:
        raise BadInput(f"{quoted(text)} is not a date. Write the year first, as in 2026-03-10.")
    if is_to_come(day):
        raise BadInput(f"{day} has not come yet. Give the day on which the game was played.")
    return day


def is_to_come(day: str) -> bool:
    """Whether a day has not begun anywhere. East of here it may be tomorrow already."""
    return day > (datetime.date.today() + datetime.timedelta(1)).isoformat()


def day_shared(played: Played, advisor: Advisor, clues: Sequence[Shown]) -> str | None:
    """Return the day of the Wordle whose number stands over these clues in a share text."""
    for post in posts_in(played.share or ""):
        text = "\n".join(post.lines)
        if heading := _HEADING.search(text):
            day = (_FIRST_DAY + datetime.timedelta(int(re.sub(r"\D", "", heading[1])))).isoformat()
            alone = Played([clue.guess for clue in clues], played.answer, text)
            with suppress(GuesstreeError):  # in a chat, the post may be of another game
                if alone.clues(advisor) == tuple(clues) and not is_to_come(day):
                    return day
    return None
