"""Preferences, games and addresses are three things, and none of them overwrites another."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from browsing import (
    button,
    choose,
    colour,
    expect_rows,
    expect_settings,
    move,
    play,
    played,
    tab,
    watched_page,
)
from serving import serving, write_tree
from support import ROOT, guesstree, json_of

pytestmark = pytest.mark.long

PAST = "Past answers, which seldom come again"
LINK = "?tree=umpy&clue=jibed:gbbbb"


def play_jibed(page):
    """Start a game of one's own on the tree that the page starts with."""
    page.goto("")
    button(page, "I played this").click()
    colour(page, "bbbby")
    expect(move(page)).to_have_text("DUMPY")


@pytest.mark.parametrize("link", ["?clue=slate:bbybg", "?view=solve&answers=answers&length=5"])
def test_a_link_has_its_own_settings_and_the_next_game_has_the_players(page, link):
    page.goto("")
    for label, value in (
        ("Answer list", "answers"),
        ("Mode", "hard"),
        ("Your own opening", "fuzzy"),
    ):
        choose(page, label, value)
    page.goto(link)
    expect_settings(page, re.compile("Normal$"))
    expect(page.locator("#notices")).to_contain_text("This game has its own settings")
    button(page, "Start over").click()
    expect_settings(page, "Common words · 5 letters · Hard · FUZZY")
    expect(page.locator("#notices")).to_be_empty()


@pytest.mark.parametrize("bookmark", [None, "?view=solve&tree=umpy"])
def test_a_bookmark_of_the_start_page_opens_on_the_players_settings_and_game(page, bookmark):
    page.goto("")
    expect(move(page)).to_have_text("JIBED")
    bookmark = bookmark or page.url
    choose(page, "Answer list", "answers")
    choose(page, "Mode", "hard")
    page.keyboard.type("slate")
    colour(page, "bbybg")
    page.goto(bookmark)
    expect_rows(page, "slate:bbybg")
    expect_settings(page, "Common words · 5 letters · Hard")
    for link, clue in (("?length=6", "slate:bbybg"), ("?clue=crane:bbbbb", "crane:bbbbb")):
        page.goto(link)
        button(page, "Use my settings").click()
        expect_rows(page, clue)
        expect_settings(page, "Common words · 5 letters · Hard")


@pytest.mark.parametrize(
    ("link", "label", "value", "mine"),
    [
        ("?answers=answers&clue=slate:bbybg", "Length", "6", "Real puzzles (likely) · 6 letters"),
        ("?clue=planet:bbbbbb", "Answer list", "answers", "Common words · 5 letters"),
    ],
)
def test_a_change_while_a_friends_game_shows_saves_nothing_else(page, link, label, value, mine):
    page.goto("")
    choose(page, "Answer list", "likely")
    page.goto(link)
    choose(page, label, value)
    button(page, "Start over").click()
    expect_settings(page, f"{mine} · Normal")


def test_back_and_forward_go_from_game_to_game(page):
    play_jibed(page)
    page.goto(LINK)
    expect_rows(page, "jibed:gbbbb")
    page.go_back()
    expect_rows(page, "jibed:bbbby")
    button(page, "I played this").click()
    button(page, "That was it").click()
    button(page, "Start over").click()
    expect_rows(page)
    page.go_back()
    expect(page.locator("#solve-move")).to_contain_text("Solved in 2")
    page.go_forward()
    expect_rows(page)


def test_a_link_in_a_second_tab_leaves_the_first_alone_and_ones_own_game_is_shared(page):
    play_jibed(page)
    other = page.context.new_page()
    other.goto(LINK)
    expect_rows(other, "jibed:gbbbb")
    other.goto("")
    expect_rows(other, "jibed:bbbby")
    other.goto(LINK)
    button(other, "I played this").click()
    page.reload()
    expect_rows(page, "jibed:bbbby")
    other.goto("?view=history")
    other.get_by_role("button", name=re.compile("^JIBED [0-9]")).click()
    expect(move(other)).to_have_text("DUMPY")
    button(other, "I played this").click()
    expect_rows(page, "jibed:bbbby", "dumpy:-----")


def test_a_game_and_the_mode_come_back_after_other_settings(page):
    page.goto("")
    choose(page, "Answer list", "answers")
    choose(page, "Mode", "hard")
    page.keyboard.type("slate")
    colour(page, "bbybg")
    for label, value, back in (("Boards", "4", "1"), ("Length", "6", "5")):
        choose(page, label, value)
        expect_rows(page)
        page.reload()
        choose(page, label, back)
        expect_rows(page, "slate:bbybg")
        expect_settings(page, "Common words · 5 letters · Hard")
    button(page, "Start over").click()
    for length in "65":
        choose(page, "Length", length)
        expect_settings(page, re.compile(f"{length} letters"))
    expect_rows(page)


@pytest.mark.parametrize("query", ["", "?view=solve", "?utm_source=x", "?tree=umpy"])
def test_an_address_with_no_clue_goes_on_with_the_game(page, query):
    play_jibed(page)
    page.goto(query)
    expect_rows(page, "jibed:bbbby")


def test_a_link_says_when_its_sender_had_other_past_answers(page, browser, address):
    page.goto("?tree=umpy&clue=bumpy:bgggg")
    choose(page, PAST, "dumpy")
    expect(move(page)).to_have_text("JUMPY")
    assert "dumpy" not in page.url
    with watched_page(browser, address) as friend:
        friend.goto(page.url)
        expect(friend.locator("#notices")).to_contain_text("The sender had past answers")
        choose(friend, PAST, "dumpy")
        expect(move(friend)).to_have_text("JUMPY")
        expect(friend.locator("#notices")).not_to_contain_text("The sender")


@pytest.mark.parametrize("label", [PAST, "Your own opening"])
def test_what_is_typed_into_a_setting_survives_a_reload_with_the_field_in_focus(page, label):
    play_jibed(page)
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label(label).press_sequentially("bumpy")
    page.reload()
    expect_rows(page, "jibed:bbbby")
    button(page, "Start over").click()
    expect(page.get_by_label(label)).to_have_value("bumpy")


def test_giving_up_cannot_be_undone_into_a_win(page):
    page.goto("?view=practice")
    play(page, "jibed")
    button(page, "Give up").click()
    status = page.locator("#practice-status")
    expect(status).to_contain_text("The answer was")
    answer = re.search("was ([A-Z]+)", status.inner_text())[1]
    for leave in (None, page.go_back, button(page, "Undo").click):
        if leave:
            button(page, "New game").press("Enter")
            expect(status).to_have_text("Guess 1 of 6")
            leave()
        expect(status).to_contain_text("The answer was")
        expect(button(page, "Undo")).to_be_disabled()
        page.keyboard.type(f"{answer}\n")
        expect(played(page)).to_have_count(1)


def test_a_thumb_gives_up_only_at_the_second_tap_and_the_review_calls_that_given_up(
    browser, address
):
    with watched_page(browser, address, has_touch=True, is_mobile=True) as page:
        page.goto("?view=practice")
        play(page, "jibed")
        button(page, "Give up").tap()
        expect(page.locator("#practice-status")).to_contain_text("Tap Give up again")
        button(page, "Give up").press("Enter")
        expect(page.locator("#practice-review")).to_contain_text(
            re.compile("^You were on course.*Given up after 1")
        )


def test_a_practice_game_goes_on_through_settings_and_a_double_tap_starts_just_one_more(page):
    page.goto("?view=practice")
    play(page, "jibed")
    choose(page, PAST, "bumpy")
    expect(page.locator("#notices")).to_contain_text("from your next game")
    expect(played(page)).to_have_count(1)
    choose(page, "Boards", "2")
    expect(played(page)).to_have_count(0)
    choose(page, "Boards", "1")
    expect(played(page)).to_have_count(1)
    button(page, "New game").dblclick()
    expect(played(page)).to_have_count(0)
    page.go_back()
    expect(played(page)).to_have_count(1)


def test_a_seed_in_the_address_hides_the_word_that_it_hides_in_the_terminal(page):
    practice = ("practice", "--answers", "answers", "--seed", 9, "--json")
    answer = json_of(guesstree(*practice, input="/quit\n"))["answer"]
    page.goto("?view=practice")
    choose(page, "Answer list", "answers")
    play(page, "fuzzy")
    page.goto("?view=practice&answers=answers&seed=9")
    play(page, answer)
    expect(page.locator("#practice-status")).to_contain_text("Solved in 1")


def test_two_tabs_share_a_practice_game_and_lose_no_guess(page):
    page.goto("?view=practice&answers=answers")
    play(page, "fuzzy")
    other = page.context.new_page()
    other.goto("?view=practice")
    expect(played(other)).to_have_count(1)
    play(other, "mamma")
    expect(played(page)).to_have_text(["FUZZY", "MAMMA"])


def test_rows_stay_and_the_offer_is_read_again_when_the_trees_change(browser, tmp_path):
    tree = write_tree(tmp_path / "mine.json", "jibed,bumpy", "jibed,dumpy")
    short = write_tree(tmp_path / "short.json", "dim,bud", "dim,mud")
    with (
        serving("--tree", tree, "--tree", short) as first,
        watched_page(browser, first.address) as page,
    ):
        play_jibed(page)
        gone, trees, blank = (page.context.new_page() for _ in range(3))
        gone.goto("?tree=short&clue=dim:ybb")
        button(gone, "I played this").click()
        trees.goto("?view=trees&tree=mine")
        expect(trees.locator("tbody th")).to_have_text("mine JIBED")
        blank.goto("?view=practice&tree=short")
        expect(blank.locator(".entry .tile:visible")).to_have_count(3)
        first.process.terminate()
        first.process.wait(30)
        write_tree(tree, "joked,bumpy", "joked,dumpy")
        with serving("--tree", tree, port=httpx.URL(first.address).port):
            page.reload()
            expect_rows(page, "jibed:bbbby")
            gone.reload()
            expect_rows(gone, "dim:ybb", "bud:---")
            expect(gone.locator("#solve-failure")).to_contain_text("“short” is no longer here")
            trees.locator("button.branch").first.click()
            button(trees, "To the opener").press("Enter")
            expect(trees.locator("tbody th")).to_have_text("mine JOKED")
            button(blank, "Hint").click()
            expect(blank.locator(".entry .tile:visible")).to_have_count(5)


def test_an_edited_tree_is_announced_and_a_renamed_one_is_found(browser, tmp_path):
    edited = write_tree(tmp_path / "mine.json", "jibed,bumpy", "jibed,dumpy")
    spanish = write_tree(tmp_path / "es.json", "señor,niños", "señor,sueño")
    with (
        serving("--tree", edited, "--tree", spanish) as first,
        watched_page(browser, first.address) as page,
    ):
        play_jibed(page)
        renamed, trees, practice = (page.context.new_page() for _ in range(3))
        renamed.goto("?tree=es")
        button(renamed, "I played this").click()
        trees.goto("?view=trees&tree=mine&clue=jibed:bbbby")
        expect(move(trees)).to_have_text("DUMPY")
        practice.goto("?view=practice")
        play(practice, "jibed")
        first.process.terminate()
        first.process.wait(30)
        write_tree(edited, "climb,batch", "climb,latch")
        spanish = spanish.rename(tmp_path / "spanish.json")
        with serving("--tree", edited, "--tree", spanish, port=httpx.URL(first.address).port):
            page.reload()
            expect(page.locator("#notices")).to_contain_text("“mine” has been changed")
            expect(page.locator("#solve-failure")).to_contain_text("The tree's words have changed")
            renamed.reload()
            expect(renamed.locator("#notices")).to_contain_text("so “spanish” stands in")
            trees.bring_to_front()
            tab(trees, "Review")
            trees.go_back()
            expect(move(trees)).to_have_text("CLIMB")
            expect(trees.locator("#notices")).to_contain_text("“mine” has been changed")
            expect(trees.locator("#trees-failure")).to_be_empty()
            practice.bring_to_front()
            practice.keyboard.type("climb\n")
            expect(practice.locator("#practice-status")).to_contain_text("Start a new game")
            expect(practice.locator("#practice-failure")).to_be_empty()


FULL = """for (const [kind, method] of [[Storage, "setItem"], [IDBObjectStore, "put"]]) {
  kind.prototype[method] = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
REFUSED = """for (const name of ["localStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.mark.parametrize(("fault", "told"), [(FULL, "is full"), (REFUSED, "refuses")], ids=range(2))
def test_with_no_storage_the_page_says_so_and_goes_on_from_memory(page, fault, told):
    page.add_init_script(fault)
    play_jibed(page)
    expect(page.get_by_role("alert").filter(has_text=told)).to_be_visible()
    button(page, "I played this").click()
    button(page, "That was it").click()
    tab(page, "History")
    expect(page.locator("#history-games")).to_contain_text("DUMPY in 2")
    page.go_back()
    page.reload()
    expect_rows(page, "jibed:bbbby", "dumpy:ggggg")


def test_what_the_first_version_of_the_page_stored_opens_whole(page):
    stored = json.loads((ROOT / "tests" / "samples" / "page-storage-1.json").read_bytes())
    page.goto("api/v1/health")
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    for _ in range(2):
        page.goto("")
        expect_rows(page, "slate:bbybg", "abide:y---g")
        expect_settings(page, "Real puzzles (likely) · 5 letters · Hard · SLATE · 2 past answers")
        expect(page.get_by_label("High contrast")).to_be_checked()
    button(page, "Undo").click()
    expect_rows(page, "slate:bbybg", "abide:----g")
    tab(page, "Practice")
    play(page, "theme")
    expect(played(page)).to_have_text(["MAMMA", "THEME"])
    expect(page.locator("#practice-failure")).to_be_empty()  # so the hidden word is the same
    tab(page, "Review")
    expect(page.locator("#review-report")).to_contain_text("The answer was CHORD")
    tab(page, "History")
    for words in ("PLANET", "FUZZY"):
        expect(page.locator("#history-left")).to_contain_text(words)


def test_what_the_second_version_of_the_page_stored_opens_whole(page):
    stored = json.loads((ROOT / "tests" / "samples" / "page-storage-2.json").read_bytes())
    page.goto("api/v1/health")
    page.evaluate(
        """({ local, database, stores }) => new Promise((done) => {
          Object.assign(localStorage, local);
          const request = indexedDB.open(database, 1);
          request.onupgradeneeded = () => {
            for (const [name, values] of Object.entries(stores)) {
              const store = request.result.createObjectStore(name);
              if (name === "records") store.createIndex("leftAt", "leftAt");
              for (const [key, value] of Object.entries(values)) store.put(value, key);
            }
          };
          request.onsuccess = () => done(request.result.close());
        })""",
        stored,
    )
    page.goto("")
    expect_rows(page, "slant:bbbbb", "crime:gybby", "cored:gbygb", "cheer:ggggg")
    expect_settings(page, "Real puzzles (likely) · 5 letters · Hard")
    tab(page, "Practice")
    expect(played(page)).to_have_text(["THEME"])
    tab(page, "History")
    expect(page.locator("#history-games")).to_contain_text("CHEER")
