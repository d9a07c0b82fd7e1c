"""The Review view: one box, the sum first, and links that spoil nothing."""

import base64
import re

import pytest
from playwright.sync_api import expect

from browsing import button, choose, expect_settings, play, review, tab, watched_page
from exhaustive import colours

pytestmark = pytest.mark.long

LOST = "fuzzy moist plumb night crane whelk"
QUORDLE = "Daily Quordle 1\n2️⃣3️⃣\n4️⃣🟥\n\nslate chord plumb night mamma vivid queue kayak fuzzy"


def share(guesses, answer, star=""):
    guesses = guesses.split()
    rows = "\n".join(colours(guess, answer) for guess in guesses)
    score = len(guesses) if answer in guesses else "X"
    return f"Wordle 1,010 {score}/6{star}\n\n" + rows.translate(str.maketrans("byg", "⬛🟨🟩"))


@pytest.fixture
def reviewing(sized):
    sized.goto("?view=review")
    choose(sized, "Answer list", "answers")
    return sized


def report(page):
    return page.locator("#review-report")


def test_the_sum_comes_first_its_picture_adds_up_to_it_and_the_details_are_folded(reviewing):
    review(reviewing, share("fuzzy moist chord", "chord") + "\nfuzzy moist chord")
    heading = report(reviewing).get_by_role("heading").first
    expect(heading).to_contain_text("You took 3. Par was")
    for part in (heading, reviewing.locator(".swings")):
        expect(part).to_be_in_viewport(ratio=0.99)
    par = float(re.search(r"Par was ([\d.]+),", heading.inner_text())[1])
    figures = reviewing.locator(".swings td:not(.track)").all_inner_texts()
    assert par + sum(float(text.replace("−", "-")) for text in figures) == pytest.approx(
        3, abs=0.08
    )
    expect(reviewing.get_by_text("TRACE was best.").first).to_be_visible()
    detail = reviewing.get_by_text("TRACE was best: it").first
    expect(detail).to_be_hidden()
    reviewing.locator(".turns summary").first.click()
    expect(detail).to_be_visible()


@pytest.mark.parametrize(
    "text", [f"{LOST}\nanswer: chord", f"{share(LOST, 'chord')}\n{LOST}"], ids=["answer", "share"]
)
def test_a_lost_game_is_still_lost_when_a_typo_is_mended_or_its_link_is_reviewed_again(
    reviewing, text
):
    review(reviewing, text.replace("whelk", "whelp"))
    expect(report(reviewing)).to_contain_text("WHELP")
    box = reviewing.get_by_label("Paste the share text")
    review(reviewing, box.input_value().replace("whelp", "whelk"))
    expect(report(reviewing)).to_contain_text(re.compile("WHELK.*Lost after 6"))
    reviewing.go_back()
    expect(report(reviewing)).to_contain_text("WHELP")
    clues = "".join(f"&clue={guess}:{colours(guess, 'chord')}" for guess in LOST.split())
    reviewing.goto(f"?view=review&answers=answers&mode=hard{clues}")
    button(reviewing, "Show the words").click()
    button(reviewing, "Review this game").press("Enter")
    expect(report(reviewing)).to_contain_text("Lost after 6")


def test_the_puzzle_is_that_of_the_text_whatever_was_practised_or_reviewed_before(reviewing):
    tab(reviewing, "Practice")
    choose(reviewing, "Answer list", "answers")
    choose(reviewing, "Mode", "hard")
    choose(reviewing, "Boards", "4")
    play(reviewing, "fuzzy", boards=4)
    tab(reviewing, "Review")
    for text, settings in (
        (share("slate crane", "crane") + "slate crane", "Common words · 5 letters · Normal"),
        ("4*7=28 4*9=36", "Equations · 6 symbols · Normal"),
        (share("trace crane", "crane", "*") + " trace crane", "Common words · 5 letters · Hard"),
        ("salter planet", "Common words · 6 letters · Normal"),
    ):
        review(reviewing, text)
        expect_settings(reviewing, settings)
        expect(report(reviewing)).to_contain_text("Solved in 2")


def test_what_is_missing_or_wrong_is_named_and_markup_stays_text(reviewing):
    squares = share("slate crane", "crane")
    for text, cause in (
        (squares, "Type your guesses below it"),
        ("<b>x</b>", "'<b>x</b>' is not a word"),
        (f"{squares}\nstare, crane", "Row 1"),
        (f"{squares}\nslate crxne", "CRXNE is in none of the lists"),
        (QUORDLE, "Board 4 was lost.*the word of every board"),
        (f"{QUORDLE}\nanswer: lemon", "shows 4 boards.*the word of every board"),
    ):
        review(reviewing, text)
        expect(reviewing.locator("#review-failure")).to_contain_text(re.compile(cause))


def test_a_link_hides_every_word_until_its_reader_asks(reviewing, browser, address, screen):
    review(reviewing, "fuzzy moist\nanswer: chord")
    expect(report(reviewing)).to_contain_text("The answer was CHORD")
    with watched_page(browser, address, viewport=screen) as friend:
        friend.goto(reviewing.url)
        expect(report(friend)).to_contain_text("Par was")
        seen = friend.url + report(friend).inner_html() + friend.locator("body").inner_text()
        assert not re.search("fuzzy|moist|chord", seen, re.IGNORECASE)
        friend.reload()
        button(friend, "Show the words").click()
        expect(report(friend)).to_contain_text("The answer was CHORD")


def test_a_link_that_is_cut_short_anywhere_says_so_and_gives_no_word_away(page):
    fields = "answers=answers&length=5&clue=fuzzy:bbbbb&clue=moist:bybbb&answer=chord"
    unmeasured = base64.urlsafe_b64encode(fields.encode()).decode().rstrip("=")
    page.goto(f"?view=review&game={unmeasured}")
    expect(report(page)).to_contain_text("Par was")
    whole = page.url.partition("game=")[2]
    for text in ("%%", unmeasured[:-2], *(whole[:end] for end in range(0, len(whole), 9))):
        page.goto(f"?view=review&game={text}")
        expect(page.locator("#review-failure")).to_contain_text("This link is cut off")
        expect(page.locator("#review-failure")).not_to_contain_text("cho", ignore_case=True)


@pytest.mark.parametrize("way", [["Review"], ["Solve", "Review"], []], ids=str)
def test_a_friends_hidden_review_leads_on_to_ones_own(page, way):
    page.goto("?view=review&tree=umpy&clue=jibed:bbbby&clue=dumpy:ggggg")
    expect(button(page, "Show the words")).to_be_visible()
    for name in way:
        tab(page, name)
    if not way:
        button(page, "Review my own game").click()
    expect(page.get_by_label("Paste the share text")).to_be_editable()
    review(page, "jibed jumpy")
    expect(report(page)).to_contain_text("JUMPY")


def test_ones_own_review_keeps_its_words_after_a_reload(page):
    page.goto("?tree=umpy&clue=jibed:bbbby&clue=dumpy:ggggg")
    button(page, "Review it").click()
    expect(report(page)).to_contain_text("DUMPY")
    page.reload()
    expect(report(page)).to_contain_text("DUMPY")


def test_a_pasted_absurdle_is_reviewed_against_the_adversary(page):
    page.goto("?view=review&tree=atch")
    rows = share("batch latch match", "match").partition("\n")[2]
    review(page, f"Absurdle 3/∞{rows}\nbatch latch match")
    expect(report(page)).to_contain_text("Solved in 3")
    expect_settings(page, re.compile("Adversary"))
    expect(report(page)).not_to_contain_text("luck", ignore_case=True)


def test_a_later_choice_of_mode_or_contrast_applies_to_the_review(page):
    page.goto("?view=review&answers=answers")
    review(page, share("slate crane", "crane") + "\nslate crane")
    expect(report(page)).to_contain_text("Solved in 2")
    choose(page, "Mode", "strict")
    page.get_by_label("High contrast").check()
    page.get_by_text("Share text", exact=True).click()
    for text in ("2/6*", "🟧" * 5):
        expect(page.locator(".share:visible")).to_contain_text(text)


def test_back_restores_a_text_that_was_cleared_by_a_slip(page):
    page.goto("?view=review")
    box = page.get_by_label("Paste the share text")
    box.fill("jibed dum")
    button(page, "Clear").click()
    expect(box).to_be_empty()
    page.go_back()
    expect(box).to_have_value("jibed dum")
