"""The commands of `guesstree-build`. Each imports its own stage, since pyarrow is slow to load."""

import os
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Option

from guesstree.building.checkpoint import discard_checkpoints
from guesstree.building.opener_table import OpenerTable, rank_openers, rank_pairs, write_openers
from guesstree.building.proofs import read_record, write_record
from guesstree.building.whole import UNFINISHED, build_tree, check_listed
from guesstree.cli.drawing import named_table
from guesstree.cli.flags import GAME, STRATEGY, Json, takes
from guesstree.cli.output import note, show_json, show_written
from guesstree.cli.verdicts import BY_WEIGHT, figures_of, show_verdict
from guesstree.cli.working import Jobs, Memory, Scheduler, TimeLimit, tidy_on_sigterm, working
from guesstree.engine.memory import check_matrix_fits
from guesstree.engine.openings import save_opening
from guesstree.engine.score import NoTree
from guesstree.engine.strategies import Strategy
from guesstree.errors import BadInput, counted, some_of, unknown
from guesstree.files import allow_update, check_writable
from guesstree.lists.builtin import NAMES
from guesstree.play.options import Group, Options, names_in
from guesstree.play.setup import Setup, set_up
from guesstree.rules.game import Game
from guesstree.rules.tiling import without_accents
from guesstree.rules.words import split_words
from guesstree.trees.referee import Verdict
from guesstree.trees.store import save_tree
from guesstree.trees.tree import Proof, check_has_trees

OutFile = Annotated[Path, Option("--out", metavar="FILE", help="The file to write.")]
OutFolder = Annotated[Path, Option("--out", metavar="DIR", help="The folder to write to.")]
Length = Annotated[int, Option(metavar="N", help="Letters in a word.")]

_SCOWL = "A SCOWL folder: Debian's, or the `final` folder of a release."
_USUAL_PAIRS = 10


class Built(Verdict):
    complete: bool
    """False if a time limit cut the search short."""


def extract(out: OutFolder, scowl: Annotated[Path, Option(metavar="DIR", help=_SCOWL)]) -> None:
    """Remake the extract of SCOWL that the lists are built from.

    Example: guesstree-build extract --scowl /usr/share/dict/scowl --out artifacts/scowl
    """
    from guesstree_pipeline.scowl import write_extract

    write_extract(scowl, out)


@takes("length", *names_in(Group.LETTERS))
def lists(
    options: Options,
    out: OutFolder,
    scowl: Annotated[
        Path | None, Option(metavar="DIR", help=f"{_SCOWL} Default: our extract.")
    ] = None,
    source: Annotated[
        str | None,
        Option("--from", metavar="FILE", help="Write this list of your own, cleaned, instead."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Build the word lists of one length, from 4 to 8, or clean a dictionary of your own.

    With --from, it writes the words and weights that guesstree reads in FILE as answers-N.txt.

    Example: guesstree-build lists --length 7 --out lists
    """
    from guesstree_pipeline.lists import write_lists, write_own_list

    if source is not None and scowl:
        raise BadInput("--from and --scowl both name the words to start from. Leave one out.")
    if source is not None:
        length, counts = write_own_list(out, source, options.length, options.alphabet, note)
    elif options.alphabet.options:
        raise BadInput("the options for letters are for a list of your own. Add --from FILE.")
    else:
        length = options.length or 5
        counts = write_lists(out, length, scowl)
    if as_json:
        show_json({"length": length, **counts})
    else:
        for name, count in counts.items():
            show_written(out / f"{name}-{length}.txt", counted(count, "word"))


def numbers(out: OutFolder) -> None:
    """Build the lists of equations and of primes from their rules.

    Example: guesstree-build numbers --out lists
    """
    from guesstree_pipeline.numbers import write_numbers

    for name, count in write_numbers(out).items():
        show_written(out / f"{name}.txt", counted(count, "answer"))


def shapes(
    out: OutFolder,
    fonts: Annotated[Path, Option(metavar="DIR", help="A folder that holds the fonts.")],
) -> None:
    """Draw the letter shapes by which screenshots are read, from open fonts.

    Example: guesstree-build shapes --fonts /usr/share/fonts --out artifacts/shapes
    """
    from guesstree.reading.pictures.shapes import FILE
    from guesstree_pipeline.shapes import write_shapes

    show_written(out / FILE.name, counted(write_shapes(fonts, out / FILE.name), "shape"))


@takes(*GAME)
def matrix(options: Options, out: OutFile, as_json: Json = False) -> None:
    """Write the pattern of every guess for every answer, as Parquet.

    Example: guesstree-build matrix --out matrix.parquet
    """
    game = _setup(options, out).game
    _note_accents(game)
    from guesstree_pipeline.matrix_file import write_matrix

    with tidy_on_sigterm():
        write_matrix(game, out)
    if as_json:
        show_json({"answers": len(game.answers), "guesses": len(game.guesses)})
    else:
        rows, columns = counted(len(game.answers), "answer"), counted(len(game.guesses), "guess")
        show_written(out, f"{rows} by {columns}")


@takes(*GAME, *STRATEGY, "opener")
def tree(
    options: Options,
    out: OutFile,
    matrix: Annotated[
        Path | None, Option(metavar="FILE", help="Read the patterns from this matrix.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    memory: Memory = None,
    time_limit: TimeLimit = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Record a proof over all openers in this file.")
    ] = None,
    recorded: Annotated[
        Path | None, Option(metavar="FILE", help="Start from the opener that --record recorded.")
    ] = None,
    certificate: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a proof for guesstree-check to check.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Build a strategy's tree: by default the optimal one, proved over all openers.

    Example: guesstree-build tree --opener crane --out crane.json
    """
    setup, strategy = _setup(options, out), options.strategy_or("optimal")
    game, opening = setup.game, setup.opening
    if (record or recorded) and (opening or not strategy.proves):
        raise BadInput(
            "a proof is over all openers of `optimal`, `safest` or `search`. "
            "Leave out --opener and --strategy."
        )
    if certificate and not strategy.proves:
        raise BadInput(
            f"{strategy.name} proves nothing, so its tree has no certificate. "
            "Leave out --strategy or --certificate."
        )
    check_listed(game, opening)
    if not matrix:  # whose stage has said it
        _note_accents(game)
    proof = read_record(recorded) if recorded else None
    if proof and proof.opener in game.guesses:
        opening = (proof.opener,)
    patterns = None
    if matrix:
        from guesstree_pipeline.matrix_file import read_matrix

        patterns = read_matrix(game, matrix)
        if patterns is None:
            note(f"{matrix} reads the letters in another way, so patterns are worked out afresh.")
    if record and recorded and os.path.realpath(recorded) == os.path.realpath(record):
        allow_update(recorded)  # a record may replace the one that it starts from
    _check_outputs({"tree": out, "record": record, "certificate": certificate})

    with working(out, jobs, scheduler, memory, time_limit) as work:
        if certificate:
            from guesstree.building.certificate import check_countable, write_certificate

            check_countable(game, strategy, opening, work)
        try:
            searched = build_tree(game, strategy, opening, work, patterns)
        except NoTree:
            if opening == setup.opening:
                raise
            opening = ()  # the recorded one suited other lists
            searched = build_tree(game, strategy, opening, work, patterns)
        if record and proof and opening and proof.vouch_for(searched).proof == Proof.OPENER:
            note(f"{recorded} is for other lists or rules, so every opener is searched again.")
            opening = ()
            searched = build_tree(game, strategy, opening, work, patterns, favourite=proof.opener)
    built = proof.vouch_for(searched) if proof else searched
    complete = built.strategy != UNFINISHED and bool(opening or not built.opener_given)
    verdict = Built(**vars(save_tree(built, out)), complete=complete)
    if complete:
        discard_checkpoints(out)
    else:
        note("the time limit passed: this is the best tree so far. Run the same command to go on.")
    if proof and opening and built.proof == Proof.OPENER:
        note(f"{recorded} is for other lists or rules, so this tree is proved only for its opener.")
    if record and built.proof == Proof.FULL:
        write_record(built, record)
    if certificate and complete:
        with working(None, jobs, scheduler, memory) as work:
            write_certificate(built, certificate, work)
    elif certificate:
        note("the certificate is written only once the search is complete.")
    show_verdict(verdict, as_json, searched.proof)


@takes(*GAME, *STRATEGY)
def openers(
    options: Options,
    out: OutFile,
    top: Annotated[int | None, Option(metavar="N", min=1, help="Only the N best.")] = None,
    only: Annotated[str | None, Option(metavar="WORD,WORD", help="Only these openers.")] = None,
    after: Annotated[
        str | None, Option(metavar="WORD,WORD", help="Rank the fixed words that may follow these.")
    ] = None,
    pairs: Annotated[
        bool, Option("--pairs", help="Rank fixed pairs of words. Default: the 10 best.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    memory: Memory = None,
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> None:
    """Rank openers by the totals of their trees, as Parquet and as a table.

    Example: guesstree-build openers --only crane,slate,raise --out openers.parquet
    """
    setup, strategy = _setup(options, out), options.strategy_or("optimal")
    _note_accents(setup.game)
    words = [setup.game.word(word) for word in split_words([only or ""])]
    if only is not None and not words:
        raise BadInput("--only names no word. Write it as crane,slate.")
    fixed = () if after is None else setup.game.opening(after)
    if pairs and (words or fixed):
        raise BadInput(
            "--pairs ranks every pair, so it takes no --only or --after. "
            "For one first word, give --after without --pairs."
        )
    with working(out, jobs, scheduler, memory, time_limit) as work:
        if pairs:
            ranked = rank_pairs(setup.game, strategy, top or _USUAL_PAIRS, work)
        else:
            ranked = rank_openers(setup.game, strategy, top, words, work, fixed)
    write_openers(ranked, out)
    if ranked.complete:
        discard_checkpoints(out)
    else:
        note("the time limit passed: better openers may exist. Run the same command to go on.")
    if missing := ranked.without_tree:
        examples = ", ".join(missing[:10]) + (", …" if len(missing) > 10 else "")
        note(f"left out {counted(len(missing), 'opener')} with no tree in the limit: {examples}")
    if as_json:
        show_json(ranked)
    else:
        print(_describe(ranked, strategy))


def openings(
    out: OutFolder,
    length: Length = 5,
    answers: Annotated[
        str | None, Option(metavar="LIST", help="A built-in list. Default: answers and likely.")
    ] = None,
) -> None:
    """Rank the first guess of the built-in games ahead of time, for `play` and `review`.

    Example: guesstree-build openings --length 6 --out artifacts/openings
    """
    if answers not in (None, *NAMES):
        raise unknown("list", answers, NAMES)
    for name in [answers] if answers else ["answers", "likely"]:
        save_opening(set_up(Options(name, length=length)).game, out / f"{name}-{length}.json")


def _setup(options: Options, out: Path) -> Setup:
    """Return the setup, once it is known that its job fits in memory and has somewhere to write."""
    setup = set_up(options, note=note)
    check_has_trees(setup.game)
    check_matrix_fits(len(setup.game.answers), len(setup.game.guesses), setup.game)
    check_writable(out)
    return setup


def _note_accents(game: Game) -> None:
    """Say so if letters differ only in an accent, since many puzzles count those as one."""
    alphabet = game.alphabet
    counts = Counter(chain.from_iterable(map(alphabet.letters, game.guesses)))
    twins = [
        letter
        for letter, _ in counts.most_common()
        if letter not in alphabet.own_letters
        and without_accents(letter) in counts.keys() - {letter}
    ]
    if twins:
        others = f", and likewise {some_of(twins[1:], 8)}" if twins[1:] else ""
        note(
            f"{twins[0]} and {without_accents(twins[0])} were read as two letters{others}. If your "
            'puzzle ignores accents, add --ignore-accents, or give make OPTIONS="--ignore-accents".'
        )


def _check_outputs(paths: dict[str, Path | None]) -> None:
    """Fail now if one of these files cannot be written, or would replace another of them."""
    taken: dict[str, str] = {}
    for kind, path in paths.items():
        if path and (other := taken.setdefault(os.path.realpath(path), kind)) != kind:
            raise BadInput(
                f"the {kind} would replace the {other} {path}. Give each a file of its own."
            )
        if path:
            check_writable(path)


def _describe(ranked: OpenerTable, strategy: Strategy) -> str:
    weighted = ranked.game.weights is not None
    turns = range(1, min(max(row.worst for row in ranked.openers), ranked.game.max_guesses, 9) + 1)
    rows = [
        {"": str(row.rank), "opener": ",".join([*ranked.after, row.opener])}
        | figures_of(row, weighted)
        | {f"in {turn}": f"{row.distribution.get(str(turn), 0):,}" for turn in turns}
        | {"groups": str(row.groups), "largest": str(row.largest)}
        for row in ranked.openers
    ]
    notes = [BY_WEIGHT] if weighted else []
    if any(row.lost for row in ranked.openers):
        notes.append(strategy.loss_text)
    return "\n".join([*named_table(rows, left=["opener"]), *notes])
