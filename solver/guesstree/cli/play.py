"""`guesstree play` advises someone who is playing elsewhere."""

import os
import shlex
import textwrap
from collections.abc import Iterator

from guesstree.cli.drawing import HighContrast, choice_table, game_so_far
from guesstree.cli.flags import EVERY_OPTION, ClueArguments, Json, advisor_with_notes, takes
from guesstree.cli.output import (
    columns,
    conversation,
    no_wider_than,
    only_noting_failure,
    show_json,
    styled,
    widening_notice,
    wrapped,
)
from guesstree.cli.prompt import complain, typed_lines
from guesstree.cli.situation import odds, source_of, words_left
from guesstree.engine.splits import BoardsSplit, Split, TotalledSplit
from guesstree.errors import BadInput, GuesstreeError, printable, quoted
from guesstree.play.advisor import Advisor
from guesstree.play.options import Options, as_flags, is_history
from guesstree.play.past import add_answer
from guesstree.play.puzzles import puzzle_named
from guesstree.play.session import Session
from guesstree.rules.boards import Shown, answers_of
from guesstree.rules.clues import clue_for, clue_parts
from guesstree.rules.game import Game

_HELP = """\
{pattern:<15} the {marks} that the suggested {noun} got:
{legend}
{clue:<15} another {noun}, and its {marks}
undo            take back the last clue or strike
list            show the {noun}s left
{strike:<15} the puzzle refused the suggestion, or {any}
quit            stop"""


@takes(*EVERY_OPTION)
def play(
    options: Options,
    clues: ClueArguments = None,
    high_contrast: HighContrast = False,
    as_json: Json = False,
) -> None:
    """A helper for a game that you play elsewhere.

    Type the colours that each suggestion gets, or another word and its colours. `guesstree
    defaults` saves your own opener. With --used, it offers to add the answer to that file. A
    finished game is added to your history.

    Example: guesstree play --opener crane
    """
    advisor = advisor_with_notes(options, clues or ())
    session = Session(advisor, advisor.clues(clues or ()))
    with conversation(as_json), no_wider_than(80):
        lines = typed_lines()
        print(_help(advisor.game))
        _follow(session, lines, high_contrast)
        if options.config:
            with only_noting_failure():
                _keep_if_finished(session)
        if session.now.position.solved:
            print("To review the game:")
            print(_review_command(advisor, session.now.position.clues))
            _offer_to_add_answers(session, lines)
    if as_json:
        show_json(session.progress())


def _follow(session: Session, lines: Iterator[str], high_contrast: bool) -> None:
    """Obey each line until the game is solved or the player stops."""
    _show(session, high_contrast)
    while not session.now.position.solved and (line := next(lines, "quit")).lower() != "quit":
        before = session.now
        try:
            _obey(session, line)
        except GuesstreeError as mistake:
            complain(mistake)
        if session.now is not before:
            _show(session, high_contrast)


def _obey(session: Session, line: str) -> None:
    """Act on one line. A pattern makes it a clue, even if its word is also a command."""
    advisor, step = session.advisor, session.now
    game, earlier = advisor.game, step.position.clues
    word, _, rest = " ".join(clue_parts([line], game.alphabet)).replace(":", " ").partition(" ")
    command = None if game.feedback.are_patterns(rest) else word.lower()
    if game.feedback.are_patterns(line) and not (rest and _is_guess(word, advisor)):
        session.play(advisor.clue(step.suggestions[0].word, line, earlier))
    elif command == "strike":
        session.strike(advisor.setup.word(rest) if rest else step.suggestions[0].word)
    elif command == "undo" and not rest:
        session.undo()
    elif command == "list" and not rest:
        print(words_left(step.position, in_full=True))
    elif command in ("help", "?") and not rest:
        print(_help(game))
    elif rest:
        session.play(advisor.clue(word, rest, earlier))
    else:
        marks = game.feedback.noun
        raise BadInput(
            f"{quoted(line)} is not {marks} or a command. "
            f"Type the {marks}, a {game.noun} and its {marks}, or help."
        )


def _is_guess(word: str, advisor: Advisor) -> bool:
    """Whether a word that is also a pattern is a guess. Spaces also part the boards' patterns."""
    game = advisor.game
    if game.boards > 1:
        return advisor.setup.lists(word.lower())
    return len(word) == game.length and game.alphabet.is_word(word)


def _help(game: Game) -> str:
    rule, any_word = game.feedback, game.noun.upper()
    # These letters only serve to make an example of a pattern, for any rule and length.
    guess, answer = "slatecrony"[: game.length], "fiallzzrzy"[: game.length]
    pattern = clue_for(guess, answer, feedback=rule).spelled
    legend = textwrap.fill(rule.legend, 79, initial_indent=" " * 16, subsequent_indent=" " * 16)
    text = _HELP.format(
        pattern=pattern,
        legend=legend,
        clue=f"{any_word} {pattern}",
        strike=f"strike [{any_word}]",
        any=any_word,
        noun=game.noun,
        marks=rule.noun,
    )
    if game.boards > 1:
        text += f"\nType the {rule.noun} of each unsolved board, with spaces between."
    return text


def _show(session: Session, high_contrast: bool) -> None:
    """Print the board, the words left and the moves to choose from."""
    advisor, (position, refused, suggestions, advice) = session.advisor, session.now
    alphabet = advisor.game.alphabet
    print()
    if position.clues:
        print(game_so_far(position.clues, high_contrast))
    for word in (clue.guess for clue in position.clues if not advisor.setup.lists(clue.guess)):
        print(styled(f"{alphabet.capitals(word)} is in none of the lists.", dim=True))
    if position.solved:
        print(f"Solved in {len(position.clues)}.")
        return
    if refused:
        print(wrapped(f"Struck out: {', '.join(sorted(refused))}."))
    if wider := advisor.widened_to(position):
        print(widening_notice(wider))
    if position.turns_left <= 0:
        print(wrapped("No guesses are left. Undo, quit or play on."))
    print(words_left(position))
    if len(position.candidates) > 1 and getattr(suggestions[0], "hit_chance", 0) < 1:
        print(choice_table(suggestions, advisor.game))
        if aside := _aside(suggestions, advisor):
            print(styled(wrapped(aside), dim=True))
    for line in odds(advice) if advice else ():
        print(line)
    move = styled(alphabet.capitals(suggestions[0].word), bold=True)
    several = len(position.candidates) > 1
    source = f" ({source_of(advice, advisor, position)})" if advice and several else ""
    print(wrapped(f"Guess {len(position.clues) + 1}: play {move}{source}."))


def _aside(suggestions: list[Split], advisor: Advisor) -> str | None:
    """Return what a reader needs to know of the table's figures, if anything."""
    means = [split for split in suggestions if isinstance(split, TotalledSplit | BoardsSplit)]
    if not any(split.mean for split in means):
        looks_ahead = advisor.mover.proves
        return "The solver looks ahead, so its move may have fewer bits." if looks_ahead else None
    # These are the guesses that `next` says to expect, unless a loss may count for more.
    if any(split.win_chance is not None and split.win_chance < 1 for split in means):
        return advisor.mover.loss_text
    return None


def _keep_if_finished(session: Session) -> None:
    """Review a game that was won or lost, and add it to the history."""
    from guesstree.cli.review import add_to_history
    from guesstree.reviewing.grades import outcome_of
    from guesstree.reviewing.review import review

    advisor, clues = session.advisor, session.now.position.clues
    if outcome_of(clues, advisor.game) != "unfinished":
        result = review(advisor, clues)
        print(wrapped(result.sum_text or result.summary))
        add_to_history(result, advisor.setup)


def _offer_to_add_answers(session: Session, lines: Iterator[str]) -> None:
    """Offer to add the answers to the file of past ones."""
    setup = session.advisor.setup
    new = [w for w in answers_of(session.now.position.clues) if w not in setup.used]
    if not isinstance(file := setup.options.used, str) or is_history(file) or not new:
        return
    shown = setup.game.alphabet.capitals(", ".join(new))
    print(wrapped(f"Add {shown} to {printable(file)}? Type y or n."))
    if next(lines, "n").lower() in ("y", "yes"):
        try:
            for answer in new:
                add_answer(file, answer, setup.game)
            print("Added.")
        except GuesstreeError as refusal:
            complain(refusal)


def _review_command(advisor: Advisor, clues: tuple[Shown, ...]) -> str:
    """Return the command that reviews the game with the options that chose its suggestions.

    The command fits the line if it can, and else is continued as a shell would have it.
    """
    options = advisor.setup.options
    flags = [as_flags({name: value}) for name, value in options.given().items()]
    if options.puzzle and options.length != puzzle_named(options.puzzle).length:
        flags.append(f"--length {advisor.game.length}")
    if not options.config:
        flags.append("--no-config")
    parts = _review_of([str(clue) for clue in clues], flags)
    if len(" ".join(parts)) > columns():
        answer = as_flags({"answer": ",".join(answers_of(clues))})
        parts = _review_of([clue.guess for clue in clues], [answer, *flags])
    rows = [""]
    for part in filter(None, parts):
        if rows[-1] and len(f"{rows[-1]} {part} \\") > columns() and os.name == "posix":
            rows.append(" ")
        rows[-1] = f"{rows[-1]} {part}" if rows[-1] else part
    return " \\\n".join(map(printable, rows))


def _review_of(guesses: list[str], flags: list[str]) -> list[str]:
    """Return the parts of a command. A guess that starts like an option must follow `--`."""
    quoted_guesses = list(map(shlex.quote, guesses))
    if any(guess.startswith("-") for guess in guesses):
        return ["guesstree review", *flags, "--", *quoted_guesses]
    return ["guesstree review", *quoted_guesses, *flags]
