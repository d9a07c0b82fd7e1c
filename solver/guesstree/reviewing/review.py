"""Review one game for a player: its turns, what is odd about it, and the solver's own game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from guesstree.errors import BadInput, NoResult, Note
from guesstree.play.advisor import Advisor, Typed
from guesstree.play.advisors import advisor_for
from guesstree.play.setup import Setup
from guesstree.reviewing.grades import Review
from guesstree.reviewing.reviewer import Reviewer
from guesstree.reviewing.turns import Turn
from guesstree.reviewing.valuer import EXACT, FOR_A_PLAYER, Valuer
from guesstree.rules.boards import Shown, answers_of, clues_on
from guesstree.rules.equations import answer_of_win


def review(
    advisor: Advisor,
    clues: Typed,
    exact: bool = False,
    *,
    answer: str | None = None,
    note: Note = lambda _: None,
    graded: Callable[[Turn], object] = lambda _: None,
) -> Review:
    """Grade a won, lost or unfinished game against the best play.

    `answer` is for a game that does not end on it, with a word for each board. With `exact` the
    values are searched for however long that takes. `note` hears of oddities and of long searches,
    and `graded` of each turn, as soon as they are known.
    """
    played = advisor.clues(clues)
    if not played:
        raise BadInput("there is no guess to review. Give one or more.")
    answer = answer_of(advisor, played, answer)
    answers = answer.split(",") if answer else []
    player, solver = _solvers(advisor, answers)
    reviewer = Reviewer(Valuer(solver, EXACT if exact else FOR_A_PLAYER, note=note), advisor.engine)
    no_fit = len(reviewer.positions(played)) <= len(played)
    notes = tuple(_oddities(advisor, played, answer, no_fit))
    for message in notes:
        note(message)

    turns = []
    for number, turn in enumerate(reviewer.turns(played, answers)):
        opening = advisor.game.rest_of(advisor.setup.opening, played[:number])
        turns.append(replace(turn, own_opener=opening[:1] == (turn.guess,)))
        graded(turns[-1])
    loss_cost, solver_game = advisor.setup.loss_cost, _solver_game(player, answer)
    return Review(advisor.game, tuple(turns), answer, loss_cost, notes, solver_game)


def _solvers(advisor: Advisor, answers: list[str]) -> tuple[Advisor, Advisor]:
    """Return the advisor of the player's strategy, and the one that plays for the least value.

    Neither keeps to the player's opening, and for neither is this game's answer a past one.
    """
    setup = advisor.setup.before(answers)
    if setup.opening:
        setup = replace(setup, opening=())
    player = advisor if setup is advisor.setup else advisor_for(setup, advisor.limit)
    least = for_least_value(setup)
    return player, player if least is setup else advisor_for(least, advisor.limit)


def for_least_value(setup: Setup) -> Setup:
    """Return the setup of a solver that has no fixed opening, and no strategy but the default."""
    if not setup.opening and setup.options.strategy is None and setup.options.bonus is None:
        return setup
    options = replace(setup.options, strategy=None, bonus=None, width=None)
    return replace(setup, options=options, opening=())


def _solver_game(solver: Advisor, answer: str | None) -> list[str] | None:
    with suppress(NoResult):
        return solver.solve(answer).guesses if answer else None
    return None


def answer_of(advisor: Advisor, clues: Sequence[Shown], given: str | None) -> str | None:
    """Return the answer, if every board's is known. Raises if a clue disagrees with it."""
    game = advisor.game
    if game.boards == 1:
        hidden = None if given is None else game.hidden_words(given)[0]
        if won := answer_of_win(clues_on(0, clues), hidden):
            return won
    if given is None:
        if not clues[-1].wins:
            return None
        advisor.position(clues)
        return ",".join(answers_of(clues))
    answers = game.hidden_words(given)
    for board, answer in enumerate(answers):
        for clue in clues_on(board, clues):
            if not clue.fits(answer):
                true, marks = game.clue_for(clue.guess, answer), game.feedback.noun
                raise BadInput(
                    f"{clue} disagrees with the answer {game.alphabet.capitals(answer)}, which "
                    f"gives {true}. Check the {marks} and the answer."
                )
    return ",".join(answers)


def _oddities(
    advisor: Advisor, clues: Sequence[Shown], answer: str | None, no_fit: bool
) -> Iterator[str]:
    """What suggests a slip in the game or its options. `no_fit`: no listed word fits it."""
    game, shown, noun = advisor.game, advisor.game.alphabet.capitals, advisor.game.noun
    answers = answer.split(",") if answer else []
    if answer is None and no_fit:
        try:
            advisor.position(clues)
        except NoResult as reason:
            yield reason.cause
    for word in answers:
        if word in advisor.setup.excluded:
            yield f"the answer {shown(word)} is excluded. Check the exclusion list."
        elif word not in game.weight:
            wider = " The list `likely` has it." if advisor.setup.is_likely(word) else ""
            yield f"the grades assume a list of answers that lacks {shown(word)}.{wider}"
    for number, clue in enumerate(clues):
        if clue.guess not in answers and not advisor.setup.lists(clue.guess):
            yield f"{shown(clue.guess)} is not a {noun} in any of the lists. Check its spelling."
        if rule := advisor.why_illegal(clue.guess, clues[:number]):
            word = shown(clue.guess)
            yield f"{game.mode} mode forbids {word}: {rule}. Check the {noun} and the mode."
