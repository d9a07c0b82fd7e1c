"""The History view, and the file that moves between it and the terminal."""

import json
import re

import pytest
from playwright.sync_api import expect

from browsing import (
    button,
    choose,
    colour,
    expect_rows,
    follow_the_advice,
    import_history,
    move,
    play,
    review,
    tab,
)
from guesstree.web.quotas import MOST_BODY_BYTES
from histories import daily_games, write_history
from support import ROOT, guesstree, json_of, write_list

pytestmark = pytest.mark.long


def games(page):
    return page.locator("#history-games button.line")


def export(page, path):
    with page.expect_download() as download:
        button(page, "Export").click()
    download.value.save_as(path)
    return path


def test_a_finished_game_is_kept_once_with_practice_apart_and_can_be_reviewed_or_forgotten(page):
    page.goto("")
    follow_the_advice(page, "dumpy")
    page.reload()
    tab(page, "Practice")
    for _ in range(6):
        play(page, "jibed")
    tab(page, "History")
    puzzles = page.get_by_label("Puzzle", exact=True).locator("option")
    expect(puzzles).to_have_text(["5 letters (1 game)", "Practice: 5 letters (1 game)"])
    expect(page.locator(".headline dd")).to_have_text(["1", "1", "2.00", "1"])
    games(page).click()
    expect(page.locator("#review-report")).to_contain_text("You took 2")
    page.go_back()
    page.get_by_role("button", name="Forget").press("Enter")
    expect(puzzles).to_have_count(1)
    button(page, "Undo").click()
    expect(puzzles).to_have_count(2)


def test_a_win_that_was_a_slip_leaves_the_history_and_a_link_never_enters_it(page):
    other = page.context.new_page()
    other.goto("?view=history")
    page.bring_to_front()  # a tab behind another draws one frame a second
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
    sent = []
    page.on(
        "request", lambda request: "v1/history" in request.url and sent.append(request.post_data)
    )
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

    guesstree("history", "--export", tmp_path / "direct.jsonl")
    assert lines(export(page, tmp_path / "back.jsonl")) == lines(tmp_path / "direct.jsonl")
    assert tmp_path.name not in (tmp_path / "back.jsonl").read_text() + "".join(sent)
    assert sent
    assert "chord,crown" not in "".join(sent)


def test_an_import_names_damaged_lines_and_adds_nothing_twice(page, tmp_path):
    first, second, third = daily_games(3)
    hostile = first | {"practice": False, "answer": "<img src=x>"}
    path = write_history(tmp_path / "games.jsonl", [hostile, second | {"cost": 1e308}, third])
    page.goto("?view=history")
    expect(page.get_by_text("No games are kept yet")).to_be_visible()
    import_history(page, path)
    expect(page.locator("#history-status")).to_contain_text("Added 2 games")
    expect(page.locator("#history-status")).to_contain_text("line 2 as damaged")
    expect(games(page).last).to_contain_text("<IMG SRC=X>")
    path.with_suffix(".txt").write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-16"))
    import_history(page, path.with_suffix(".txt"))
    expect(page.locator("#history-status")).to_contain_text("Added 0 games")
    import_history(page, write_list(tmp_path / "words.txt", ["crane"]))
    expect(page.locator("#history-status")).to_contain_text("not a history file")


def test_a_long_history_has_the_terminals_figures_and_opens_again_without_the_solver(page, home):
    played = list(daily_games(600))
    # Rounded by itself, this cost would be 0.3, and its sum would not add up.
    played[-1] |= {"par": 3.54, "cost": 0.34, "luck_guesses": 0.88, "practice": False}
    path = write_history(home / "history.jsonl", played)
    assert path.stat().st_size > MOST_BODY_BYTES
    real, _ = json_of(guesstree("history", "--json"))["puzzles"]
    page.goto("?view=history")
    import_history(page, path)
    page.route("**/v1/history", lambda route: route.abort())
    page.reload()
    expect(page.locator("#history-figures")).to_contain_text(real["account"]["text"])
    expect(games(page).first).to_contain_text("choices +0.4, luck −0.9")
    expect(page.locator("#waiting")).to_be_hidden()
    expect(page.locator("#history-failure")).to_be_empty()
    page.locator("#history-games").get_by_text("Forget").first.click()
    expect(page.locator("#history-failure")).to_contain_text("Check your connection")
    assert len(export(page, home / "out.jsonl").read_text().splitlines()) == 599
    page.unroute("**/v1/history")
    button(page, "Try again").click()
    expect(page.locator(".headline dd").first).to_have_text(str(real["played"] - 1))


#: It stores lines as the release that had no sums in its storage did.
STORE = """async (lines) => {
  const opening = indexedDB.open("guesstree.games", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("records").createIndex("leftAt", "leftAt");
    opening.result.createObjectStore("history");
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("history", "readwrite");
  for (const line of lines) transaction.objectStore("history").put(line, line.id);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


def test_stored_lines_open_whole_and_an_absurd_one_is_named(page):
    sample = (ROOT / "tests" / "samples" / "history-1.jsonl").read_text().splitlines()
    lines = list(map(json.loads, sample))
    page.goto("api/v1/health")
    page.evaluate(STORE, [*lines, lines[0] | {"id": "odd", "cost": 1e308}])
    page.goto("?view=history")
    expect(games(page)).to_have_text([re.compile("BROWN in 5"), re.compile("ABIDE in 3")])
    expect(page.locator("#history-figures")).to_contain_text("Left out game odd as damaged")
    button(page, "forget it").click()
    expect(page.locator("#history-figures")).not_to_contain_text("damaged")


#: `closeStorage(isForGood)` closes every database, as iOS does. It may then refuse to open one.
CLOSABLE = """{
  const [open, requests] = [IDBFactory.prototype.open, []];
  let isShut = sessionStorage.isShut;
  IDBFactory.prototype.open = function (...given) {
    if (isShut) throw new DOMException("Connection lost", "UnknownError");
    requests.push(open.apply(this, given));
    return requests.at(-1);
  };
  window.closeStorage = (isForGood) => {
    isShut = isForGood;
    for (const request of requests) request.readyState === "done" && request.result.close();
  };
}"""


def test_storage_that_was_closed_opens_again_or_else_each_action_fails_aloud(page, tmp_path):
    files = [
        write_history(tmp_path / f"{n}.jsonl", [game | {"practice": False}])
        for n, game in enumerate(daily_games(3))
    ]
    status = page.locator("#history-status")
    page.add_init_script(CLOSABLE)
    page.goto("?view=history")
    import_history(page, files[0])
    page.evaluate("closeStorage(false)")
    import_history(page, files[1])
    page.evaluate("closeStorage(false)")
    assert len(export(page, tmp_path / "out.jsonl").read_text().splitlines()) == 2
    page.evaluate("closeStorage(true)")
    for action in (button(page, "Export"), page.locator("#history-games .link").first):
        status.evaluate("status => status.replaceChildren()")
        action.press("Enter")
        expect(status).to_contain_text("has closed the page's storage")
    import_history(page, files[2])
    expect(status).to_contain_text("Nothing was added")
    page.reload()
    expect(games(page)).to_have_count(2)


def test_a_game_outlasts_storage_that_closes_and_is_not_replaced_while_it_cannot_be_read(page):
    page.add_init_script(CLOSABLE)
    page.goto("")
    button(page, "I played this").click()
    page.evaluate("closeStorage(false)")
    colour(page, "bbbby")
    expect(move(page)).to_have_text("DUMPY")
    page.evaluate("sessionStorage.isShut = true")
    page.goto("")
    expect(page.locator("#storage-failure")).to_contain_text("lost when you close the page")
    expect(move(page)).to_have_text("JIBED")
    page.evaluate("delete sessionStorage.isShut; closeStorage(false)")
    page.keyboard.type("bumpy")
    button(page, "That was it").click()
    tab(page, "History")
    expect(games(page)).to_have_text([re.compile("BUMPY in 1")])
    page.locator("#history-left button.line", has_text="JIBED").click()
    expect_rows(page, "jibed:bbbby")
