"""A coverage-guided fuzzer for one reader: `python readers.py NAME [libFuzzer options]`.

A reader may refuse. It may not raise anything else, nor take time or memory beyond its input.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["guesstree"]):
    from guesstree.errors import GuesstreeError
    from guesstree.lists.names import ListSource
    from guesstree.lists.reader import parse_list
    from guesstree.lists.tables import Use
    from guesstree.play.advisors import advisor_for
    from guesstree.play.options import Options
    from guesstree.play.setup import set_up
    from guesstree.reading.played import Played
    from guesstree.rules.alphabet import new_alphabet
    from guesstree.trees.importing import import_tree
    from guesstree.trees.notation import parse_listing
    from guesstree.trees.store import verify_file

WORDS = ["abide", "crane", "slate"]
ADVISORS = [advisor_for(set_up(Options(WORDS, boards=boards))) for boards in (1, 2)]
ALPHABETS = [new_alphabet(), new_alphabet("jamo", True, "ij,'")]
SCRATCH = tempfile.TemporaryDirectory()
SAMPLES = Path(__file__).parents[1] / "samples"


def read_list(choice, content):
    source = ListSource(Path(["list", "list.yml", "list.py", "list.js"][choice >> 3 & 3]))
    length, use = 5 if choice & 1 else None, Use.PAST if choice & 4 else Use.ANSWERS
    found = parse_list(content, source, length, ALPHABETS[choice >> 1 & 1], use)
    assert list(found.words) == sorted(set(found.words))
    assert found.weights is None or (
        len(found.weights) == len(found.words) and min(found.weights) > 0
    )


def read_share(choice, content):
    played = Played(
        ["slate", "abide", "crane"][: 1 + choice % 3], share=content.decode(errors="ignore")
    )
    played.options(Options())
    assert len(played.clues(ADVISORS[choice >> 2 & 1])) == len(played.typed)


def read_clues(choice, content):
    typed, advisor = [content.decode(errors="ignore")], ADVISORS[choice & 1]
    with suppress(GuesstreeError):
        Options("equations").fitted_to(typed)
    clues = advisor.clues(typed)
    assert advisor.clues(clues) == clues
    advisor.position(clues)


def read_tree(choice, content):
    if choice & 1:
        import_tree(parse_listing(content.decode(errors="ignore"), "tree"), ADVISORS[0].game)
    else:
        (path := Path(SCRATCH.name, "tree.json")).write_bytes(content)
        verify_file(path)


READERS = {
    "list": (
        read_list,
        [
            "word,count\ncigar,1.5\nrebut,20",
            "x = {'cigar': [1], rebut: true}",
            "2\ncigar/MS\nrebut",
            "4*5=20 2\n9+8=17 1",
            'a:\n  - cigar\nb: [{"word": "rebut", "n": 2}]',
        ],
    ),
    "share": (
        read_share,
        ["Wordle 3/6*\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩", "🥚🥚🍊🥚🍏 🥚🥚🍏🥚🍏\n:green_square:"],
    ),
    "clues": (
        read_clues,
        ["slate:bbybg abide=22222", "slate:bbybg/bbgbg abide:ggggg/ybbbg crane:/ggggg"],
    ),
    "tree": (
        read_tree,
        [
            (SAMPLES / "tree-2.json").read_text("utf-8"),
            "slate BBYBG1 abide GGGGG2\n BBGBG1 crane GGGGG2\n GGGGG1",
            "slate,abide\nslate,crane\nslate",
        ],
    ),
}


def main(name, *options):
    reader, seeds = READERS[name]
    corpus = Path(SCRATCH.name, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        for choice in range(32):
            (corpus / f"{number}-{choice}").write_bytes(bytes([choice]) + seed.encode())

    def attempt(content):
        try:
            reader(content[0] if content else 0, content[1:])
        except GuesstreeError as refusal:
            assert "\n" not in str(refusal)

    atheris.Setup([sys.argv[0], *options, str(corpus)], attempt)
    atheris.Fuzz()


main(*sys.argv[1:])
