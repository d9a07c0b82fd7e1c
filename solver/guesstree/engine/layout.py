"""Laying a game out in the arrays that the kernels work on."""

import hashlib
from itertools import islice, permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.measures import measure
from guesstree.engine.pool import Pool, Words
from guesstree.kernels import state
from guesstree.kernels.state import LANES, Array, Search
from guesstree.rules.feedback.matrix import Letters, pattern_type
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.symmetry import has_symmetry

_LEVELS = 4
_MOST_TURNS = 1000  # keeps totals within 64 bits
_FIRST_TABLE_SIZE = 1 << 14
_LEAST_TABLE_BYTES = 1 << 17  # with next to no table, a search takes exponential time
#: The narrowed frames may take as many bytes as the table, within these bounds.
_LEAST_ROOM_TO_NARROW, _MOST_ROOM_TO_NARROW = 16 << 20, 64 << 20
#: Patterns come quickest in a block that is wider than it is high.
_CELLS_AT_ONCE, _ANSWERS_AT_ONCE = 1 << 21, 1024
#: These orders move only the last six places. More would take longer to try than they save.
_MOST_ORDERS = 720
_MODES = {Mode.NORMAL: state.NORMAL, Mode.HARD: state.HARD, Mode.STRICT: state.STRICT}
#: The arrays that threads share, and those of which each needs a copy of the first level.
_SHARED = {
    *("weight", "word_of", "reserve", "answer_key", "look", "traits", "trait_key", "family"),
    *("commonness", "cells", "table", "table_use"),
    *("patterns", "clue", "clue_place", "word_key", "symbols", "orders"),
}
_BY_LEVEL = ("frames", "row", "column", "word", "groups_cap", "block_cap", "having")


def lay_out(
    pool: Pool,
    price: int,
    memory: int,
    many_openers: bool = False,
    eager: bool = False,
    threads: int = 1,
) -> Search:
    """A search over the pool's candidates, with a column for each word of its lexicon.

    It has room for the frames of so many `threads`, of which it is the first.
    """
    lexicon, game, length = pool.lexicon, pool.game, pool.game.length
    words = np.arange(len(lexicon.words))
    caps = np.full(len(words), min(len(pool.candidates), game.outcomes))
    if many_openers:
        (groups,) = measure(pool, words, ["groups"])
        words = np.argsort(-groups, kind="stable")
        caps = groups[words]
    pool = pool.at(_alike_together(pool))
    answers, blocks = len(pool.candidates), -(-len(words) // LANES)
    columns, depths = blocks * LANES, most_turns(pool) + 3
    row_bytes = LANES * game.pattern_bytes
    traits, trait_count = _traits(lexicon.letters[words])
    column_of = np.zeros(len(lexicon.words), np.uint32)
    column_of[words] = np.arange(len(words))
    width = (blocks | 1) * row_bytes  # so that rows do not crowd one part of the cache
    first_cells = answers * width
    room = min(max(memory, _LEAST_ROOM_TO_NARROW), _MOST_ROOM_TO_NARROW)
    narrowed_cells = min((32 if eager else 2) * first_cells, room) // LANES * LANES
    by_traits, few = game.feedback.reveals_traits, _few_patterns(game)
    names, fitting = len(game.letters) if has_symmetry(game) else 0, in_table_of_clues(pool)
    # An unlisted word may have a letter of its own. It is never taken for a twin.
    symbols = np.minimum(lexicon.letters[words if names else words[:0]], len(game.letters) - 1)
    orders = list(islice(permutations(range(length)), _MOST_ORDERS if names else 0))
    entries = 1 << (max(memory, _LEAST_TABLE_BYTES) // state.ENTRY.itemsize).bit_length() - 1

    search = Search(
        mode=_MODES[game.mode],
        price=price,
        eager=int(eager),
        by_traits=int(by_traits),
        win=game.win,
        row_bytes=row_bytes,
        weight=np.ascontiguousarray(pool.weights),
        word_of=column_of[pool.candidates],
        reserve=lexicon.reserve[pool.candidates],
        answer_key=_random_keys("answers", answers),
        look=_looks(traits[column_of[pool.candidates]]),
        traits=traits,
        trait_key=_random_keys("traits", trait_count),
        family=_families(lexicon.letters[pool.candidates], by_traits),
        commonness=np.resize(words, columns).astype(np.int64),
        patterns=few,
        clue=_clues(pool, fitting, words),
        clue_place=(fitting.searchsorted(words) * game.pattern_bytes).astype(np.uint32),
        word_key=_random_keys("words", len(words) if len(fitting) else 0),
        symbols=symbols,
        orders=np.array(orders, np.uint8).reshape(-1, length),
        frames=np.zeros(_LEVELS, state.FRAME),
        cells=_aligned(first_cells + threads * narrowed_cells, np.dtype("u1")),
        row=np.zeros((_LEVELS, answers), np.int64),
        column=np.zeros((_LEVELS, columns), np.uint32),
        word=np.zeros((_LEVELS, columns), np.uint32),
        groups_cap=np.zeros((_LEVELS, columns), np.int32),
        block_cap=np.zeros((_LEVELS, blocks), np.int32),
        having=np.zeros((_LEVELS, trait_count + 2 * length + 1, blocks + 8), np.int64),
        members=np.zeros((depths, 2 * answers), np.uint32),
        groups=np.zeros((depths, min(answers, game.outcomes) + 1), state.GROUP),
        legal=np.zeros((depths, blocks), np.int64),
        played=np.zeros(depths, np.int64),
        queue=np.zeros((depths, columns + answers), np.int64),
        choices=np.zeros((depths, 2, columns + answers), np.int64),
        table=_aligned(entries, state.ENTRY),
        table_use=_aligned(1, state.TABLE_USE),
        counters=np.zeros(1, state.COUNTERS),
        record=np.zeros((2 * answers, 3), np.int64),
        claims=np.zeros(0, state.CLAIM_ROW),
        claim_index=np.zeros(0, np.int32),
        steps=np.zeros((0, 4), np.int32),
        symmetries=np.zeros((0, 2 + names), np.int32),
        offsets=np.zeros(answers + 2, np.int64),
        weights=np.zeros(answers, np.int64),
        looks=np.zeros((answers, 2), np.int64),
        neighbours=np.zeros((answers + 2, state.NEIGHBOURS), np.int64),
        shown=np.zeros(answers, np.uint16),
        coarse=np.zeros(answers + 2, np.uint8),
        lane_sums=np.zeros(LANES, np.uint8),
        seen=np.zeros(game.outcomes, np.int64),
        slot=np.zeros(max(game.outcomes, 2048), np.uint32),
        bounds=np.zeros(columns + answers, np.int64),
        columns=np.zeros(columns + answers, np.int64),
        kin=np.zeros(answers, np.int32),
        alike=np.zeros(blocks, np.int64),
        struck=np.zeros((depths, blocks), np.int64),
        holders=np.zeros(trait_count, np.int32),
        holder_key=np.zeros((trait_count, 2), np.int64),
        trait_seen=np.zeros(trait_count + 1, np.int64),
        stands_for=np.zeros(trait_count, np.uint32),
        telling=np.zeros(2 * length + 1, np.uint32),
        splits=np.zeros((0 if by_traits else 2 << columns.bit_length(), 2), np.int64),
        own_split=np.zeros(answers, np.uint16),
        layers=np.zeros((answers, 2), np.int64),
        sizes=_aligned(len(few) * LANES, np.dtype("u2")),
        excess=np.zeros(columns, np.uint16),
        doubt=np.zeros(columns, np.uint16),
        by_code=np.zeros(names**length, np.int64),
        codes=np.zeros(columns + answers, np.int64),
        held=np.zeros((names, length), np.int64),
        kind=np.zeros(names, np.int64),
        next_of_kind=np.zeros(names, np.int64),
        name_taken=np.zeros(names, np.uint8),
        shuffle_order=np.zeros(len(orders), np.int64),
        renaming=np.zeros((len(orders), names), np.int64),
        spelling=np.zeros((2, length), np.int64),
    )
    search.table_use["size"] = min(entries, _FIRST_TABLE_SIZE)
    search.counters["width"] = state.INFINITE
    search.frames[0] = (0, first_cells, first_cells + narrowed_cells, blocks, blocks)
    search.row[0] = np.arange(answers, dtype=np.int64) * width
    search.column[0] = search.word[0] = np.arange(columns)
    search.groups_cap[0, : len(words)] = caps
    search.block_cap[0] = search.groups_cap[0].reshape(blocks, LANES).max(axis=1)
    if by_traits and game.mode != Mode.NORMAL:
        column = np.arange(len(words), dtype=np.int64)[:, None]
        np.bitwise_or.at(search.having[0], (traits, column // LANES), 1 << column % LANES)
    first_frame = search.cells[:first_cells].reshape(answers, blocks | 1, -1, LANES)
    _fill_first_frame(first_frame, pool, words)
    return search


def for_thread(first: Search, thread: int) -> Search:
    """The search of a further thread. It shares the game, the first frame and the table."""
    arrays = {name: own for name, own in first._asdict().items() if isinstance(own, np.ndarray)}
    fresh: dict[str, Any] = {
        name: np.zeros(own.shape, own.dtype) for name, own in arrays.items() if name not in _SHARED
    }
    search = first._replace(**fresh)
    for name in _BY_LEVEL:
        fresh[name][0] = arrays[name][0]
    frame = search.frames[0]
    shift = thread * (frame["last"] - frame["end"])
    frame["end"], frame["last"] = frame["end"] + shift, frame["last"] + shift
    search.counters["width"] = state.INFINITE
    return search


def most_turns(pool: Pool) -> int:
    """More turns than these are of no use, even after a fixed pair that tells nothing."""
    return max(0, min(pool.turns, len(pool.candidates) + 2, _MOST_TURNS))


def has_few_patterns(game: Game) -> bool:
    """Whether the search counts crowds. Wordle's colours have cuts that serve them better."""
    return game.outcomes <= state.FEW_PATTERNS and not game.feedback.reveals_traits


def in_table_of_clues(pool: Pool) -> Words:
    """The words that strict mode must look up, since no traits say whether they fit a clue."""
    has_table = pool.game.mode == Mode.STRICT and not pool.game.feedback.reveals_traits
    return pool.legal if has_table else pool.legal[:0]


def _alike_together(pool: Pool) -> Words:
    """An order of the candidates that keeps the heaviest first, and among equals, sorts by letters.

    The letters that part them most evenly count most, so neighbours tend to get the same patterns,
    and a scan finds its excess sooner.
    """
    letters, reserve = pool.lexicon.letters[pool.candidates], pool.lexicon.reserve[pool.candidates]
    has = (letters == np.flatnonzero(np.bincount(letters.ravel()))[:, None, None]).any(axis=2)
    telling = has[np.argsort(abs(has.mean(axis=1) - 0.5), kind="stable")]
    changes = (np.diff(pool.weights, prepend=0) != 0) | np.diff(reserve, prepend=False)
    return np.lexsort([*letters.T, *np.packbits(telling, axis=0)[::-1], changes.cumsum()])


def _few_patterns(game: Game) -> NDArray[np.uint8]:
    """The patterns that a miss can show, if they are few, and the win to fill up their number."""
    misses = range(game.win if has_few_patterns(game) else 0)
    shown = [miss for miss in misses if min(game.feedback.tally(miss, game.length)) >= 0]
    return np.array(shown + [game.win] * (-len(shown) % state.AT_ONCE), np.uint8)


def _clues(pool: Pool, answers: Words, words: Words) -> NDArray[np.uint8]:
    """The bytes of each of `words`' patterns for each of `answers`, which may be any words."""
    rule, letters = pool.game.feedback, pool.lexicon.letters
    clues = np.zeros((len(words), len(answers)), pattern_type(pool.game.outcomes))
    for some in _slices(len(answers), _ANSWERS_AT_ONCE):
        clues[:, some] = rule.matrix(letters[answers[some]], letters[words]).T
    return clues.view(np.uint8)


def _families(letters: Letters, by_traits: bool) -> NDArray[np.uint32]:
    """For each answer and place, a number that it shares with those that differ only there.

    Unless patterns go by traits, such words are no trap, and each answer is a family of its own.
    """
    if not by_traits:
        return np.arange(len(letters), dtype=np.uint32).reshape(-1, 1)
    families = np.empty(letters.shape, np.uint32)
    for place in range(letters.shape[1]):
        rest = np.ascontiguousarray(np.delete(letters, place, axis=1))
        families[:, place] = np.unique(rest.view(f"S{rest.shape[1]}")[:, 0], return_inverse=True)[1]
    return families


def _traits(letters: Letters) -> tuple[NDArray[np.uint16], int]:
    """Each word's traits, numbered from zero, and how many different ones there are."""
    length, by_place = letters.shape[1], np.ascontiguousarray(letters.T)
    traits = np.empty((2 * length, len(letters)), np.uint16)
    for place, own in enumerate(by_place):
        earlier = (by_place[:place] == own).sum(axis=0, dtype=np.uint16)
        traits[place] = own + np.uint16(256 * place)
        traits[length + place] = own + 256 * (length + earlier)
    numbers = np.cumsum(np.bincount(traits.ravel()) > 0, dtype=np.uint16)
    return np.ascontiguousarray((numbers - 1).take(traits).T), int(numbers[-1])


def _looks(traits: NDArray[np.uint16]) -> NDArray[np.int64]:
    """Each word's letters, and its letters in place, as 64 bits each. Traits may share a bit."""
    places, letters = np.hsplit(1 << traits.astype(np.int64) % 64, 2)
    return np.stack([np.bitwise_or.reduce(bits, axis=1) for bits in (letters, places)], axis=1)


def _fill_first_frame(frame: Array, pool: Pool, words: Words) -> None:
    """`frame` is indexed by answer, block, byte of the pattern and lane."""
    answers, blocks, planes, _ = frame.shape
    padded = np.resize(words, (blocks, LANES))
    step = _CELLS_AT_ONCE // (min(answers, _ANSWERS_AT_ONCE) * LANES)
    for some, columns in product(_slices(answers, _ANSWERS_AT_ONCE), _slices(blocks, step)):
        shown = pool.at(some).patterns(padded[columns].ravel())
        by_block = shown.reshape(len(shown), -1, LANES)
        frame[some, columns, 0] = by_block
        if planes == 2:
            frame[some, columns, 1] = by_block >> 8


def _slices(count: int, step: int) -> list[slice]:
    return [slice(start, start + step) for start in range(0, count, step)]


def _random_keys(seed: str, count: int) -> Array:
    """128 bits each. numpy's own generators take longer to import than a small search to run."""
    stream = bytearray(hashlib.shake_128(seed.encode()).digest(16 * count))
    return np.frombuffer(stream, np.int64).reshape(count, 2)


def _aligned(count: int, dtype: np.dtype[np.generic]) -> Array:
    """Zeros that start on a cache line. The system lends the memory only as it is touched."""
    raw = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + count * dtype.itemsize].view(dtype)
