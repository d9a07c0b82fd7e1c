"""Values and reviews in bulk, against the plain exhaustive search and the single review."""

import csv
import json
import pickle
import random
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context

import polars as pl
import pytest

import guesstree as api
from exhaustive import Exhaustive, colours, random_game, split
from running import every, sliced_game
from support import error_of, guesstree, json_of, write_list

UMPY = ["bumpy", "dumpy", "jumpy", "lumpy"]
GAMES = [(["bumpy", "dumpy", "jumpy"], "jumpy"), (["jibed", "lumpy"], "lumpy")]
FIGURES = ["guess", "best", "cost", "luck_guesses"]


@pytest.fixture
def lists(tmp_path):
    guesses = write_list(tmp_path / "guesses.txt", ["jibed"])
    return ["--answers", write_list(tmp_path / "umpy.txt", UMPY), "--guesses", guesses]


def plain_values(game, price, played, answer, words):
    """The value of the position after these guesses, and that of each word there."""
    shown = [(guess, colours(guess, answer)) for guess in played]
    fits = [word for word in game.answers if all(colours(g, word) == c for g, c in shown)]
    search, turns = Exhaustive(game, price=price), game.max_guesses - len(played)
    legal = frozenset(game.guesses)
    for clue in shown:
        legal = search.still_legal(legal, *clue)
    candidates, weight = tuple(game.commonest_first(fits)), sum(game.weight[word] for word in fits)

    def value_of(word):
        later = (
            search.least(tuple(group), search.still_legal(legal, word, pattern), turns - 1)
            for pattern, group in split(word, candidates).items()
        )
        return 1 + sum(later) / weight

    best = search.least(candidates, legal, turns) / weight
    return best, legal, {word: value_of(word) for word in [*legal, *words]}


@pytest.mark.parametrize("seed", range(0, 240, 60))
def test_every_value_and_the_cost_of_any_word_agree_with_the_exhaustive_search(seed):
    for game in map(random_game, range(seed, seed + 60)):
        rng = random.Random(seed)
        price, answer = rng.choice([1, 14, 100]), rng.choice(game.answers)
        oracle = api.Oracle(game, game.max_guesses + price)
        others = [word for word in game.guesses if word != answer]
        for played in ([], rng.sample(others, 1))[: game.max_guesses]:
            clues = [f"{guess}:{colours(guess, answer)}" for guess in played]
            unlisted = "".join(rng.choices([*sorted(game.letters), "q"], k=game.length))
            best, legal, values = plain_values(game, price, played, answer, [unlisted, *others])
            found = oracle.values(clues)
            assert dict(found.select("word", "value").iter_rows()) == pytest.approx(
                {word: values[word] for word in legal}
            )
            assert found["value"].round(9).is_sorted()
            assert not found["estimated"].any()
            for word in (unlisted, *rng.sample(others, min(3, len(others)))):
                assert oracle.cost(clues, word) == pytest.approx(max(0, values[word] - best))


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_figures_are_those_of_a_single_review_and_add_up(mode):
    game, rng = api.load_game(every(12), every(10, "guesses"), mode=mode), random.Random(1)
    games = []
    for _ in range(8):
        *guesses, answer = rng.sample(game.answers, 4)
        games.append(([*guesses, answer], answer))
    frame = api.Oracle(game).review(games)
    for index, (guesses, answer) in enumerate(games):
        own = frame.filter(game=index)
        with pytest.warns() if mode == "hard" and not own["legal"].all() else nullcontext():
            single = api.review(game, guesses, answer)
        assert not single["estimated"].any()
        for found, expected in zip(own[FIGURES].rows(), single[FIGURES].rows(), strict=True):
            assert found == pytest.approx(expected)
        assert own["value"][0] + own["cost"].sum() - own["luck_guesses"].sum() == pytest.approx(4)


def test_an_openers_cost_is_the_published_one_and_is_marked_as_resting_on_an_unproved_par(
    reference,
):
    game = api.load_game(reference / "answers-2315.txt", reference / "guesses-12972.txt")
    (turn,) = api.Oracle(game).review([("raise", "cigar")]).iter_rows(named=True)
    assert (turn["best"], turn["estimated"], turn["outcome"]) == ("salet", True, "unfinished")
    assert turn["cost"] == pytest.approx((8014 - 7920) / 2315)


@pytest.mark.long
def test_the_first_rows_of_the_values_have_the_published_totals_and_the_same_cost(reference):
    oracle = api.Oracle(
        api.load_game(reference / "answers-2315.txt", reference / "guesses-12972.txt")
    )
    rows = {word: (value, cost) for word, value, cost, _ in oracle.values().iter_rows()}
    for word, total in {"salet": 7920, "crane": 7930, "soare": 7997}.items():
        assert rows[word] == pytest.approx((total / 2315, (total - 7920) / 2315))
    for word in list(rows)[:20]:
        assert rows[word][1] == oracle.cost([], word)


def test_odd_guesses_are_valued_and_flagged_and_an_unreadable_game_stops_no_other():
    oracle = api.Oracle(api.load_game(UMPY, ["jibed"], mode="hard"))
    games = [("bumpy jibed qumpy lumpy", "lumpy"), ("dumpy", "bump"), 7, ([], "dumpy"), GAMES[0]]
    frame = oracle.review(games)
    odd = frame.filter(game=0)
    assert odd["legal"].to_list() == [True, False, True, True]
    assert odd["listed"].to_list() == [True, True, False, True]
    assert odd["cost"][2] == 1
    faults = frame.filter(pl.col("error").is_not_null())
    assert faults["game"].to_list() == [1, 2, 3]
    assert "4 letters" in faults["error"][0]
    assert len(frame.filter(game=4)) == 3
    assert oracle.review([]).schema == frame.schema


def test_large_positions_and_lost_games_have_a_value_for_every_guess():
    oracle = api.Oracle(api.load_game())
    start = oracle.values()
    assert start.row(0) == ("trace", pytest.approx(7272 / 2135), 0, False)
    assert not start["estimated"].head(20).any()
    assert start["estimated"].tail(5000).all()
    assert oracle.cost([], "trace") == 0 < oracle.cost([], "fuzzy")
    lost = oracle.values(["fuzzy:bbbbb"] * 6)
    assert set(lost["value"]) == {14}
    with pytest.raises(api.NoResult, match="ended the game"):
        oracle.cost("trace:ggggg", "crane")


def test_an_oracle_works_in_another_process():
    oracle = api.Oracle(api.load_game(UMPY, ["jibed"]))
    with ProcessPoolExecutor(1, get_context("spawn")) as workers:
        assert workers.submit(oracle.review, GAMES).result().equals(oracle.review(GAMES))
    first, second = (pickle.loads(pickle.dumps(oracle)) for _ in range(2))
    assert first._bulk is second._bulk  # so that its table lasts from job to job


def reviewed(log, lists, out, *options):
    summary = json_of(guesstree("review", "--games", log, "--out", out, *lists, *options, "--json"))
    return summary, pl.read_csv(out) if out.suffix == ".csv" else pl.read_parquet(out)


LOGS = {
    "lines.jsonl": "\n".join(json.dumps({"guesses": g, "answer": a, "id": 1}) for g, a in GAMES),
    "array.json": json.dumps([{"Guesses": " ".join(g), "Answer": a} for g, a in GAMES], indent=1),
    "plain.csv": "guesses,answer\nbumpy dumpy jumpy,jumpy\njibed lumpy,lumpy\n",
    "pandas.csv": ",guesses,answer\n" + "".join(f'0,"{g}",{a}\n' for g, a in GAMES),
    "excel.csv": "\ufeffLog;\r\n\r\nAnswer;Guesses\r\nJUMPY;BUMPY,DUMPY,JUMPY\r\nLUMPY;JIBED,LUMPY",
    "notes.tsv": 'guesses\tanswer\twhy\nbumpy dumpy jumpy\tjumpy\t"#1\nno"\njibed lumpy\tlumpy\t',
    "clues.csv": "guesses\nbumpy:bgggg dumpy:bgggg jumpy:ggggg\njibed:bbbbb lumpy:ggggg\n",
}


@pytest.mark.parametrize("name", [*LOGS, "log.parquet"])
def test_a_log_in_any_form_gives_the_oracles_rows(name, lists, tmp_path):
    if name in LOGS:
        (tmp_path / name).write_bytes(LOGS[name].encode())
    else:
        pl.DataFrame(GAMES, ["guesses", "answer"], orient="row").write_parquet(tmp_path / name)
    summary, frame = reviewed(tmp_path / name, lists, tmp_path / "turns.parquet")
    assert frame.drop("id", "why", strict=False).equals(
        api.Oracle(api.load_game(UMPY, ["jibed"])).review(GAMES)
    )
    # JIBED tells all four apart, so par is 2.
    assert [summary[field] for field in ("games", "won", "mean", "par")] == [2, 2, 2.5, 2]
    assert summary["par"] + summary["cost"] - summary["luck_guesses"] == pytest.approx(2.5)


def test_a_bad_line_gets_a_row_and_a_bad_file_one_line(lists, tmp_path):
    log, out = tmp_path / "log.jsonl", tmp_path / "turns.csv"
    log.write_text(LOGS["lines.jsonl"] + '\n{"guesses": ["bumpy"], "answer": "=cmd|x"}\n{"gue')
    summary, _ = reviewed(log, lists, out)
    errors = [row["error"] for row in csv.DictReader(out.read_text().splitlines()) if row["error"]]
    assert (summary["games"], summary["unreadable"], len(errors)) == (4, 2, 2)
    for content, cause in (
        ("name,answer\na,b", "has no `guesses`"),
        ("", "no game"),
        ("PAR1", "cut"),
    ):
        log.write_text(content)
        assert cause in error_of(guesstree("review", "--games", log, *lists))
    out.write_text(LOGS["plain.csv"])
    assert "would replace" in error_of(guesstree("review", "--games", out, "--out", out, *lists))


def log_of(folder, *rows):
    (folder / "log.csv").write_text("\n".join(["guesses,answer", *rows]))
    return folder / "log.csv"


def test_a_figure_on_a_longer_list_says_so(lists, tmp_path):
    log = log_of(tmp_path, "bumpy jibed,jibed", "bumpy dumpy,dumpy")
    summary, frame = reviewed(log, lists, tmp_path / "turns.parquet")
    assert (summary["widened"], frame["widened"].to_list()) == (1, [True, True, False, False])
    assert "In 1 game no answer fitted" in guesstree("review", "--games", log, *lists).stdout
    oracle = api.Oracle(api.load_game(UMPY, ["jibed"]))
    for question in (oracle.values, lambda clues: oracle.cost(clues, "jibed")):
        with pytest.raises(api.NoResult, match="no answer of the game fits"):
            question("bumpy:ybbbb")


def test_a_summary_adds_up_with_its_losses_apart(lists, tmp_path):
    lost, unfit = f"{'bumpy ' * 14}lumpy,lumpy", "bumpy:ggggb dumpy:bgggb,"
    log = log_of(tmp_path, "jibed lumpy,lumpy", "bumpy dumpy jumpy,jumpy", lost, unfit)
    account = reviewed(log, lists, tmp_path / "turns.csv")[0]["account"]
    for means, guesses in ((account["wins"], 2.5), (account["losses"], 20)):
        assert means["par"] + means["cost"] - means["luck_guesses"] == pytest.approx(guesses)
    shown = guesstree("review", "--games", log, *lists).stdout
    assert sum(map(int, re.findall(r"(\d+)%$", shown, re.MULTILINE))) == 100


@pytest.mark.parametrize(("step", "mode"), [(40, "normal"), (8, "normal"), (8, "hard")])
def test_no_game_of_a_log_counts_its_own_answer_as_a_past_one(step, mode, tmp_path):
    answers, rng = every(step), random.Random(3)
    used = rng.sample(answers, len(answers) // 2)
    games = [[*rng.sample(answers, 2), answer] for answer in used[:4]] + [used[4:5]]
    log = log_of(tmp_path, *(f"{' '.join(game)},{game[-1]}" for game in games))
    lists = ["--answers", write_list(tmp_path / "answers.txt", answers), "--mode", mode]
    lists += ["--used", write_list(tmp_path / "used.txt", used)]
    _, frame = reviewed(log, lists, tmp_path / "turns.parquet")
    for index, guesses in enumerate(games):
        before = api.Oracle(api.load_game(answers, mode=mode, used=set(used) - {guesses[-1]}))
        own, alone = frame.filter(game=index), before.review([(guesses, guesses[-1])])
        assert (own["value"] + own["cost"]).to_list() == pytest.approx(
            (alone["value"] + alone["cost"]).to_list()
        )
        # Par is that of the best opener for the whole log, which need not be this game's.
        exact = own["value"].to_list() == pytest.approx(alone["value"].to_list())
        assert exact or (own["estimated"][0] and own["value"][0] > alone["value"][0])


def test_a_game_past_the_limit_on_guesses_is_refused_in_one_line(lists, tmp_path):
    at_limit, past = (["bumpy"] * (count - 1) + ["lumpy"] for count in (1000, 1001))
    frame = api.Oracle(api.load_game(UMPY)).review([(at_limit, "lumpy"), (past * 10, "lumpy")])
    assert len(frame) == 1001
    assert "more than 1,000 guesses" in frame["error"][-1]
    for game in ([*past, "--answer", "lumpy"], ["bumpy:bgggg"] * 1001):
        assert "more than 1,000" in error_of(guesstree("review", *game, "--keep", *lists))


@pytest.mark.long
def test_the_rows_are_the_same_for_any_number_of_workers(tmp_path):
    rng, log = random.Random(2), tmp_path / "log.jsonl"
    games = (
        {"guesses": rng.sample(every(20), 3), "answer": rng.choice(every(20))} for _ in range(350)
    )
    log.write_text("\n".join(map(json.dumps, games)))
    lists, out = sliced_game(tmp_path), tmp_path / "turns.parquet"
    (one, alone), (two, together) = (reviewed(log, lists, out, "--jobs", n) for n in (1, 2))
    assert alone.equals(together)
    assert one["games"] == two["games"] == 350
