"""Everything that the kernels read and write. `engine.layout` allocates it.

An *answer* is a row of the first frame and a *word* is one of its columns. Answers are numbered
heaviest first, and every set of candidates keeps that order.

A *trait* is a yes-or-no fact about a word: "E in third place", "at least two Es". A word of five
letters has ten, and its pattern says exactly which of them the answer shares.

A *family* is some answers that differ in one place alone, such as BATCH, CATCH and HATCH.

A *frame* is a pattern matrix for one position and all that follows it. Each answer has a row, whose
columns come in blocks of LANES. Frames nest, by *level*.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

LANES = 64
#: How many earlier candidates a rough scan compares each candidate with.
NEIGHBOURS = 6
#: With no more patterns than these, a guess makes few groups. So many are counted at once.
FEW_PATTERNS, AT_ONCE = 32, 5

#: The total of a position that cannot be finished, and the price of a loss that is not allowed.
INFINITE = 1 << 60

#: What Python may ask of `entry.run`.
TOTAL, LOST, ESTIMATE, LIST, RANK, TWINS, CHOOSE, RECORD = range(8)
#: What it may ask of `entry.prove`.
CLAIM, JOINT_EXCESS, PAIR_TOTAL = PROOF_TASKS = range(8, 11)

#: In place of a word or a column.
NONE = -1

NORMAL, HARD, STRICT = range(3)

#: What a bound from the table is: none, from a scan that gave up at it, from a full one, or exact.
ABSENT, PARTIAL, SCANNED, EXACT = range(4)

ENTRY = np.dtype(
    [
        ("key0", "i8"),
        ("key1", "i8"),
        ("value", "i8"),  # the bound and its kind
        ("hint", "i4"),
        ("size", "i4"),
    ]
)

#: The entries in use, a power of two, and how many are filled. They lie on two cache lines, since
#: every thread reads the one and writes the other.
TABLE_USE = np.dtype({"names": ["size", "count"], "formats": ["i8", "i8"], "offsets": [0, 64]})

CLAIM_ROW = np.dtype([(field, "i8") for field in ("key0", "key1", "depth", "bound")])

FRAME = np.dtype(
    [
        ("start", "i8"),  # of its cells
        ("end", "i8"),  # where the next frame may start
        ("last", "i8"),  # where this thread's cells end
        ("blocks", "i8"),
        ("leading", "i8"),  # the first blocks, which hold a best splitter for any position
    ]
)

GROUP = np.dtype(
    [(field, "i8") for field in ("start", "size", "weight", "bound", "exact", "lost", "claim")]
)

#: The cuts for traps and light words, each counted so that the tests can tell that it fired.
CUTS = (
    "peeled",  # a family's losses were bounded by what a guess peels off
    "lined",  # its total was
    "struck",  # a guess was passed over, since the group that refuted another refutes it
    "trapped",  # a group's losses were bounded by those of a family
    "parted",  # a position was refuted by its heavy words
    "crowded",  # a group had more words than its turns can find
    "merged",  # a frame took two traits for one, since they part the candidates alike
)
#: The same for the cuts that only other rules than Wordle's have.
OTHER_CUTS = (
    "twinned",  # a guess was left out, since a symmetry turns it into another
    "repeated",  # a frame left a guess out, since another makes the same groups
    "weighed",  # a scan counted crowds
)

COUNTERS = np.dtype(
    [
        ("nodes", "i8"),  # positions that were searched
        ("scans", "i8"),
        ("frames", "i8"),  # positions that were narrowed
        *((cut, "i8") for cut in (*CUTS, *OTHER_CUTS)),
        ("symmetric", "i8"),  # whether the legal guesses have every symmetry
        ("recorded", "i8"),  # the moves in `Search.record`
        ("work", "i8"),  # roughly, processor cycles
        ("stop_at", "i8"),  # the work at which to give up; another thread may lower it
        ("width", "i8"),  # the most guesses to try in a position; short of all, nothing is proved
        ("stamp", "i8"),  # tells one use of `seen` from the next
        ("second", "i8"),  # the second word of a pair
        ("claims", "i8"),  # that have been made
        ("steps", "i8"),
        ("symmetries", "i8"),
    ]
)


class Search(NamedTuple):
    # The game.
    mode: int
    price: int  # what a lost game costs beyond the guesses that it took
    eager: int  # whether to make every cut that it can, however little it pays
    by_traits: int  # whether a pattern says which of the guess's traits the answer has
    win: int  # the pattern of the answer itself
    row_bytes: int  # of one block: LANES, or twice that where patterns need a second byte
    weight: Array  # [answer]
    word_of: Array  # [answer]
    reserve: Array  # [answer]
    answer_key: Array  # [answer, 2], random
    look: Array  # [answer, 2]: a bit for each of its letters, and for each letter in its place
    traits: Array  # [word, 2 * length]
    trait_key: Array  # [trait, 2], random
    family: Array  # [answer, place]: the same for answers that differ only in that place
    commonness: Array  # [word]: its place in the lexicon
    patterns: Array  # those that can occur, if they are few
    # In strict mode, where patterns do not go by traits. They are empty otherwise.
    clue: Array  # [word, ...]: the bytes of its pattern, if each legal word were the answer
    clue_place: Array  # [legal word]: where its bytes start in a row of `clue`
    word_key: Array  # [word, 2], random
    # Symmetry. These are empty unless the guesses have it.
    symbols: Array  # [word, place]
    orders: Array  # [order, place]: the first changes nothing
    # The frames.
    frames: Array  # [level] of FRAME
    cells: Array  # the patterns of the first frame, and then each thread's own frames
    row: Array  # [level, answer]: where its row starts within the frame
    column: Array  # [level, word]; stale for a word that the frame lacks
    word: Array  # [level, column]
    groups_cap: Array  # [level, column]: the most groups it can make
    block_cap: Array  # [level, block]: the same for a whole block
    having: Array  # [level, trait, block]: a bit for each column that has the trait
    # The line of play that is being searched.
    members: (
        Array  # [depth, ...]: the candidates of each group in turn, and in the second half a family
    )
    groups: Array  # [depth, ...] of GROUP
    legal: Array  # [depth, block]: a bit for each column that may be played. The last is the root's
    played: Array  # [depth]: the word under trial
    queue: Array  # [depth, ...]: the guesses still to try
    choices: Array  # [depth, 2, ...]: the bounds and columns of the guesses that may be the move
    struck: Array  # [depth, block]: a bit for each column that is refuted without a trial
    # What has been learned.
    table: Array  # of ENTRY
    table_use: Array  # one TABLE_USE
    counters: Array  # one COUNTERS
    record: Array  # [move, 3]: its depth, a candidate there, and its word
    # A certificate. These are empty unless one is being written.
    claims: Array  # of CLAIM_ROW
    claim_index: Array  # [hash]: the latest claim about each position
    steps: Array  # [step, 4]: a claim, a guess, the first candidate of a group, and its claim
    symmetries: Array  # [symmetry, ...]: a claim, an order, and the new name of each symbol
    # Scratch space.
    offsets: Array  # [member]
    weights: Array  # [member]
    looks: Array  # [member, 2]
    neighbours: Array  # [member, NEIGHBOURS]: their rows
    shown: Array  # [member]: one guess's patterns
    coarse: Array  # [member]: weights, scaled down to bytes
    lane_sums: Array  # [lane]
    seen: Array  # [pattern]
    slot: Array  # [pattern]
    bounds: Array  # [listed guess]
    columns: Array  # [listed guess]
    kin: Array  # [family]: the candidates in it
    alike: Array  # [block]
    holders: Array  # [trait]: the candidates that have it
    holder_key: Array  # [trait, 2]: a hash of those candidates
    trait_seen: Array  # [trait + 1]: as `seen`
    stands_for: Array  # [trait]: the first that tells the same, or one past the last if silent
    telling: Array  # [2 * length + 1]: one word's traits that matter
    splits: Array  # [hash, 2]: a column, and the hash of its groups
    own_split: Array  # [member]
    layers: Array  # [layer, 2]: its size and its height
    sizes: Array  # [pattern and lane]: of a group
    excess: Array  # [column]: with its crowds
    doubt: Array  # [column]
    by_code: Array  # [code]: all zero between uses
    codes: Array  # [listed guess]
    held: Array  # [symbol, place]: the weight of the candidates that have it there
    kind: Array  # [symbol]: the first of its kind
    next_of_kind: Array  # [symbol]
    name_taken: Array  # [symbol]
    shuffle_order: Array  # [shuffle]: its row of `orders`
    renaming: Array  # [shuffle, symbol]
    spelling: Array  # [2, place]


class Node(NamedTuple):
    """A position: the candidates `members[depth, start : start + size]`, on frame `level`.

    Kernels copy a node by slices, so the order of its fields matters.
    """

    depth: int
    start: int
    size: int
    weight: int
    turns: int
    level: int
    #: The row of `Search.legal` that holds, once cut down by the clue of the word `pending`.
    legal: int
    pending: int
    #: A 128-bit hash of the rules that the clues so far impose.
    rules0: int
    rules1: int
    #: A weight of losses that cannot be avoided and is not charged for: all of them, or none.
    lost: int
    #: Whether every candidate may be played, even one in reserve.
    loose: int
    #: No legal guess makes more groups than these.
    most_groups: int
