"""Read the clues on a screenshot, in the game that some options stand for."""

from functools import lru_cache

from guesstree.errors import BadInput
from guesstree.play.options import Options
from guesstree.play.setup import Setup, set_up
from guesstree.reading.pictures.board import Board, see_board
from guesstree.reading.pictures.decoding import decode
from guesstree.reading.pictures.letters import illegible
from guesstree.reading.pictures.picture import Picture, PictureRow
from guesstree.reading.pictures.words import settle
from guesstree.rules.feedback import COLOURS


def read_picture(content: bytes, options: Options, name: str = "the picture") -> Picture:
    """Return what a picture's file shows. The board settles what the options leave open."""
    board = see_board(decode(content, name))
    return read_board(board, _setup_like(options, board.sample_word))


def read_board(board: Board, setup: Setup) -> Picture:
    """Return the board's rows as words of this game, or raise BadInput if it is of another."""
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
