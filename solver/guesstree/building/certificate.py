"""Write the certificate of what a tree claims, for `guesstree-check` to read."""

import io
import json
import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from guesstree.building.crew import Crew
from guesstree.building.whole import opening_planner
from guesstree.building.work import Work
from guesstree.engine.exact import Exact
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.prover import ROOT, Claims, Prover
from guesstree.engine.strategies import OPTIMAL, Strategy
from guesstree.errors import BadInput, NoResult
from guesstree.files import write_bytes
from guesstree.formats import Format
from guesstree.kernels import bitcode, native, state
from guesstree.rules.game import Game
from guesstree.rules.position import Position
from guesstree.rules.symmetry import has_symmetry
from guesstree.trees.replay import FaultyTree, replay
from guesstree.trees.tree import Proof, Tree

FORMAT = Format("certificate", version=2, latest=("feedback",))

#: The openers are shared out among up to so many jobs. That depends on the game alone, and so does
#: the certificate.
_MOST_JOBS, _PATTERNS_FOR_A_JOB = 16, 500_000

#: A job's claims and steps as bytes, which can come from a worker, its order of answers, and its
#: symmetries.
Part = tuple[bytes, bytes, list[int], list[list[int]]]


def check_countable(game: Game, strategy: Strategy, opening: Sequence[str], work: Work) -> None:
    """Fail now if the total of the tree that is to be built would not fit in a certificate."""
    loss_cost = strategy.for_game(game).loss_cost
    if loss_cost == math.inf and _dearest_loss(game) > _most_loss_cost(game):
        planner = opening_planner(game, strategy, work, opening)
        assert isinstance(planner, Exact)
        fixed = tuple(planner.root.lexicon.find(opening).tolist())
        if _must_lose(planner.prover, planner.root, fixed):
            _check_loss_cost(game, _dearest_loss(game))
    elif loss_cost and loss_cost < math.inf:
        _check_loss_cost(game, loss_cost)


def write_certificate(tree: Tree, path: Path, work: Work) -> None:
    """Write it for a tree that claims a proof. Raises FaultyTree if the claim is false."""
    if tree.proof == Proof.NONE:
        raise NoResult("the tree has no proof, so it has no certificate.")
    game, pool = tree.game, Pool.of(Position.of(tree.game))
    strategy, total = _as_checked(tree)
    opening = () if tree.proof == Proof.FULL else tree.opening
    parts = _parts(strategy, pool, tuple(pool.lexicon.find(opening).tolist()), total, work)
    bounds, steps, symmetries = _needed(_joined(parts))
    if bounds[ROOT] < total:
        raise FaultyTree("it claims a proof, yet another tree does better")

    # The file numbers a guess by the tree's list, and an answer by its own order.
    order, words = parts[0][2], pool.lexicon.words
    as_answer, as_guess = np.zeros((2, len(words)), np.int32)
    as_answer[order] = np.arange(len(order))
    as_guess[pool.lexicon.find(game.guesses)] = np.arange(len(game.guesses))
    steps[:, 1], steps[:, 2] = as_guess[steps[:, 1]], as_answer[steps[:, 2]]
    spelled = ((word, game.alphabet.letters(word)) for word in game.guesses)
    header = FORMAT.stamp_for(game.feedback.stamp) | {
        **game.feedback.stamp,
        "game": game.digest,
        "opening": opening,
        "answers": [words[answer] for answer in order],
        "letters": {word: list(letters) for word, letters in spelled if letters != word},
    }
    if len(symmetries):
        header["symmetries"] = _spelled(symmetries, game)
    np.savez_compressed(
        content := io.BytesIO(),
        header=np.frombuffer(json.dumps(header).encode(), np.uint8),
        bounds=np.minimum(bounds, total),
        steps=np.asfortranarray(steps[np.lexsort(steps.T[::-1])]),
    )
    write_bytes(path, content.getvalue())


def _spelled(symmetries: NDArray[np.int32], game: Game) -> list[dict[str, object]]:
    """Return each symmetry once, in the game's letters, with the claims that have it."""
    letters, claims = sorted(game.letters), defaultdict[tuple[int, ...], list[int]](list)
    for claim, *symmetry in np.unique(symmetries, axis=0).tolist():
        claims[tuple(symmetry)].append(claim)
    return [
        {
            "places": symmetry[: game.length],
            "letters": {
                letters[a]: letters[b] for a, b in enumerate(symmetry[game.length :]) if a != b
            },
            "claims": own,
        }
        for symmetry, own in claims.items()
    ]


def _as_checked(tree: Tree) -> tuple[Strategy, int]:
    """Return the strategy that counts a lost game as the checker does, and the tree's total."""
    game, limit, loss_cost = tree.game, tree.game.max_guesses, tree.settings.get("loss_cost")
    if loss_cost is None and tree.lost:
        loss_cost = _dearest_loss(game)
    _check_loss_cost(game, loss_cost or 0)
    paths = replay(tree.moves, Position.of(game))
    lengths = ((game.weight[word], len(path)) for word, path in paths.items())
    total = sum(w * (length if length <= limit else int(loss_cost or 0)) for w, length in lengths)
    return replace(OPTIMAL, loss_cost=loss_cost), total


def _dearest_loss(game: Game) -> int:
    """Return the loss cost that puts losses first: more than the guesses of any whole tree."""
    return game.max_guesses * (1 + sum(game.weight.values())) + 1


def _most_loss_cost(game: Game) -> int:
    """Return the highest loss cost with which every total of the game fits in 64 bits."""
    return (state.INFINITE // 2 - 1) // sum(game.weight.values())


def _check_loss_cost(game: Game, loss_cost: float) -> None:
    if loss_cost > (most := _most_loss_cost(game)):
        raise BadInput(
            "a certificate counts in 64 bits, and with these weights a lost game costs too much.",
            f"Use {{strategy:optimal}} with {{loss_cost:{most}}} or less.",
        )


def _must_lose(prover: Prover, pool: Pool, opening: Opening) -> bool:
    if not opening or pool.turns < 1:
        return pool.turns < 1 or prover.lost(pool, 1) > 0
    return any(_must_lose(prover, group, rest) for _, group, rest in pool.steps(opening))


def _parts(strategy: Strategy, pool: Pool, opening: Opening, total: int, work: Work) -> list[Part]:
    """Return each job's claims, in order. Openers with like letters share a job, and its claims."""
    native.load(bitcode.PROVE)
    openers = sorted(pool.playable.tolist(), key=lambda word: sorted(pool.lexicon.words[word]))
    if has_symmetry(pool.game):
        openers = Prover(pool, memory=0).without_twins(pool, openers, by_split=False)
    count = min(1 + len(openers) * len(pool.candidates) // _PATTERNS_FOR_A_JOB, _MOST_JOBS)
    shares = np.array_split(openers, 1 if opening or pool.turns < 3 else count)
    tasks = (partial(_part, at, share.tolist(), opening, total) for at, share in enumerate(shares))
    parts: dict[int, Part] = {}
    work.report("parts of the certificate", 0, len(shares), "")
    crew = Crew(strategy, pool, work, NO_LIMIT, brief=len(shares) == 1, in_kernels=True)
    with closing(crew.run(tasks)) as made:
        for at, part in made:
            parts[at] = part
            work.report("parts of the certificate", len(parts), len(shares), "")
    return [parts[at] for at in sorted(parts)]


def _part(
    at: int, openers: list[int], opening: Opening, total: int, planner: Planner
) -> tuple[int, Part]:
    assert isinstance(planner, Exact)
    prover, pool = planner.prover, planner.root
    made = prover.follow(pool, opening) if opening else prover.refute(pool, openers, total)
    order = prover.order.tolist()
    return at, (made.rows.tobytes(), made.steps.tobytes(), order, made.symmetries.tolist())


def _joined(parts: Sequence[Part]) -> Claims:
    """Return the jobs' claims as one set. Of those that say the same, only the first is cited."""
    rows = [np.frombuffer(part[0], state.CLAIM_ROW) for part in parts]
    starts = np.cumsum([0, *map(len, rows)])[:-1]
    every = np.concatenate(rows)
    every["bound"][starts] = every["bound"][starts].min()  # so that the roots are one claim
    _, firsts, kinds = np.unique(every.view("V32"), return_index=True, return_inverse=True)
    first_alike, joined, symmetries = firsts[kinds], [], []
    for start, part in zip(starts, parts, strict=True):
        steps = np.frombuffer(part[1], np.int32).reshape(-1, 4).copy()
        steps[:, 0] = np.where(steps[:, 0] == ROOT, ROOT, steps[:, 0] + start)
        steps[:, 3] = first_alike[steps[:, 3] + start]
        joined.append(steps)
        symmetries += [[ROOT if own == ROOT else own + start, *rest] for own, *rest in part[3]]
    return Claims(every, np.concatenate(joined), np.array(symmetries or np.zeros((0, 1)), np.int32))


def _needed(claims: Claims) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.int32]]:
    """Return the bounds, steps and symmetries that the root rests on, numbered turn by turn."""
    steps, turns = claims.steps, [np.array([ROOT])]
    while len(turns[-1]):
        turns.append(np.unique(steps[np.isin(steps[:, 0], turns[-1]), 3]))
    needed = np.concatenate(turns)
    number = np.full(len(claims.rows), -1, np.int32)
    number[needed] = np.arange(len(needed))
    steps = steps[number[steps[:, 0]] >= 0]
    steps[:, 0], steps[:, 3] = number[steps[:, 0]], number[steps[:, 3]]
    symmetries = claims.symmetries[number[claims.symmetries[:, 0]] >= 0]
    symmetries[:, 0] = number[symmetries[:, 0]]
    return claims.rows["bound"][needed], steps, symmetries
