"""The static site with the whole solver in it, from a subfolder and with the network off."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

import signatures
from browsing import (
    button,
    choose,
    colour,
    follow_the_advice,
    move,
    play,
    program,
    review,
    tab,
    wait_until_kept,
    watched_page,
)
from exhaustive import colours
from firefox import firefox_tab
from hosting import hosting
from support import ROOT, advisor_of

pytestmark = pytest.mark.long

ASK = """async ([route, fields]) => {
  const { ask } = await import(new URL("static/engine.js", location));
  return ask(route, fields).then(JSON.stringify, (refusal) => JSON.stringify(refusal.message));
}"""


@pytest.fixture(scope="module")
def offline(browser, whole_site):
    """The page after one visit, with its host gone and the network off."""
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        page.goto("")
        wait_until_kept(page)
        large = [path for path in host.asked if path.endswith((".bin", ".wasm"))]
        assert len(large) == len(set(large)) == 5
        errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}
        host.shutdown()
        host.server_close()
        page.context.set_offline(True)
        yield page


@pytest.fixture(scope="module")
def service(address):
    with httpx.Client(base_url=f"{address}api/v1/", timeout=60, trust_env=False) as client:
        yield lambda route, **fields: client.post(route, json=fields).json()


def rounded(reply):
    """Two machines may differ in the last digits of a logarithm."""
    return json.loads(json.dumps(reply), parse_float=lambda figure: round(float(figure), 7))


def test_a_game_from_ones_own_opener_has_the_services_moves_and_goes_into_the_history(offline):
    offline.goto("?answers=likely&opener=adieu")
    solver = advisor_of("likely", opener="adieu")
    assert follow_the_advice(offline, "chord") == solver.solve("chord").guesses
    tab(offline, "History")
    expect(offline.locator("#history-games")).to_contain_text("CHORD in")


def test_a_quordle_has_the_services_moves(offline, service):
    answers, clues = ["wimpy", "geode", "chord", "loose"], []
    offline.goto("?answers=answers&boards=4")
    for turn in range(3):
        guess = service("next", answers="answers", boards=4, clue=clues)["guess"]
        expect(move(offline)).to_have_text(guess.upper())
        button(offline, "I played this").click()
        patterns = [colours(guess, answer) for answer in answers]
        if turn < 2:
            colour(offline, *patterns)
            clues.append(f"{guess}:{'/'.join(patterns)}")


def test_a_practice_game_a_review_and_the_trees_say_what_the_service_says(offline, service):
    game = {"answers": "likely", "seed": 4}
    answer = service("practice", **game, give_up=True)["answer"]
    offline.goto("?view=practice&answers=likely&seed=4")
    for word in ("slate", answer):
        play(offline, word)
    graded = service("review", guess=["slate", answer], answer=answer)
    expect(offline.locator("#practice .sum")).to_have_text(graded["sum_text"])
    tab(offline, "Review")
    review(offline, "4*7=28 4*9=36")
    graded = service("review", guess=["4*7=28", "4*9=36"], answer="4*9=36")
    expect(offline.locator("#review .sum")).to_have_text(graded["sum_text"])
    tab(offline, "Trees")
    expect(offline.locator("#trees-chart tbody th")).to_have_text(["umpy JIBED"])


QUESTIONS = [
    ("options", {}),
    ("next", {"clue": "adieu:bybbb", "mode": "hard", "used": ["drool", "chord"]}),
    ("next", {"clue": ["night:bgggg"], "loss_cost": 100, "exclude": "light"}),
    ("next", {"clue": ["planet:bbgyyb"], "strategy": "safest"}),
    ("next", {"clue": "stare:bbbbb/bbbbg/ybybb/ybbbg"}),
    ("rank", {"answers": "answers", "boards": 4}),
    ("rank", {"clue": "48-32=16:bybbybyb/bbybbgyb"}),
    ("next", {"clue": "crane:bbbbb", "adversary": True, "answers": "answers"}),
    ("next", {"clue": "48-32=16:bybbybyb"}),
    ("next", {"first_letter": "m", "answers": "answers", "strategy": "letters"}),
    ("next", {"tree": "korean", "clue": "가방:bgbgb"}),
    ("next", {"tree": "tamil"}),
    ("next", {"clue": ["slate:ggggb", "slate:bbbbb"]}),
    ("next", {"clues": "slate:bbbbb"}),
    ("rank", {"clue": "slate:bygbb", "strategy": "steps", "top": 3}),
    ("explain", {"word": ["firma"], "clue": "slate:bygbb"}),
    ("suggest", {"clue": "53607:bybbb"}),
    ("review", {"guess": ["slate", "crane"], "share": "2/6*\n⬛⬛🟩⬛🟩\n🟩🟩🟩🟩🟩"}),
    ("review", {"guess": "batch latch match", "tree": "atch", "answer": "match,latch"}),
    ("read", {"text": "slate crony\nanswer: chord"}),
    ("check", {"tree": "tamil", "guess": "அம்மா"}),
    ("words", {"clue": "trace:bybbb"}),
    ("hint", {"clue": "fuzzy:bybbb"}),
    ("history", {"add": (ROOT / "tests" / "samples" / "history-1.jsonl").read_text() + "cut"}),
    ("compare", {"tree": ["entropy-5", "optimal-5"]}),
    ("branches", {"tree": "hebrew"}),
]


def test_every_route_gives_the_services_reply_or_its_message(offline, service):
    offline.goto("options.json")
    for route, fields in QUESTIONS:
        expected = service(route, **fields)
        found = json.loads(offline.evaluate(ASK, [route, fields]))
        if route == "options":  # the site's copies of the trees make another edition
            found["edition"] = expected["edition"]
        assert rounded(found) == rounded(expected.get("error", expected)), (route, fields)


#: It asks for a long review, and once that is under way for something else.
INTERRUPT = """async (aside) => {
  const { ask, status } = await import(new URL("static/engine.js", location));
  await ask("health");
  const [order, stop] = [[], new AbortController()];
  status.addEventListener("change", () => status.state === "loading" && order.push("restart"));
  const game = { guess: ["fuzzy", "mamma", aside ? "vivid" : "queue"], answer: "abide" };
  const how = { signal: stop.signal, aside };
  const long = ask("review", game, how).then(() => order.push("review"), () => order.push("gone"));
  await new Promise((resolve) => setTimeout(resolve, 300));
  if (!aside) stop.abort();
  await ask("hint", { tree: "umpy", level: aside ? 1 : 2 }).then(() => order.push("hint"));
  await long;
  return order.filter((each) => each !== "restart");
}"""


def test_a_new_question_goes_before_one_that_is_cancelled_or_asked_aside(offline):
    offline.goto("options.json")
    assert offline.evaluate(INTERRUPT, False) == ["gone", "hint"]
    assert offline.evaluate(INTERRUPT, True) == ["hint", "review"]


def test_tree_moves_come_while_the_engine_loads_and_other_moves_wait_for_it(browser, whole_site):
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        host.stalls = lambda path: "interpreter" in path
        page.goto("?answers=likely&clue=trace:bybbb")
        expect(move(page)).to_have_text(advisor_of("likely").advise("trace:bybbb").guess.upper())
        expect(page.locator("#loading")).to_contain_text(re.compile(r"Loading the solver, \d+%"))
        page.keyboard.type("fuzzy")
        colour(page, "bbbbb")
        expect(page.locator("#solve-move")).to_have_attribute("aria-busy", "true")
        host.released.set()
        expect(page.locator("#solve-outlook")).to_contain_text("Proved the best")
        expect(page.locator("#loading")).to_be_hidden()


def test_where_the_engine_cannot_run_the_page_ranks_by_entropy_and_says_so(browser, whole_site):
    with hosting(whole_site) as host, watched_page(browser, host.address, missing=True) as page:
        host.lacks = lambda path: "kernels" in path
        page.goto("?answers=likely&clue=fuzzy:bbbbb")
        by_entropy = advisor_of("likely", strategy="entropy").advise("fuzzy:bbbbb").guess
        expect(move(page)).to_have_text(by_entropy.upper())
        expect(page.locator("#solve-outlook")).to_contain_text(re.compile("not be loaded.*entropy"))
        choose(page, "Boards", "2")
        expect(page.locator("#solve-failure")).to_contain_text("could not be loaded")


IN_PYTHON = """async ([helpers, lists]) => {
  const { startPython } = await import(new URL("static/python.js", location));
  const { pyodide } = await startPython((await (await fetch("options.json")).json()).engine);
  for (const [name, source] of Object.entries(helpers)) pyodide.FS.writeFile(name, source);
  pyodide.globals.set("lists", lists);
  return pyodide.runPython(`
import json, signatures
json.dumps(signatures.of_small_games() + signatures.of_large_games(*json.loads(lists)))`);
}"""


def test_the_kernels_give_the_native_totals_and_node_counts(offline, reference):
    lists = [
        (reference / f"{n}.txt").read_text().split() for n in ("answers-2315", "guesses-12972")
    ]
    names = ("exhaustive.py", "plain_feedback.py", "plain_ranking.py", "signatures.py")
    helpers = {name: (ROOT / "tests" / "helpers" / name).read_text("utf-8") for name in names}
    offline.goto("options.json")
    found = json.loads(offline.evaluate(IN_PYTHON, [helpers, json.dumps(lists)]))
    assert found == signatures.of_small_games() + signatures.of_large_games(*lists)
    assert [total for total, *_ in found[-3:-1]] == [7920, 8122]  # as Alex Selby published


def test_the_site_has_the_notices_of_all_that_it_ships(whole_site):
    notices = (whole_site / "NOTICES.txt").read_text("utf-8")
    for holder in ("MIT License", "Kevin Atkinson", "Mozilla Public", "NumPy Developers", "PSF"):
        assert holder in notices


def test_in_firefox_the_engine_gives_the_move_and_the_review(whole_site, service, tmp_path):
    browser = program("GUESSTREE_FIREFOX", "firefox", "firefox-esr")
    with hosting(whole_site) as host, firefox_tab(browser, tmp_path) as firefox:
        firefox.goto(f"{host.address}?answers=likely&clue=adieu:bybbb")
        guess = service("next", clue="adieu:bybbb")["guess"]
        assert firefox.evaluate("document.querySelector('.move').innerText") == guess.upper()
        firefox.evaluate("navigator.serviceWorker.controller !== null")
        host.lacks = lambda _: True
        firefox.goto(f"{host.address}?view=review&clue=adieu:bybbb&clue={guess}:ggggg")
        graded = service("review", clue=["adieu:bybbb", f"{guess}:ggggg"])
        assert firefox.evaluate("document.querySelector('.sum').innerText") == graded["sum_text"]
