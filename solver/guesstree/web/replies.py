"""The replies that only the routes give."""

from typing import Literal

from guesstree.history.sums import Sums
from guesstree.reading.pictures.picture import Picture
from guesstree.reply import Reply
from guesstree.trees.comparison import Entry


class Refusal(Reply):
    error: str
    """One line: the cause, then the way out."""
    kind: str
    """`bad_input`, `bad_request`, `no_fit`, `no_tree`, `no_result` or `busy`."""
    clue: str | None = None
    """The clue that is most likely at fault, if any is."""
    option: str | None = None
    """The field that is at fault, if one is."""
    board: int | None = None
    """On several boards, the number of the one where `clue` is at fault."""


class Health(Reply):
    status: Literal["ok"]
    version: str


class Slips(Reply):
    slips: list[str | None]
    """For each clue and then each guess, what is odd about its word, if anything."""
    words: list[str]
    """The same words, as the lists spell them."""


class WordsOnBoard(Reply):
    likely: dict[str, float]
    """The chance of each likely word, likeliest first, for the first thousand."""
    obscure: list[str]
    """The first thousand of the obscure words, commonest first."""


class WordsLeft(Reply):
    boards: list[WordsOnBoard]


class GameRead(Reply):
    """A pasted game, in the fields that `review` takes."""

    tree: str | None
    answers: str | None
    length: int
    boards: int
    mode: str
    adversary: bool
    clue: list[str]
    answer: str | None
    date: str | None
    """The day of the game, if a share text has its Wordle's number."""
    puzzle: str | None
    """The request's own puzzle, if its feedback is not Wordle's."""


class PictureRead(Picture):
    """The scored rows of a screenshot, and the tree or the list that suits them."""

    tree: str | None
    answers: str | None


class GameKept(Reply):
    """What a client must do to store a game that it keeps."""

    id: str
    """The key to store the line under. If the history had this game, it is the id that it had."""
    line: str
    """The line to store, as text."""
    replaced: list[str]
    """The ids of the games that it replaces. Remove them first."""
    is_new: bool
    text: str
    """A sentence that gives the game's date, and says what it has replaced."""


class HistoryRead(Sums):
    """The sums of a history, with the games that were added to it."""

    unreadable: list[int]
    """The numbers of those of `lines` that are damaged, or from a later release."""
    added: dict[str, int]
    """The lines of `add` that the history lacked: the key to store each under, and its number."""
    notes: list[str]
    """They name the lines of `add` that cannot be read."""
    kept: GameKept | None
    """What came of the line in `keep`, if there was one."""


class HistoryLine(Reply):
    line: str


class Trees(Reply):
    trees: list[Entry]


class Practice(Reply):
    token: str
    """The game's token. Send it back with every guess so far, and the same game fields."""
    length: int
    max_guesses: int
    clues: list[str]
    letters: dict[str, str]
    """The best colour that each letter played has shown: g, y or b."""
    solved: bool
    answer: str | None
    """The hidden word, or null until the game is over. Commas part the words of several boards."""
    boards: int
    bounds: list[str]
    """By peaks, on one board, the letters that each place has left, as `d–k`. Otherwise empty."""
