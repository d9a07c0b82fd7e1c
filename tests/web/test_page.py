"""The page, in a real Chromium, against the real service."""

import os
import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from guesstree.rules.clues import clue_for
from serving import serving, write_tree

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1200, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

#: Each tree's opener, and its one answer; then both as the tiles show them.
ALPHABETS = {
    "spanish": ("niños", "señor", "NIÑOS", "SEÑOR"),
    "german": ("größe", "süßen", "GRÖßE", "SÜßEN"),
    "russian": ("слово", "ёршик", "СЛОВО", "ЁРШИК"),
    "turkish": ("ırmak", "kılıç", "IRMAK", "KILIÇ"),
    "dotted": ("ışıma", "ikili", "IŞIMA", "İKİLİ"),
}


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser")
    path = os.environ.get("GUESSTREE_CHROMIUM") or next(filter(None, map(shutil.which, names)), "")
    if not path:
        pytest.skip("no browser: put chromium on the PATH, or its path in GUESSTREE_CHROMIUM")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trees")
    trees = [write_tree(folder / "umpy.json", "jibed,bumpy", "jibed,dumpy", "jibed,jumpy")]
    for name, (opener, answer, *_) in ALPHABETS.items():
        trees.append(write_tree(folder / f"{name}.json", f"{opener},{answer}"))
    with serving(*(f"--tree={tree}" for tree in trees)) as service:
        yield service.address


@pytest.fixture
def page(browser, address):
    """Fails the test on a console error, or on a request to another host."""
    faults = []

    def hear(message):
        # Chromium itself logs each refusal and lost request, which the page must survive.
        expected = re.search("status of 4(00|22)|ERR_FAILED", message.text)
        if message.type == "error" and not (expected and "/api/" in message.location["url"]):
            faults.append(message.text)

    with browser.new_context(base_url=address, viewport=PHONE, reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("console", hear)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        yield page
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def move(page):
    return page.locator(".move:visible")


def settle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def colour_last_row(page, pattern):
    tiles = page.locator("#solve-board [role=group]").last.get_by_role("button").all()
    for tile, colour in zip(tiles, pattern, strict=True):
        while tile.get_attribute("data-colour") != colour:
            tile.click()


def play(page, word):
    """Play a practice turn on the on-screen keyboard."""
    rows = page.locator("#practice-board [role=img]")
    played = rows.count()
    for key in (*word, "Enter"):
        page.locator(f"#practice [data-key='{key}']").click()
    expect(rows).to_have_count(played + 1)


def start_practice(page, query):
    with page.expect_response("**/practice?*") as reply:
        page.goto(f"?view=practice&{query}")
    reply.value.finished()
    page.wait_for_function("() => localStorage['guesstree.practice']")


def test_following_the_suggestions_solves_a_game_and_leads_to_its_review(page):
    page.goto("?view=solve")
    guess = "fuzzy"
    page.get_by_label("The word you played").press_sequentially(guess)
    for _ in range(6):
        colour_last_row(page, clue_for(guess, "chord").spelled)
        settle(page)
        if guess == "chord":
            break
        guess = move(page).inner_text().lower()
        button(page, "I played this").click()
    expect(page.locator("#solve-move")).to_contain_text("Solved in")
    page.get_by_role("link", name="Review this game").click()
    expect(page.locator("#review-report")).to_contain_text("ranked higher")


def test_the_keyboard_alone_enters_and_colours_a_word(page):
    page.goto("?tree=umpy")
    expect(move(page)).to_have_text("JIBED")
    page.keyboard.type("jibex")
    page.keyboard.press("Backspace")
    page.keyboard.type("d5")
    expect(move(page)).to_have_text("DUMPY")
    for key in ("Shift+Tab", "Space", "Space", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "B yellow")).to_be_focused()
    expect(move(page)).to_have_text("BUMPY")


def test_the_address_holds_the_position_and_undo_takes_a_word_back(page):
    page.goto("?tree=umpy")
    button(page, "I played this").click()
    colour_last_row(page, "gbbbb")
    expect(page).to_have_url(re.compile("tree=umpy&clue=jibed:gbbbb$"))
    page.reload()
    expect(move(page)).to_have_text("JUMPY")
    button(page, "Undo").click()
    expect(move(page)).to_have_text("JIBED")
    expect(page.locator("#solve-words").get_by_role("button")).to_have_count(3)


def test_settings_change_the_game_and_are_remembered(page):
    page.goto("?view=solve")
    button(page, "Use the likely list").click()
    page.locator("summary").click()
    page.get_by_label("Answer list").select_option("answers")
    page.get_by_label("Length").select_option("6")
    page.goto("")
    expect(move(page)).to_have_text(re.compile("^[A-Z]{6}$"))


def test_a_slow_reply_never_overwrites_a_newer_one(page):
    held = []
    page.route("**/next?*jibed:ybbbb", lambda route: held.append(route))
    page.goto("?tree=umpy&clue=jibed:bbbbb")
    with page.expect_request("**/next?*jibed:ybbbb"):
        button(page, "J grey").click()
    button(page, "J yellow").click()
    expect(move(page)).to_have_text("JUMPY")
    with page.expect_request_finished():
        held[0].fulfill(response=page.request.get("api/v1/next?tree=umpy"))
    page.evaluate("() => fetch('api/v1/health')")  # time for the page to act on the reply
    assert move(page).inner_text() == "JUMPY"


def test_a_failed_request_is_said_and_can_be_tried_again(page):
    page.route("**/next?*", lambda route: route.abort(), times=1)
    page.goto("?tree=umpy")
    expect(page.locator("#solve-failure")).to_contain_text("did not answer")
    button(page, "Try again").click()
    expect(move(page)).to_have_text("JIBED")


def test_a_practice_game_survives_a_refused_word_and_a_reload_and_ends_in_a_review(page):
    start_practice(page, "tree=umpy")
    page.keyboard.type("jibbb\n")
    expect(page.locator("#practice-failure")).to_contain_text("JIBBB is not in the word list")
    for _ in "jibbb":
        button(page, "Backspace").click()
    play(page, "jibed")
    page.reload()
    expect(button(page, "E grey")).to_be_visible()
    button(page, "Hint").click()
    expect(page.locator("#practice-status")).to_contain_text("1 word fits")
    lit = page.locator("#practice .key:is([data-colour=g], [data-colour=y])")
    answer = lit.get_attribute("data-key") + "umpy"
    play(page, "jibed")
    play(page, answer)
    review = page.locator("#practice-review")
    for text in (
        "Solved in 3",
        "A wasted turn",
        f"{answer.upper()} was the only listed word left",
        "🟩" * 5,
    ):
        expect(review).to_contain_text(text)
    button(page, "New game").click()
    expect(page.locator("#practice-status")).to_have_text("Guess 1 of 6")


@pytest.mark.parametrize("name", ALPHABETS)
def test_another_alphabet_can_be_typed_and_tapped(page, name):
    opener, answer, opener_shown, answer_shown = ALPHABETS[name]
    start_practice(page, f"tree={name}")
    page.get_by_label("Your guess", exact=True).fill(opener_shown)
    page.keyboard.press("Enter")
    rows = page.locator("#practice-board [role=img]")
    expect(rows).to_have_attribute("aria-label", re.compile(f"^{opener}:"))
    play(page, answer)
    expect(rows).to_have_text([opener_shown, answer_shown])
    expect(page.locator("#practice-review")).to_contain_text("Solved in 2")


def test_a_pasted_share_text_is_reviewed_and_markup_stays_text(page):
    page.goto("?view=review")
    page.get_by_label("Share text").fill("Wordle 1,010 2/6\n\n⬛⬛🟩⬛🟩\n🟩🟩🟩🟩🟩")
    for guesses, place, text in (
        ("<b>x</b>", "#review-failure", "'<b>x</b>' is not a word"),
        ("stare, crane", "#review-failure", "Row 1"),
        ("slate crane", "#review-report", "Solved in 2"),
    ):
        page.get_by_label("Your guesses").fill(guesses)
        button(page, "Review this game").click()
        expect(page.locator(place)).to_contain_text(text)


def test_a_tree_is_charted_and_walked_branch_by_branch(page):
    page.goto("?view=trees&tree=entropy-5")
    page.get_by_label("Tree", exact=True).select_option("umpy")
    expect(page.get_by_role("row", name="umpy JIBED 2.0000 2")).to_be_visible()
    page.get_by_role("button", name="DUMPY").click()
    expect(page.get_by_role("heading", name="Guess 2 DUMPY")).to_be_focused()
    page.go_back()
    expect(move(page)).to_have_text("JIBED")


@pytest.mark.parametrize(
    ("viewport", "scheme", "contrast"),
    [
        (PHONE, "light", False),
        (DESKTOP, "dark", False),
        (DESKTOP, "light", True),
        (PHONE, "dark", True),
    ],
    ids=["phone", "dark desktop", "contrast on a desktop", "contrast on a dark phone"],
)
def test_every_view_is_accessible_and_fits_its_screen(page, viewport, scheme, contrast):
    page.set_viewport_size(viewport)
    page.emulate_media(color_scheme=scheme)
    for query, shown in (
        ("clue=planet:bbgyyb", "#solve-ranking li"),
        ("view=practice&length=6", "#practice .key"),
        ("view=review&clue=fuzzy:bbbbb&clue=crony:gygbb&clue=chord:ggggg", ".why"),
        ("view=trees&tree=umpy", ".chart"),
    ):
        page.goto(f"?{query}")
        page.get_by_label("High contrast").set_checked(contrast)
        page.locator(shown).first.wait_for()
        settle(page)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("() => document.documentElement.scrollWidth") <= viewport["width"]
