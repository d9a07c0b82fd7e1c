"""`guesstree practice`: a game against a hidden word, and then its review."""

import random
from typing import Annotated

from typer import Option

from guesstree.advice.advisor import Advisor
from guesstree.advice.grades import Review, Turn
from guesstree.advice.grading import review
from guesstree.advice.host import check_guess, hidden_word, hint, known_letters
from guesstree.advice.share import share_grid
from guesstree.cli.drawing import HighContrast, tiles
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_for, takes
from guesstree.cli.output import conversation, show_json, wrapped
from guesstree.cli.prompt import complain, typed_lines
from guesstree.cli.review import describe_outcome, describe_turn
from guesstree.errors import GuesstreeError, counted
from guesstree.rules.clues import Clues, clue_for
from guesstree.rules.knowledge import greens
from guesstree.setup.options import Options

Seed = Annotated[
    int | None, Option("--seed", metavar="N", help="The same number gives the same word.")
]


@takes(*EVERY_OPTION)
def practice(
    options: Options, seed: Seed = None, high_contrast: HighContrast = False, as_json: Json = False
) -> None:
    """Play here, then get a review.

    Type a word at each turn. /hint names a letter and, asked again, the solver's move. /quit gives
    up and shows the answer.

    Example: guesstree practice --length 6 --mode hard
    """
    advisor = advisor_for(options)
    game, seed = advisor.game, random.randrange(1_000_000) if seed is None else seed
    answer = hidden_word(advisor, seed)
    rules = f"{game.length} letters, {counted(game.max_guesses, 'guess')}, {game.mode} mode"
    with conversation(as_json):
        print(wrapped(f"Seed {seed}: {rules}."))
        print(wrapped("Type a word, /hint or /quit."))
        clues = _played(advisor, answer, high_contrast)

    def show(turn: Turn) -> None:
        if not as_json:
            print("\n" + describe_turn(turn, game.alphabet, high_contrast), flush=True)

    graded = (
        review(advisor, clues, answer=answer, graded=show) if clues else Review(game, (), answer)
    )
    if as_json:
        show_json(graded.as_json() | {"seed": seed})
    elif clues:
        print("\n" + describe_outcome(graded))
        print("\n" + share_grid(game, clues, high_contrast))
    else:
        print(graded.summary)


def _played(advisor: Advisor, answer: str, high_contrast: bool) -> Clues:
    """The clues of a game, once it is won, lost or given up."""
    clues: Clues = ()
    hints = 0
    for line in typed_lines():
        # In a game of four letters HINT and QUIT are guesses, so there the slash is needed.
        command = (
            line.lower().removeprefix("/") if line[0] == "/" or advisor.game.length != 4 else ""
        )
        if command == "quit":
            break
        try:
            if command == "hint" or line == "?":
                hints += 1
                print(wrapped(hint(advisor, clues, level=hints)))
                continue
            clues, hints = (*clues, clue_for(check_guess(advisor, clues, line), answer)), 0
        except GuesstreeError as mistake:
            complain(mistake)
            continue
        if clues[-1].wins or len(clues) == advisor.game.max_guesses:
            break
        print(_board(advisor, clues, high_contrast))
    return clues


def _board(advisor: Advisor, clues: Clues, high_contrast: bool) -> str:
    game, known = advisor.game, known_letters(clues)
    letters = {
        "In place": list(greens(clues, game.length)),
        "In the word": [letter for letter in known if known[letter] != "b"],
        "Ruled out": [letter for letter in known if known[letter] == "b"],
        "Not tried": sorted(game.alphabet - known.keys()),
    }
    lines = [
        wrapped(f"{heading:<12} {game.alphabet.capitals(' '.join(some))}")
        for heading, some in letters.items()
        if some
    ]
    rows = (tiles(clue, game.alphabet, high_contrast) for clue in clues)
    return "\n".join(
        ["", *rows, *lines, f"{counted(game.max_guesses - len(clues), 'guess')} left."]
    )
