"""The fields of each reply, for the OpenAPI description. A reply never loses a field."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Reply(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Refusal(Reply):
    error: str
    """One line: the cause, then the way out."""


class Health(Reply):
    status: Literal["ok"]
    version: str


class Advice(Reply):
    guess: str | None
    """Null once the game is solved."""
    source: Literal["tree", "live"]
    strategy: str
    remaining: int
    candidates: list[str] | None
    """The words left, if there are 20 or fewer."""
    widened: bool
    """Whether no answer fitted and a wider list was used."""
    widened_to: str | None
    solved: bool
    expected: float | None
    """The mean guesses still to play, where known."""


class Split(Reply):
    word: str
    rank: int
    bits: float
    groups: int
    largest: int
    singles: int
    words_left: float
    possible: bool
    """Whether the word could be the answer."""
    sizes: list[int]
    """The groups' sizes, largest first."""


class _Splits(Reply):
    remaining: int
    strategy: str
    widened: bool


class Ranking(_Splits):
    ranking: list[Split]


class Explanation(_Splits):
    splits: list[Split]


class Turn(Reply):
    guess: str
    pattern: str
    best: str | None
    grade: Literal["best", "ranked", "wasted"]
    grade_text: str
    better_than: int
    remaining_before: int
    remaining_after: int
    widened_to: str | None
    luck: int
    """From 0 to 100; 50 is average."""
    luck_text: str
    why_text: str | None
    splits: list[Split]
    """Those of the guess and of `best`, if that ranked higher."""


class Review(Reply):
    turns: list[Turn]
    answer: str | None
    solved: bool
    outcome: Literal["solved", "lost", "unfinished"]
    summary: str
    share: str
    notes: list[str]


class Practice(Reply):
    token: str
    """Send it back with every guess so far, and the same game fields."""
    length: int
    max_guesses: int
    clues: list[str]
    letters: dict[str, str]
    """The best colour that each letter played has shown: g, y or b."""
    solved: bool
    answer: str | None
    """Null until the game is won or lost."""


class Hint(Reply):
    hint: str


class StrategyOption(Reply):
    name: str
    summary: str
    live: bool
    """If not, its moves come only from trees."""


class TreeOption(Reply):
    name: str
    shipped: bool
    length: int
    mode: str
    max_guesses: int
    alphabet: list[str]


class Options(Reply):
    lengths: list[int]
    modes: list[str]
    answers: list[str]
    strategies: list[StrategyOption]
    trees: list[TreeOption]


class Standing(Reply):
    name: str
    game: str
    strategy: str
    opener: str
    answers: int
    total: float
    mean: float
    worst: int
    lost: int
    distribution: dict[str, int]
    """How many answers take each number of guesses."""
    proof: Literal["none", "opener", "full"]
    excess: float | None
    """The share by which the total exceeds that of the best proven tree for its game."""


class Trees(Reply):
    trees: list[Standing]


class Comparison(Trees):
    same_game: bool
    head_to_head: dict[str, object] | None
    """For two trees: `wins`, `ties` and the widest `differences`."""


class Branch(Reply):
    pattern: str
    remaining: int
    guess: str | None
    """The next move. Null for the win."""
    worst: int
    """The most guesses that a game down this branch takes, from the start."""


class Branches(Reply):
    guess: str
    remaining: int
    expected: float
    branches: list[Branch]
