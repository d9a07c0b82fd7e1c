"""The Solve view, in a real Chromium, against the real service."""

import re

import pytest
from playwright.sync_api import expect

from browsing import (
    NARROW,
    SCREENS,
    button,
    choose,
    colour,
    expect_rows,
    follow_the_advice,
    move,
    rows,
    settle,
    tab,
)
from exhaustive import colours

pytestmark = pytest.mark.long


def test_a_first_visit_is_on_the_list_for_real_puzzles_unless_there_are_trees_of_ones_own(page):
    offer = page.request.get("api/v1/options").json()
    offer["trees"] = [tree for tree in offer["trees"] if tree["shipped"]]
    page.route("**/options?", lambda route: route.fulfill(json=offer))
    page.goto("")
    expect(page.locator("#settings summary")).to_contain_text("Settings Real puzzles")


@SCREENS
def test_following_the_suggestions_solves_a_game_and_leads_to_its_review(page, screen):
    page.set_viewport_size(screen)
    page.goto("?answers=likely")
    expect(page.locator("#solve-outlook")).to_contain_text("The chance of winning is")
    guesses = follow_the_advice(page, "chord")
    button(page, "Review it").click()
    expect(page.locator("#review-report")).to_contain_text(f"Solved in {len(guesses)}")
    expect(page.locator("#review-report")).to_contain_text("Skill 99 of 99")


@SCREENS
def test_a_double_tap_adds_one_row_and_no_button_moves(page, screen):
    page.set_viewport_size(screen)
    page.goto("?tree=umpy")
    expect(button(page, "I played this")).to_be_enabled()
    buttons = page.locator("#solve-go, #solve .tools button")
    before = [each.bounding_box() for each in buttons.all()]
    button(page, "I played this").dblclick()
    expect_rows(page, "jibed:-----")
    assert [each.bounding_box() for each in buttons.all()] == before
    button(page, "J not coloured").dblclick()
    button(page, "Done").dblclick()
    expect(move(page)).to_have_text("JUMPY")
    expect_rows(page, "jibed:gbbbb")
    assert [each.bounding_box() for each in buttons.all()] == before


def test_a_row_counts_only_once_it_is_coloured_and_the_keyboard_alone_can_do_that(page):
    page.goto("?tree=umpy")
    button(page, "I played this").click()
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(re.compile("clue"))
    page.keyboard.type("2225")
    expect(page.locator("#solve-failure")).to_be_empty()
    page.keyboard.press("Enter")
    expect_rows(page, "jibed:bbbby")
    expect(move(page)).to_have_text("DUMPY")
    page.keyboard.type("dumpy")
    button(page, "That was it").click()
    expect(page.locator("#solve-move")).to_contain_text("Solved in 2")


def test_every_change_can_be_undone_and_redone_even_after_a_reload(page):
    page.goto("?tree=umpy&clue=jibed:bbbby")
    button(page, "D yellow").click()
    button(page, "Start over").click()
    page.reload()
    for name, clues in (
        ("Undo", ["jibed:bbbbg"]),
        ("Undo", ["jibed:bbbby"]),
        ("Redo", ["jibed:bbbbg"]),
        ("Redo", []),
    ):
        button(page, name).press("Enter")
        expect_rows(page, *clues)


def test_one_backspace_too_many_loses_nothing(page):
    page.goto("?tree=umpy&clue=jibed:bbbby")
    expect(move(page)).to_have_text("DUMPY")
    for _ in range(8):
        page.keyboard.press("Backspace")
    button(page, "Undo").click()
    expect_rows(page, "jibed:bbbby")


def test_a_mistyped_word_is_pointed_out_and_edited_in_place(page):
    page.goto("?mode=hard&clue=slatx:bbybg&clue=crony:bbbbb")
    expect(page.locator("#solve-slips")).to_contain_text("SLATX is in none of the lists")
    button(page, "Edit guess 1").click()
    page.keyboard.press("Backspace")
    page.keyboard.type("e")
    expect_rows(page, "slate:bbybg", "crony:bbbbb")
    expect(page.locator("#solve-slips")).to_have_text(re.compile("^CRONY breaks hard mode"))
    button(page, "Edit guess 2").click()
    button(page, "Remove row").click()
    expect_rows(page, "slate:bbybg")


@SCREENS
def test_colours_that_no_word_fits_are_shown_as_tiles_and_the_suspect_row_marked(page, screen):
    page.set_viewport_size(screen)
    page.goto("?tree=umpy&clue=jibed:bbbby&clue=dumpy:bgggg")
    failure = page.locator("#solve-failure .failure")
    expect(failure).to_be_focused()
    expect(failure).to_be_in_viewport(ratio=1)
    expect(failure.get_by_role("img").first).to_be_visible()
    expect(failure).not_to_contain_text(re.compile("[byg]{5}|--"))
    expect(page.locator(".suspect")).to_have_count(1)
    page.keyboard.type("ab")
    expect(failure).to_be_visible()


def test_a_game_survives_other_settings_other_views_and_the_back_button(page):
    page.goto("?clue=slate:bbybg")
    choose(page, "Length", "6")
    expect(move(page)).to_have_text(re.compile("^[A-Z]{6}$"))
    choose(page, "Length", "5")
    tab(page, "Practice")
    choose(page, "Length", "6")
    tab(page, "Solve")
    page.keyboard.type("crony")
    colour(page, "bbbbb")
    page.go_back()
    page.go_back()
    expect_rows(page, "slate:bbybg", "crony:bbbbb")


@pytest.mark.parametrize("query", ["", "?view=solve", "?utm_source=x"])
def test_an_address_that_names_no_game_keeps_the_saved_settings(page, query):
    page.goto("?answers=answers")
    choose(page, "Mode", "hard")
    page.goto(query)
    expect(page.locator("#settings summary")).to_contain_text("Common words · 5 letters · Hard")


def test_two_tabs_play_one_game_and_a_link_can_be_undone(page):
    page.goto("?tree=umpy")
    expect(page.locator("#solve-move")).to_contain_text("JIBED")  # so its game is stored
    other = page.context.new_page()
    other.goto("")
    button(other, "I played this").click()
    colour(other, "bbbby")
    expect_rows(page, "jibed:bbbby")
    other.goto("?tree=umpy&clue=jibed:gbbbb")
    expect(other.locator("#solve-help")).to_contain_text("Undo brings your own back")
    button(other, "Undo").click()
    expect_rows(page, "jibed:bbbby")


def test_a_played_word_is_not_offered_again(page):
    page.goto("?answers=answers&mode=hard&clue=least:bybby&clue=trite:gggbg&clue=tribe:gggbg")
    expect(page.locator("#solve-ranking .word").first).to_be_visible()
    expect(page.locator("#solve-ranking")).not_to_contain_text(re.compile("TRITE|TRIBE|0.00 bits"))
    expect(page.locator("#solve-words")).to_contain_text("TRIPE 50%")


def test_six_misses_are_out_of_guesses(page):
    misses = "?tree=umpy" + "&clue=bumpy:bgggg" * 6
    page.goto(misses)
    expect(page.locator("#solve-move")).to_contain_text("Out of guesses")
    expect(page.get_by_label("The word you played")).to_be_hidden()
    page.goto(misses + "&clue=dumpy:ggggg")
    expect(page.locator("#solve-move")).to_contain_text("Out of guesses: found in 7")


def test_an_opening_and_past_answers_change_the_advice(page):
    page.goto("?tree=atch")
    choose(page, "Past answers, which seldom come again", "BATCH, latch planet")
    expect(page.locator("#solve-words li").first).to_have_text("MATCH 83.3%")
    choose(page, "Answer list", "answers")
    choose(page, "Your own opening", "fuzzy moist")
    button(page, "I played this").click()
    colour(page, "bbbbb")
    expect(move(page)).to_have_text("MOIST")
    expect_rows(page, "fuzzy:bbbbb")


@pytest.mark.parametrize(("tree", "word"), [("umpy", "jibed"), ("korean", "가방")])
def test_a_word_composed_by_an_input_method_counts_once(page, tree, word):
    page.goto(f"?tree={tree}")
    page.get_by_label("The word you played").focus()
    method = page.context.new_cdp_session(page)
    for size in range(1, len(word) + 1):
        caret = {"selectionStart": size, "selectionEnd": size}
        method.send("Input.imeSetComposition", {"text": word[:size], **caret})
    method.send("Input.insertText", {"text": word})
    button(page, "All grey").click()
    settle(page)
    expect(rows(page)).to_have_count(1)
    expect(page.get_by_label("The word you played")).to_have_value("")


def test_a_slow_reply_shows_a_sign_of_waiting_and_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/next?*jibed:ybbbb", lambda route: held.append(route))
    page.goto("?tree=umpy&clue=jibed:bbbbb")
    button(page, "J grey").click()
    expect(page.get_by_text("Working…")).to_be_visible()
    button(page, "J yellow").click()
    expect(move(page)).to_have_text("JUMPY")
    held[0].fulfill(response=page.request.get("api/v1/next?tree=umpy"))
    page.evaluate("() => fetch('api/v1/health')")  # time for the page to act on the reply
    assert move(page).inner_text() == "JUMPY"


def test_several_boards_are_coloured_one_by_one_and_a_solved_one_drops_out(page):
    page.set_viewport_size(NARROW)
    page.goto("?tree=umpy")
    choose(page, "Boards", "2")
    expect(move(page)).to_have_text(re.compile("[BDJ]UMPY"))
    page.keyboard.type("bumpy")
    colour(page, "ggggg", colours("bumpy", "jumpy"))
    expect(page.locator("#solve-words")).to_contain_text("Board 2: 2 words")
    page.keyboard.type("jumpy")
    button(page, "That was this board's word").click()
    button(page, "Done").click()
    expect(page).to_have_url(re.compile("clue=bumpy:ggggg/bgggg&clue=jumpy:/ggggg"))
    expect(page.locator("#solve-move")).to_contain_text("Solved in 2")


def test_an_equation_is_typed_and_then_coloured_by_digits(page):
    page.goto("?answers=equations&length=6")
    expect(move(page)).to_have_text("4*7=28")
    page.keyboard.type("4*7=28" + "112244")
    page.keyboard.press("Enter")
    expect_rows(page, "4*7=28:ggbgbb")
    expect(move(page)).to_have_text(re.compile(r"4\*(4=16|9=36)"))


def test_hebrew_runs_from_the_right_and_a_final_form_is_its_letter(page):
    page.goto("?tree=hebrew&clue=כלבים:bybby")
    expect(move(page)).to_have_text("מקלדת")
    first, *_, last = rows(page).locator(".tile").all()
    expect(first).to_have_text("כ")
    assert first.bounding_box()["x"] > last.bounding_box()["x"]
