"""The History view, and the file that moves between it and the terminal."""

import datetime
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
    rows,
    settle,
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
    page.locator("#history-games").get_by_text("Forget").press("Enter")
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


def keep(page, text, date=None, choice="Keep in my history"):
    """Review a game on the tree that the page starts with, and keep it."""
    tab(page, "Review")
    review(page, text)
    expect(page.locator(".turns")).to_contain_text(text.split()[1][:5].upper())
    settle(page)
    if date:
        page.get_by_label("Played on").fill(date)
    button(page, choice).click()
    expect(page.get_by_role("link", name="In your history")).to_be_visible()


def expect_games(page, *texts):
    tab(page, "History")
    expect(games(page)).to_have_text([re.compile(text) for text in texts])


def test_a_game_has_the_day_on_which_it_was_played_and_that_can_be_mended(page):
    page.goto("")
    follow_the_advice(page, "dumpy")
    keep(page, "jibed jumpy", "2026-03-10")
    expect_games(page, f"DUMPY.*{datetime.date.today().year}", "JUMPY.*10 Mar 2026")
    page.get_by_role("button", name="Date").first.click()
    page.locator("#history").get_by_label("Played on").fill("2026-03-09")
    button(page, "Save").click()
    expect_games(page, "JUMPY.*10 Mar 2026", "DUMPY.*9 Mar 2026")
    games(page).first.click()
    expect(page.get_by_label("Played on")).to_have_value("2026-03-10")
    page.get_by_label("Played on").fill("2999-01-01")
    expect(page.locator(".keeper")).to_contain_text("today or earlier")
    page.get_by_label("Played on").fill("2026-03-08")
    button(page, "Change its date").click()
    expect(page.get_by_role("link", name="In your history")).to_be_visible()
    tab(page, "Solve")
    rows(page).last.locator(".tile").last.click()  # a slip of the thumb reopens the game
    expect(page.locator("#solve-move")).not_to_contain_text("Solved")
    button(page, "Undo").click()
    expect_games(page, "DUMPY.*9 Mar 2026", "JUMPY.*8 Mar 2026")


def test_a_share_text_gives_its_day(page):
    page.goto("?view=review&answers=answers")
    review(page, "Wordle 10 2/6\n⬛⬛🟩⬛🟩\n🟩🟩🟩🟩🟩\nslate crane")
    expect(page.get_by_label("Played on")).to_have_value("2021-06-29")


def test_a_mended_game_replaces_the_kept_one_if_the_player_says_so(page):
    page.goto("")
    keep(page, "jibed bumpy dumpy")
    keep(page, "jibed jumpy dumpy", choice="Replace it")
    expect_games(page, "DUMPY in 3")
    keep(page, "jibed jumpy bumpy", choice="Keep both")
    expect_games(page, "BUMPY in 3", "DUMPY in 3")


def test_the_answer_can_be_added_to_a_kept_loss(page):
    page.goto("")
    keep(page, "bumpy:bgggg " * 6)
    expect_games(page, "^Lost")
    games(page).click()
    review(page, "bumpy:bgggg " * 6 + "\nanswer: jumpy")
    button(page, "Replace it").click()
    expect(page.get_by_role("link", name="In your history")).to_be_visible()
    expect_games(page, "JUMPY lost")


def test_one_game_on_two_days_is_as_many_games_as_in_the_terminal(page):
    for date in ("2026-03-09", "2026-03-10"):
        page.goto("?view=review&answers=answers")
        review(page, "slate crane")
        page.get_by_label("Played on").fill(date)
        button(page, "Keep in my history").click()
        expect(page.get_by_role("link", name="In your history")).to_be_visible()
        guesstree("review", "slate", "crane", "--answer=crane", "--keep", "--date", date)
    assert len(json_of(guesstree("history", "--json"))["games"]) == 2
    expect_games(page, "10 Mar 2026", "9 Mar 2026")


def test_a_forgotten_practice_game_stays_forgotten(page):
    page.goto("?view=practice")
    for _ in range(6):
        play(page, "jibed")
    expect_games(page, "lost")
    page.locator("#history-games").get_by_text("Forget").click()
    expect(games(page)).to_have_count(0)
    tab(page, "Practice")
    expect(page.locator("#practice-status")).to_have_text("Guess 1 of 6")
    choose(page, "Your own opening", "bumpy")
    tab(page, "History")
    expect(page.get_by_text("No games are kept yet")).to_be_visible()


def test_a_game_that_is_over_is_never_called_unfinished(page):
    left = page.locator("#history-left")
    page.goto("?view=practice")
    play(page, "jibed")
    button(page, "Give up").click()
    expect(page.locator("#practice-status")).to_contain_text("The answer was")
    page.route("**/v1/review?*", lambda route: route.abort())
    tab(page, "Solve")
    button(page, "I played this").click()
    colour(page, "bbbby")
    page.keyboard.type("jumpy")
    button(page, "That was it").click()
    tab(page, "History")
    expect(left.locator("li")).to_contain_text(["waiting for its review", "given up"])
    expect(left).not_to_contain_text("Unfinished")
    page.unroute("**/v1/review?*")
    page.reload()
    expect(left.locator("li")).to_contain_text(["a row needs mending", "given up"])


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
    expect(games(page).first).to_contain_text("choices cost 0.4, luck saved 0.9")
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
    for action in (button(page, "Export"), page.locator("#history-games .link").last):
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
