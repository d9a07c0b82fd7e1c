"""A tree's file is one JSON object that stands alone, with its header on the first line."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import isclose
from operator import lt
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, read_bytes, write_text
from guesstree.formats import MALFORMED, Format, require
from guesstree.rules.alphabet import Alphabet, new_alphabet
from guesstree.rules.feedback import feedback_named
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.moves import Moves, every_move
from guesstree.rules.tiling import FINAL_FORMS, Tiles
from guesstree.rules.words import LENGTHS, MOST_WORDS
from guesstree.trees.referee import Verdict, verify
from guesstree.trees.replay import FaultyTree
from guesstree.trees.tree import Proof, Tree

FORMAT = Format(
    "tree", "Build it again, or for a tree as text use `guesstree import`.", 4, ("feedback",)
)
MOST_BYTES = 128 * MEGABYTE

_CYRILLIC = frozenset(map(chr, range(0x400, 0x500)))


class Header(NamedTuple):
    """What it takes to choose among trees without reading them."""

    #: The digest of the tree's game.
    game: str
    strategy: str
    settings: dict[str, float]
    opener: str
    opener_given: bool
    proof: str
    #: The referee's mean when the tree was saved.
    mean: float
    #: The share of games that the tree loses, by weight. Files of the first release lack it.
    lost_share: float | None = None
    followers: Sequence[str] = ()
    #: The mean guesses where a game stops at the limit. Files before version 3 lack it.
    played: float | None = None

    @property
    def opening(self) -> tuple[str, ...]:
        return (self.opener, *self.followers)


class Stored(NamedTuple):
    tree: Tree
    header: Header


def header_of(verdict: Verdict) -> Header:
    tree = verdict.tree
    return Header(
        tree.game.digest,
        tree.strategy,
        tree.settings,
        tree.opener,
        tree.opener_given,
        tree.proof.value,
        verdict.mean,
        verdict.lost_share,
        tree.followers,
        verdict.played(),
    )


def save_tree(tree: Tree, path: Path) -> Verdict:
    """Write a tree that the referee passes, and return the verdict."""
    verdict = verify(tree)
    write_text(path, tree_text(verdict))
    return verdict


def tree_text(verdict: Verdict) -> str:
    """Return what the file of the verdict's tree holds."""
    tree = verdict.tree
    body = _lists_and_rules(tree.game) | {"moves": tree.moves}
    header = FORMAT.stamp_for(body) | header_of(verdict)._asdict()
    header["checksum"] = _checksum(header | body)
    lines = [_compact(header)[1:-1], *(_line(name, value) for name, value in body.items())]
    return "{" + ",\n".join(lines) + "}\n"


def packed_game(game: Game) -> dict[str, Any]:
    """Return a game as a tree's file holds it, for another file to hold."""
    fields = _lists_and_rules(game)
    return {"version": FORMAT.stamp_for(fields)["version"], "game": game.digest} | fields


def _lists_and_rules(game: Game) -> dict[str, Any]:
    return {
        **game.feedback.stamp,
        "mode": game.mode.value,
        "max_guesses": game.max_guesses,
        "alphabet": game.alphabet.options,
        "answers": game.answers,
        "weights": game.weights,
        "scale": game.scale,
        "guesses": game.guesses,
        "reserve": game.reserve,
    }


def read_header(path: Path) -> Header | None:
    """Return a tree file's header, unchecked, or None if the first line is not a header."""
    try:
        with path.open("rb") as file:
            return _header(json.loads(file.readline(4096).rstrip(b",\r\n") + b"}"))
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def load_tree(path: Path) -> Stored:
    """Load a tree that is exactly as it was saved. Raise BadInput for any other file."""
    stored, intact = _read(path)
    if not intact:
        raise BadInput(f"the tree {path} was altered after it was saved. Build or import it again.")
    return stored


def shared_tree(path: Path, game: Game | None = None) -> Stored:
    """Return what `load_tree` does, with one copy for all who ask, until the file changes.

    A caller who has the tree's `game` already is spared the reading of its lists.
    """
    with suppress(OSError):
        status = path.stat()
        return _shared(path.resolve(), status.st_ino, status.st_mtime_ns, status.st_size).load(game)
    return load_tree(path)


class _SharedFile:
    def __init__(self, path: Path, *_edition: int) -> None:
        self._path = path
        self._stored: Stored | None = None

    def load(self, game: Game | None) -> Stored:
        if self._stored is None:
            quickly = _moves_alone(self._path, game) if game else None
            self._stored = quickly or load_tree(self._path)
        return self._stored


_shared = lru_cache(maxsize=32)(_SharedFile)


def _moves_alone(path: Path, game: Game) -> Stored | None:
    """Return the tree if the file is for this game, and is byte for byte as `save_tree` wrote it.

    Each line after the first is then one field, just as the checksum spells it.
    """
    with suppress(*MALFORMED):
        first, *lines = read_bytes(path, "tree file", MOST_BYTES).decode()[1:-2].split(",\n")
        fields = json.loads("{" + first + "}")
        checksum, header = fields.pop("checksum"), _header(fields)
        lines += (_line(name, value) for name, value in fields.items())
        content = "{" + ",".join(sorted(lines)) + "}"
        require(hashlib.sha256(content.encode()).hexdigest() == checksum)
        require(fields["version"] == FORMAT.stamp_for(game.feedback.stamp)["version"])
        require(header.game == game.digest)
        (moves,) = (line for line in lines if line.startswith('"moves":'))
        return Stored(_tree(game, json.loads("{" + moves + "}")["moves"], header), header)
    return None


def verify_file(path: Path) -> Verdict:
    """Replay a stored tree, and work its header out again.

    A wrong move is named before a checksum that no longer fits.
    """
    stored, intact = _read(path)
    verdict = verify(stored.tree)
    if not intact:
        raise FaultyTree(f"{path} was altered after it was saved")
    stated, found = stored.header, header_of(verdict)
    if stated.game != found.game:
        raise FaultyTree("its digest is not that of its lists and rules")
    if stated.opener != found.opener:
        raise FaultyTree("its moves do not start with the opener that it names")
    for figure in ("mean", "lost_share", "played"):
        given, true = getattr(stated, figure), getattr(found, figure)
        if given is not None and not isclose(given, true):
            raise FaultyTree(f"its `{figure}` should be {true}")
    return verdict


def _read(path: Path) -> tuple[Stored, bool]:
    with FORMAT.opened(path, MOST_BYTES, _may_be_tree) as fields:
        intact = fields.pop("checksum") == _checksum(fields)
        header = _header(fields)
        if header.strategy == "search" and fields["weights"] and fields["reserve"]:
            # Only earlier releases claimed a proof here, and it left out the rarest words.
            header = header._replace(proof=Proof.NONE.value)
        tree = _tree(unpacked_game(fields), fields["moves"], header)
        guesses = [*header.opening, *(moves["guess"] for moves in every_move(tree.moves))]
        require(_length_of(guesses, tree.game.alphabet) == tree.game.length)
        return Stored(tree, header), intact


def _tree(game: Game, moves: Moves, header: Header) -> Tree:
    label = header.strategy, header.settings, Proof(header.proof)
    return Tree(game, moves, *label, header.opener_given, tuple(header.followers))


def _may_be_tree(text: str) -> bool:
    """Whether the text has no more parts than its moves need. Parsing takes 25 times its size."""
    moves = text.count('"guess"')
    brackets = text.count("{") + text.count("[")
    return brackets <= 2 * moves + 1000 and text.count(",") <= 2 * moves + 8 * MOST_WORDS


def _header(fields: dict[str, Any]) -> Header:
    header = Header(**{name: fields[name] for name in Header._fields if name in fields})
    require(list(map(type, header[:7])) == [str, str, dict, str, bool, str, float])
    require(header.strategy.replace("-", "").isalpha() and header.proof in list(Proof))
    require(isinstance(header.lost_share, float | None) and isinstance(header.played, float | None))
    require(type(header.settings.get("loss_cost", 0)) is int)
    require(all(type(word) is str for word in header.followers))
    return header


def unpacked_game(fields: dict[str, Any]) -> Game:
    """Return the game in a tree file's fields. Raise one of MALFORMED if they are not sound."""
    answers, guesses, reserve = (tuple(fields[name]) for name in ("answers", "guesses", "reserve"))
    weights = None if fields["weights"] is None else tuple(fields["weights"])
    alphabet = _alphabet(fields, guesses)
    require(all(all(map(lt, words, words[1:])) for words in (answers, guesses)))
    require(bool(answers) and set(guesses).issuperset(answers + reserve))
    require(weights is None or len(weights) == len(answers))
    counts = (fields["scale"], fields["max_guesses"], *(weights or ()))
    require(set(map(type, counts)) == {int} and min(counts) > 0 and max(counts) < 2**63)
    feedback = feedback_named(fields.get("feedback"))
    rules = Mode(fields["mode"]), fields["max_guesses"], alphabet
    game = Game(answers, guesses, weights, fields["scale"], reserve, *rules, feedback=feedback)
    if alphabet.tiles == Tiles.CLUSTERS and game.digest != fields["game"]:
        game = _with_conjuncts_cut(game)
    require(_length_of(guesses, game.alphabet) in LENGTHS)
    return game


def _alphabet(fields: dict[str, Any], guesses: Sequence[str]) -> Alphabet:
    """Return the alphabet that reads a tree's words as they were read when it was built."""
    text, options = "".join(guesses), fields.get("alphabet")
    if options is None:  # each final form was a letter of its own
        options = {"own_letters": ",".join(form for form in FINAL_FORMS if form in text)}
    try:
        alphabet = new_alphabet(**options).admitting([text])
    except BadInput:
        raise ValueError from None
    if int(fields["version"]) < 3 and alphabet.ignore_accents and not _CYRILLIC.isdisjoint(text):
        # Every mark that Unicode can take off a letter was an accent, so й counted as и.
        bases = {c: unicodedata.normalize("NFD", c)[0] for c in _CYRILLIC - {*alphabet.own_letters}}
        pairs = ((c, base) for c, base in bases.items() if c != base and c.islower())
        return alphabet._replace(count_as=tuple(sorted(pairs)))
    return alphabet


def _with_conjuncts_cut(game: Game) -> Game:
    """Return the game with each cluster ending at its virama, as it did before Unicode 15.1."""
    import regex

    halves = regex.findall(r"\p{L}\p{M}*\p{ccc=Virama}", " ".join(game.guesses))
    own_letters = tuple(sorted({*game.alphabet.own_letters, *halves}))
    return replace(game, alphabet=game.alphabet._replace(own_letters=own_letters))


def _length_of(words: Sequence[str], alphabet: Alphabet) -> int:
    """Return the length of the words. Raise ValueError unless all are words of one length."""
    text = "".join(words)
    require(alphabet.is_word(text))
    (length,) = set(map(len, words if alphabet.is_literal(text) else map(alphabet.letters, words)))
    return length


def _compact(fields: dict[str, Any], sort_keys: bool = False) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def _line(name: str, value: Any) -> str:
    """Return one field as the checksum spells it."""
    return _compact({name: value}, sort_keys=True)[1:-1]


def _checksum(fields: dict[str, Any]) -> str:
    """Hash the content and not the layout, so that a tree that was only reformatted still opens."""
    return hashlib.sha256(_compact(fields, sort_keys=True).encode()).hexdigest()
