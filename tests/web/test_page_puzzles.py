"""Puzzles with other feedback, in a real Chromium, against the real service and on the site."""

import json

import pytest
from playwright.sync_api import expect

from browsing import (
    NARROW,
    button,
    choose,
    expect_rows,
    expect_settings,
    move,
    play,
    tab,
    watched_page,
)
from guesstree import load_tree
from hosting import hosting
from plain_feedback import counts
from support import error_of, guesstree

pytestmark = pytest.mark.long


def test_mastermind_is_picked_by_name_solved_by_taps_and_kept(page):
    page.set_viewport_size(NARROW)
    page.goto("")
    choose(page, "Puzzle to play", "mastermind")
    expect_settings(page, "Mastermind · Normal")
    expect(page.locator("#solve .key")).to_have_text([*"123456", "Enter", "⌫"])
    expect(button(page, "Picture")).to_be_hidden()
    clues = []
    while not clues or not clues[-1].startswith("3632"):
        expect(button(page, "I played this")).to_be_enabled()
        guess = move(page).text_content()
        button(page, "I played this").click()
        clues.append(f"{guess}:{counts(guess, '3632')}")
        for place, taps in enumerate(clues[-1][-2:]):
            for _ in range(int(taps)):
                page.locator("[data-open] .counts button").nth(place).click()
        button(page, "None at all" if clues[-1].endswith(":00") else "Done").click()
        expect_rows(page, *clues)
    assert page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]
    tab(page, "History")
    expect(page.locator("#history-puzzle")).to_contain_text("4 of 6 symbols, by counts (1 game)")
    page.locator("#history-games .line").click()
    expect(page.locator("#review-report")).to_contain_text(f"Solved in {len(clues)}")


def test_counts_are_typed_as_word500_shows_them_and_another_puzzle_gets_another_game(page):
    page.goto("?puzzle=word500")
    expect(button(page, "I played this")).to_be_enabled()
    page.keyboard.type("stale212\n")
    expect_rows(page, "stale:21")
    expect(button(page, "2 in place")).to_be_visible()
    choose(page, "Puzzle to play", "quordle")
    expect_settings(page, "Real puzzles (likely) · 5 letters · 4 boards")
    expect_rows(page)
    choose(page, "Puzzle to play", "word500")
    expect_rows(page, "stale:21")


def test_peaks_wait_for_every_tile_and_are_told_apart_without_colour(page):
    page.goto("?puzzle=peaks&clue=plink:elge")
    expect(button(page, "Done")).to_be_disabled()
    button(page, "K not coloured").click()
    signs = "tiles => tiles.map((tile) => getComputedStyle(tile, '::after').content).join('')"
    assert page.locator("[data-turn] .tile").evaluate_all(signs).replace('"', "") == "▼▲▼▼"
    expect(button(page, "L later")).to_be_visible()
    page.goto("?view=practice&puzzle=peaks&seed=3")
    play(page, "plink")
    expect(page.get_by_role("img", name="plink: P earlier")).to_be_visible()
    expect(page.locator("#practice .entry .tile").first).to_have_attribute("data-hint", "A–O")


def test_review_reads_the_chosen_puzzles_clues_and_refuses_a_share_text(page):
    page.goto("?view=review&puzzle=word500")
    for text, shown in (
        ("🟩🟩🟩🟩🟩 guild", "only in Wordle's colours"),
        ("stale 10 guild 50", "in 2"),
    ):
        page.locator("#review-text").fill(text)
        button(page, "Review this game").press("Enter")
        expect(page.locator("#review")).to_contain_text(shown)


def test_the_static_site_plays_a_puzzle_of_another_rule_by_its_engine_alone(browser, whole_site):
    trees = json.loads((whole_site / "options.json").read_bytes())["trees"]
    assert all(("file" in tree) == (tree["feedback"] == "colours") for tree in trees)
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        page.goto("?puzzle=mastermind&clue=1122:22")
        expect(page.locator("#solve-outlook")).to_contain_text("4 codes left", timeout=120_000)
        page.goto("?tree=peaks")
        expect(move(page)).to_have_text(load_tree("peaks").opener.upper())


def test_the_lighter_site_offers_only_wordles_colours(browser, lighter_site, tmp_path):
    with hosting(lighter_site) as host, watched_page(browser, host.address) as page:
        page.goto("?puzzle=word500&answers=likely")
        expect(page.locator("#puzzle option")).to_have_text(["Wordle", "Nerdle", "Primel"])
    trees = json.loads((lighter_site / "options.json").read_bytes())["trees"]
    assert {tree["feedback"] for tree in trees} == {"colours"}
    job = "site", "--out", tmp_path / "site", "--runtime", tmp_path, "--tree", "mastermind"
    assert "only Wordle's colours" in error_of(guesstree(*job))
