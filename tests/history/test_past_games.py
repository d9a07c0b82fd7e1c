"""`history --import` reviews the games of a log, and keeps each once under its own day."""

import datetime
import os

import pytest
from PIL import ExifTags, Image

from screenshots import clues_of, draw
from support import guesstree, json_of, write_list

WORDS = ["slate", "groin", "lunch", "rebel", "vowel", "frost", "joist", "moist"]
ROWS = ["2026-03-11,slate rebel vowel,vowel", "2026-03-10,slate groin lunch,lunch"]


@pytest.fixture
def lists(tmp_path):
    return ["--answers", write_list(tmp_path / "answers.txt", WORDS)]


@pytest.fixture
def imported(lists, tmp_path):
    def imported(rows, *options, heading="date,guesses,answer"):
        (tmp_path / "log.csv").write_text("\n".join([heading, *rows]))
        result = guesstree("history", "--import", tmp_path / "log.csv", *lists, *options)
        return " ".join(f"{result.stdout} {result.stderr}".split())

    return imported


def games():
    return json_of(guesstree("history", "--json"))["games"]


def test_each_game_is_kept_under_its_day_with_the_figures_of_its_own_review(imported):
    assert "Added 2 games" in imported(ROWS)
    first, second = games()
    assert [(own["date"], own["answer"]) for own in (first, second)] == [
        ("2026-03-10", "lunch"),
        ("2026-03-11", "vowel"),
    ]
    again = json_of(guesstree("review", "--game", first["id"], "--json"))
    for name in ("par", "cost", "luck_guesses"):
        assert first[name] == pytest.approx(again[name])
    assert first["solver_guesses"] == len(again["solver_game"])


def test_a_second_import_doubles_nothing_and_undoes_nothing(imported, lists):
    guesstree("review", "slate", "moist", "--answer", "moist", *lists, "--keep")
    rows = [*ROWS, "2026-03-12,slate moist,moist", "2026-03-13,slate joist,joist"]
    assert "Added 3 games" in imported(rows)
    lunch, vowel, *_ = (own["id"] for own in games())
    guesstree("history", "--date", f"{lunch}=2026-03-01", "--forget", vowel)
    before = games()
    told = imported(reversed(rows))
    assert "Added 0 games" in told
    assert "already had 3. Left out 1 game that you had forgotten." in told
    assert games() == before


def test_the_historys_own_table_comes_back_as_the_same_games(imported, lists):
    imported(ROWS)
    guesstree("practice", *lists, input="\n".join(WORDS))
    heading, *rows = guesstree("history", "--csv").stdout.splitlines()
    assert "already had 3" in imported(rows, heading=heading)


def test_a_game_that_is_unfinished_or_has_no_plain_day_is_named_and_the_others_go_on(imported):
    odd = ["2026-03-12,slate,moist", "03/04/2026,moist,moist", "2999-01-01,moist,moist"]
    told = imported([*ROWS, *odd])
    assert "3 games cannot be kept. The first is game 2: it was neither won nor lost." in told
    assert len(games()) == 2


def test_games_with_no_dates_are_taken_for_todays_aloud(imported):
    assert "today is assumed" in imported(["slate moist,moist"], heading="guesses,answer")
    assert games()[0]["date"] == datetime.date.today().isoformat()


def test_an_invalid_move_counts_until_the_log_is_imported_with_it_skipped(imported):
    rows = ["2026-03-10,slate rebels rebel vowel,vowel"]
    imported(rows)
    (game,) = games()
    assert len(game["guesses"]) == 4
    assert "leaves out 1 invalid move" in guesstree("review", "--game", game["id"]).stderr
    assert "Replaced 1 game" in imported(rows, "--invalid", "skip")
    assert [own["guesses"] for own in games()] == [["slate", "rebel", "vowel"]]


@pytest.fixture
def folder(tmp_path):
    """Three games, dated by a name, by EXIF and by a file's time, and two files with none."""
    (folder := tmp_path / "shots").mkdir()
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: "2026:03:11 08:15:00"}
    for name, answer in (("Screenshot_20260310-0815", "lunch"), ("a", "vowel"), ("b", "moist")):
        image = draw(clues_of(["slate", answer], answer))
        image.save(folder / f"{name}.png", **({} if name == "b" else {"exif": exif}))
    os.utime(folder / "b.png", (datetime.datetime(2026, 3, 12, 12).timestamp(),) * 2)
    Image.new("RGB", (300, 300), "white").save(folder / "cat.jpg")
    (folder / "notes.txt").write_text("mine")
    return folder


def test_a_folder_of_screenshots_is_kept_under_the_days_that_it_shows(folder, lists):
    told = " ".join(guesstree("history", "--import", folder, *lists).stderr.split())
    for text in (
        "cat.jpg: ",
        "passed over notes.txt",
        "name for 1",
        "EXIF date for 1",
        "time for 1",
    ):
        assert text in told
    kept = [(own["date"], own["answer"]) for own in games()]
    assert kept == [("2026-03-10", "lunch"), ("2026-03-11", "vowel"), ("2026-03-12", "moist")]
    (folder / "b.png").touch()  # as a copy would
    assert "Added 0 games" in guesstree("history", "--import", folder, *lists).stdout


def test_a_folder_is_reviewed_in_bulk_and_one_of_its_pictures_alone(folder, lists):
    summary = json_of(guesstree("review", "--games", folder, *lists, "--by", "file", "--json"))
    assert (summary["won"], summary["by"]["cat.jpg"]["unreadable"]) == (3, 1)
    shown = guesstree("review", "--picture", folder / "a.png", *lists).stdout
    assert shown.startswith("The picture shows slate:bybby vowel:ggggg.")
    assert "Solved in 2" in shown
