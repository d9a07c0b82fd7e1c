"""What was read in a screenshot."""

from guesstree.errors import BadInput
from guesstree.reply import Reply


class PictureRow(Reply):
    guess: str
    """The likeliest word, or a _ for each tile if nothing of it shows."""
    pattern: str
    doubt: str | None
    """Why the row may be misread, or null if it is sure."""


class Picture(Reply):
    """The scored rows of the board in a screenshot."""

    length: int
    rows: tuple[PictureRow, ...]

    def clues(self) -> list[str]:
        """Return the rows as clues, or raise BadInput if any of them is not sure."""
        clues = [f"{row.guess}:{row.pattern}" for row in self.rows]
        doubts = [f"row {n} ({row.doubt})" for n, row in enumerate(self.rows, 1) if row.doubt]
        if doubts:
            raise BadInput(
                f"the picture is unclear in {' and in '.join(doubts)}. "
                f"Mend these clues, and give them instead: {' '.join(clues)}"
            )
        return clues
