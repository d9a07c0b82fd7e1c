"""The quotas say what one request may ask for, and what the service may hold."""

from collections.abc import Iterable, Sized

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE
from guesstree.lists.builtin import count_codes, usual_length
from guesstree.play.options import Options
from guesstree.rules.boards import AnyPosition

#: The most clues, guesses, words to explain or trees to compare. Each further board adds one.
MOST_ITEMS = 20
MOST_TOP = 100
MOST_WORDS_LISTED = 1000
#: A list of codes is made on request, and may be no longer than the longest list that ships.
MOST_CODES = 20_000
MOST_QUERY_BYTES = 16_384
MOST_BODY_BYTES = 262_144
#: The body with a history or a picture may be longer, and so only a few are held at once.
MOST_PICTURE_BYTES = 16 * MEGABYTE
MOST_HISTORY_BYTES, MOST_HISTORY_LINES, LONG_BODIES_AT_ONCE = 16 * MEGABYTE, 100_000, 4
#: Candidates times guesses, over all the positions that a request ranks: a few seconds of work.
MOST_PATTERNS = 1_000_000_000

MOST_WAITING = 256
LONGEST_WAIT_SECONDS = 15
#: The time that a body has to arrive in.
LONGEST_BODY_SECONDS = 45
#: A connection that has asked for nothing, or read nothing, for once or twice so long is closed.
IDLE_SECONDS = 5
#: The time that the requests under way get to finish when the service stops.
LAST_SECONDS = 5

CACHE_BYTES = 16 * MEGABYTE
CACHED_GAMES, CACHED_PERSONAL_GAMES = 6, 4
CACHED_POSITIONS = 4096


def check_count(items: Sized, noun: str, boards: int = 1) -> None:
    if len(items) > (most := MOST_ITEMS + boards - 1):
        raise BadInput(f"{len(items):,} {noun} are over the limit of {most}. Give fewer.")


def check_top(top: int) -> None:
    if top > MOST_TOP:
        raise BadInput(f"a top of {top} is over the limit of {MOST_TOP}. Ask for fewer.")


def check_codes(options: Options) -> None:
    name, symbols = str(options.answers), options.code_symbols
    count = count_codes(name, options.length or usual_length(name), symbols) if symbols else 0
    if count > MOST_CODES:
        raise BadInput(
            f"{count:,} codes are over the limit of {MOST_CODES:,}. Use the command line for them.",
            option="symbols",
        )


def check_work(positions: Iterable[AnyPosition]) -> None:
    patterns = sum(len(each.candidates) * len(each.game.guesses) for each in positions)
    if patterns > MOST_PATTERNS:
        raise BadInput(
            f"this takes {patterns:,} patterns, over the service's limit of {MOST_PATTERNS:,}. "
            "Use the command line for it."
        )
