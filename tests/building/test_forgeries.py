"""The checker believes no field: whatever is forged, it refuses or its verdict is true."""

import copy
import json
import math
import random
import re
from collections import Counter
from contextlib import suppress
from itertools import product

import numpy as np
import pytest

import guesstree_check as checker
from certified import ALONE, files_of, passed_off, proved_tree, refusal
from exhaustive import Exhaustive, random_game, trap_game
from guesstree.building.whole import build_tree
from guesstree.engine.strategies import ENTROPY, OPTIMAL, SEARCH, STRATEGIES
from guesstree.errors import GuesstreeError
from guesstree.formats import MALFORMED
from guesstree.rules.alphabet import READING, new_alphabet
from guesstree.rules.game import Game, digest, new_game
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from guesstree.trees.replay import replay
from guesstree.trees.store import unpacked_game, verify_file
from guesstree.trees.tree import Proof
from small_trees import sealed

pytestmark = pytest.mark.long  # the checker takes a while to compile

ABSENT = object()
BATCH = WordList(("batch", "catch", "hatch", "latch", "match", "patch", "watch"))
PROBES = ("blimp", "clamp", "whelp")


def game_to_forge(seed):
    """Every other game has a reserve, and in every third some words spell the letter а as z."""
    game = trap_game(seed) if seed % 4 == 3 else random_game(seed, 7, 4, 3, reserve=seed % 2)
    if seed % 3:
        return game
    spelling = {word: word.replace("а", "z", at % 2) for at, word in enumerate(game.guesses)}
    answers, weights = zip(*sorted((spelling[a], w) for a, w in game.weight.items()), strict=True)
    rules = game.mode, game.max_guesses, map(spelling.get, game.reserve)
    listed = WordList(answers, game.weights and weights)
    return new_game(listed, spelling.values(), *rules, new_alphabet(count_as="z=а"))


def forgeries(honest, tree, rng):
    """For each field of the tree, of the header and of the certificate, some other values."""
    fields, header, (bounds, steps) = honest["tree"], honest["header"], honest["arrays"].values()
    answers, guesses, reserve = fields["answers"], fields["guesses"], fields["reserve"]
    weights, limit = fields["weights"] or [1] * len(answers), fields["max_guesses"]
    word, unlisted = rng.choice(guesses), "y" * tree.game.length
    probe = "".join(map(rng.choice, zip(*answers, strict=True)))
    one, other = rng.sample(sorted(set("".join(guesses))), 2)
    letters = header["letters"]
    alphabet = {
        "tiles": ["clusters", "jamo", "syllables"],
        "ignore_accents": [True, 1],
        "own_letters": [word[:2], one],
        "count_as": ["", f"{one}={other}", f"{one}=yy"],
        "first_letter": [one],
    }
    assert tuple(alphabet) == READING
    settings = {"loss_cost": [limit, limit + 1, limit + 2, 99, 9.5], "bonus": [0.5], "width": [3]}
    assert set(settings) == {name for each in STRATEGIES.values() for name in each.options}

    def with_move(guess):
        moves = move = copy.deepcopy(fields["moves"])
        while "then" in move and rng.random() < 0.6:
            move = rng.choice(list(move["then"].values()))
        move["guess"] = guess
        return moves

    def nudged(array):
        changed = array.copy()
        changed.flat[rng.sample(range(array.size), min(array.size, 1))] += rng.choice([-1, 1])
        return changed

    def shuffled(items):
        return rng.sample(items, len(items))

    figures = [0.5, 1.0, math.nan]
    of_tree = {
        "format": ["guesstree-proof"],
        "version": [1, 2, 5, True],
        "game": ["0" * 64],
        "checksum": ["0" * 64],
        "strategy": [*STRATEGIES, "imported"],
        "settings": [{}, *({name: x} for name, values in settings.items() for x in values)],
        "opener": [*rng.sample(guesses, 2), unlisted],
        "opener_given": [not fields["opener_given"]],
        "followers": [[], [word], [*fields["followers"], word], [unlisted], [fields["opener"]]],
        "proof": list(map(str, Proof)),
        "mean": figures,
        "played": figures,
        "lost_share": figures,
        "mode": ["normal", "hard", "strict", "easy"],
        "max_guesses": [0, limit - 1, limit + 1, limit + 0.5, 2**64],
        "alphabet": [{}, *({name: x} for name, values in alphabet.items() for x in values)],
        "answers": [answers[1:], answers[::-1], [*answers, answers[-1]], sorted({*answers, word})],
        "weights": [
            *(None, shuffled(weights), weights[1:], [0, *weights[1:]], [-w for w in weights]),
            *([w + rng.random() for w in weights], [w + rng.randrange(2) for w in weights]),
        ],
        "scale": [0, 10],
        "guesses": [
            *(sorted({*guesses, new}) for new in (probe, unlisted, unlisted + "y", word.upper())),
            *(guesses[::-1], sorted([*guesses, word]), sorted({*guesses} - {word})),
            sorted({*guesses, word.replace("а", "z")}),
        ],
        "reserve": [[], reserve[1:], [unlisted], *(sorted({*reserve, w}) for w in guesses[::2])],
        "moves": [
            *(with_move(guess) for guess in (*rng.sample(guesses, 2), unlisted)),
            *(build_tree(tree.game, ENTROPY, start, ALONE).moves for start in ([], [word])),
            {"guess": fields["opener"]},
        ],
    }
    of_header = {
        "format": ["guesstree-tree"],
        "version": [2, True],
        "game": ["0" * 64],
        "opening": [[], [word], [fields["opener"]], header["opening"][:-1], [*tree.opening, word]],
        "answers": [shuffled(answers), header["answers"][1:], [*header["answers"], answers[0]]],
        "letters": [
            *({}, letters | {word: list(unlisted)}),
            dict(zip(sorted(rng.sample(guesses, len(letters))), letters.values(), strict=True)),
        ],
    }
    of_arrays = {
        "bounds": [nudged(bounds), bounds + 1, bounds[:-1], np.tile(bounds, 2), bounds + 0.5],
        "steps": [nudged(steps), steps[1:], steps[::-1], steps.repeat(2, axis=0), steps + 0.5],
    }
    return {"tree": of_tree, "header": of_header, "arrays": of_arrays}


def of_other_types(value):
    as_numbers = [float(value), value + 0.5] if isinstance(value, int) else []
    as_texts = (
        ["".join(map(str, value)), dict.fromkeys(map(str, value))] if type(value) is list else []
    )
    return [ABSENT, None, True, 1, str(value), [value], [], {}, *as_numbers, *as_texts]


def forged(honest, file, name, value, thoroughly):
    """Change one field, and mend the digests. A thorough forger mends all else that follows."""
    files = {part: dict(fields) for part, fields in honest.items()}
    tree, header = files["tree"], files["header"]

    def mend(fields, **values):
        fields |= {
            key: x for key, x in values.items() if (fields is not files[file] or key != name)
        }

    files[file][name] = value
    if value is ABSENT:
        del files[file][name]
    with suppress(*MALFORMED, GuesstreeError):
        if thoroughly:
            game = unpacked_game(tree)
            spelled = {word: list(game.alphabet.letters(word)) for word in game.guesses}
            order = [word for word in header["answers"] if word in game.answers]
            order = sorted(dict.fromkeys([*order, *game.answers]), key=lambda a: -game.weight[a])
            mend(header, letters={w: x for w, x in spelled.items() if x != [*w]}, answers=order)
            paths, limit = replay(tree["moves"], Position.of(game)), game.max_guesses
            lengths, weights = np.array([len(paths[a]) for a in game.answers]), game.weights
            each = {
                "mean": lengths,
                "played": lengths.clip(1, limit),
                "lost_share": lengths > limit,
            }
            mend(tree, **{key: float(np.average(x, weights=weights)) for key, x in each.items()})
            mend(tree, opener=tree["moves"]["guess"])
    with suppress(*MALFORMED):
        letters = header["letters"]
        respelled = [" ".join(letters[word]) for word in tree["guesses"] if word in letters]
        rules = tree["scale"], tree["mode"], tree["max_guesses"]
        lists = tree["answers"], tree["guesses"], tree["weights"] or (), tree["reserve"], rules
        for fields in (tree, header):
            mend(fields, game=digest(*lists, *filter(None, [respelled])))
    mend(tree, checksum=sealed(tree)["checksum"])
    return files


def written(files, folder):
    (folder / "tree.json").write_text(json.dumps(files["tree"]))
    header = np.frombuffer(json.dumps(files["header"]).encode(), np.uint8)
    np.savez(folder / "proof.npz", header=header, **files["arrays"])
    return [str(folder / "tree.json"), str(folder / "proof.npz")]


def confirm(verdict, files, path):
    """Hold the verdict and the tree's own claim to a plain search of the game that is stated."""
    tree = verify_file(path).tree
    game, order = tree.game, files["header"]["answers"]
    opening, total, answers, guesses, mode, limit = re.search(
        r"no tree (?:that opens with (\S+) )?has a total below this one's (\d+), for its (\d+) "
        r"answers and (\d+) guesses in (\w+) mode.\nThe limit on guesses is (\d+)\.",
        verdict,
    ).groups("")
    assert (int(answers), int(guesses)) == (len(game.answers), len(game.guesses))
    assert (mode, int(limit)) == (game.mode, game.max_guesses)
    assert ("weights from" in verdict) == bool(game.weights or game.scale > 1)
    assert ("The reserve has" in verdict) == bool(game.reserve)
    assert ("differ from the spelling" in verdict) == bool(game.respellings)
    loss = re.search(r"A lost game counts as (\d+) guesses", verdict)
    loss_cost = int(loss[1]) if loss else math.inf
    assert tree.may_lose == bool(loss)
    assert loss_cost == tree.settings.get("loss_cost", loss_cost)
    assert loss_cost > game.max_guesses * sum(game.weight.values()) or "loss_cost" in tree.settings

    read = {word: tuple(game.alphabet.letters(word)) for word in game.guesses}
    lists = (tuple(map(read.get, words)) for words in (game.answers, game.guesses, game.reserve))
    plain = Game(next(lists), next(lists), game.weights, 1, next(lists), game.mode)
    search = Exhaustive(plain, price=loss_cost - game.max_guesses)
    if "Where weights tie" not in verdict:  # then it holds even if ties go against the reserve
        order = sorted(order, key=lambda word: (-game.weight[word], word not in game.reserve))
    start = tuple(map(read.get, order)), frozenset(plain.guesses), game.max_guesses
    for fixed in (opening.split(",") if opening else (), tree.opening * (tree.proof != "full")):
        assert search.opened(tuple(map(read.get, fixed)), *start) == int(total)
    paths = replay(tree.moves, Position.of(game))
    costs = {a: len(path) if len(path) <= int(limit) else loss_cost for a, path in paths.items()}
    assert sum(game.weight[answer] * cost for answer, cost in costs.items()) == int(total)


def test_a_change_to_any_field_is_refused_or_gets_a_true_verdict(tmp_path, capsys):
    trees = list(filter(None, (proved_tree(seed, game_to_forge(seed)) for seed in range(10))))
    statuses = Counter()
    for seed, tree in enumerate(trees):
        fields, header, _, _ = files_of(tree, tmp_path)
        with np.load(tmp_path / "proof") as file:
            arrays = {name: file[name] for name in file.files if name != "header"}
        honest = {"tree": fields, "header": header, "arrays": arrays}
        changes = forgeries(honest, tree, random.Random(seed))
        for file, own in honest.items():
            assert changes[file].keys() == own.keys(), "a new field needs forgeries of its own"
            for name, value in own.items() if seed == 0 and file != "arrays" else ():
                changes[file][name] += of_other_types(value)
        capsys.readouterr()  # any note of a compile
        changes["tree"]["boards"] = changes["header"]["boards"] = [2]

        each = [(f, name, x) for f in changes for name, xs in changes[f].items() for x in xs]
        for (file, name, value), thoroughly in product(each, [False, True]):
            files = forged(honest, file, name, value, thoroughly)
            status = checker.main(written(files, tmp_path))
            verdict, error = capsys.readouterr()
            statuses[status] += 1
            if status == 0:
                assert name != "boards"
                confirm(verdict, files, tmp_path / "tree.json")
            else:
                assert (verdict, error[:7], error.count("\n")) == ("", "error: ", 1)
    assert min(statuses[status] for status in (0, 1, 2)) > 50


def test_a_certificate_for_a_narrower_game_proves_nothing_of_the_wider_one(tmp_path):
    """The least total is 17, unless BLIMP and CLAMP are out of use."""
    wide = new_game(BATCH, PROBES)
    blind = new_game(BATCH, ("blimp", "whelp"), alphabet=new_alphabet(count_as="i=z"))
    held = new_game(BATCH, PROBES, reserve=PROBES[:2])
    assert Exhaustive(wide).total() == 17

    fields, header, *arrays = files_of(narrow := build_tree(held, OPTIMAL, (), ALONE), tmp_path)
    verdict = checker.check(fields, header, *arrays)
    assert f"this one's {Exhaustive(held).total()}," in verdict
    assert "The reserve has 2 of the guesses (blimp, clamp)" in verdict
    unheld = sealed(fields | {"reserve": [], "game": wide.digest})
    assert "fails for the guess" in refusal(unheld, header | {"game": wide.digest}, *arrays)
    cheat = passed_off(build_tree(held, OPTIMAL, ["blimp"], ALONE), narrow)
    assert "rule of the reserve" in refusal(cheat, header, np.minimum(arrays[0], 17), arrays[1])

    fields, header, *arrays = files_of(build_tree(blind, OPTIMAL, (), ALONE), tmp_path)
    assert '{"count_as": "i=z"}' in checker.check(fields, header, *arrays)
    assert "digest is not" in refusal(sealed(fields | {"alphabet": {}}), header, *arrays)
    moved = header | {"letters": {"whelp": header["letters"]["blimp"]}}
    assert "its letters are not" in refusal(fields, moved, *arrays)


def test_a_tree_must_play_the_opening_that_its_label_names(tmp_path):
    game = new_game(BATCH, (*PROBES, "fuzzy"))
    tree = build_tree(game, OPTIMAL, ["fuzzy", "batch"], ALONE)
    _, *certificate = files_of(tree, tmp_path)
    for start in (["blimp"], ["fuzzy", "blimp"]):
        other = passed_off(build_tree(game, OPTIMAL, start, ALONE), tree)
        labelled = sealed(other | {"opener": "fuzzy", "followers": ["batch"]})
        assert "plays blimp against its opening" in refusal(labelled, *certificate)


def test_the_worse_order_of_two_words_is_not_proved_by_their_weights_or_their_order(tmp_path):
    game = new_game(WordList(("bat", "cat"), (100, 199)))
    _, header, _, steps = files_of(best := build_tree(game, OPTIMAL, (), ALONE), tmp_path)
    worse = passed_off(build_tree(game, OPTIMAL, ["bat"], ALONE), best)
    header |= {"answers": ["bat", "cat"]}
    assert "not heaviest first" in refusal(worse, header, np.array([100 + 2 * 199]), steps)
    cut = sealed(worse | {"weights": [1.0, 1.99]})
    assert "weights has the wrong type" in refusal(cut, header, np.array([3]), steps)


def test_a_claim_for_the_core_alone_is_not_taken_for_proved(tmp_path):
    game = new_game(BATCH._replace(weights=(999, 999, 999, 9, 9, 1, 1)), PROBES, reserve=["watch"])
    fields, *certificate = files_of(build_tree(game, SEARCH, (), ALONE), tmp_path)
    assert "only for the likelier" in refusal(sealed(fields | {"strategy": "search"}), *certificate)


def test_a_field_that_comes_twice_is_refused_and_escapes_are_shown_as_text(tmp_path, capsys):
    word = "\x1b[2jz"
    tree = build_tree(new_game(BATCH, [word, *PROBES], reserve=[word]), OPTIMAL, (), ALONE)
    fields, *_ = files_of(tree, tmp_path)
    paths = [str(tmp_path / "tree.json"), str(tmp_path / "proof")]
    statuses = [checker.main(paths), checker.main([paths[0], "\x1b]0;a\nb\x07"])]
    for text in (
        json.dumps(sealed(fields | {"moves": {"guess": "\x1b[31m"}})),
        '{"mode": "hard", ' + json.dumps(fields)[1:],
    ):
        (tmp_path / "tree.json").write_text(text)
        statuses.append(checker.main(paths))
    verdict, errors = capsys.readouterr()
    assert (statuses, errors.count("\n")) == ([0, 2, 1, 1], 3)
    assert (verdict + errors).replace("\n", "").isprintable()
    assert r"(\x1b[2jz)" in verdict
