"""Read the clues on a screenshot, in the game that some options stand for."""

from collections.abc import Callable
from functools import lru_cache, partial

from guesstree.errors import BadInput
from guesstree.play.options import Options
from guesstree.play.setup import Setup, set_up
from guesstree.reading.pictures.board import Board, see_board
from guesstree.reading.pictures.decoding import decode
from guesstree.reading.pictures.letters import illegible
from guesstree.reading.pictures.picture import Picture, PictureRow
from guesstree.reading.pictures.regions import Pixels
from guesstree.reading.pictures.shapes import shapes
from guesstree.reading.pictures.words import settle
from guesstree.rules.feedback import COLOURS


def read_picture(content: bytes, options: Options, name: str = "the picture") -> Picture:
    """Return what a picture's file shows. The board settles what the options leave open."""
    return read_pixels(decode(content, name), partial(_setup_like, options))


def read_pixels(pixels: Pixels, set_up_for: Callable[[str], Setup]) -> Picture:
    """Return what the picture shows. `set_up_for` gives the game for a word like the board's."""
    board = see_board(pixels)
    setup = set_up_for(_sample_word(board))
    game = setup.game
    if game.feedback is not COLOURS or game.boards > 1:
        raise BadInput(
            "a picture is read only for a game of one board with Wordle's colours. "
            "Give the clues instead."
        )
    if game.length != board.length:
        raise BadInput(
            f"the picture's board is for words of {board.length} letters, but this game's have "
            f"{game.length}. Choose lists of that length."
        )
    words = list(settle(board.rows, setup)) if board.rows else []
    # Some scripts pass for Latin letter by letter, but then they spell no word.
    if len(words) > 1 and all(doubt and not setup.lists(word) for word, doubt in words):
        raise illegible()
    rows = zip(words, board.rows, strict=True)
    return Picture(board.length, tuple(PictureRow(w, row.colours, why) for (w, why), row in rows))


@lru_cache(maxsize=4)
def _setup_like(options: Options, word: str) -> Setup:
    """Return a player's game for these options and a word. A folder of pictures shares one."""
    return set_up(options, [word], for_player=True)


def _sample_word(board: Board) -> str:
    """Return a word, a number or an equation of the board's length, whichever the board holds."""
    letters = [letter for row in board.rows for letter in row.letters]
    is_letter = [character.isalpha() for character in shapes().characters]
    is_sign = [not flag for flag in is_letter]
    if sum(one.costs[is_sign].min() - one.costs[is_letter].min() for one in letters) >= 0:
        return "a" * board.length
    if any(letter.likest == "=" for letter in letters):
        return "1+1=".ljust(board.length, "1")
    return "1" * board.length
