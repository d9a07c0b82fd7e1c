"""Practice, Review, Trees and what all views share, in a real browser against the real service."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browsing import (
    DESKTOP,
    NARROW,
    PHONE,
    button,
    choose,
    import_history,
    play,
    played,
    review,
    settle,
    tab,
)
from exhaustive import colours
from guesstree.rules.position import Position
from guesstree.trees.replay import replay
from guesstree.trees.shelf import find_tree
from guesstree.trees.store import load_tree
from histories import daily_games, write_history
from support import advisor_of
from tabs import BROWSERS

pytestmark = pytest.mark.long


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


def test_on_four_boards_the_newest_rows_stay_in_view_and_a_key_has_each_boards_colour(sized):
    sized.goto("?view=practice&answers=answers&boards=4&seed=1")
    for word in ("slate", "crony", "fuzzy", "mamma", "vivid", "queue"):
        play(sized, word, boards=4)
    dock = sized.locator("#practice .dock")
    expect(dock).to_be_in_viewport(ratio=0.99)
    boards = sized.locator("#practice-board .rows").all()
    for board in boards:
        expect(board.locator(".latest")).to_be_in_viewport(ratio=0.99)
        assert board.locator(".latest").bounding_box()["y"] < dock.bounding_box()["y"]
    firsts = [board.locator(".tile").nth(3).get_attribute("data-colour") for board in boards]
    cells = sized.locator("#practice [data-key=t] .strip > span").all()
    assert [cell.get_attribute("data-colour") for cell in cells] == firsts
    assert len(set(firsts)) > 1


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


def test_each_bar_of_a_chart_has_its_name_and_a_walk_past_the_limit_says_lost(page):
    page.goto("?view=trees&tree=entropy-5")
    names = page.locator(".chart > li").last.locator(".name")
    expect(names).to_have_text(["optimal-5", "entropy-5", "words-left-5"])
    tree = load_tree(find_tree("likely-5-hard")).tree
    paths = replay(tree.moves, Position.of(tree.game))
    *guesses, answer = max(paths.values(), key=len)
    clues = "".join(f"&clue={guess}:{colours(guess, answer)}" for guess in guesses)
    page.goto(f"?view=trees&tree=likely-5-hard{clues}")
    expect(page.locator("#trees-walk")).to_contain_text("game is lost")
    expect(page.locator("#trees-walk")).not_to_contain_text("Solved")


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
    page.goto(f"?view={'solve' if view == 'Review' else 'review'}")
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
        expect(page.locator(".move:visible, .sum:visible").first).to_be_visible()
    expect(failure).to_have_count(0)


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
        ("tree=atch&clue=climb:-----/-----", ".colouring"),
        ("view=practice&boards=4", "#practice .key"),
        ("view=review&tree=umpy&clue=jibed:bbbby&clue=dumpy:ggggg", ".sum"),
        ("view=history", "#history .card"),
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


#: The parts of the page whose text runs out of their box, or off the screen.
CUT = """() => [...document.querySelectorAll("button:not(.tile), summary, nav a, h3, td, .notice")]
  .filter((part) => part.checkVisibility() && !part.closest(".unseen"))
  .filter((part) => part.scrollWidth > part.clientWidth + 2
    || part.scrollHeight > part.clientHeight + 4
    || part.getBoundingClientRect().right > innerWidth + 1)
  .map((part) => part.textContent)"""


def test_nothing_is_cut_when_the_text_is_large(sized, screen, tmp_path):
    sized.context.new_cdp_session(sized).send("Page.setFontSizes", {"fontSizes": {"standard": 26}})
    sized.goto("?view=history")
    import_history(sized, write_history(tmp_path / "games.jsonl", daily_games(70)))
    for query, shown in (
        ("view=history", ".headline"),
        ("answers=answers&mode=hard&opener=slate,crony&clue=slate:bbybg", "#solve-ranking li"),
        ("tree=umpy&clue=jibed:-----", "[data-open]"),
        ("tree=atch&clue=climb:-----/-----", ".colouring"),
        ("view=practice&boards=4", "#practice .key"),
        ("view=trees&tree=entropy-5", ".chart"),
        ("view=review&tree=umpy&clue=bumpy:bgggg&clue=dumpy:ggggg", ".sum"),
        (None, ".turns"),
    ):
        sized.goto(f"?{query}") if query else button(sized, "Show the words").click()
        sized.locator(shown).first.wait_for()
        settle(sized)
        assert sized.evaluate("() => getComputedStyle(document.body).fontSize") == "26px"
        assert sized.evaluate(CUT) == [], query
        assert sized.evaluate("() => document.documentElement.scrollWidth") <= screen["width"]


#: The parts that run out of the part that holds them, or into the next one on their line.
STRAYS = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const [own, outer, next] = [part, part.parentNode, part.nextElementSibling ?? part]
    .map((each) => each.getBoundingClientRect());
  const isAbreast = next.left > own.left && next.top < own.bottom;
  const end = own.left + part.scrollWidth;
  return end > outer.right + 2 || (isAbreast && end > next.left + 2);
}).map((part) => part.textContent)"""


def test_on_a_narrow_screen_a_boards_buttons_stay_beside_it_and_large_counts_cover_no_word(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("?answers=answers&clue=slate:-----/-----/-----/-----")
    expect(page.locator(".colouring li")).to_have_count(4)
    for line in page.locator(".colouring li").all():
        tiles, buttons = (line.locator(part).bounding_box() for part in (".row", ".shortcuts"))
        assert buttons["y"] == pytest.approx(tiles["y"], abs=2)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto("?view=trees&tree=entropy-5")
    page.locator(".chart").wait_for()
    assert page.evaluate(STRAYS, "#trees table, #trees .measure") == []


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_game_is_solved_in_the_other_browsers(engine, playwright, address, tmp_path):
    enter, taps = "\ue007", {"b": 0, "y": 1, "g": 2}
    with BROWSERS[engine](playwright, tmp_path) as other:
        other.goto(address + "?answers=likely")
        for guess in advisor_of("likely").solve("chord").guesses:
            other.expect(".move", guess.upper())
            shown = enumerate(colours(guess, "chord"), 1)
            other.press(guess)
            before = other.wait_for("document.querySelector('[data-open]').dataset.clue")[-5:]
            keys = (str(at) * taps[colour] for at, colour in shown if before[at - 1] != "g")
            other.press(("".join(keys) or "111") + enter)
        other.expect("#solve-move", "SOLVED IN")
