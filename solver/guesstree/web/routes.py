"""The API. Whatever ranks guesses goes through the queue; nothing else waits in it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from guesstree import __version__
from guesstree.advice.practice import check_guess, hidden_word, hint, known_letters
from guesstree.advice.review import clues_from_answer, review
from guesstree.advice.share import clues_from_share, is_hard_mode
from guesstree.errors import BadInput
from guesstree.rules.clues import Clues, clue_for, parse_clues
from guesstree.rules.words import split_words
from guesstree.trees.compare import compare_trees
from guesstree.web import fields, replies
from guesstree.web.branches import branches_after
from guesstree.web.cache import CACHEABLE
from guesstree.web.catalogue import Catalogue
from guesstree.web.desk import Desk
from guesstree.web.limits import check_count, check_top
from guesstree.web.queue import Queue
from guesstree.web.tokens import Tokens


def advice_routes(catalogue: Catalogue, queue: Queue) -> APIRouter:
    router = APIRouter()

    @router.get("/next", response_model=replies.Advice)
    async def next_move(asked: Annotated[fields.NextFields, Query()]) -> JSONResponse:
        """The move to play: from a tree where there is one, else ranked live."""
        desk, clues = catalogue.desk_and_clues(asked)
        advice = desk.look_up(clues) or await queue.run(lambda: desk.advise(clues))
        return _reply(advice.as_json())

    @router.get("/rank", response_model=replies.Ranking)
    @queue.runs
    def rank(asked: Annotated[fields.RankFields, Query()]) -> JSONResponse:
        """The best guesses, with their splits."""
        check_top(asked.top)
        desk, clues = catalogue.desk_and_clues(asked)
        return _reply(desk.advisor.rank_in(desk.position_to_rank(clues), asked.top).as_json())

    @router.get("/explain", response_model=replies.Explanation)
    @queue.runs
    def explain(asked: Annotated[fields.ExplainFields, Query()]) -> JSONResponse:
        """The splits of these words, in the order given."""
        check_count(split_words(asked.word), "words")
        desk, clues = catalogue.desk_and_clues(asked, asked.word)
        desk.position_to_rank(clues)
        return _reply(desk.advisor.explain(asked.word, clues).as_json("splits"))

    @router.get("/review", response_model=replies.Review)
    @queue.runs
    def review_game(asked: Annotated[fields.ReviewFields, Query()]) -> JSONResponse:
        """Grade a game: its clues, or its guesses with the answer or a share text."""
        check_count(asked.guess, "guesses")
        if asked.mode is None and asked.tree is None and is_hard_mode(asked.share or ""):
            asked.mode = "hard"
        desk, clues = catalogue.desk_and_clues(asked, asked.guess)
        if asked.guess or asked.share is not None:
            clues = _clues_of_guesses(desk, asked)
        desk.check_review(clues)
        return _reply(review(desk.advisor, clues, answer=asked.answer).as_json())

    @router.get("/hint", response_model=replies.Hint)
    @queue.runs
    def give_hint(asked: Annotated[fields.HintFields, Query()]) -> JSONResponse:
        """Less than the move, from the clues alone."""
        desk, clues = catalogue.desk_and_clues(asked)
        desk.position_to_rank(clues)
        return _reply({"hint": hint(desk.advisor, clues, asked.level)})

    return router


def practice_routes(catalogue: Catalogue, tokens: Tokens) -> APIRouter:
    router = APIRouter()

    @router.get("/practice", response_model=replies.Practice)
    def practice(asked: Annotated[fields.PracticeFields, Query()]) -> JSONResponse:
        """Start a game, or with its token, colour the guesses so far."""
        check_count(asked.guess, "guesses")
        advisor = catalogue.desk(asked, asked.guess).advisor
        game = advisor.game
        token = tokens.new(game) if asked.token is None else asked.token
        answer = hidden_word(advisor, tokens.seed(token, game))
        clues: Clues = ()
        for typed in asked.guess:
            clues += (clue_for(check_guess(advisor, clues, typed), answer),)
        solved = any(clue.wins for clue in clues)
        state = replies.Practice(
            token=token,
            length=game.length,
            max_guesses=game.max_guesses,
            clues=list(map(str, clues)),
            letters=known_letters(advisor, clues),
            solved=solved,
            answer=answer if solved or len(clues) == game.max_guesses else None,
        )
        return _reply(state.model_dump(), "no-store")

    return router


def tree_routes(catalogue: Catalogue, queue: Queue) -> APIRouter:
    router = APIRouter()

    @router.get("/trees", response_model=replies.Trees)
    @queue.runs
    def trees(_: Annotated[fields.Fields, Query()]) -> JSONResponse:
        """Every tree on offer, with the referee's figures."""
        comparison = compare_trees(catalogue.trees, saved_trees=False)
        return _reply({"trees": comparison.as_json()["trees"]})

    @router.get("/compare", response_model=replies.Comparison)
    @queue.runs
    def compare(asked: Annotated[fields.CompareFields, Query()]) -> JSONResponse:
        """These trees side by side."""
        check_count(asked.tree, "trees")
        chosen = {name: catalogue.tree(name) for name in asked.tree}
        return _reply(compare_trees(chosen, saved_trees=False).as_json())

    @router.get("/branches", response_model=replies.Branches)
    def branches(asked: Annotated[fields.BranchesFields, Query()]) -> JSONResponse:
        """A tree's move after these clues, and where each pattern leads."""
        tree = catalogue.tree(asked.tree)
        clues = parse_clues(asked.clue, tree.game.length, tree.game.dotless)
        check_count(clues, "clues")
        return _reply(branches_after(tree, clues).model_dump())

    return router


def service_routes(catalogue: Catalogue) -> APIRouter:
    router = APIRouter()

    @router.get("/options", response_model=replies.Options)
    async def options() -> JSONResponse:
        """What each field of a game may be."""
        return _reply(catalogue.as_json(), "no-cache")

    @router.get("/health", response_model=replies.Health)
    async def health() -> JSONResponse:
        """Whether the service is up."""
        return _reply({"status": "ok", "version": __version__}, "no-store")

    return router


def _clues_of_guesses(desk: Desk, asked: fields.ReviewFields) -> Clues:
    if asked.clue:
        raise BadInput("clues have their own guesses and colours. Leave out guess and share.")
    if asked.share is not None:
        return clues_from_share(desk.advisor, asked.guess, asked.share, asked.answer)
    if asked.answer is None:
        raise BadInput("the guesses have no colours. Give the answer or a share text.")
    return clues_from_answer(desk.advisor, asked.guess, asked.answer)


def _reply(content: dict[str, Any], caching: str = CACHEABLE) -> JSONResponse:
    return JSONResponse(content, headers={"Cache-Control": caching})
