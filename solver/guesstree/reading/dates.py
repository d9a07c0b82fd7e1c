"""Find the day on which a game was played."""

import datetime
import re
from collections.abc import Sequence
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


def day_in(text: str) -> str | None:
    """Return the first day that a text has in the order year, month and day, as `2026-03-10`."""
    for year, _, *month_and_day in _DAY.findall(text):
        with suppress(ValueError):
            return datetime.date(int(year), *map(int, filter(None, month_and_day))).isoformat()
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
