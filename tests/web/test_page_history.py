"""The History view, and the file that moves between it and the terminal."""

import json
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    button,
    choose,
    colour,
    follow_the_advice,
    import_history,
    play,
    review,
    tab,
)
from histories import daily_games, write_history
from support import guesstree, json_of, write_list

pytestmark = pytest.mark.long


def games(page):
    return page.locator("#history-games button.line")


def export(page, path):
    with page.expect_download() as download:
        button(page, "Export").click()
    download.value.save_as(path)
    return path


def test_a_finished_game_is_kept_once_with_practice_apart_and_can_be_reviewed_or_forgotten(sized):
    sized.goto("")
    follow_the_advice(sized, "dumpy")
    sized.reload()
    tab(sized, "Practice")
    for _ in range(6):
        play(sized, "jibed")
    tab(sized, "History")
    puzzles = sized.get_by_label("Puzzle", exact=True).locator("option")
    expect(puzzles).to_have_text(["5 letters (1 game)", "Practice: 5 letters (1 game)"])
    expect(sized.locator(".headline dd")).to_have_text(["1", "1", "2.00", "1"])
    games(sized).click()
    expect(sized.locator("#review-report")).to_contain_text("You took 2")
    sized.go_back()
    sized.get_by_role("button", name="Forget").press("Enter")
    expect(puzzles).to_have_count(1)
    button(sized, "Undo").click()
    expect(puzzles).to_have_count(2)


def test_a_win_that_was_a_slip_leaves_the_history_and_a_link_never_enters_it(page):
    other = page.context.new_page()
    other.goto("?view=history")
    page.goto("?tree=umpy&clue=jumpy:ggggg")
    expect(page.locator("#solve-move")).to_contain_text("Solved in 1")
    button(page, "Start over").click()
    page.keyboard.type("bumpy")
    button(page, "That was it").click()
    expect(games(other)).to_have_text([re.compile("BUMPY in 1")])
    button(page, "Undo").click()
    expect(games(other)).to_have_count(0)
    colour(page, "bgggg")
    page.keyboard.type("dumpy")
    button(page, "That was it").click()
    expect(games(other)).to_have_text([re.compile("DUMPY in 2")])


def test_a_game_that_ends_with_no_network_is_kept_once_it_is_back(page):
    page.goto("")
    button(page, "I played this").click()
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "/review" in request.url):
        button(page, "That was it").click()
    page.context.set_offline(False)
    page.goto("?view=history")
    expect(games(page)).to_have_text([re.compile("JIBED in 1")])


def test_a_game_moves_to_the_terminal_and_has_the_same_review_there(page, tmp_path):
    page.goto("?view=review&answers=answers&mode=hard")
    choose(page, "Past answers, which seldom come again", "chord crown")
    review(page, "slate crony crowd")
    button(page, "Keep in my history").click()
    expect(page.get_by_role("link", name="In your history")).to_be_visible()
    tab(page, "History")
    exported = export(page, tmp_path / "games.jsonl")
    (game,) = json_of(guesstree("history", "--import", exported, "--json"))["games"]
    again = json_of(guesstree("review", "--game", game["id"], "--json"))
    assert again["mode"] == "hard"
    for name in ("answer", "par", "cost", "luck_guesses"):
        assert again[name] == pytest.approx(game[name])


def test_the_terminals_games_open_here_and_go_back_whole(page, tmp_path, home):
    past = write_list(tmp_path / "past.txt", ["chord", "crown"])
    keep = ("review", "--keep", "--json", "--answers")
    kept = json_of(guesstree(*keep, "answers", "--used", past, "slate", "crony", "--answer=crony"))
    own = json_of(guesstree(*keep, past, "chord:ggggg"))
    page.goto("?view=history")
    import_history(page, home / "history.jsonl")
    games(page).first.click()
    expect(page.locator("#history-status")).to_contain_text(f"review --game {own['id']}")
    games(page).last.click()
    expect(page.locator(".sum")).to_have_text(kept["sum_text"])
    expect(page.locator("#settings-summary")).to_contain_text("2 past answers")
    page.go_back()

    def lines(path):
        return sorted(
            map(json.loads, path.read_text().splitlines()), key=lambda line: str(line.get("id"))
        )

    assert lines(export(page, tmp_path / "back.jsonl")) == lines(home / "history.jsonl")


def test_an_import_names_damaged_lines_adds_nothing_twice_and_sends_nothing(page, tmp_path):
    first, second, third = daily_games(3)
    hostile = first | {"practice": False, "answer": "<img src=x>"}
    path = write_history(tmp_path / "games.jsonl", [hostile, second | {"cost": "x"}, third])
    page.goto("?view=history")
    expect(page.get_by_text("No games are kept yet")).to_be_visible()
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    import_history(page, path)
    expect(page.locator("#history-status")).to_contain_text("Added 2 games")
    expect(page.locator("#history-status")).to_contain_text("line 2 as damaged")
    expect(games(page).last).to_contain_text("<IMG SRC=X>")
    path.with_suffix(".txt").write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    import_history(page, path.with_suffix(".txt"))
    expect(page.locator("#history-status")).to_contain_text("Added 0 games")
    import_history(page, write_list(tmp_path / "words.txt", ["crane"]))
    expect(page.locator("#history-status")).to_contain_text("not a history file")
    assert sent == []


def test_the_page_and_the_terminal_count_alike(page, home):
    played = list(daily_games(400))
    write_history(home / "history.jsonl", played)
    page.goto("api/v1/health")
    script = """async (games) => {
      const { byPuzzle, tally } = await import("/static/tally.js");
      return JSON.stringify([...byPuzzle(games).values()].map(tally));
    }"""

    def rounded(text):
        return json.loads(text, parse_float=lambda figure: round(float(figure), 9))

    expected = rounded(guesstree("history", "--json").stdout)["puzzles"]
    for found, own in zip(rounded(page.evaluate(script, played)), expected, strict=True):
        assert found | {"puzzle": own["puzzle"], "practice": own["practice"]} == own
