"""The fields of each request have the names of the command line's options."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from guesstree.play.options import DECLARED, Declared, Options
from guesstree.rules.words import split_words
from guesstree.web.offer import ANSWER_LISTS
from guesstree.web.quotas import MOST_ITEMS, MOST_TOP

_SERVED = {name: declared for name, declared in DECLARED.items() if declared.served}


def _repeated(description: str, example: str) -> object:
    return Field(
        description=f"{description} Repeats, up to {MOST_ITEMS} on one board.", examples=[[example]]
    )


def _field(declared: Declared) -> tuple[Any, Any]:
    """Return the type and the description of an option. A request never names a file."""
    if declared.metavar == "FILE":
        description = f"{declared.help.partition('.')[0]}. Give the words, with commas."
        return list[str], Field([], description=description, examples=[["cigar,rebut"]])
    if declared.metavar == "LIST":
        declared = declared._replace(
            help="`likely`, the default, suits real puzzles.", choices=ANSWER_LISTS
        )
    # The choices are only described, so that a wrong one gets the solver's own message.
    choices: Any = {"enum": list(declared.choices)} if declared.choices else None
    examples = None if declared.example is None else [declared.example]
    described = Field(None, description=declared.help, examples=examples, json_schema_extra=choices)
    return declared.kind | None, described


ClueField = Annotated[list[str], _repeated("A guess and its colours.", "slate:bygbb")]
GuessField = Annotated[list[str], _repeated("A word that was played.", "slate")]


class Fields(BaseModel):
    # A misspelt `clue` must not be answered as if the game had no clues.
    model_config = ConfigDict(extra="forbid")


_OPTION_FIELDS: dict[str, Any] = {name: _field(declared) for name, declared in _SERVED.items()}


class GameFields(create_model("OptionFields", __base__=Fields, **_OPTION_FIELDS)):  # type: ignore[misc]
    def options(self) -> Options:
        given = {name: getattr(self, name) for name in _SERVED}
        for name, value in given.items():
            if isinstance(value, list):
                given[name] = tuple(sorted(set(split_words(value)))) or None
        return Options(**given)


class NextFields(GameFields):
    clue: ClueField = []


class RankFields(NextFields):
    top: Annotated[int, Field(description=f"How many guesses, from 1 to {MOST_TOP}.")] = 10


class ExplainFields(NextFields):
    word: Annotated[list[str], _repeated("A word to explain.", "crane")] = []


class ReviewFields(NextFields):
    guess: GuessField = []
    answer: Annotated[str | None, Field(description="Gives the guesses their colours.")] = None
    share: Annotated[str | None, Field(description="A share text, for the colours.")] = None


class ReadFields(GameFields):
    text: Annotated[str, Field(description="A share text, guesses or clues, and any answer.")]


class CheckFields(NextFields):
    guess: Annotated[list[str], _repeated("A word that has no colours yet.", "crane")] = []


class PracticeFields(GameFields):
    token: Annotated[str | None, Field(description="The game. Leave out to start one.")] = None
    seed: Annotated[int | None, Field(description="The same number gives the same word.")] = None
    give_up: Annotated[bool, Field(description="Ends the game, and shows the answer.")] = False
    guess: GuessField = []


class HintFields(NextFields):
    level: Annotated[int, Field(description="1 names a letter of the move, 2 the move.")] = 1


class CompareFields(Fields):
    tree: Annotated[list[str], _repeated("A tree on offer.", "entropy-5")] = []


class BranchesFields(Fields):
    tree: Annotated[str, Field(description="A tree on offer.", examples=["entropy-5"])]
    clue: ClueField = []
