"""`guesstree next` gives the move. A lookup imports only typer and the standard library."""

from guesstree.cli.flags import EVERY_OPTION, ClueArguments, Json, advisor_with_notes, takes
from guesstree.cli.output import note, show_json, styled, widening_notice
from guesstree.cli.picture import PictureFile, from_picture
from guesstree.cli.situation import odds, solution, source_of, warn_of_wait, words_left
from guesstree.errors import counted
from guesstree.play.advisor import Advisor
from guesstree.play.options import Options
from guesstree.play.reports import Advice
from guesstree.rules.boards import AnyPosition


@takes(*EVERY_OPTION)
def next_move(
    options: Options,
    clues: ClueArguments = None,
    picture: PictureFile = None,
    as_json: Json = False,
) -> None:
    """The move to play.

    On several boards a clue has a pattern for each, as slate:bbybg/bybbb.

    Example: guesstree next slate:bygbb crony:bbygb
    """
    if picture is not None:
        options, clues = from_picture(picture, options, clues, as_json)
    advisor = advisor_with_notes(options, clues or ())
    position = advisor.position(clues or ())
    if (advice := advisor.look_up(position)) is None:
        if not advisor.mover.looks_ahead:
            warn_of_wait(position)
        advice = advisor.advise(position)
    if position.turns_left <= 0 and not position.solved:
        note(f"the game is lost: it allows {counted(advisor.game.max_guesses, 'guess')}.")
    elif advice.win_chance == 0 and advice.boards and not position.solved:
        note("the game is lost: it has more boards left than guesses.")
    if as_json:
        show_json(advice)
    else:
        print(_describe(advice, advisor, position))


def _describe(advice: Advice, advisor: Advisor, position: AnyPosition) -> str:
    shown = advisor.game.alphabet.capitals
    if advice.guess is None:
        return solution(position)
    move = styled(shown(advice.guess), bold=True)
    lines = [f"Play {move} ({source_of(advice, advisor, position)})."]
    if advice.widened_to:
        lines.append(widening_notice(advice.widened_to))
    lines.append(words_left(position))
    if advice.expected is not None and advice.remaining > 1 and position.turns_left != 1:
        lines.append(f"Expect {advice.expected:.2f} guesses, counting this one.")
    return "\n".join(lines + odds(advice))
