"""The routes. Each is a plain function from fields to a reply, which knows nothing of HTTP.

The service calls them for a request, and the static site calls them in the browser.
"""

import base64
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from guesstree import __version__
from guesstree.errors import BadInput
from guesstree.formats import MALFORMED, require
from guesstree.history.file import History, check_importable, left_out
from guesstree.history.lines import GameLine, line_of_review, lines_in
from guesstree.history.sums import sums_of
from guesstree.play.practice import hint, host_for, known_letters, slip_in
from guesstree.play.reports import Advice, Hint, Ranking, Splits
from guesstree.reading.dates import day_shared
from guesstree.reading.pasted import clues_of_pasted, read_pasted
from guesstree.reading.played import Played
from guesstree.reviewing.grades import Review
from guesstree.reviewing.review import review
from guesstree.rules.boards import clues_on
from guesstree.rules.feedback import COLOURS
from guesstree.rules.knowledge import bounds
from guesstree.rules.position import Position
from guesstree.rules.words import split_words
from guesstree.trees.comparison import Comparison, compare_trees
from guesstree.trees.walk import Branches, branches_after
from guesstree.web.asking import Asked, Effort, route
from guesstree.web.fields import Field
from guesstree.web.offer import Offer
from guesstree.web.quotas import (
    MOST_HISTORY_BYTES,
    MOST_HISTORY_LINES,
    MOST_ITEMS,
    MOST_PICTURE_BYTES,
    MOST_TOP,
    MOST_WORDS_LISTED,
    check_count,
    check_top,
)
from guesstree.web.replies import (
    GameKept,
    GameRead,
    Health,
    HistoryLine,
    HistoryRead,
    PictureRead,
    Practice,
    Slips,
    Trees,
    WordsLeft,
    WordsOnBoard,
)


def _repeated(description: str, example: str) -> Field:
    return Field(f"{description} Repeats, up to {MOST_ITEMS} on one board.", list, example)


Clues = Annotated[Sequence[str], _repeated("A guess and its pattern.", "slate:bygbb")]
Guesses = Annotated[Sequence[str], _repeated("A word that was played.", "slate")]


@route(Effort.LOOKUP)
def next_move(asked: Asked, clue: Clues = ()) -> Advice:
    """The move to play: from a tree where there is one, else by a search."""
    served, clues = asked.game_and_clues(clue)
    if advice := served.look_up(clues):
        return advice
    asked.needs(Effort.SEARCH)
    return served.advise(clues)


@route(Effort.SEARCH)
def rank(
    asked: Asked,
    clue: Clues = (),
    top: Annotated[int, Field(f"How many guesses, from 1 to {MOST_TOP}.", int)] = 10,
) -> Ranking:
    """The best guesses, with their splits."""
    check_top(top)
    served, clues = asked.game_and_clues(clue)
    return served.advisor.rank(served.position_to_rank(clues), top)


@route(Effort.SEARCH)
def explain(
    asked: Asked,
    clue: Clues = (),
    word: Annotated[Sequence[str], _repeated("A word to explain.", "crane")] = (),
) -> Splits:
    """The splits of these words, in the order given."""
    check_count(split_words(word), "words")
    served, clues = asked.game_and_clues(clue, word)
    return served.advisor.explain(word, served.position_to_rank(clues))


@route(Effort.SEARCH)
def suggest(asked: Asked, clue: Clues = ()) -> Splits:
    """The splits of the move to play, and then of the best four others."""
    served, clues = asked.game_and_clues(clue)
    return served.advisor.suggest(served.position_to_rank(clues))


@route(Effort.SEARCH)
def review_game(
    asked: Asked,
    clue: Clues = (),
    guess: Guesses = (),
    answer: Annotated[str | None, Field("Gives the guesses their colours.")] = None,
    share: Annotated[str | None, Field("A share text, for the colours.")] = None,
    given_up: Annotated[bool, Field("Whether the player gave the game up.", bool)] = False,
) -> Review:
    """Grade a game: its clues, or its guesses with the answer or a share text."""
    if clue and (guess or share is not None):
        raise BadInput("clues have their own guesses and colours. Leave out guess and share.")
    played = Played(clue or guess, answer, share)
    served = asked.game(played.guesses, played.options(asked.options))
    check_count(played.guesses, "guesses", served.advisor.game.boards)
    clues = played.clues(served.advisor)
    check_count(clues, "clues", served.advisor.game.boards)
    served.check_review(clues)
    graded = review(served.advisor, clues, answer=answer)
    return replace(graded, given_up=given_up and graded.outcome == "unfinished")


@route(Effort.SETUP)
def read(
    asked: Asked,
    text: Annotated[str, Field("A share text, guesses or clues, and any answer.", example="crane")],
) -> GameRead:
    """The puzzle and the clues in a pasted text. The other fields hold where it is silent."""
    usual = asked.game().advisor.game
    played = read_pasted(text, usual.alphabet, usual.feedback)
    if usual.feedback is COLOURS:
        options = played.options(asked.catalogue.suited_to(played, asked.options))
    else:  # no text shows that it is of another puzzle than the one that was asked for
        options = played.options(asked.options)
    if options.boards in (None, 1) and not played.shows_mode:
        mode = None if options.tree else asked.options.mode
        options = replace(options, mode=mode, adversary=asked.options.adversary)
    advisor = asked.game(played.guesses, options).advisor
    game, tree = advisor.game, str(options.tree) if options.tree else None
    check_count(played.guesses, "guesses", game.boards)
    answers = None if tree else str(advisor.setup.options.answers)
    clues = clues_of_pasted(played, advisor)
    puzzle = tree, answers, game.length, game.boards, game.mode, bool(options.adversary)
    day = day_shared(played, advisor, clues)
    return GameRead(*puzzle, list(map(str, clues)), played.answer, day, options.puzzle)


@route(Effort.SEARCH, is_cacheable=False, most_bytes=MOST_PICTURE_BYTES)
def picture(
    asked: Asked,
    file: Annotated[str | None, Field("A PNG, JPEG or WebP file, in base64.")] = None,
    pixels: Annotated[str | None, Field("Or its RGBA bytes, row by row, in base64.")] = None,
    width: Annotated[int | None, Field("With `pixels`, the pixels in a row.", int)] = None,
) -> PictureRead:
    """The scored rows in a screenshot, each with any doubt about it. Send the picture by POST."""
    from guesstree.reading.pictures.board import see_board
    from guesstree.reading.pictures.decoding import decode, unpacked
    from guesstree.reading.pictures.reader import read_board

    if (file is None) == (pixels is None):
        raise BadInput("a picture comes either as `file` or as `pixels`. Give one of them.")
    try:
        content = base64.b64decode(file or pixels or "", validate=True)
    except ValueError:
        raise BadInput("the picture is not in base64. Encode its bytes so.") from None
    board = see_board(decode(content) if pixels is None else unpacked(content, width or 0))
    suited = asked.catalogue.suited_to(Played([board.sample_word]), asked.options)
    options = replace(asked.options, answers=suited.answers, tree=suited.tree)
    setup = asked.game([board.sample_word], options).advisor.setup
    tree = str(options.tree) if options.tree else None
    answers = None if tree else str(setup.options.answers)
    return PictureRead(board.length, read_board(board, setup).rows, tree, answers)


@route(Effort.SETUP)
def check(
    asked: Asked,
    clue: Clues = (),
    guess: Annotated[Sequence[str], _repeated("A word that has no colours yet.", "crane")] = (),
) -> Slips:
    """Which of the words played are unlisted, or break the mode."""
    check_count(guess, "guesses")
    served, clues = asked.game_and_clues(clue, guess)
    advisor = served.advisor
    words = list(map(advisor.setup.word, [*(each.guess for each in clues), *guess]))
    return Slips([slip_in(advisor, word, clues[:turn]) for turn, word in enumerate(words)], words)


@route(Effort.SETUP)
def words_left(asked: Asked, clue: Clues = ()) -> WordsLeft:
    """The words that fit the clues, on each board."""
    served, clues = asked.game_and_clues(clue)
    position = served.advisor.position(clues)
    boards = position.boards

    def words_on(board: Position) -> WordsOnBoard:
        sharers = sum(other.clues == board.clues for other in boards)
        likely = board.game.commonest_first(board.likely)
        obscure = board.game.commonest_first(set(board.candidates).difference(likely))
        chances = board.chances(likely[:MOST_WORDS_LISTED], sharers)
        return WordsOnBoard(chances, obscure[:MOST_WORDS_LISTED])

    return WordsLeft(list(map(words_on, boards)))


@route(Effort.SEARCH)
def give_hint(
    asked: Asked,
    clue: Clues = (),
    level: Annotated[int, Field("1 names a letter of the move, 2 the move.", int)] = 1,
) -> Hint:
    """A hint about the move to play, from the clues alone."""
    served, clues = asked.game_and_clues(clue)
    return hint(served.advisor, served.position_to_rank(clues), level)


@route(Effort.SETUP, is_cacheable=False)
def practice(
    asked: Asked,
    token: Annotated[str | None, Field("The game. Leave out to start one.")] = None,
    seed: Annotated[int | None, Field("The same number gives the same word.", int)] = None,
    give_up: Annotated[bool, Field("Ends the game, and shows the answer.", bool)] = False,
    guess: Guesses = (),
) -> Practice:
    """Start a game, or with its token, colour the guesses so far."""
    advisor, tokens = asked.game(guess).advisor, asked.catalogue.tokens
    game = advisor.game
    check_count(guess, "guesses", game.boards)
    token = tokens.new(game) if token is None else token
    host = host_for(advisor, tokens.seed(token, game) if seed is None else seed)
    clues = host.play((), guess)
    return Practice(
        token=token,
        length=game.length,
        max_guesses=game.max_guesses,
        clues=list(map(str, clues)),
        letters=known_letters(clues),
        solved=any(clue.wins for clue in clues),
        answer=",".join(host.answers(clues)) if host.is_over(clues) or give_up else None,
        boards=game.boards,
        bounds=bounds(clues_on(0, clues), game.length, game.letters) if game.boards == 1 else [],
    )


@route(Effort.SEARCH, takes_game=False, is_cacheable=False, most_bytes=MOST_HISTORY_BYTES)
def history(
    _: Asked,
    lines: Annotated[str, Field("The text of a history's file.")] = "",
    add: Annotated[str, Field("The text of another, whose games are to be added.")] = "",
    keep: Annotated[str, Field("One game's line, to keep in place of the same game.")] = "",
    may_mend: Annotated[bool, Field("Whether it was typed in, and may mend a slip.", bool)] = False,
) -> HistoryRead:
    """Check a history, add to it, and sum it up. The service stores none of it."""
    if lines.count("\n") + add.count("\n") > MOST_HISTORY_LINES:
        raise BadInput(f"there are over {MOST_HISTORY_LINES:,} lines. Use the command line.")
    own, given = lines_in(lines.encode()), lines_in(add.encode())
    check_importable(given, "this")
    whole = History(own.values())
    numbers = {line.text: number for number, line in reversed(given.items())}
    added = whole.add(list(given.values())) if given else []
    kept = _kept_in(whole, keep, may_mend) if keep else None
    return HistoryRead(
        **vars(sums_of(whole.games)),
        unreadable=[number for number, line in own.items() if not line.content],
        added={line.content.key: numbers[line.text] for line in added if line.content},
        notes=list(left_out(given)),
        kept=kept,
    )


def _kept_in(whole: History, text: str, may_mend: bool) -> GameKept:
    lines = list(lines_in(text.encode()).values())
    if len(lines) != 1 or not isinstance(lines[0].content, GameLine):
        raise BadInput("`keep` takes the line of one game, as the route `keep` gives it.")
    kept = whole.keep(lines[0], may_mend=may_mend)
    line, replaced = whole.line_of(kept.game).text.decode(), [game.id for game in kept.replaced]
    return GameKept(kept.game.id, line, replaced, kept.is_new, kept.text)


@route(Effort.SETUP, is_cacheable=False, most_bytes=MOST_HISTORY_BYTES)
def keep(
    asked: Asked,
    review: Annotated[str, Field("The reply of `review` for a finished game, as text.")],
    id: Annotated[str, Field("The name that the game gets.", example="27ced1d6ad")],
    date: Annotated[str, Field("The day, by the player's calendar.", example="2026-12-29")],
    kept_at: Annotated[int, Field("The time, in milliseconds since 1970.", int)] = 0,
    practice: Annotated[bool, Field("Whether it is a practice game.", bool)] = False,
    date_assumed: Annotated[bool, Field("Whether `date` is only today's.", bool)] = False,
) -> HistoryLine:
    """The line that a history has for a game. The other fields are those of its review."""
    given = asked.options.given()
    options = {name: ",".join(own) if type(own) is tuple else own for name, own in given.items()}
    try:
        graded = json.loads(review)
        others = {"id": id, "date": date, "kept_at": kept_at, "practice": practice}
        line = line_of_review(graded, **others, date_assumed=date_assumed, options=options)
        require(line.content is not None and graded["outcome"] != "unfinished")
    except MALFORMED:
        raise BadInput("give the review of a finished game, an id and a date.") from None
    return HistoryLine(line.text.decode())


@route(Effort.SEARCH, takes_game=False)
def trees(asked: Asked) -> Trees:
    """Every tree on offer, with the referee's figures."""
    return Trees(compare_trees(asked.catalogue.trees(), saved_trees=False).trees)


@route(Effort.SEARCH, takes_game=False)
def compare(
    asked: Asked, tree: Annotated[Sequence[str], _repeated("A tree on offer.", "entropy-5")] = ()
) -> Comparison:
    """These trees side by side."""
    check_count(tree, "trees")
    return compare_trees({name: asked.catalogue.tree(name) for name in tree}, saved_trees=False)


@route(Effort.SETUP, takes_game=False)
def branches(
    asked: Asked,
    tree: Annotated[str, Field("A tree on offer.", example="entropy-5")],
    clue: Clues = (),
) -> Branches:
    """A tree's move after these clues, and where each pattern leads."""
    chosen = asked.catalogue.tree(tree)
    clues = chosen.game.clues(clue)
    check_count(clues, "clues")
    return branches_after(chosen, clues)


@route(Effort.NONE, takes_game=False)
def options(asked: Asked) -> Offer:
    """What each field of a game may be."""
    return asked.catalogue.offer


@route(Effort.NONE, takes_game=False, is_cacheable=False)
def health(_: Asked) -> Health:
    """Whether the service is up."""
    return Health("ok", __version__)


ROUTES = {
    "health": health,
    "options": options,
    "next": next_move,
    "rank": rank,
    "explain": explain,
    "suggest": suggest,
    "review": review_game,
    "read": read,
    "picture": picture,
    "check": check,
    "words": words_left,
    "hint": give_hint,
    "practice": practice,
    "history": history,
    "keep": keep,
    "trees": trees,
    "compare": compare,
    "branches": branches,
}
