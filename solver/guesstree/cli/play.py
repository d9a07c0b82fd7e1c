"""`guesstree play`: the solver at the side of someone who is playing elsewhere."""

import re

from guesstree.advice.advisor import Advisor
from guesstree.advice.session import Session
from guesstree.cli.drawing import HighContrast, split_table, tiles
from guesstree.cli.flags import EVERY_OPTION, ClueArguments, Json, advisor_for, takes
from guesstree.cli.output import (
    conversation,
    show_json,
    styled,
    widening_notice,
    words_left,
    wrapped,
)
from guesstree.cli.prompt import complain, typed_lines
from guesstree.errors import BadInput, GuesstreeError, quoted
from guesstree.rules.clues import Clues, parse_clue
from guesstree.rules.patterns import TILES
from guesstree.setup.options import Options, as_flags

_HELP = """\
{colours:<15} the colours that the suggested word got:
                g green, y yellow, b grey
{clue:<15} another word, and its colours
undo            take back the last clue or strike
list            show the words left
strike [WORD]   the puzzle refused the suggestion, or WORD
quit            stop"""


@takes(*EVERY_OPTION)
def play(
    options: Options,
    clues: ClueArguments = None,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """A helper for a game that you play elsewhere.

    Type the colours that each suggestion gets, or another word and its colours. Unless lists or a
    tree are given or saved, the answers are the weighted list `likely`. `guesstree defaults` saves
    your own opener, and `guesstree prepare` builds its optimal tree.

    Example: guesstree play --opener crane
    """
    advisor = advisor_for(options, clues or (), answers="likely")
    session = Session(advisor, advisor.game.clues(clues or ()))
    with conversation(as_json):
        _introduce(session)
        _follow(session, high_contrast)
    if as_json:
        show_json(session.progress())


def _follow(session: Session, high_contrast: bool) -> None:
    """Obey each line until the game is solved or the player stops."""
    _show(session, high_contrast)
    lines = typed_lines()
    while not session.now.position.solved and (line := next(lines, "quit")).lower() != "quit":
        before = session.now
        try:
            _obey(session, line)
        except GuesstreeError as mistake:
            complain(mistake)
        if session.now is not before:
            _show(session, high_contrast)


def _obey(session: Session, line: str) -> None:
    """Act on one line. Colours make it a clue, even if its word is also a command."""
    advisor, step = session.advisor, session.now
    length, alphabet = advisor.game.length, advisor.game.alphabet
    word, rest = [*re.split(r"[\s:=]+", line, maxsplit=1), ""][:2]
    command = None if _is_colours(rest) else word.lower()
    if _is_colours(line) and not (len(word) == length and word.isalpha() and rest):
        session.play(parse_clue(step.suggestions[0].word, line, length, alphabet))
    elif command == "strike":
        session.strike(advisor.game.word(rest) if rest else step.suggestions[0].word)
    elif command == "undo" and not rest:
        session.undo()
    elif command == "list" and not rest:
        print(wrapped(", ".join(advisor.game.commonest_first(step.position.candidates))))
    elif command in ("help", "?") and not rest:
        print(_help(length))
    elif rest:
        session.play(parse_clue(word, rest, length, alphabet))
    else:
        raise BadInput(
            f"{quoted(line)} is not {length} colours or a command. "
            "Type the colours (g, y, b), a word and its colours, or help."
        )


def _is_colours(text: str) -> bool:
    signs = set(text.lower()) - set(" \t\ufe0e\ufe0f")
    return bool(signs) and signs <= TILES.keys()


def _help(length: int) -> str:
    colours = "bygbbbybbg"[:length]
    return _HELP.format(colours=colours, clue=f"WORD {colours}")


def _introduce(session: Session) -> None:
    setup = session.advisor.setup
    if setup.options.answers == "likely":
        print(wrapped("Using `likely`; `--answers answers` gives the plain list."))
    if setup.opening and not (session.now.tree or session.now.position.clues):
        opening = ",".join(setup.opening)
        print(wrapped(f"`guesstree prepare --opener {opening}` builds its optimal tree."))
    print(_help(setup.game.length))


def _show(session: Session, high_contrast: bool) -> None:
    """The board, the words left and the moves to choose from."""
    advisor, (position, refused, suggestions, tree) = session.advisor, session.now
    alphabet = advisor.game.alphabet
    unlisted = styled("  (in none of the lists)", dim=True)
    print()
    for clue in position.clues:
        remark = "" if advisor.setup.lists(clue.guess) else unlisted
        print(tiles(clue, alphabet, high_contrast) + remark)
    if position.solved:
        print(f"Solved in {len(position.clues)}. To review the game:")
        print(_review_command(advisor, position.clues))
        return
    if refused:
        print(wrapped(f"Struck out: {', '.join(sorted(refused))}."))
    if wider := advisor.widened_to(position):
        print(widening_notice(wider))
    if position.turns_left <= 0:
        print(wrapped("No guesses are left. Undo, quit or play on."))
    print(words_left(advisor.game.commonest_first(position.candidates)))
    if len(position.candidates) > 1:
        print(split_table(suggestions, alphabet))
    move = styled(alphabet.capitals(suggestions[0].word), bold=True)
    source = f" (from the {tree} tree)" if tree else ""
    print(f"Guess {len(position.clues) + 1}: play {move}{source}.")


def _review_command(advisor: Advisor, clues: Clues) -> str:
    """With the options in force, so that the review's standard is the moves that were suggested."""
    options = advisor.setup.options
    flags = as_flags(options.given()), "" if options.config else "--no-config"
    return " ".join(filter(None, ["guesstree review", *map(str, clues), *flags]))
