"""The Solve view, in a real Chromium, against the real service."""

import re

import pytest
from playwright.sync_api import expect

from browsing import (
    NARROW,
    button,
    choose,
    colour,
    expect_rows,
    follow_the_advice,
    move,
    rows,
    settle,
)
from exhaustive import colours
from running import every

pytestmark = pytest.mark.long


def test_a_first_visit_is_on_the_list_for_real_puzzles_unless_there_are_trees_of_ones_own(page):
    offer = page.request.get("api/v1/options").json()
    offer["trees"] = [tree for tree in offer["trees"] if tree["shipped"]]
    page.route("**/options?", lambda route: route.fulfill(json=offer))
    page.goto("")
    expect(page.locator("#settings summary")).to_contain_text("Settings Real puzzles")


def test_following_the_suggestions_solves_a_game_and_leads_to_its_review(page):
    page.set_viewport_size(NARROW)
    page.goto("?answers=likely")
    expect(page.locator("#solve-outlook")).to_contain_text("The chance of winning is")
    guesses = follow_the_advice(page, "chord")
    button(page, "Review it").click()
    expect(page.locator("#review-report")).to_contain_text(f"Solved in {len(guesses)}")
    expect(page.locator("#review-report")).to_contain_text("Skill 99 of 99")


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
    expect(move(page)).to_have_text("JIBED")
    page.keyboard.press("Enter")
    expect_rows(page, "jibed:-----")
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
    ):
        button(page, name).press("Enter")
        expect_rows(page, *clues)


def test_enter_closes_a_grey_row_unless_it_only_ends_the_word(page):
    page.goto("?answers=answers")
    expect(move(page)).to_have_text("TRACE")
    page.keyboard.type("\n\n")
    expect_rows(page, "trace:bbbbb")
    page.keyboard.type("fuzzy\n")
    expect(page.locator("#solve-help")).to_contain_text("Enter again")
    page.keyboard.press("Enter")
    expect_rows(page, "trace:bbbbb", "fuzzy:bbbbb")


def test_backspace_goes_back_into_a_word_only_while_it_has_no_colours(page):
    page.goto("?answers=answers&clue=adieu:bbbbb")
    expect(move(page)).to_be_visible()
    for keys in ("x", "Backspace", "Backspace", *"stork", "Backspace", "y", "1", "Backspace", "m"):
        page.keyboard.press(keys)
    expect_rows(page, "adieu:bbbbb", "story:y----")


def test_a_word_that_is_typed_over_another_replaces_it(page):
    page.goto("?answers=answers&clue=adieu:bbbbb&clue=story:bbybb")
    button(page, "Edit guess 1").click()
    page.keyboard.type("audit\n")
    expect_rows(page, "audit:bbbbb", "story:bbybb")
    for leave in ("Enter", "Escape"):
        button(page, "Edit guess 2").click()
        page.keyboard.press(leave)
        expect_rows(page, "audit:bbbbb", "story:bbybb")
        expect(page.locator(".entry .row").first).to_have_text("")


@pytest.mark.parametrize(
    ("clues", "suspect"),
    [
        ("clue=slate:bbbbg&clue=chord:ggggg", "slate:bbbbg"),
        ("clue=slate:bbbbb/bbbbg&clue=chord:ggggg/bbbbb&clue=jumpy:/ggggg", "slate:bbbbg"),
    ],
)
def test_a_row_that_contradicts_the_winning_word_stays_marked_until_it_is_mended(
    page, clues, suspect
):
    page.goto(f"?answers=answers&{clues}")
    expect(page.locator(".suspect")).to_have_attribute("data-clue", suspect)
    expect(page.locator("#solve-move")).not_to_contain_text("Solved")
    page.locator(".suspect .tile").last.click()
    settle(page)
    expect(page.locator("#solve-move")).to_contain_text("Solved in")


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


def test_a_played_word_is_not_offered_again(page):
    page.goto("?answers=answers&mode=hard&clue=least:bybby&clue=trite:gggbg&clue=tribe:gggbg")
    expect(page.locator("#solve-ranking .word").first).to_be_visible()
    expect(page.locator("#solve-ranking")).not_to_contain_text(re.compile("TRITE|TRIBE|0.00 bits"))
    expect(page.locator("#solve-words")).to_contain_text("TRIPE 50%")


def test_figures_that_count_lost_games_say_so(page):
    page.goto("?answers=answers&mode=hard&clue=night:bgggg")
    expect(page.locator("#solve-ranking")).to_contain_text("include a penalty for a lost game")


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


def test_while_a_changed_clue_is_searched_the_old_advice_is_gone(page):
    page.route("**/next?*trace:ybbbb", lambda route: None)
    page.goto("?answers=answers&clue=trace:bbbbb")
    expect(page.locator("#solve-ranking button").first).to_be_visible()
    button(page, "T grey").click()
    expect(page.locator("#solve .word")).to_have_count(0)
    expect(page.locator("#solve-outlook")).to_be_empty()
    expect(button(page, "I played this")).to_be_disabled()


def test_several_boards_are_coloured_one_by_one_and_a_solved_one_drops_out(page):
    page.set_viewport_size(NARROW)
    page.goto("?tree=umpy")
    choose(page, "Boards", "2")
    expect(move(page)).to_have_text(re.compile("[BDJ]UMPY"))
    page.keyboard.type("bumpy")
    colour(page, "ggggg", colours("bumpy", "jumpy"))
    expect(page.locator("#solve-words")).to_contain_text("Board 2: 2 words")
    expect(page.locator("#solve-move")).to_contain_text("Guess 2 of 7")
    page.keyboard.type("jumpy")
    button(page, "Solved, board 2").click()
    button(page, "Done").click()
    expect(page).to_have_url(re.compile("clue=bumpy:ggggg/bgggg&clue=jumpy:/ggggg"))
    expect(page.locator("#solve-move")).to_contain_text("Solved in 2")


def test_a_green_that_is_carried_over_does_not_count_as_colouring_the_row(page):
    page.goto("?answers=answers&clue=slate:bbbbg")
    expect(move(page)).to_be_visible()
    page.keyboard.type("price\n")
    expect_rows(page, "slate:bbbbg", "price:----g")
    expect(button(page, "Done")).to_be_disabled()
    button(page, "R not coloured").click()
    page.keyboard.press("Enter")  # with the focus on the tile that was clicked
    expect_rows(page, "slate:bbbbg", "price:bybbg")


def test_eight_boards_are_coloured_in_one_screen_and_done_waits_for_all(sized):
    answers = ["chord", "plumb", "night", "lemon", "ghost", "brown", "abide", "fuzzy"]
    first = "/".join(colours("chord", answer) for answer in answers)
    sized.goto(f"?answers=answers&clue=chord:{first}")
    expect(sized.locator(".solved summary")).to_have_text("1 ✓ CHORD")
    expect(sized.locator(".solved .tile").first).to_be_hidden()
    sized.keyboard.type("fuzzy")
    for part in (*sized.locator(".colouring li").all(), button(sized, "Done")):
        expect(part).to_be_in_viewport(ratio=0.99)
    button(sized, "Solved, board 8").click()
    expect(sized.get_by_role("button", name="Solved")).to_have_count(0)
    for board in (3, 4, 5, 6, 7):
        button(sized, f"All grey, board {board}").click()
    sized.keyboard.press("Enter")
    expect(sized.locator("#solve-move")).to_contain_text("1 board to colour")
    expect(button(sized, "Done")).to_be_disabled()
    sized.locator(".colouring li").first.get_by_role("button", name="U not").click()
    button(sized, "Done").click()
    expect(sized).to_have_url(re.compile("clue=fuzzy:/bybbb(/bbbbb){5}/ggggg$"))


def test_only_the_board_that_no_word_fits_is_marked(page):
    page.goto("?tree=umpy&clue=jibed:bbbby/gbbbb&clue=bumpy:bgggg/bbggg")
    expect(page.locator(".suspect")).to_have_attribute("data-clue", "bumpy:bbggg")


@pytest.mark.parametrize(
    ("opening", "warning"),
    [("crnae", "CRNAE, in your opening, is in none"), ("cran toils", "goes without CRAN")],
)
def test_a_slip_in_the_opening_is_pointed_out_with_the_settings_closed(sized, opening, warning):
    sized.goto("?answers=answers")
    choose(sized, "Your own opening", opening)
    expect(sized.get_by_text(warning)).to_be_in_viewport()


def test_many_words_left_can_all_be_seen(page):
    page.goto("?answers=answers&clue=trace:bbbbb")
    fitting = [word for word in every(1) if colours("trace", word) == "bbbbb"]
    page.get_by_text(f"Show the {len(fitting)} words").click()
    expect(page.locator("#solve-words li")).to_have_count(len(fitting))
    shown = page.locator("#solve-words li bdi").all_inner_texts()
    assert sorted(shown) == [word.upper() for word in fitting]


def test_a_word_that_was_composed_can_be_edited_letter_by_letter(page):
    page.goto("?tree=umpy")
    page.get_by_label("The word you played").focus()
    method = page.context.new_cdp_session(page)
    for size in range(1, 6):
        caret = {"selectionStart": size, "selectionEnd": size}
        method.send("Input.imeSetComposition", {"text": "jibes"[:size], **caret})
    button(page, "Edit guess 1").click()
    page.keyboard.press("Backspace")
    expect(page.get_by_label("The word you played")).to_have_value("jibe")
    page.keyboard.type("d")
    expect_rows(page, "jibed:-----")


def test_in_high_contrast_the_help_and_the_tiles_name_the_colours_that_are_shown(page):
    page.goto("?tree=umpy&clue=jibed:y----")
    expect(page.locator("#solve-help")).to_contain_text("yellow and green")
    page.get_by_label("High contrast").check()
    expect(page.locator("#solve-help")).to_contain_text("blue and orange")
    expect(button(page, "J blue")).to_be_visible()


def test_an_equation_is_typed_and_then_coloured_by_digits(page):
    page.goto("?answers=equations&length=6")
    expect(move(page)).to_have_text("4*7=28")
    page.keyboard.type("4*7=28" + "112244")
    page.keyboard.press("Enter")
    expect_rows(page, "4*7=28:ggbgbb")
    expect(move(page)).to_have_text(re.compile(r"4\*(4=16|9=36)"))


def test_hebrew_runs_from_the_right_has_its_usual_keyboard_and_keeps_its_final_forms(page):
    page.goto("?tree=hebrew&clue=כלבימ:bybby")
    expect(move(page)).to_have_text("מקלדת")
    first, *_, last = rows(page).locator(".tile").all()
    expect(first).to_have_text("כ")
    expect(last).to_have_text("ם")
    assert first.bounding_box()["x"] > last.bounding_box()["x"]
    expect(page.locator("#solve-keyboard .keyboard > div").first).to_have_text("קראטוןםפ")
