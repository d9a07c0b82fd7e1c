"""Logs as models, bots and people write them, and what becomes of moves that are no words."""

import csv
import datetime
import io
import json
import shlex

import openpyxl
import polars as pl
import pytest

import guesstree as api
from exhaustive import colours
from guesstree.reading.dates import days_in
from support import error_of, guesstree, json_of, write_list

GAMES = [
    (["slate", "groin", "lunch"], "lunch"),
    (["slate", "rebel", "vowel"], "vowel"),
    (["slate", "frost", "joist", "moist"], "moist"),
]
WORDS = sorted({word for guesses, _ in GAMES for word in guesses} | {"bunch", "munch", "punch"})
TILE_NAMES = {"g": "correct", "y": "present", "b": "absent"}


def lines(record):
    return "\n".join(json.dumps(record(guesses, answer)) for guesses, answer in GAMES)


def table(heading, row, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([heading, *(row(*game) for game in GAMES)])
    return text.getvalue()


def patterns(guesses, answer):
    return [colours(guess, answer) for guess in guesses]


def pairs(guesses, answer):
    return list(zip(guesses, patterns(guesses, answer), strict=True))


def padded(guesses, blank=""):
    return [*guesses, *[blank] * 6][:6]


RECORDS = [{"guesses": guesses, "answer": answer} for guesses, answer in GAMES]
NUMBERED = [f"Guess {number}" for number in range(1, 7)]
LOGS = {
    "wide.csv": table(["day", "answer", *NUMBERED], lambda g, a: [1, a, *padded(g)]),
    "titled.csv": "History\n" + table(["guesses", "answer"], lambda g, a: [g, a]),
    "wide-na.tsv": table([*NUMBERED, "Correct Word"], lambda g, a: [*padded(g, "NA"), a], "\t"),
    "long-cell.csv": table(["why", "guesses", "answer"], lambda g, a: ["x #\n" * 40_000, g, a]),
    "python-pairs.csv": table(["turns"], lambda g, a: [pairs(g, a)]),
    "count-and-path.csv": table(
        ["answer", "guesses", "path"], lambda g, a: [a, len(g), "→".join(g)]
    ),
    "row-a-turn.csv": "game,turn,guess,answer\n"
    + "".join(f"{n},{t},{g[t]},{a}\n" for t in range(4) for n, (g, a) in enumerate(GAMES) if g[t:]),
    "wrapped.json": json.dumps({"model": "m1", "seeds": [1, 2], "games": RECORDS}),
    "batches.json": json.dumps([{"games": RECORDS[:1]}, {"games": RECORDS[1:]}]),
    "by-answer.json": json.dumps({answer: guesses for guesses, answer in GAMES}),
    "records-by-answer.json": json.dumps({a: {"attempts": g} for g, a in GAMES}),
    "pairs.json": json.dumps(GAMES),
    "lists.jsonl": lines(lambda g, a: g),
    "other-names.jsonl": lines(lambda g, a: {"boardState": padded(g), "solution": a}),
    "brackets.jsonl": lines(lambda g, a: {"guesses": [f"[{w}]" for w in g], "answer": a}),
    "letters.jsonl": lines(lambda g, a: {"guesses": list(map(list, g)), "targetWord": a}),
    "objects.jsonl": lines(
        lambda g, a: {"guesses": [{"word": w, "pattern": p} for w, p in pairs(g, a)]}
    ),
    "apart.jsonl": lines(
        lambda g, a: {"guesses": g, "feedback": [" ".join(p.upper()) for p in patterns(g, a)]}
    ),
    "named-colours.jsonl": lines(
        lambda g, a: {
            "boardState": padded(g),
            "evaluations": padded([list(map(TILE_NAMES.get, p)) for p in patterns(g, a)], None),
        }
    ),
    "outcome.jsonl": lines(lambda g, a: {"guesses": g, "secret": a, "result": "win"}),
    "in-turn.jsonl": lines(lambda g, a: {"guesses": " ".join(map(" ".join, pairs(g, a)))}),
    "paragraphs.txt": "".join(f"# day\n{chr(10).join(g)}\n\n" for g, _ in GAMES),
    "lines.txt": "\n".join(f"2026-03-10 {', '.join(g).upper()}" for g, _ in GAMES),
    "pasted.jsonl": "```json\n// mine\n"
    + lines(lambda g, a: {"guesses": [f"**{w}**." for w in g], "answer": a}).replace("\n", ",\n")
    + "\n```",
    "games.yaml": "".join(f"- answer: {a}\n  guesses: [{', '.join(g)}]\n" for g, a in GAMES),
}


@pytest.fixture(scope="module")
def oracle():
    return api.Oracle(api.load_game(WORDS))


@pytest.fixture
def review(tmp_path):
    answers = write_list(tmp_path / "answers.txt", WORDS)

    def review(content, *options, name="log"):
        (tmp_path / name.partition("#")[0]).write_text(content)
        return guesstree("review", "--games", name, "--answers", answers, *options, cwd=tmp_path)

    return review


def played(frame):
    return frame.select("game", "guess", "pattern", "error").rows()


EXPECTED = [(n, *turn, None) for n, game in enumerate(GAMES) for turn in pairs(*game)]


@pytest.mark.parametrize("name", LOGS)
def test_a_log_of_any_usual_kind_is_read_as_it_stands(name, oracle, tmp_path):
    (tmp_path / name).write_text(LOGS[name])
    assert played(oracle.review(tmp_path / name)) == EXPECTED


def test_a_sheet_or_a_key_is_picked_by_its_name(oracle, review, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["My games"])
    for name in ("ann", "bob"):
        sheet = book.create_sheet(name)
        for row in (["Wordle"], ["Date", *NUMBERED, "Word"]):
            sheet.append(row)
        for guesses, answer in GAMES[: 3 if name == "ann" else 1]:
            sheet.append([datetime.date(2026, 3, 10), *padded(guesses, None), answer])
    book.save(tmp_path / "games.xlsx")
    assert played(oracle.review(f"{tmp_path}/games.xlsx#ann")) == EXPECTED
    with pytest.raises(api.BadInput, match="several lists of games: 'ann' and 'bob'"):
        oracle.review(tmp_path / "games.xlsx")
    models = json.dumps({"a": {"games": RECORDS}, "b": {"games": RECORDS[:1]}})
    assert "as in 'log#games'" in error_of(review(models))
    by = json_of(review(models, "--by", "part", "--json", name="log#games"))["by"]
    assert {part: own["games"] for part, own in by.items()} == {"a.games": 3, "b.games": 1}


UNUSUAL = {
    "nested": lines(lambda g, a: {"log": {"steps": [{"said": w} for w in g]}, "goal word": a}),
    "wrapped": json.dumps({"runs": [{"seq": " ".join(g), "goal": a} for g, a in GAMES]}),
    "under-keys": json.dumps({f"run {a}": {"seq": g, "goal": a} for g, a in GAMES}),
    "series": table([*(f"Versuch {n}" for n in range(6)), "Lösung"], lambda g, a: [*padded(g), a]),
    "columns": table(["one", "two", "three", "four", "goal"], lambda g, a: [*padded(g)[:4], a]),
    "no-answer": table(NUMBERED, lambda g, a: padded(g)),
    "bare-chat": lines(
        lambda g, a: {"answer": a, "chat": [{"role": "assistant", "content": w} for w in g]}
    ),
}


@pytest.mark.parametrize("name", UNUSUAL)
def test_the_fields_that_a_refusal_offers_read_the_log(name, review):
    refusal = review(UNUSUAL[name]).stderr.strip()
    offered = shlex.split(refusal[refusal.index("--field") :].removesuffix("."))
    summary = json_of(review(UNUSUAL[name], *offered, "--json"))
    assert (summary["won"], summary["mean"]) == (3, pytest.approx(10 / 3))


def chat(guesses, answer):
    said = [{"role": "assistant", "content": f"I play <guess>{w}</guess>"} for w in guesses]
    return {"answer": answer, "completion": said, "history": said}


@pytest.mark.parametrize(
    ("content", "options", "told"),
    [
        (lines(chat), "", "holds transcripts, which are not read"),
        (lines(chat), "--field guesses=completion", "holds transcripts"),
        ("date,score\n2026-03-10,3", "", "no `guesses`. Its columns are 'date' and 'score'"),
        ("guess,answer\nslate,lunch\nlunch,lunch", "", "one guess in each row"),
        ("\n".join(WORDS), "", "is a list of words"),
        (json.dumps(RECORDS, indent=1)[:-20], "", "cut off"),
        (LOGS["wide.csv"], "--field guesses=turns[", "not a JMESPath"),
        (LOGS["wide.csv"], "--field guesses=nope", "Try --field guesses=Guess"),
        (LOGS["wide.csv"], "--field words=x", "Choose from: guesses"),
        (LOGS["wide.csv"], "--invalid drop", "Choose from: spend, skip"),
        (LOGS["wide.csv"], "--by model", "Choose from 'day' and 'answer'"),
    ],
    ids=range(11),
)
def test_a_log_that_cannot_be_read_gets_its_true_cause(content, options, told, review):
    refusal = error_of(review(content, *options.split()))
    assert told in refusal
    assert "{'" not in refusal


def test_games_with_no_guess_are_counted_apart_and_stop_no_other(review):
    nulls = json.dumps({"answer": "lunch", "guesses": [None] * 6}) + "\n"
    result = review(nulls * 4 + LOGS["brackets.jsonl"], "--json")
    assert "4 games have no guess" in result.stderr
    assert [json_of(result)[name] for name in ("games", "unreadable", "won")] == [7, 4, 3]


REJECTED = "guesses,answer\nslate groin lunxh bunch munch punch lunch,lunch\n"
REJECTED += "slate rebels rebel vowel,vowel\n"


def test_an_invalid_move_uses_a_turn_unless_the_puzzle_refused_it(review):
    spent, skipped = review(REJECTED, "--json"), review(REJECTED, "--invalid", "skip", "--json")
    assert [json_of(spent)[name] for name in ("won", "lost", "mean", "invalid")] == [1, 1, 4, 1]
    assert "add --invalid skip" in spent.stderr
    assert [json_of(skipped)[name] for name in ("won", "mean", "invalid")] == [2, 4.5, 0]


@pytest.mark.parametrize("move", ["", None, "slate groin", "I pass!", {"why": "none"}])
@pytest.mark.parametrize("place", [0, 1])
def test_an_invalid_move_keeps_its_place_and_tells_nothing(move, place, oracle):
    guesses = ["slate", "bunch", "lunch"]
    guesses.insert(place, move)
    frame = oracle.review([([*guesses, "oops"], "lunch")])
    assert frame["valid"].to_list() == [turn != place for turn in range(4)]
    assert frame["remaining"][place] == frame["remaining"][place + 1]
    assert (frame["cost"][place], frame["luck_guesses"][place]) == (pytest.approx(1), 0)
    assert frame["value"][0] + frame["cost"].sum() - frame["luck_guesses"].sum() == pytest.approx(4)


def test_a_game_of_invalid_moves_alone_is_lost_even_on_a_long_list():
    frame = api.Oracle(api.load_game()).review([(["?"] * 6, "moist")])
    assert set(frame["outcome"]) == {"lost"}
    assert frame["value"][0] + frame["cost"].sum() == pytest.approx(20)


def test_colours_among_only_some_of_the_guesses_cost_that_game_alone(oracle):
    frame = oracle.review([("slate bybbb groin bbbby lunch", "lunch"), ("slate bybbb ?", "lunch")])
    assert frame["error"].is_not_null().to_list() == [True, True]


def test_a_repeat_and_a_guess_that_cannot_win_are_flagged(oracle):
    frame = oracle.review([("groin bunch groin frost lunch", "lunch")])
    assert frame["repeat"].to_list() == [False, False, True, False, False]
    assert frame["fits"].to_list() == [True, True, False, False, True]


def test_a_logs_own_short_columns_come_through_and_sum_up_apart(review, tmp_path):
    def record(guesses, answer):
        own = {"id": len(guesses), "cost": 0.5, "why": "x" * 500, "run": {"hard": True}}
        own["result"] = "win"
        return {"guesses": guesses, "answer": answer, "model": f"={len(guesses)}"} | own

    summary = json_of(review(lines(record), "--by", "model", "--out", "turns.parquet", "--json"))
    assert {name: own["mean"] for name, own in summary["by"].items()} == {"=3": 3, "=4": 4}
    frame = pl.read_parquet(tmp_path / "turns.parquet")
    assert frame.columns[-6:] == ["fits", "model", "id", "log_cost", "run.hard", "result"]
    assert frame.row(-1)[-5:] == ("=4", 4, 0.5, True, "win")
    assert "by model" in review(lines(record), "--by", "model", "--out", "turns.csv").stdout
    assert ",'=4," in (tmp_path / "turns.csv").read_text()


def test_python_takes_records_and_frames_with_the_same_options(oracle):
    records = [{"steps": [{"w": w} for w in ["?", *g]], "answer": a, "id": 7} for g, a in GAMES]
    for games in (records, pl.DataFrame(records)):
        frame = oracle.review(games, field={"guesses": "steps[].w"}, invalid="skip")
        assert (played(frame), set(frame["id"])) == (EXPECTED, {7})


def test_colours_that_disagree_with_the_answer_are_named_and_can_be_set_aside(review):
    log = lines(lambda g, a: {"guesses": g, "answer": a, "feedback": ["bbbbb"] * len(g)})
    assert "disagrees with the answer" in error_of(review(log), 1)
    assert json_of(review(log, "--field", "colours=", "--json"))["won"] == 3


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (["2026-03-04T23:00:00Z", "4 March 2026", "Mar 4th, 2026", "4.3.26"], ["2026-03-04"] * 4),
        (["46085", "2026-03-04 08.11.12"], ["2026-03-04"] * 2),
        (["3/4/2026", "3/14/2026"], ["2026-03-04", "2026-03-14"]),
        (["3/4/2026", "14/3/2026"], ["2026-04-03", "2026-03-14"]),
        (["3/4/2026", "4/4/2026", "17", "March 4"], [None, "2026-04-04", None, None]),
    ],
)
def test_a_column_of_dates_is_read_in_the_one_order_that_suits_all_of_it(cells, days):
    assert list(map(days_in(cells).get, cells)) == days
