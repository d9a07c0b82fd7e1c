"""In these routes of the API, only what ranks guesses or searches waits in the queue."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from guesstree import __version__
from guesstree.errors import BadInput
from guesstree.play.grades import Review
from guesstree.play.pasted import read_pasted
from guesstree.play.played import Played
from guesstree.play.practice import hint, host_for, known_letters, slip_in
from guesstree.play.reports import Advice, Ranking, Splits
from guesstree.play.review import review
from guesstree.reply import Reply
from guesstree.rules.boards import Boards
from guesstree.rules.position import Position
from guesstree.rules.words import split_words
from guesstree.trees.comparison import Comparison, compare_trees
from guesstree.trees.walk import Branches, branches_after
from guesstree.web import fields
from guesstree.web.cache import CACHEABLE
from guesstree.web.catalogue import Catalogue
from guesstree.web.offer import Offer
from guesstree.web.queue import Queue
from guesstree.web.quotas import MOST_WORDS_LISTED, check_count, check_top
from guesstree.web.schema import (
    GameRead,
    Health,
    Hint,
    Practice,
    Slips,
    Trees,
    WordsLeft,
    WordsOnBoard,
    model_of,
)
from guesstree.web.tokens import Tokens


def advice_routes(catalogue: Catalogue, queue: Queue) -> APIRouter:
    router = APIRouter()

    @router.get("/next", response_model=model_of(Advice))
    async def next_move(asked: Annotated[fields.NextFields, Query()]) -> JSONResponse:
        """The move to play: from a tree where there is one, else by a search."""
        served, clues = catalogue.game_and_clues(asked)
        if advice := served.look_up(clues):
            return _reply(advice)
        return await queue.run(lambda: _reply(served.advise(clues)))

    @router.get("/rank", response_model=model_of(Ranking))
    @queue.runs
    def rank(asked: Annotated[fields.RankFields, Query()]) -> JSONResponse:
        """The best guesses, with their splits."""
        check_top(asked.top)
        served, clues = catalogue.game_and_clues(asked)
        return _reply(served.advisor.rank(served.position_to_rank(clues), asked.top))

    @router.get("/explain", response_model=model_of(Splits))
    @queue.runs
    def explain(asked: Annotated[fields.ExplainFields, Query()]) -> JSONResponse:
        """The splits of these words, in the order given."""
        check_count(split_words(asked.word), "words")
        served, clues = catalogue.game_and_clues(asked, asked.word)
        return _reply(served.advisor.explain(asked.word, served.position_to_rank(clues)))

    @router.get("/suggest", response_model=model_of(Splits))
    @queue.runs
    def suggest(asked: Annotated[fields.NextFields, Query()]) -> JSONResponse:
        """The splits of the move to play, and then of the best four others."""
        served, clues = catalogue.game_and_clues(asked)
        return _reply(served.advisor.suggest(served.position_to_rank(clues)))

    @router.get("/review", response_model=model_of(Review))
    @queue.runs
    def review_game(asked: Annotated[fields.ReviewFields, Query()]) -> JSONResponse:
        """Grade a game: its clues, or its guesses with the answer or a share text."""
        if asked.clue and (asked.guess or asked.share is not None):
            raise BadInput("clues have their own guesses and colours. Leave out guess and share.")
        played = Played(asked.clue or asked.guess, asked.answer, asked.share)
        served = catalogue.game(played.options(asked.options()), played.guesses)
        check_count(played.guesses, "guesses", served.advisor.game.boards)
        clues = played.clues(served.advisor)
        check_count(clues, "clues", served.advisor.game.boards)
        served.check_review(clues)
        return _reply(review(served.advisor, clues, answer=asked.answer))

    @router.get("/check", response_model=model_of(Slips))
    def check(asked: Annotated[fields.CheckFields, Query()]) -> JSONResponse:
        """Which of the words played are unlisted, or break the mode."""
        check_count(asked.guess, "guesses")
        served, clues = catalogue.game_and_clues(asked, asked.guess)
        advisor = served.advisor
        words = list(map(advisor.setup.word, [*(clue.guess for clue in clues), *asked.guess]))
        return _reply(Slips([slip_in(advisor, w, clues[:n]) for n, w in enumerate(words)], words))

    @router.get("/words", response_model=model_of(WordsLeft))
    def words_left(asked: Annotated[fields.NextFields, Query()]) -> JSONResponse:
        """The words that fit the clues, on each board."""
        served, clues = catalogue.game_and_clues(asked)
        position = served.advisor.position(clues)
        boards = position.boards if isinstance(position, Boards) else [position]

        def words_on(board: Position) -> WordsOnBoard:
            sharers = sum(other.clues == board.clues for other in boards)
            likely = board.game.commonest_first(board.likely)
            obscure = board.game.commonest_first(set(board.candidates).difference(likely))
            chances = list(board.chances(likely, sharers).items())
            return WordsOnBoard(dict(chances[:MOST_WORDS_LISTED]), obscure[:MOST_WORDS_LISTED])

        return _reply(WordsLeft(list(map(words_on, boards))))

    @router.get("/read", response_model=model_of(GameRead))
    def read(asked: Annotated[fields.ReadFields, Query()]) -> JSONResponse:
        """The puzzle and the clues in a pasted text. The other fields hold where it is silent."""
        usual = asked.options()
        played = read_pasted(asked.text, catalogue.game(usual).advisor.game.alphabet)
        options = played.options(catalogue.suited_to(played, usual))
        if options.boards in (None, 1) and not (options.tree or played.shows_mode):
            options = replace(options, mode=usual.mode)
        advisor = catalogue.game(options, played.guesses).advisor
        game, tree = advisor.game, str(options.tree) if options.tree else None
        check_count(played.guesses, "guesses", game.boards)
        clues = played.clues(advisor)
        answers = None if tree else str(advisor.setup.options.answers)
        puzzle = tree, answers, game.length, game.boards, game.mode
        return _reply(GameRead(*puzzle, list(map(str, clues)), played.answer))

    @router.get("/hint", response_model=model_of(Hint))
    @queue.runs
    def give_hint(asked: Annotated[fields.HintFields, Query()]) -> JSONResponse:
        """A hint about the move to play, from the clues alone."""
        served, clues = catalogue.game_and_clues(asked)
        return _reply(Hint(hint(served.advisor, served.position_to_rank(clues), asked.level)))

    return router


def practice_routes(catalogue: Catalogue, tokens: Tokens) -> APIRouter:
    router = APIRouter()

    @router.get("/practice", response_model=model_of(Practice))
    def practice(asked: Annotated[fields.PracticeFields, Query()]) -> JSONResponse:
        """Start a game, or with its token, colour the guesses so far."""
        advisor = catalogue.game(asked.options(), asked.guess).advisor
        game = advisor.game
        check_count(asked.guess, "guesses", game.boards)
        token = tokens.new(game) if asked.token is None else asked.token
        host = host_for(advisor, tokens.seed(token, game) if asked.seed is None else asked.seed)
        clues = host.play((), asked.guess)
        state = Practice(
            token=token,
            length=game.length,
            max_guesses=game.max_guesses,
            clues=list(map(str, clues)),
            letters=known_letters(clues),
            solved=any(clue.wins for clue in clues),
            answer=",".join(host.answers(clues)) if host.is_over(clues) or asked.give_up else None,
            boards=game.boards,
        )
        return _reply(state, "no-store")

    return router


def tree_routes(catalogue: Catalogue, queue: Queue) -> APIRouter:
    router = APIRouter()

    @router.get("/trees", response_model=model_of(Trees))
    @queue.runs
    def trees(_: Annotated[fields.Fields, Query()]) -> JSONResponse:
        """Every tree on offer, with the referee's figures."""
        return _reply(Trees(compare_trees(catalogue.trees, saved_trees=False).trees))

    @router.get("/compare", response_model=model_of(Comparison))
    @queue.runs
    def compare(asked: Annotated[fields.CompareFields, Query()]) -> JSONResponse:
        """These trees side by side."""
        check_count(asked.tree, "trees")
        chosen = {name: catalogue.tree(name) for name in asked.tree}
        return _reply(compare_trees(chosen, saved_trees=False))

    @router.get("/branches", response_model=model_of(Branches))
    def branches(asked: Annotated[fields.BranchesFields, Query()]) -> JSONResponse:
        """A tree's move after these clues, and where each pattern leads."""
        tree = catalogue.tree(asked.tree)
        clues = tree.game.clues(asked.clue)
        check_count(clues, "clues")
        return _reply(branches_after(tree, clues))

    return router


def service_routes(catalogue: Catalogue) -> APIRouter:
    router = APIRouter()

    @router.get("/options", response_model=model_of(Offer))
    async def options() -> JSONResponse:
        """What each field of a game may be."""
        return _reply(catalogue.offer)

    @router.get("/health", response_model=model_of(Health))
    async def health() -> JSONResponse:
        """Whether the service is up."""
        return _reply(Health("ok", __version__), "no-store")

    return router


def _reply(reply: Reply, caching: str = CACHEABLE) -> JSONResponse:
    return JSONResponse(reply.as_json(), headers={"Cache-Control": caching})
