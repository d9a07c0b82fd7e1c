"""The fields of each request. They have the names of the command line's options."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from guesstree.planning.strategies import STRATEGIES
from guesstree.rules.modes import Mode
from guesstree.rules.tiling import Tiles
from guesstree.rules.words import split_words
from guesstree.setup.options import FLAGS, Options
from guesstree.web.offer import ANSWER_LISTS
from guesstree.web.quotas import MOST_ITEMS, MOST_TOP


def _one_of(description: str, choices: tuple[str, ...]) -> object:
    """A choice that is only documented here, so that a wrong one gets the solver's own message."""
    return Field(description=description, json_schema_extra={"enum": list(choices)})


def _repeated(description: str, example: str) -> object:
    return Field(
        description=f"{description} Repeats, up to {MOST_ITEMS} on one board.", examples=[[example]]
    )


def _as_option(name: str, example: object) -> object:
    return Field(description=FLAGS[name][2], examples=[example])


Clues = Annotated[list[str], _repeated("A guess and its colours.", "slate:bygbb")]
Guesses = Annotated[list[str], _repeated("A word that was played.", "slate")]


class Fields(BaseModel):
    # A misspelt `clue` must not be answered as if the game had no clues.
    model_config = ConfigDict(extra="forbid")


class GameFields(Fields):
    length: Annotated[
        int | None, Field(description="Default: that of the words given, else 5.", examples=[5])
    ] = None
    mode: Annotated[str | None, _one_of("Default: normal.", tuple(Mode))] = None
    answers: Annotated[str | None, _one_of("`likely` suits real puzzles.", ANSWER_LISTS)] = None
    strategy: Annotated[
        str | None, _one_of("Default: the best tree, and `search` off it.", tuple(STRATEGIES))
    ] = None
    opener: Annotated[
        str | None, Field(description="The first guess, or a fixed opening.", examples=["crane"])
    ] = None
    tree: Annotated[
        str | None, Field(description="A tree on offer, with the lists and mode that it carries.")
    ] = None

    used: Annotated[
        list[str], Field(description="Past answers, with commas.", examples=[["cigar,rebut"]])
    ] = []
    used_weight: Annotated[float | None, _as_option("used_weight", 0.1)] = None
    boards: Annotated[int | None, _as_option("boards", 4)] = None
    first_letter: Annotated[str | None, _as_option("first_letter", "m")] = None
    ignore_accents: Annotated[bool | None, _as_option("ignore_accents", True)] = None
    own_letters: Annotated[str | None, _as_option("own_letters", "ñ")] = None
    count_as: Annotated[str | None, _as_option("count_as", "œ=oe")] = None
    tiles: Annotated[str | None, _one_of("What fills a tile.", tuple(Tiles))] = None
    adversary: Annotated[bool, Field(description="Whether the adversary gives the colours.")] = (
        False
    )

    def options(self) -> Options:
        given = {name: getattr(self, name) for name in GameFields.model_fields}
        given["used"] = tuple(sorted(set(split_words(self.used)))) or None
        return Options(**given)


class NextFields(GameFields):
    clue: Clues = []


class RankFields(NextFields):
    top: Annotated[int, Field(description=f"How many guesses, from 1 to {MOST_TOP}.")] = 10


class ExplainFields(NextFields):
    word: Annotated[list[str], _repeated("A word to explain.", "crane")] = []


class ReviewFields(NextFields):
    guess: Guesses = []
    answer: Annotated[str | None, Field(description="Gives the guesses their colours.")] = None
    share: Annotated[str | None, Field(description="A share text, for the colours.")] = None


class CheckFields(NextFields):
    guess: Annotated[list[str], _repeated("A word that has no colours yet.", "crane")] = []


class PracticeFields(GameFields):
    token: Annotated[str | None, Field(description="The game. Leave out to start one.")] = None
    seed: Annotated[int | None, Field(description="The same number gives the same word.")] = None
    give_up: Annotated[bool, Field(description="Ends the game, and shows the answer.")] = False
    guess: Guesses = []


class HintFields(NextFields):
    level: Annotated[int, Field(description="1 names a letter of the move, 2 the move.")] = 1


class CompareFields(Fields):
    tree: Annotated[list[str], _repeated("A tree on offer.", "entropy-5")] = []


class BranchesFields(Fields):
    tree: Annotated[str, Field(description="A tree on offer.", examples=["entropy-5"])]
    clue: Clues = []
