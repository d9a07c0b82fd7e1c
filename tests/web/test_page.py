"""Practice, Review, Trees and what all views share, in a real browser against the real service."""

import re

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browsing import (
    DESKTOP,
    NARROW,
    PHONE,
    SCREENS,
    button,
    choose,
    move,
    program,
    settle,
    tab,
    watched_page,
)
from exhaustive import colours
from firefox import firefox_tab
from serving import serving, write_tree
from support import advisor_of

pytestmark = pytest.mark.long

SHARE = "Wordle 1,010 2/6{}\n\n⬛⬛🟩⬛🟩\n🟩🟩🟩🟩🟩"


def played(page):
    return page.locator("#practice-board [role=img]")


def play(page, keys, boards=1):
    """Play a practice turn on the on-screen keyboard."""
    before = played(page).count()
    for key in (*keys, "Enter"):
        page.locator(f"#practice [data-key='{key}']").click()
    expect(played(page)).to_have_count(before + boards)


def review(page, guesses, share="", answer=None):
    page.get_by_label("Your guesses").fill(guesses)
    page.get_by_label("Share text").fill(share)
    if answer:
        page.get_by_label("Or the answer").fill(answer)
    button(page, "Review this game").click()


def test_a_practice_game_survives_a_refused_word_and_a_reload_and_ends_in_a_review(page):
    page.set_viewport_size(NARROW)
    page.goto("?view=practice&tree=umpy")
    expect(button(page, "Enter")).to_be_in_viewport(ratio=1)
    page.keyboard.type("jibbb\n")
    for _ in "jibbb":
        expect(page.locator("#practice-failure")).to_contain_text("JIBBB is not in the word list")
        button(page, "Backspace").click()
    play(page, "jibed")
    page.reload()
    button(page, "Hint").click()
    expect(page.locator("#practice-status")).to_contain_text("1 word fits")
    lit = page.locator("#practice .key:is([data-colour=g], [data-colour=y])")
    answer = lit.get_attribute("data-key") + "umpy"
    play(page, "jibed")
    play(page, answer)
    for text in ("Solved in 3", "A wasted turn", f"{answer.upper()} was the only listed word left"):
        expect(page.locator("#practice-review")).to_contain_text(text)


@SCREENS
def test_no_button_setting_or_step_back_erases_a_practice_game(page, screen):
    page.set_viewport_size(screen)
    page.goto("?answers=answers")
    tab(page, "Practice")
    choose(page, "Mode", "hard")
    play(page, "fuzzy")
    page.go_back()
    choose(page, "Length", "6")
    tab(page, "Practice")
    expect(played(page)).to_have_count(1)
    choose(page, "Mode", "normal")
    expect(played(page)).to_have_count(0)
    choose(page, "Mode", "hard")
    for action, text in (("New game", "Guess 1 of 6"), ("Give up", "The answer was")):
        button(page, action).press("Enter")
        expect(page.locator("#practice-status")).to_contain_text(text)
        button(page, "Undo").press("Enter")
        expect(page.locator("#practice-status")).to_contain_text("Guess 2 of 6")


def test_two_tabs_share_a_practice_game_and_lose_no_guess(page):
    page.goto("?view=practice&answers=answers")
    expect(page.locator("#practice [data-key='f']")).to_be_visible()  # so its game is stored
    other = page.context.new_page()
    other.goto("?view=practice")
    play(page, "fuzzy")
    expect(played(other)).to_have_count(1)
    play(other, "mamma")
    expect(played(page)).to_have_text(["FUZZY", "MAMMA"])


@pytest.mark.parametrize(
    ("tree", "typed", "keys", "shown"),
    [
        ("german", "GRÖßE", "süßen", ["GRÖßE", "SÜßEN"]),
        ("russian", "СЛОВО", "ёршик", ["СЛОВО", "ЁРШИК"]),
        ("turkish", "IŞIMA", "ikili", ["IŞIMA", "İKİLİ"]),
        ("korean", "가방", "ㅅㅏㄹㅏㅁ", ["ㄱㅏㅂㅏㅇ", "ㅅㅏㄹㅏㅁ"]),
        ("dutch", "Ĳzer", ["b", "l", "ij", "f"], ["IJZER", "BLIJF"]),
    ],
)
def test_another_alphabet_can_be_typed_and_tapped(page, tree, typed, keys, shown):
    page.goto(f"?view=practice&tree={tree}")
    page.get_by_label("Your guess", exact=True).fill(typed)
    play(page, "")
    play(page, keys)
    expect(played(page)).to_have_text(shown)
    expect(played(page).last.locator(".tile")).to_have_count(len(keys))
    expect(page.locator("#practice-review")).to_contain_text("Solved in 2")


def test_practice_has_several_boards_and_the_adversary(page):
    page.goto("?view=practice&tree=atch&boards=3")
    for left, word in zip((3, 2, 1), ("batch", "latch", "match"), strict=True):
        play(page, word, boards=left)
    expect(page.locator("#practice-review")).to_contain_text("Solved in 3")
    choose(page, "Boards", "1")
    choose(page, "Against", "true")
    for word in ("batch", "latch", "match"):  # it keeps a word for as long as it can
        play(page, word)
    expect(page.locator("#practice-review")).to_contain_text("CLIMB wins in 2 guesses from here")
    expect(page.locator("#practice-review")).not_to_contain_text("luck")


def test_a_review_names_the_real_cause_and_markup_stays_text(page):
    page.goto("?view=review&answers=answers&length=6")
    for guesses, cause in (
        ("<b>x</b>", "'<b>x</b>' is not a word"),
        ("stare, crane", "Row 1"),
        ("slate crxne", "CRXNE is in none of the lists"),
    ):
        review(page, guesses, SHARE.format(""))
        expect(page.locator("#review-failure")).to_contain_text(cause)
    review(page, "fuzzy", answer="chord")
    expect(page.locator("#review-report")).to_contain_text("The answer was CHORD")
    review(page, "slate crane", SHARE.format(""))
    expect(page.locator("#review-report")).to_contain_text("Solved in 2")


def test_a_later_choice_of_mode_or_contrast_applies_to_the_review(page):
    page.goto("?view=review&answers=answers")
    review(page, "slate crane", SHARE.format("*"))
    expect(page).to_have_url(re.compile("mode=hard"))
    choose(page, "Mode", "strict")
    expect(page).to_have_url(re.compile("mode=strict.*clue=slate"))
    page.get_by_label("High contrast").check()
    expect(page.locator(".share:visible")).to_contain_text("🟧" * 5)


def test_a_tree_is_charted_beside_those_of_its_own_game_in_a_fixed_order(page):
    names = page.locator("#trees-chart tbody th")
    page.goto("?view=trees&tree=words-left-5")
    expect(names).to_have_text([re.compile(n) for n in ("optimal-5", "entropy-5", "words-left-5")])
    expect(page.locator("#trees-chart [aria-current]")).to_contain_text("words-left-5")
    page.get_by_label("Tree", exact=True).select_option("umpy")  # as large as atch
    expect(names).to_have_text(["umpy JIBED"])


def test_the_bars_of_a_weighted_tree_give_its_mean_and_mark_the_lost_games(page):
    page.goto("?view=trees&tree=likely-5")
    expect(page.locator(".chart .lost").first).to_contain_text("7 guesses lost")
    shares = [
        re.search(r"([\d.]+)%", text)[1] for text in page.locator(".chart > li").all_inner_texts()
    ]
    mean = sum(guesses * float(share) for guesses, share in enumerate(shares[:6], 1)) / 100
    shown = page.locator("#trees-chart tbody td").first.inner_text()
    assert mean == pytest.approx(float(shown), abs=0.02)


def test_a_walk_takes_one_step_for_two_clicks_and_survives_odd_links(page):
    page.goto("?view=trees&tree=optimal-5")
    page.locator("button.branch").first.dblclick()
    expect(page.get_by_role("heading", name="Guess 2")).to_be_focused()
    expect(page.locator(".trail .row")).to_have_count(1)
    page.go_back()
    expect(page.locator("#trees-walk")).to_contain_text("149 branches")
    page.goto("?view=trees&tree=umpy&clue=JIBED:BBBBY")
    expect(page.locator(".trail .row")).to_have_attribute("aria-label", re.compile("D yellow$"))
    page.goto("?view=trees&tree=umpy&clue=bumpy:bgggg")
    expect(page.locator("#trees-failure")).to_contain_text("no branch")


@pytest.mark.parametrize("view", ["Solve", "Practice", "Review", "Trees"])
def test_a_lost_network_is_said_in_view_and_the_view_goes_on_once_it_is_back(page, view):
    page.set_viewport_size(NARROW)
    page.goto(f"?view={'solve' if view == 'Review' else 'review'}&tree=umpy")
    expect(page.locator("#settings summary")).to_contain_text("umpy")
    settle(page)
    page.context.set_offline(True)
    tab(page, view)
    if view == "Practice":
        page.keyboard.type("jibed\n")
    elif view == "Review":
        review(page, "jibed dumpy")
    failure = page.locator(".failure:visible")
    expect(failure).to_contain_text("Check your connection")
    expect(failure).to_be_focused()
    expect(failure).to_be_in_viewport(ratio=0.99)
    page.context.set_offline(False)
    if view == "Practice":
        page.get_by_label("Your guess", exact=True).fill("jibed")
        play(page, "")
    else:
        button(page, "Try again").click()
        expect(page.locator(".move:visible, .turn:visible").first).to_be_visible()
    expect(failure).to_have_count(0)


def test_a_restart_with_other_trees_shows_at_once_and_keeps_the_practice_game(browser, tmp_path):
    tree = write_tree(tmp_path / "mine.json", "jibed,bumpy", "jibed,dumpy")
    gone = write_tree(tmp_path / "gone.json", "bumpy")
    with (
        serving("--tree", tree, "--tree", gone) as first,
        watched_page(browser, first.address) as page,
    ):
        page.goto("?view=practice&answers=answers")
        play(page, "fuzzy")
        page.goto("?tree=mine")
        expect(move(page)).to_have_text("JIBED")
        first.process.terminate()
        first.process.wait(30)
        write_tree(tree, "dumpy", "dumpy,bumpy")
        with serving("--tree", tree, port=httpx.URL(first.address).port):
            page.reload()
            expect(move(page)).to_have_text("DUMPY")
            tab(page, "Practice")
            play(page, "mamma")
            expect(played(page)).to_have_text(["FUZZY", "MAMMA"])
            expect(page.locator("#practice-failure")).to_be_empty()
            page.goto("?tree=gone")
            expect(page.locator("#failure")).to_contain_text("“gone” is no longer here")


@pytest.mark.parametrize(
    ("screen", "scheme", "contrast"),
    [(NARROW, "light", False), (DESKTOP, "dark", False), (PHONE, "light", True)],
    ids=["320", "dark desktop", "contrast at 390"],
)
def test_every_view_is_accessible_and_fits_its_screen(page, screen, scheme, contrast):
    page.set_viewport_size(screen)
    page.emulate_media(color_scheme=scheme)
    for query, shown in (
        ("clue=planet:bbgyyb", "#solve-ranking li"),
        ("tree=atch&clue=climb:ybbby/yybbb", "#solve-words li"),
        ("view=practice&answers=equations", "#practice .key"),
        ("view=review&clue=fuzzy:bbbbb&clue=crony:gygbb&clue=chord:ggggg", ".why"),
        ("view=trees&tree=umpy", ".chart"),
    ):
        page.goto(f"?{query}")
        page.get_by_label("High contrast").set_checked(contrast)
        page.locator(shown).first.wait_for()
        page.locator("#settings").evaluate("details => details.open = true")
        settle(page)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("() => document.documentElement.scrollWidth") <= screen["width"]


def test_a_game_is_solved_in_firefox(address, tmp_path):
    enter, taps = "\ue007", {"b": 0, "y": 1, "g": 2}
    with firefox_tab(program("GUESSTREE_FIREFOX", "firefox", "firefox-esr"), tmp_path) as firefox:
        firefox.goto(address + "?answers=likely")
        for guess in advisor_of("likely").solve("chord").guesses:
            firefox.evaluate(f"document.querySelector('.move').innerText === '{guess.upper()}'")
            shown = enumerate(colours(guess, "chord"), 1)
            firefox.press(guess)
            before = firefox.evaluate("document.querySelector('[data-open]').dataset.clue")[-5:]
            keys = (str(at) * taps[colour] for at, colour in shown if before[at - 1] != "g")
            firefox.press(("".join(keys) or "111") + enter)
        assert "Solved in" in firefox.evaluate("document.querySelector('#solve-move').textContent")
