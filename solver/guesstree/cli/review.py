"""`guesstree review`."""

import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from guesstree.cli.drawing import HighContrast
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_with_notes, takes
from guesstree.cli.logs import MANY, Fields, InvalidMoves, Jobs
from guesstree.cli.output import (
    note,
    show_json,
)
from guesstree.cli.picture import PictureFile, from_picture
from guesstree.cli.reading import read_text
from guesstree.cli.review_text import show_outcome, show_turn
from guesstree.errors import BadInput
from guesstree.files import MEGABYTE
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import Setup
from guesstree.reading.dates import day_played, day_shared
from guesstree.reading.played import Played
from guesstree.reviewing.grades import Review, outcome_of
from guesstree.reviewing.review import review as review_game
from guesstree.reviewing.turns import Turn
from guesstree.rules.boards import Shown

_PAST = "Past games"

GuessArguments = Annotated[
    list[str] | None,
    Argument(
        metavar="[GUESS]...",
        help="The guesses in order; without --answer or --share, each with its colours. "
        "A share text that spells them out needs none.",
        show_default=False,
    ),
]
Answer = Annotated[
    str | None,
    Option("--answer", metavar="WORD", help="The puzzle's answer; for several boards, A,B,C,D."),
]
Share = Annotated[
    str | None,
    Option("--share", metavar="FILE", help="A share text with the colours; - is standard input."),
]
ExactFlag = Annotated[
    bool, Option("--exact", help="Search in full where a cost is an estimate. May take minutes.")
]

Details = Annotated[
    bool, Option("--details", help="Give each turn's reason, luck, skill and words left too.")
]
Keep = Annotated[bool, Option("--keep", help="Add the game to your history.")]
Date = Annotated[
    str | None,
    Option(
        "--date",
        metavar="DAY",
        help="With --keep, the day of the game, as 2026-03-10.",
        rich_help_panel=_PAST,
    ),
]
GameId = Annotated[
    str | None,
    Option(
        "--game", metavar="ID", help="Review a game of your history again.", rich_help_panel=_PAST
    ),
]
Games = Annotated[
    str | None,
    Option(
        "--games",
        metavar="FILE",
        help="Review many games: a log, FILE#NAME for a part of one, or a folder of pictures.",
        rich_help_panel=MANY,
    ),
]
Out = Annotated[
    Path | None,
    Option(
        "--out",
        metavar="FILE",
        help="Write each turn to a .parquet or .csv.",
        rich_help_panel=MANY,
    ),
]
By = Annotated[
    str | None,
    Option("--by", metavar="COLUMN", help="Sum up each model or player.", rich_help_panel=MANY),
]


@takes(*EVERY_OPTION, "adversary")
def review(
    options: Options,
    typed: GuessArguments = None,
    answer: Answer = None,
    share: Share = None,
    picture: PictureFile = None,
    details: Details = False,
    exact: ExactFlag = False,
    keep: Keep = False,
    date: Date = None,
    game_id: GameId = None,
    games: Games = None,
    fields: Fields = None,
    invalid: InvalidMoves = None,
    by: By = None,
    out: Out = None,
    jobs: Jobs = None,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Show what each guess of a game cost, and what luck saved or added, in guesses.

    Example: guesstree review crane moist abide --answer abide
    """
    if date is not None and not keep:
        raise BadInput(
            "--date is for a game that you keep. Add --keep, or for one that is kept already, run "
            "`guesstree history --date ID=DAY`."
        )
    date = None if date is None else day_played(date)
    if games is not None:
        if typed or answer or share or picture or keep or game_id:
            raise BadInput("the file has its own games. Give no other with --games.")
        from guesstree.cli.review_log import Asked, review_games

        review_games(options, games, Asked(fields, invalid, by, out, jobs), exact, as_json)
        return
    if any(given is not None for given in (fields, invalid, by, out, jobs)):
        raise BadInput(
            "--field, --invalid, --by, --out and --jobs are for a file of games. Add --games FILE."
        )
    if picture is not None:
        if share is not None or game_id is not None:
            raise BadInput("the picture has its own colours. Leave out --share and --game.")
        options, typed = from_picture(picture, options, typed, as_json)
    text = None if share is None else read_text(share, "share text", MEGABYTE)
    played = Played(typed or [], answer, text)
    if game_id is None:
        advisor = advisor_with_notes(played.options(options, note), played.guesses)
        clues = played.clues(advisor)
    elif any(played) or options.given() or keep:
        raise BadInput("a kept game has its own guesses and options. Give --game by itself.")
    else:
        advisor, clues, answer = _reopened(game_id, options)
    if keep and outcome_of(clues, advisor.game) == "unfinished":
        raise BadInput(
            "only a finished game can be kept. Give all of its guesses, or leave out --keep."
        )

    def show(turn: Turn) -> None:
        if not as_json:
            show_turn(turn, details, high_contrast)

    result = review_game(advisor, clues, exact, answer=answer, note=note, graded=show)
    if not as_json:
        show_outcome(result, details)
    kept = {}
    if keep:
        kept["id"] = _keep_typed(result, advisor.setup, date or day_shared(played, advisor, clues))
    if as_json:
        show_json(result.as_json() | kept)


def add_to_history(result: Review, setup: Setup, practice: bool = False) -> None:
    """Keep a game that has just been played, and say so."""
    from guesstree.reviewing.history import keep

    today = datetime.date.today().isoformat()
    kept = keep(result, setup, practice, today, may_mend=False, note=note)
    note(f"kept as game {kept.game.id} in `guesstree history`.")
    if kept.replaced:
        note(kept.text)


def _keep_typed(result: Review, setup: Setup, date: str | None) -> str:
    """Keep a game that was played elsewhere, and say under which day. Return its id."""
    from guesstree.reviewing.history import keep

    kept = keep(result, setup, practice=False, date=date, may_mend=True, note=note)
    is_in_doubt = not (date or kept.is_new or kept.replaced)
    again = " If you played it again on another day, add --date." if is_in_doubt else ""
    note(f"kept as game {kept.game.id} in `guesstree history`. {kept.text}{again}")
    return kept.game.id


def _reopened(game_id: str, options: Options) -> tuple[Advisor, tuple[Shown, ...], str | None]:
    """Return a kept game's advisor, clues and answer."""
    from guesstree.reviewing.history import reopen

    game, setup = reopen(game_id, options.config, note)
    advisor = advisor_for(setup)
    return advisor, advisor.clues(game.valid_clues), game.answer
