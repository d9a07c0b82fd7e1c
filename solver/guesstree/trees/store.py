"""A tree's file: one JSON object that stands alone, with its header on the first line."""

import hashlib
import json
from operator import lt
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.errors import BadInput
from guesstree.files import MEGABYTE, read_bytes, write_text
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.moves import every_move
from guesstree.rules.words import LENGTHS, is_word
from guesstree.trees.referee import FaultyTree, Verdict, verify
from guesstree.trees.tree import Proof, Tree

FORMAT, VERSION = "guesstree-tree", 1
MOST_BYTES = 128 * MEGABYTE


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


def header_of(tree: Tree, verdict: Verdict) -> Header:
    return Header(
        tree.game.digest,
        tree.strategy,
        tree.settings,
        tree.opener,
        tree.opener_given,
        tree.proof.value,
        verdict.mean,
    )


def save_tree(tree: Tree, path: Path) -> Verdict:
    """Write a tree that the referee passes, and return the verdict."""
    verdict, game = verify(tree), tree.game
    header = {"format": FORMAT, "version": VERSION, **header_of(tree, verdict)._asdict()}
    body = {
        "mode": game.mode.value,
        "max_guesses": game.max_guesses,
        "answers": game.answers,
        "weights": game.weights,
        "scale": game.scale,
        "guesses": game.guesses,
        "reserve": game.reserve,
        "moves": tree.moves,
    }
    header["checksum"] = _checksum(header | body)
    lines = [_compact(fields)[1:-1] for fields in (header, *({k: v} for k, v in body.items()))]
    write_text(path, "{" + ",\n".join(lines) + "}\n")
    return verdict


def read_header(path: Path) -> Header | None:
    """The first line of a tree file, unchecked; None if the file does not start with a header."""
    try:
        with path.open("rb") as file:
            return _header(json.loads(file.readline(4096).rstrip(b",\r\n") + b"}"))
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


def load_tree(path: Path) -> tuple[Tree, Header]:
    """A tree exactly as it was saved. Raises BadInput for any other file."""
    tree, header, intact = _read(path)
    if not intact:
        raise BadInput(f"the tree {path} was altered after it was saved. Build or import it again.")
    return tree, header


def verify_file(path: Path) -> Verdict:
    """Replay a stored tree. A wrong move is named before a checksum that no longer fits."""
    tree, _, intact = _read(path)
    verdict = verify(tree)
    if not intact:
        raise FaultyTree(f"{path} was altered after it was saved")
    return verdict


def _read(path: Path) -> tuple[Tree, Header, bool]:
    content = read_bytes(path, "tree", MOST_BYTES)
    try:
        fields = json.loads(content)
        _check_format(fields, path)
        intact = fields.pop("checksum") == _checksum(fields)
        header = _header(fields)
        tree = Tree(
            _game(fields),
            fields["moves"],
            header.strategy,
            header.settings,
            Proof(header.proof),
            header.opener_given,
        )
        _check_moves(tree)
    except (ValueError, KeyError, TypeError, AttributeError, IndexError, RecursionError):
        if not content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
            raise _not_a_tree(path) from None
        raise BadInput(
            f"the tree {path} is cut off or damaged. Build or import it again."
        ) from None
    return tree, header, intact


def _not_a_tree(path: Path) -> BadInput:
    return BadInput(f"{path} is not a tree file. For a tree as text, use `guesstree import`.")


def _check_format(fields: Any, path: Path) -> None:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise _not_a_tree(path)
    _require(type(fields["version"]) is int and fields["version"] >= 1)
    if fields["version"] > VERSION:
        raise BadInput(
            f"the tree {path} has format version {fields['version']}, and this guesstree reads "
            f"up to version {VERSION}. Upgrade guesstree."
        )


def _header(fields: dict[str, Any]) -> Header:
    header = Header(*(fields[name] for name in Header._fields))
    _require(list(map(type, header)) == [str, str, dict, str, bool, str, float])
    _require(header.strategy.replace("-", "").isalpha() and header.proof in list(Proof))
    return header


def _game(fields: dict[str, Any]) -> Game:
    answers, guesses, reserve = (tuple(fields[name]) for name in ("answers", "guesses", "reserve"))
    weights = None if fields["weights"] is None else tuple(fields["weights"])
    (length,) = set(map(len, guesses))
    _require(length in LENGTHS and is_word("".join(guesses)))
    _require(all(all(map(lt, words, words[1:])) for words in (answers, guesses)))
    _require(bool(answers) and set(guesses).issuperset(answers + reserve))
    _require(weights is None or len(weights) == len(answers))
    counts = (fields["scale"], fields["max_guesses"], *(weights or ()))
    _require(set(map(type, counts)) == {int} and min(counts) > 0 and max(counts) < 2**63)
    mode = Mode(fields["mode"])
    return Game(answers, guesses, weights, fields["scale"], reserve, mode, fields["max_guesses"])


def _check_moves(tree: Tree) -> None:
    guesses = [moves["guess"] for moves in every_move(tree.moves)]
    _require(set(map(len, guesses)) == {tree.game.length} and is_word("".join(guesses)))


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _compact(fields: dict[str, Any], sort_keys: bool = False) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def _checksum(fields: dict[str, Any]) -> str:
    """Of the content, not the layout: a tree that was only reformatted still opens."""
    return hashlib.sha256(_compact(fields, sort_keys=True).encode()).hexdigest()
