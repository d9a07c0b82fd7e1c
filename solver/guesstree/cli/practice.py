"""`guesstree practice` hosts a game against a hidden word, and then reviews it."""

import random
from dataclasses import replace
from typing import Annotated

from typer import Option

from guesstree.cli.drawing import HighContrast, game_so_far
from guesstree.cli.flags import EVERY_OPTION, Json, advisor_with_notes, takes
from guesstree.cli.output import conversation, only_noting_failure, show_json, wrapped
from guesstree.cli.prompt import complain, typed_lines
from guesstree.cli.review import Details, add_to_history
from guesstree.cli.review_text import show_outcome, show_turn
from guesstree.errors import GuesstreeError, counted
from guesstree.play.advisor import Advisor
from guesstree.play.options import Options
from guesstree.play.practice import Host, hint, host_for, known_letters, tried_letters
from guesstree.reviewing.grades import Review
from guesstree.reviewing.review import review
from guesstree.reviewing.turns import Turn
from guesstree.rules.alphabet import runs_from_right
from guesstree.rules.boards import Shown, clues_on
from guesstree.rules.feedback import COLOURS
from guesstree.rules.game import Game
from guesstree.rules.knowledge import bounds, greens

Seed = Annotated[
    int | None, Option("--seed", metavar="N", help="The same number gives the same word.")
]


@takes(*EVERY_OPTION, "adversary")
def practice(
    options: Options,
    seed: Seed = None,
    details: Details = False,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """Play here, then get a review.

    Type a word at each turn. /hint names a letter and, asked again, the solver's move. /quit gives
    up and shows the answer. A finished game is added to your history, apart from the real ones.

    Example: guesstree practice --length 6 --mode hard
    """
    advisor = advisor_with_notes(options)
    game, seed = advisor.game, random.randrange(1_000_000) if seed is None else seed
    host = host_for(advisor, seed)
    host.answers()  # a list with too few is refused before the game starts
    with conversation(as_json):
        print(wrapped(f"{host.title}: {_rules(game)}."))
        if game.feedback is not COLOURS:
            print(wrapped(f"A clue has {game.feedback.legend}."))
        print(wrapped(f"Type a {game.noun}, /hint or /quit."))
        clues = _played(advisor, host, high_contrast)
        print()
    answer = ",".join(host.answers(clues))

    def show(turn: Turn) -> None:
        if not as_json:
            show_turn(turn, details, high_contrast)

    graded = (
        review(advisor, clues, answer=answer, graded=show)
        if clues
        else Review(game, (), answer, advisor.setup.loss_cost)
    )
    graded = replace(graded, given_up=graded.outcome == "unfinished")
    if as_json:
        show_json(graded.as_json() | {"seed": seed})
    else:
        show_outcome(graded, details)
    if options.config and not graded.given_up:
        with only_noting_failure():
            add_to_history(graded, advisor.setup, practice=True)
    if clues and not as_json:
        print("\n" + graded.share_text(high_contrast))


def _rules(game: Game) -> str:
    size = game.size
    if game.noun == "code":
        size += f" of {''.join(sorted(game.letters))}"
    elif first := game.alphabet.first_letter:
        size += f" from {game.alphabet.capitals(first)}"
    return f"{size}, {counted(game.max_guesses, 'guess')}, {game.rules}"


def _played(advisor: Advisor, host: Host, high_contrast: bool) -> tuple[Shown, ...]:
    """Play a game, and return its clues once it is won, lost or given up."""
    clues: tuple[Shown, ...] = ()
    game, hints = advisor.game, 0
    for line in typed_lines():
        # In a game of four letters HINT and QUIT are guesses, so there the slash is needed.
        may_be_guess = line[0] != "/" and game.length == 4 and not game.alphabet.numeric
        command = "" if may_be_guess else line.lower().removeprefix("/")
        if command == "quit":
            break
        try:
            if command == "hint" or line == "?":
                hints += 1
                print(wrapped(hint(advisor, clues, level=hints).hint))
                continue
            clues, hints = host.play(clues, [line]), 0
        except GuesstreeError as mistake:
            complain(mistake)
            continue
        if host.is_over(clues):
            break
        print(_board(game, clues, high_contrast))
    return clues


def _board(game: Game, clues: tuple[Shown, ...], high_contrast: bool) -> str:
    known, own = known_letters(clues), clues_on(0, clues) if game.boards == 1 else ()
    found = [letter for letter in known if known[letter] != "b"] if own else []
    left_open = bounds(own, game.length, game.letters)
    in_place = greens(own, game.length) if own and game.feedback.reveals_traits else []
    if runs_from_right(clues[0].guess):
        left_open, in_place = left_open[::-1], in_place[::-1]
    letters = {
        "In place": in_place,
        f"In the {game.noun}": found,
        "Ruled out": [letter for letter in known if known[letter] == "b"],
        "Not tried": sorted(game.letters - tried_letters(clues, game.alphabet)),
    }
    if left_open:
        letters = {"Letters left": left_open}
    lines = [
        wrapped(f"{heading:<12} {game.alphabet.capitals(' '.join(some))}")
        for heading, some in letters.items()
        if some
    ]
    left = f"{counted(game.max_guesses - len(clues), 'guess')} left."
    return "\n".join(["", game_so_far(clues, high_contrast), *lines, left])
