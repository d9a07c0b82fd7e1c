"""Check that a certificate proves a tree the best: guesstree-check TREE CERTIFICATE

It exits with 0 if it does, 1 if it does not, and 2 if a file cannot be read. This file stands
alone, and does no search. It needs numpy and numba, and regex if the tiles are grapheme clusters.

It takes the game from the tree's lists and rules, and its verdict states that game. Every other
field of either file is worked out again, and must agree.

THE GAME. Each answer has a weight. A tree finds an answer with its k-th guess, and pays k times the
weight. If k is over the limit, it pays the weight times the limit, and a penalty. A tree's *total*
is what it pays for all the answers. We find the total T of the given tree by playing it. It then
remains to show that no tree has a total below T.

A *position* is a set of candidates, the turns left, the guesses that the mode still allows, and the
words of a fixed opening that are still to play. V(position) is the least that any tree pays from
there on. A guess parts the candidates into *groups*, by the *pattern* that they show, and

    V(position) = the least, over the guesses allowed, of Q(guess), where
    Q(guess) = the candidates' weight + the sum of V(group) over the groups that it does not win.

THE CERTIFICATE is a list of *claims*, each that V(some position) is at least some bound. Claim 0 is
about the start, and its bound must be T. A claim may have *steps*. Each names a guess, one of its
groups, and a claim about that group. We check every claim by these rules.

Rule 1. In a group, the heaviest candidate pays at least for two guesses, counting the one that made
    the group, and each other pays at least for three.
    Proof. The next guess is the same for the whole group, so it finds at most one of them. A later
    find never costs less, and a third guess adds the most to the cost of the heaviest.

Rule 2. A group that has a step pays at least its weight and the bound of the step's claim.
    Proof. That is the definition of Q, if that claim is true. It is about a position with fewer
    turns left, so all the claims are true by induction on the turns.

Rule 3. Where the player may choose, a guess that leaves every candidate in one group, and cannot
    win, need not be considered.
    Proof. Leave it out of any tree. Each later guess comes a turn sooner, and is still allowed, so
    no answer costs more.

Rule 4. A penalty may be lowered to T.
    Proof. Lowering it raises no total. So a lower bound in that game is one in the real game.

Rule 5. A *symmetry* of a position pairs each guess with an image, which is another guess or itself.
    No two guesses have one image, each candidate's image is a candidate of the same weight, and a
    guess shows for a candidate the pattern that its image shows for the candidate's. If from here
    on every guess is allowed, or else just the candidates are, then Q(guess) is Q(its image).
    Proof. Replace each guess of a tree by its image. The new tree finds each candidate's image in
    as many guesses as the old one found the candidate, and the same holds the other way.

A guess is *settled* if rules 1 and 2 give it the claim's bound, or rule 3 excuses it, or its image
by rule 5 is settled. A claim holds if every guess is.
"""

import hashlib
import json
import math
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

try:
    from numba import njit
    from numba.typed import List
except ImportError:
    print('error: the checker needs numba. Run: pip install "numba>=0.62"', file=sys.stderr)
    sys.exit(2)

Array = NDArray[Any]
Fields = dict[str, Any]

NORMAL, HARD, STRICT = range(3)
MODES = {"normal": NORMAL, "hard": HARD, "strict": STRICT}
COLOURS, COUNTS, PEAKS = range(3)
#: A tree for Wordle's colours names no feedback.
FEEDBACKS = {None: COLOURS, "counts": COUNTS, "peaks": PEAKS}
#: The columns of a step. A group is named by its first candidate.
CLAIM, GUESS, FIRST, CITED = range(4)
NONE = -1

#: The type of each field. A list is followed by the type of its items.
TREE_FIELDS = {
    **dict.fromkeys(("format", "game", "checksum", "strategy", "proof", "opener", "mode"), "str"),
    **dict.fromkeys(("version", "max_guesses", "scale"), "int"),
    **dict.fromkeys(("mean", "played", "lost_share"), "float"),
    **dict.fromkeys(("answers", "guesses", "reserve", "followers"), "list str"),
    **dict.fromkeys(("settings", "alphabet", "moves"), "dict"),
    "feedback": "str",
    "opener_given": "bool",
    "weights": "list int",
}
#: The fields that a tree may lack.
OPTIONAL_FIELDS = {"played", "lost_share", "followers", "alphabet", "feedback"}
ALPHABET_FIELDS = {
    **dict.fromkeys(("tiles", "own_letters", "count_as", "first_letter"), "str"),
    "ignore_accents": "bool",
}
HEADER_FIELDS = {
    **dict.fromkeys(("format", "game", "feedback"), "str"),
    **dict.fromkeys(("opening", "answers"), "list str"),
    "version": "int",
    "letters": "dict",
    "symmetries": "list dict",
}
SYMMETRY_FIELDS = {"places": "list int", "letters": "dict", "claims": "list int"}

FINAL_FORMS = dict(zip("ςםןץףך", "σמנצפכ", strict=True))
#: Accents, Hebrew points and Arabic vowel marks.
ACCENT = "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4-\u05c7\u064b-\u065f\u0670]"
#: Each compound jamo, followed by the basic ones that it is made of.
COMPOUND_JAMO = """ㄲㄱㄱ ㄸㄷㄷ ㅃㅂㅂ ㅆㅅㅅ ㅉㅈㅈ
ㅐㅏㅣ ㅒㅑㅣ ㅔㅓㅣ ㅖㅕㅣ ㅘㅗㅏ ㅙㅗㅏㅣ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅓㅣ ㅟㅜㅣ ㅢㅡㅣ
ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ"""


class Refused(Exception):
    """The certificate does not prove what the tree claims."""


class Game(NamedTuple):
    """Answers are numbered heaviest first, and guesses by the tree's list."""

    patterns: Array  # [answer, guess]
    win: int  # the pattern of a win, which is the highest
    weight: Array  # [answer]
    penalty: Array  # [answer]
    guess_of: Array  # [answer]: the same word as a guess
    mode: int
    traits: Array  # [guess]: a set, as bits
    tested: Array  # [guess]: the traits of which its pattern tells
    reserve: Array  # [guess]: whether it is too obscure to play freely
    opening: Array  # the fixed guesses


class Position(NamedTuple):
    candidates: Array  # in increasing order
    turns: int
    binding: Array  # the set of traits in which a guess must agree with the candidates
    fixed: int  # the place in the opening of the guess that must be played, or NONE


# The rules of play.


@njit
def score(feedback: int, answers: Array, guesses: Array, patterns: Array) -> None:
    """Find each guess's pattern for each answer, as a number. Letters are numbered in order.

    COLOURS has a digit in base 3 for each tile: grey 0, yellow 1 and green 2. Greens come first.
    Then, from the left, a letter is yellow while the answer has one to spare.
    COUNTS is eleven times the number of those greens, plus the number of yellows.
    PEAKS has a digit too: 0 if the answer's letter is earlier, 1 if it is later, and 2 if green.
    """
    spare = np.zeros(max(answers.max(), guesses.max()) + 1, np.int64)
    for a in range(len(answers)):
        for g in range(len(guesses)):
            answer, guess, shown = answers[a], guesses[g], 0
            for place in range(len(answer)):
                spare[answer[place]] += answer[place] != guess[place]
            for place in range(len(answer)):
                is_green = answer[place] == guess[place]
                is_yellow = not is_green and spare[guess[place]] > 0
                spare[guess[place]] -= is_yellow
                if feedback == COLOURS:
                    shown = 3 * shown + 2 * is_green + is_yellow
                if feedback == COUNTS:
                    shown += 11 * is_green + is_yellow
                if feedback == PEAKS:
                    shown = 3 * shown + 2 * is_green + (answer[place] > guess[place])
            for place in range(len(answer)):
                spare[answer[place]] = 0
            patterns[a, g] = shown


def patterns_of(feedback: int, answers: Array, guesses: Array) -> Array:
    fits_a_byte = feedback == COUNTS or guesses.shape[1] <= 5
    patterns = np.zeros((len(answers), len(guesses)), np.uint8 if fits_a_byte else np.uint16)
    score(feedback, answers, guesses, patterns)
    return patterns


def spelling_of(feedback: int, pattern: int, length: int) -> str:
    """Return a pattern as a tree writes it."""
    if feedback == COUNTS:
        return f"{pattern // 11}{pattern % 11}"
    signs = str.maketrans("012", "byg" if feedback == COLOURS else "elg")
    return np.base_repr(pattern, 3).zfill(length).translate(signs)


def traits_of(words: Sequence[Sequence[str]]) -> Array:
    """A *trait* is a fact such as "E in third place" or "at least two Es".

    A guess's colours say just which of its traits the answer has: the greens give the places, and a
    letter with n tiles coloured is in the answer at least n times. In hard mode, later guesses must
    have the traits that the answer was shown to have. In strict mode they must be words that would
    have given the same colours, and so must also lack the traits that it was shown to lack.
    """
    number: dict[tuple[object, ...], int] = {}
    sets = []
    for word in words:
        counts = (
            (letter, "times", n) for letter, most in Counter(word).items() for n in range(most)
        )
        sets.append(
            [number.setdefault(trait, len(number)) for trait in (*enumerate(word), *counts)]
        )
    traits, numbers = (
        np.zeros((len(words), len(number) // 64 + 1), np.int64),
        np.array(sets, np.int64),
    )
    np.bitwise_or.at(traits, (np.arange(len(words))[:, None], numbers // 64), 1 << numbers % 64)
    return traits


def traits_by_patterns(feedback: int, words: Array) -> tuple[Array, Array]:
    """Return the traits for strict mode under any feedback, and those that each guess tests.

    A word's traits are the bits of every guess's pattern, if that word were the answer.
    """
    padded = np.resize(words, (len(words) // 8 * 8 + 8, words.shape[1]))
    traits = patterns_of(feedback, words, padded)
    tested = np.zeros_like(traits)
    np.fill_diagonal(tested, np.iinfo(tested.dtype).max)
    return traits.view(np.int64), tested.view(np.int64)


@njit(inline="always")
def is_legal(traits: Array, binding: Array, candidate: int, guess: int) -> bool:
    """Whether a guess agrees with a candidate in the traits that bind. All candidates do."""
    differing = 0
    for part in range(len(binding)):
        differing |= (traits[guess, part] ^ traits[candidate, part]) & binding[part]
    return differing == 0


@njit
def after(game: Game, position: Position, guess: int, answer: int) -> Position:
    """The position after a guess, in the group of this answer."""
    shown, candidates = game.patterns[:, guess], position.candidates
    binding, word = position.binding, game.guess_of[answer]
    if game.mode == HARD:
        binding = binding | (game.traits[guess] & game.traits[word])
    if game.mode == STRICT:
        binding = binding | game.tested[guess]
    # An opening ends at its last word, or at the first that the mode forbids.
    fixed = NONE if position.fixed in (NONE, len(game.opening) - 1) else position.fixed + 1
    if fixed != NONE and not is_legal(game.traits, binding, word, game.opening[fixed]):
        fixed = NONE
    group = candidates[shown[candidates] == shown[answer]]
    return Position(group, position.turns - 1, binding, fixed)


@njit
def held_in(game: Game, position: Position) -> Array:
    """For each guess, whether the reserve's rule forbids it.

    A word in reserve may be played only if it is a candidate, and the first is in reserve too.
    """
    is_held, candidates = game.reserve.copy(), game.guess_of[position.candidates]
    is_held[candidates] &= not game.reserve[candidates[0]]
    return is_held


@njit
def paid(game: Game, answer: int, guesses: int, turns: int) -> int:
    """What an answer costs if it takes so many more guesses, with so many turns left."""
    return game.weight[answer] * min(guesses, turns) + game.penalty[answer] * (guesses > turns)


# The five rules.


@njit
def follow_steps(game: Game, start: Position, bounds: Array, steps: Array) -> Any:
    """Return each claim's position, what each step adds to rule 1, and a faulty step or NONE.

    The first step that cites a claim says which position it is about. Any other must agree.
    """
    positions, gains = List([start]), np.zeros(len(steps), np.int64)
    for _ in range(1, len(bounds)):
        positions.append(Position(start.candidates[:0].copy(), 0, start.binding, NONE))
    for at in range(len(steps)):
        claim, guess, first, cited = steps[at]
        position = positions[claim]
        group = after(game, position, guess, first)
        is_group = len(group.candidates) > 0 and group.candidates[0] == first
        if not is_group or group.turns < 1 or game.patterns[first, guess] == game.win:
            return positions, gains, at
        if len(positions[cited].candidates) == 0:
            positions[cited] = group
        elif not is_same(positions[cited], group):
            return positions, gains, at
        gains[at] = bounds[cited]
        for answer in group.candidates:  # rule 2 less rule 1, or nothing if rule 1 gives more
            by_rule_1 = paid(game, answer, 2 if answer == first else 3, position.turns)
            gains[at] = max(0, gains[at] + game.weight[answer] - by_rule_1)
    return positions, gains, NONE


@njit
def is_same(one: Position, other: Position) -> bool:
    sets = np.array_equal(one.candidates, other.candidates)
    rules = one.turns == other.turns and one.fixed == other.fixed
    return sets and rules and np.array_equal(one.binding, other.binding)


@njit(nogil=True)
def unsettled(game: Game, position: Position, bound: int, guesses: Array, gains: Array) -> Array:
    """For each guess, whether the first four rules leave open that it costs less than `bound`.

    `guesses` and `gains` are those of the claim's steps. Each sum stops once it is sure to reach
    the bound, so that it stays within 64 bits.
    """
    candidates, turns, traits = position.candidates, position.turns, game.traits
    likeliest, is_free = game.guess_of[candidates[0]], position.fixed == NONE
    is_held, rows = held_in(game, position), game.patterns[candidates]

    # Every candidate pays for two guesses, unless it is the guess itself. Then the steps add.
    for_two = 0
    for answer in candidates:
        for_two = min(for_two + paid(game, answer, 2, turns), 2**62)  # far above any bound
    at_least, third = np.full(len(traits), for_two), np.zeros(len(candidates), np.int64)
    for i, answer in enumerate(candidates):
        second = paid(game, answer, 2, turns) - paid(game, answer, 1, turns)
        third[i] = paid(game, answer, 3, turns) - paid(game, answer, 2, turns)
        at_least[game.guess_of[answer]] -= second
    for at in range(len(guesses)):
        at_least[guesses[at]] = min(at_least[guesses[at]] + gains[at], bound)

    last_guess = np.full(game.win + 1, NONE)  # that showed each pattern
    is_open = np.zeros(len(traits), np.bool_)
    for guess in range(len(traits)):
        if is_free and (is_held[guess] or not is_legal(traits, position.binding, likeliest, guess)):
            continue
        if not is_free and guess != game.opening[position.fixed]:
            continue
        shown, total = rows[:, guess], at_least[guess]
        for i in range(len(shown)):  # each but the first of its group pays for a third
            if total >= bound:
                break
            total += third[i] * (last_guess[shown[i]] == guess)
            last_guess[shown[i]] = guess
        if total < bound and not (is_free and shown[0] != game.win and (shown == shown[0]).all()):
            is_open[guess] = True
    return is_open


def images_of(symmetry: Fields, number: dict[tuple[str, ...], int]) -> Array:
    """Return each guess's image, or NONE: its places in another order, and its letters renamed."""
    places, names = symmetry["places"], symmetry["letters"]
    images = (tuple(names.get(word[place], word[place]) for place in places) for word in number)
    return np.array([number.get(image, NONE) for image in images])


def is_symmetry(game: Game, position: Position, image: Array) -> bool:
    """Whether these images of the guesses meet all that rule 5 asks."""
    allows_candidates = game.mode == STRICT and len(game.weight) == len(image)
    is_free = position.fixed == NONE and not game.reserve.any()
    if not (is_free and (game.mode == NORMAL or allows_candidates)):
        return False
    if not (np.array_equal(np.sort(image), np.arange(len(image)))):
        return False
    candidates, candidate_of = position.candidates, np.full(len(image), NONE)
    candidate_of[game.guess_of[candidates]] = candidates
    moved = candidate_of[image[game.guess_of[candidates]]]
    return (
        NONE not in moved
        and np.array_equal(game.weight[moved], game.weight[candidates])
        and np.array_equal(game.patterns[moved].take(image, axis=1), game.patterns[candidates])
    )


def without_twins(is_open: Array, images: list[Array]) -> Array:
    """Settle each guess whose image is settled, until there is no other such guess."""
    while images and (is_open > (fewer := np.all([is_open[i] for i in images], axis=0))).any():
        is_open = is_open & fewer
    return is_open


# From the two files to a verdict.


def check(tree: Fields, header: Fields, bounds: Array, steps: Array) -> str:
    """Return what the certificate proves, or raise Refused."""
    others = {name: value for name, value in tree.items() if name != "checksum"}
    text = json.dumps(others, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    require(tree["checksum"] == sha256(text), "the tree was altered after it was saved")
    check_types(tree, header)
    check_lists(tree)
    check_labels(tree, header)
    game, start = game_of(tree, header)

    limit, price, weights = tree["max_guesses"], price_of(tree), game.weight.tolist()
    lengths = play(tree, header, game, start)
    check_figures(tree, lengths, weights)
    total = sum(
        weight * (length if length <= limit else limit + price)
        for length, weight in zip(lengths, weights, strict=True)
    )
    require(total < 2**60, "the total is too large to check in 64 bits")
    game.penalty[:] = [min(price * weight, total) for weight in weights]
    require(bounds[0] >= total, f"it shows only {bounds[0]}, and the tree's total is {total}")
    require(0 <= bounds.min() <= bounds.max() <= total, "a bound is not from 0 to the tree's total")
    check_claims(game, start, bounds, steps, tree["guesses"], symmetries_of(tree, header))

    rivals = f"that opens with {','.join(header['opening'])} " if header["opening"] else ""
    claim = (
        f"Proved by {len(bounds):,} claims: no tree {rivals}has a total below this one's {total}, "
        f"for its {len(weights):,} answers and {len(tree['guesses']):,} guesses in "
        f"{tree['mode']} mode."
    )
    return "\n".join(map(printable, [claim, *terms_of(tree, header, game)]))


def check_claims(
    game: Game,
    start: Position,
    bounds: Array,
    steps: Array,
    words: list[str],
    symmetries: dict[int, list[Array]],
) -> None:
    limits = len(bounds), len(words), len(game.weight), len(bounds)
    require(((steps >= 0) & (steps < limits)).all(), "a step names something that does not exist")
    change = np.sign(np.diff(steps[:, :CITED], axis=0)) @ np.array([4, 2, 1])
    require((change > 0).all(), "the steps are out of order, or one comes twice")
    require(all(0 <= claim < len(bounds) for claim in symmetries), "a symmetry has no claim")
    positions, gains, faulty = follow_steps(game, start, bounds, steps)
    require(faulty == NONE, f"step {faulty} does not lead to the position of its claim")
    require(
        len({0, *np.unique(steps[:, CITED]).tolist()}) == len(bounds), "a claim has no position"
    )

    starts = np.searchsorted(steps[:, CLAIM], np.arange(len(bounds) + 1))
    guesses = steps[:, GUESS].copy()

    def check_hundred(first: int) -> None:
        for claim in range(first, min(first + 100, len(bounds))):
            own = slice(starts[claim], starts[claim + 1])
            position, images = positions[claim], symmetries.get(claim, [])
            for image in images:
                require(is_symmetry(game, position, image), f"claim {claim} has a false symmetry")
            is_open = unsettled(game, position, bounds[claim], guesses[own], gains[own])
            guess = (is_open := without_twins(is_open, images)).argmax()
            require(not is_open[guess], f"claim {claim} fails for the guess {words[guess]}")

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(check_hundred, range(0, len(bounds), 100)))


def terms_of(tree: Fields, header: Fields, game: Game) -> list[str]:
    """Return a sentence for each further rule of the game, since a claim is for that game alone."""
    limit, loss_cost = tree["max_guesses"], tree["settings"].get("loss_cost")
    losses = "No game may be lost."
    if may_lose(tree):
        why = "the loss cost" if loss_cost else "so that the fewest are lost"
        losses = f"A lost game counts as {limit + price_of(tree)} guesses, {why}."
    terms = [f"The limit on guesses is {limit}. {losses}"]
    if "feedback" in tree:
        terms.append(f"The feedback is {tree['feedback']}, and not Wordle's colours.")
    if tree["weights"] or tree["scale"] != 1:
        unit = f", where {tree['scale']} is 1 in the list's own units" if tree["scale"] > 1 else ""
        terms.append(f"Answers count by weights from {game.weight[-1]} to {game.weight[0]}{unit}.")
    if reserve := tree["reserve"]:
        terms.append(
            f"The reserve has {len(reserve):,} of the guesses ({some_of(reserve)}). A tree may "
            "choose one only if it could be the answer and the likeliest word left is in reserve."
        )
        is_held = game.reserve[game.guess_of]
        if (is_held[1:] & ~is_held[:-1] & (np.diff(game.weight) == 0)).any():
            terms.append("Where weights tie, the likeliest is the first in the certificate's list.")
    if respelled := [f"{word} as {' '.join(own)}" for word, own in header["letters"].items()]:
        options = alphabet_of(tree)
        rule = (
            f"the alphabet {json.dumps(options, ensure_ascii=False)}" if options else "final forms"
        )
        terms.append(
            f"With {rule}, the letters differ from the spelling in {len(respelled):,} of the "
            f"guesses ({some_of(respelled)})."
        )
    return terms


# The fields of the two files.


def check_types(tree: Fields, header: Fields) -> None:
    """Refuse a field of the wrong type, and an unknown one, which might change the game."""
    missing = sorted(TREE_FIELDS.keys() - OPTIONAL_FIELDS - tree.keys())
    require(not missing, f"the tree lacks a field ({some_of(missing)})")
    parts: list[tuple[Fields, dict[str, str]]] = [
        (tree | {"weights": [] if tree["weights"] is None else tree["weights"]}, TREE_FIELDS),
        (tree["settings"], {} if tree["strategy"] == "safest" else {"loss_cost": "int"}),
        (tree.get("alphabet", {}), ALPHABET_FIELDS),
        (header, HEADER_FIELDS),
        *((symmetry, SYMMETRY_FIELDS) for symmetry in header.get("symmetries", ())),
    ]
    for fields, types in parts:
        for name, value in fields.items():
            require(name in types, f"the field {name} has no meaning there")
            kind, *of_items = types[name].split()
            is_right = type(value).__name__ == kind and all(
                [type(item).__name__] == of_items for item in (value if of_items else ())
            )
            require(is_right, f"the field {name} has the wrong type")


def check_lists(tree: Fields) -> None:
    answers, guesses, weights = tree["answers"], tree["guesses"], tree["weights"]
    for name in ("answers", "guesses", "reserve"):
        require(tree[name] == sorted(set(tree[name])), f"`{name}` is out of order, or has a repeat")
    require(bool(answers), "there are no answers")
    require({*answers, *tree["reserve"]} <= {*guesses}, "`guesses` lacks a word of another list")
    for word in guesses:
        is_word = word.split() == [word] == [unicodedata.normalize("NFC", word.lower())]
        require(is_word, f"{word} is not one word in lower case and NFC")
    require(weights is None or len(weights) == len(answers), "not every answer has one weight")
    counts = tree["max_guesses"], tree["scale"], *(weights or ())
    require(min(counts) > 0 and max(counts) < 2**63, "a weight or the limit is out of range")
    require(tree["mode"] in MODES, f"there is no {tree['mode']} mode")
    feedback = tree.get("feedback")
    require(feedback in FEEDBACKS, f"there is no feedback {feedback}")
    require(not feedback or tree["mode"] != "hard", f"there is no hard mode by {feedback}")


def check_labels(tree: Fields, header: Fields) -> None:
    """Refuse unless all that the tree's labels claim would follow from the certificate's claim."""
    has_proof = tree["strategy"] in ("optimal", "safest", "search")
    require(has_proof and tree["proof"] in ("full", "opener"), "the tree claims no proof")
    is_for_core = tree["strategy"] == "search" and tree["weights"] and tree["reserve"]
    require(not is_for_core, "the tree claims a proof only for the likelier of its answers")
    loss_cost = tree["settings"].get("loss_cost", math.inf)
    require(loss_cost > tree["max_guesses"], "the loss cost is not above the limit")
    opening = opening_of(tree)
    is_playable = len({*opening} & {*tree["guesses"]}) == len(opening) <= tree["max_guesses"]
    require(is_playable, "the tree's opening is not different guesses within the limit")
    claimed = [] if tree["proof"] == "full" else opening
    require(header["opening"] == claimed[: len(header["opening"])], "it is for another opening")


def check_figures(tree: Fields, lengths: Sequence[int], weights: Sequence[int]) -> None:
    """Refuse a stored figure that is not the tree's own. Older trees have only the mean."""
    limit = tree["max_guesses"]
    for name, for_each in (
        ("mean", lengths),
        ("played", [min(length, limit) for length in lengths]),
        ("lost_share", [length > limit for length in lengths]),
    ):
        mean = sum(x * weight for x, weight in zip(for_each, weights, strict=True)) / sum(weights)
        require(math.isclose(tree.get(name, mean), mean), f"the tree's `{name}` should be {mean}")


def opening_of(tree: Fields) -> list[str]:
    return [tree["opener"], *tree.get("followers", ())]


def may_lose(tree: Fields) -> bool:
    return tree["strategy"] != "optimal" or "loss_cost" in tree["settings"]


def price_of(tree: Fields) -> int:
    """What a lost game costs beyond the limit, for each unit of its weight.

    With no loss cost, losses come first. The price is then more than the guesses of any whole tree,
    so a tree with the least total loses the least, and among those that do has the fewest guesses.
    """
    limit, weight = tree["max_guesses"], sum(tree["weights"] or [len(tree["answers"])])
    loss_cost = tree["settings"].get("loss_cost")
    return limit * weight + 1 if loss_cost is None else loss_cost - limit


def game_of(tree: Fields, header: Fields) -> tuple[Game, Position]:
    """Return the tree's game and its start. The certificate gives only the order of equals."""
    words, answers, letters_of = tree["guesses"], header["answers"], reader_of(tree)
    spelled = list(map(letters_of, words))
    respelled = {word: own for word, own in zip(words, spelled, strict=True) if own != list(word)}
    named = tree.get("feedback")
    rules = tree["scale"], tree["mode"], tree["max_guesses"], *filter(None, [named])
    lists = [tree["answers"], words, tree["weights"] or (), tree["reserve"], rules]
    lists += [map(" ".join, respelled.values())] if respelled else []
    digest = sha256("\n\n".join("\n".join(map(str, each)) for each in lists))
    require(digest == tree["game"], "the tree's digest is not that of its lists and rules")
    is_same_game = digest == header["game"] and sorted(answers) == tree["answers"]
    require(is_same_game and header.get("feedback") == named, "it is for other lists or rules")
    require(header["letters"] == respelled, "its letters are not those of the tree's alphabet")

    length, first = len(spelled[0]), letters_of(alphabet_of(tree).get("first_letter", ""))
    is_even = 2 <= length <= 10 and {*map(len, spelled)} == {length}
    require(is_even, "the words do not have one length, from 2 to 10")
    require(len({*map(tuple, spelled)}) == len(words), "two words read alike")
    require(all(own[: len(first)] == first for own in spelled), "a word has another first letter")

    weight_of = dict(zip(tree["answers"], tree["weights"] or [1] * len(answers), strict=True))
    weight = np.array([weight_of[answer] for answer in answers], np.int64)
    require((np.diff(weight) <= 0).all(), "its answers are not heaviest first")
    number = {word: place for place, word in enumerate(words)}
    guess_of = np.array([number[answer] for answer in answers])
    code = {letter: at for at, letter in enumerate(sorted({x for own in spelled for x in own}))}
    coded = np.array([[code[letter] for letter in own] for own in spelled])
    feedback, mode = FEEDBACKS[named], MODES[tree["mode"]]
    patterns = patterns_of(feedback, coded[guess_of], coded)
    win = int(patterns[0, guess_of[0]])
    traits = tested = traits_of(spelled)
    if feedback != COLOURS and mode == STRICT:
        traits, tested = traits_by_patterns(feedback, coded)

    reserve = np.zeros(len(words), np.bool_)
    reserve[[number[word] for word in tree["reserve"]]] = True
    opening = np.array([number[word] for word in header["opening"]], np.int64)
    penalty = np.zeros_like(weight)
    game = Game(patterns, win, weight, penalty, guess_of, mode, traits, tested, reserve, opening)
    everyone, fixed = np.arange(len(answers), dtype=np.int32), 0 if len(opening) else NONE
    return game, Position(everyone, tree["max_guesses"], np.zeros_like(traits[0]), fixed)


def symmetries_of(tree: Fields, header: Fields) -> dict[int, list[Array]]:
    """Return, for each claim, the images of the guesses under each symmetry that it is given."""
    spelled = (header["letters"].get(word, word) for word in tree["guesses"])
    number = {tuple(letters): place for place, letters in enumerate(spelled)}
    symmetries: dict[int, list[Array]] = {}
    for symmetry in header.get("symmetries", ()):
        image = images_of(symmetry, number)
        for claim in symmetry["claims"]:
            symmetries.setdefault(claim, []).append(image)
    return symmetries


def play(tree: Fields, header: Fields, game: Game, start: Position) -> list[int]:
    """Return how many guesses the tree takes for each answer. It must keep every rule.

    Its own opening may be longer than the certificate's. Only the words that are fixed for its
    rivals too may be taken from the reserve.
    """
    number = {word: place for place, word in enumerate(tree["guesses"])}
    game = game._replace(opening=np.array([number[word] for word in opening_of(tree)], np.int64))
    given = range(len(header["opening"]) if tree["opener_given"] else 0)
    feedback, tiles = FEEDBACKS[tree.get("feedback")], len(reader_of(tree)(tree["opener"]))
    lengths = []
    for answer, word in enumerate(header["answers"]):
        position, move = start._replace(fixed=0), tree["moves"]
        while True:
            guess, fixed = number.get(move["guess"], NONE), position.fixed
            own, plays = game.guess_of[answer], f"the tree plays {move['guess']}"
            is_allowed = guess != NONE and is_legal(game.traits, position.binding, own, guess)
            require(is_allowed, f"{plays}, which is not allowed there")
            require(fixed == NONE or guess == game.opening[fixed], f"{plays} against its opening")
            is_held = game.reserve[guess] and fixed not in given and held_in(game, position)[guess]
            require(not is_held, f"{plays} against the rule of the reserve")
            if game.patterns[answer, guess] == game.win:
                break
            shown = spelling_of(feedback, game.patterns[answer, guess], tiles)
            move = move.get("then", {}).get(shown)
            require(move is not None, f"the tree has no move for {word}")
            position = after(game, position, guess, answer)
        is_in_time = position.turns > 0 or may_lose(tree)
        require(is_in_time, f"the tree does not find {word} within {start.turns} guesses")
        lengths.append(start.turns - position.turns + 1)
    return lengths


# The letters of a word.


def alphabet_of(tree: Fields) -> Fields:
    """Return the tree's options for letters. In a tree with none, each final form is a letter."""
    return tree.get("alphabet", {"own_letters": ",".join(FINAL_FORMS)})


def reader_of(tree: Fields) -> Callable[[str], list[str]]:
    """Return the function that cuts a word into tiles, and gives the letter that each counts as."""
    options = alphabet_of(tree)
    tiles, ignores_accents = options.get("tiles", "characters"), options.get("ignore_accents")
    require(tiles in ("characters", "clusters", "jamo", "basic-jamo"), f"{tiles} are no tiles")
    own = sorted(filter(None, options.get("own_letters", "").split(",")), key=len, reverse=True)
    pairs = [(pair[0], pair[2:]) for pair in options.get("count_as", "").split(",") if pair]
    written_out = {ord(sign): letters for sign, letters in pairs if len(letters) > 1}
    counted_as = {ord(sign): letters for sign, letters in pairs}
    basic = {ord(jamo[0]): jamo[1:] for jamo in COMPOUND_JAMO.split() if tiles == "basic-jamo"}
    # From version 3 on, the mark of a Cyrillic letter such as й is no accent.
    whole = re.compile("(?![ёѐѝ])[\u0400-\u04ff]" if tree["version"] > 2 else "(?!)")
    any_own = "".join(f"{re.escape(letter)}|" for letter in own)
    cut = re.compile(any_own + (f".{ACCENT}*" if ignores_accents else ".")).findall
    if tiles == "clusters":
        import regex

        cut = regex.compile(any_own + r"\X").findall

    def letter_of(tile: str) -> str:
        tile = tile.translate(counted_as)
        if ignores_accents and tile not in own:
            parts = (x if whole.match(x) else unicodedata.normalize("NFD", x) for x in tile)
            bare = unicodedata.normalize("NFC", re.sub(ACCENT, "", "".join(parts)))
            return FINAL_FORMS.get(bare, bare)
        return tile if tile in own else FINAL_FORMS.get(tile, tile)

    def letters_of(word: str) -> list[str]:
        word = word.translate(written_out)
        if tiles.endswith("jamo"):
            word = "".join(map(jamo_of, word)).translate(basic)
        return list(map(letter_of, cut(word)))

    return letters_of


def jamo_of(sign: str) -> str:
    """Return a Korean syllable's letters as on a keyboard, and any other sign as it is."""
    names = [unicodedata.name(x, "").split(" ", 2) for x in unicodedata.normalize("NFD", sign)]
    with suppress(KeyError):  # a jamo that is no longer in use has no key
        if names[0][0] == "HANGUL":
            return "".join(unicodedata.lookup(f"HANGUL LETTER {name[-1]}") for name in names)
    return sign


# Reading and printing.


def require(holds: bool | np.bool_, otherwise: str) -> None:
    if not holds:
        raise Refused(otherwise)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def some_of(items: Sequence[str]) -> str:
    return ", ".join(items[:3]) + (", ..." if len(items) > 3 else "")


def printable(line: str) -> str:
    """Return the line with each sign that a terminal would act on written as its escape."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in line)


def parsed(text: bytes) -> Fields:
    """Read JSON that has no key twice, since another reader might take the other value."""

    def fields_of(pairs: list[tuple[str, Any]]) -> Fields:
        require(len(dict(pairs)) == len(pairs), "a field comes twice")
        return dict(pairs)

    return json.loads(text, object_pairs_hook=fields_of)


def read_tree(path: str) -> Fields:
    tree = parsed(Path(path).read_bytes())
    if tree["format"] != "guesstree-tree" or tree["version"] not in (1, 2, 3, 4):
        raise ValueError("it is not a tree of a version from 1 to 4")
    return tree


def read_certificate(path: str) -> tuple[Fields, Array, Array]:
    with np.load(path) as file:
        if sorted(file.files) != ["bounds", "header", "steps"]:
            raise ValueError("it does not have a certificate's three arrays")
        header, bounds, steps = parsed(file["header"].tobytes()), file["bounds"], file["steps"]
    if header["format"] != "guesstree-certificate" or header["version"] not in (1, 2):
        raise ValueError("it is not a certificate of version 1 or 2")
    if (bounds.dtype, bounds.ndim, steps.dtype, steps.shape[1:]) != (np.int64, 1, np.int32, (4,)):
        raise ValueError("its arrays have the wrong form")
    return header, bounds, np.ascontiguousarray(steps)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        print(__doc__)
        return 0
    if len(arguments) != 2:
        return failed(2, "give two files, as in guesstree-check TREE CERTIFICATE")
    reading, certificate = arguments
    try:
        tree, reading = read_tree(reading), certificate
        contents, reading = read_certificate(certificate), "the tree or its certificate"
        verdict = check(tree, *contents)
    except Refused as cause:
        return failed(1, f"the certificate does not prove the tree: {cause}.")
    except KeyboardInterrupt:
        return 130
    except ModuleNotFoundError as cause:
        return failed(2, f"this tree needs {cause.name}. Run: pip install {cause.name}")
    except OSError as cause:
        return failed(2, f"cannot read {reading}: {cause.strerror}.")
    except Exception as cause:  # whatever goes wrong, nothing is proved
        why = str(cause).partition("\n")[0]
        return failed(2, f"cannot read {reading}: it is cut off or damaged ({why}).")
    encoding = sys.stdout.encoding or "utf-8"
    print(verdict.encode(encoding, "backslashreplace").decode(encoding))
    return 0


def failed(status: int, why: str) -> int:
    print(f"error: {printable(why)}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
