"""The static site with the whole solver in it, from a subfolder and with the network off."""

import ast
import base64
import io
import json
import re
import shutil
import sys
import zipfile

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
    review,
    tab,
    wait_until_kept,
    watched_page,
)
from exhaustive import colours
from guesstree.web.page import FOLDER
from guesstree.web.routes import ROUTES
from hosting import SUBFOLDER, hosting
from screenshots import clues_of, draw
from sites import content_of, pieces_of, plan_of, set_patience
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
        pieces = [path for path in host.asked if path.startswith("data/")]
        assert sorted(pieces) == sorted(set(pieces_of(whole_site, "")))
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
    ("review", {"puzzle": "mastermind", "clue": ["1122:22", "1212:40"]}),
    ("rank", {"puzzle": "peaks", "clue": "slink:eelll"}),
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
    board = draw(clues_of(["slate", "crony"], "chord")).convert("RGBA")
    picture = {"pixels": base64.b64encode(board.tobytes()).decode(), "width": board.width}
    questions = [*QUESTIONS, ("picture", picture)]
    asked_elsewhere = {"health", "practice", "keep", "trees"}
    assert {route for route, _ in questions} | asked_elsewhere == set(ROUTES)
    offline.goto("options.json")
    for route, fields in questions:
        expected = service(route, **fields)
        found = json.loads(offline.evaluate(ASK, [route, fields]))
        if route == "options":  # the site's copies of the trees make another edition
            found["edition"] = expected["edition"]
        assert rounded(found) == rounded(expected.get("error", expected)), (route, fields)


def test_tree_moves_come_while_the_engine_loads_and_other_moves_wait_for_it(browser, whole_site):
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        set_patience(host, 300)
        host.stalls = pieces_of(whole_site, "interpreter")[0].__eq__
        page.goto("?answers=likely&clue=trace:bybbb")
        expect(move(page)).to_have_text(advisor_of("likely").advise("trace:bybbb").guess.upper())
        expect(page.locator("#loading")).to_contain_text(re.compile(r"Loading the solver… \d+%"))
        page.keyboard.type("fuzzy")
        colour(page, "bbbbb")
        expect(page.locator("#solve-move")).to_have_attribute("aria-busy", "true")
        host.released.set()
        expect(page.locator("#solve-outlook")).to_contain_text("Proved the best")


def test_the_question_in_hand_is_fetched_for_before_the_rest_of_the_site(browser, whole_site):
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        set_patience(host, 300)
        host.stalls = set(pieces_of(whole_site, "interpreter")).__contains__
        page.goto("?answers=likely")
        expect(page.locator("#loading")).to_contain_text("Loading the solver")
        choose(page, "Length", "6")
        button(page, "I played this").click()
        colour(page, "bbbbbb")
        expect(page.locator("#solve-move")).to_have_attribute("aria-busy", "true")
        host.released.set()
        expect(page.locator("#solve-outlook")).to_contain_text("From the")
        wait_until_kept(page)
    lists = json.loads((whole_site / "options.json").read_bytes())["lists"]
    (game,) = (each["file"] for each in lists if (each["name"], each["length"]) == ("likely", 6))
    first = [host.asked.index(pieces_of(whole_site, part)[0]) for part in (game, "numpy")]
    assert first == sorted(first)


def test_while_the_engine_is_held_up_the_page_ranks_by_entropy_and_says_so(browser, whole_site):
    with hosting(whole_site) as host, watched_page(browser, host.address, missing=True) as page:
        # Some hosts send a page of their own for a file that they lack.
        (kernels,) = pieces_of(whole_site, "kernels")
        host.edits = lambda path, content: b"<p>Nothing here" if path == kernels else content
        page.goto("?answers=likely&boards=2&clue=fuzzy:bbbbb/bbbbb")
        expect(page.locator("#solve-failure")).to_contain_text("could not be loaded")
        page.goto("?answers=likely&clue=fuzzy:bbbbb")
        by_entropy = advisor_of("likely", strategy="entropy").advise("fuzzy:bbbbb").guess
        expect(move(page)).to_have_text(by_entropy.upper())
        expect(page.locator("#solve-outlook")).to_contain_text(re.compile("not be loaded.*entropy"))
        expect(page.locator("#loading")).to_contain_text("A file is missing")
        host.edits = lambda _, content: content
        wait_until_kept(page)
        expect(move(page)).to_have_text(by_entropy.upper())
        button(page, "Ask it").click()
        expect(page.locator("#solve-outlook")).to_contain_text("The best found")


def test_a_download_goes_on_at_the_next_visit_from_the_middle_of_a_file(browser, whole_site):
    pieces = pieces_of(whole_site, "interpreter")
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        host.cuts = pieces[12].__eq__
        page.goto("")
        expect(page.locator("#loading")).to_contain_text("No connection")
        page.goto("about:blank")
        had = set(host.asked) & set(pieces)
        host.restore()
        host.asked.clear()
        page.goto("")
        wait_until_kept(page)
    assert pieces[12] in host.asked
    assert len(had & set(host.asked)) <= 3 < len(had)  # those that were on their way


def test_with_no_room_for_the_offline_copy_the_solver_runs_and_the_page_says_so(
    browser, whole_site
):
    with hosting(whole_site) as host, watched_page(browser, host.address) as page:
        quota = {"origin": host.address.removesuffix(SUBFOLDER), "quotaSize": 3_000_000}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
        page.goto("?answers=likely&clue=audio:yyybb")
        expect(page.locator("#loading")).to_contain_text("No offline copy", timeout=60_000)
        expect(page.locator("#solve-outlook")).to_contain_text("Proved the best")


@pytest.fixture(scope="module")
def in_python(browser, whole_site, tmp_path_factory):
    """A function that runs code in the site's Python, and returns its last value as JSON."""
    folder = tmp_path_factory.mktemp("engine")
    (folder / "engine").mkdir()
    for path in plan_of(whole_site):
        if path.startswith("engine/"):
            (folder / path).write_bytes(content_of(whole_site, path))
    shutil.copy(FOLDER / "python.js", folder)
    start = """async () => {
      const { startPython } = await import(new URL("python.js", location));
      const { pyodide } = await startPython(async (path) => (await fetch(path)).arrayBuffer());
      window.pyodide = pyodide;
    }"""
    run = """([code, given]) => {
      pyodide.globals.set("given", given);
      return pyodide.runPython(`import json; given = json.loads(given)\n${code}`);
    }"""
    with hosting(folder) as host, watched_page(browser, host.address) as page:
        page.goto("python.js")
        page.evaluate(start)
        yield lambda code, given: json.loads(page.evaluate(run, [code, json.dumps(given)]))


SIGNATURES = """
from guesstree.files import ARTIFACTS
helpers, artifacts, lists = given
for name, source in helpers.items():
    open(name, "w").write(source)
for name, text in artifacts.items():
    (ARTIFACTS / name).parent.mkdir(exist_ok=True)
    (ARTIFACTS / name).write_text(text)
import signatures
json.dumps(signatures.of_small_games() + signatures.of_large_games(*lists))"""


def test_the_kernels_give_the_native_totals_and_node_counts(in_python, reference):
    lists = [
        (reference / f"{n}.txt").read_text().split() for n in ("answers-2315", "guesses-12972")
    ]
    names = ("exhaustive.py", "plain_feedback.py", "plain_ranking.py", "signatures.py")
    helpers = {name: (ROOT / "tests" / "helpers" / name).read_text("utf-8") for name in names}
    paths = (ROOT / "artifacts").glob("*/*-[56].txt")
    artifacts = {f"{path.parent.name}/{path.name}": path.read_text("utf-8") for path in paths}
    found = in_python(SIGNATURES, [helpers, artifacts, lists])
    assert found == signatures.of_small_games() + signatures.of_large_games(*lists)
    assert [total for total, *_ in found[-3:-1]] == [7920, 8122]  # as Alex Selby published


FAILING = """
import io, numpy as np
failing = []
for line in given:
    try:
        exec(line)
    except Exception:
        failing.append(line)
json.dumps(failing)"""
#: These import parts of numpy or of Python only when they are called.
LATE_IMPORTS = [
    "np.unique(np.eye(3) @ np.eye(3), axis=0), np.median([1, 2]), np.percentile([1, 2], 30)",
    "np.linalg.norm([3, 4]), np.einsum('ij,jk', np.eye(2), np.eye(2)), repr(np.eye(2))",
    "file = io.BytesIO(); np.savez_compressed(file, a=[1]); file.seek(0); np.load(file)['a']",
]


def test_nothing_that_the_solver_names_is_trimmed_from_python_or_numpy(in_python, whole_site):
    lines = set(LATE_IMPORTS)
    with zipfile.ZipFile(io.BytesIO(content_of(whole_site, "engine/guesstree.zip"))) as archive:
        modules = [name.removesuffix("c") for name in archive.namelist() if ".py" in name]
    for module in modules:
        source = (ROOT / "solver" / module).read_text("utf-8")
        lines.update(re.findall(r"\bnp(?:\.\w+)+", source))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                line = ast.unparse(node)
                if re.split(r"\W", line)[1] in {"numpy", *sys.stdlib_module_names}:
                    lines.add(line)
    # These two serve only a user's own files and a native search.
    assert in_python(FAILING, sorted(lines)) == ["import csv", "import resource"]
    assert not [line for line in lines if re.match(r"np\.(linalg\.(?!norm)|poly)", line)]


def test_the_site_has_the_notices_of_all_that_it_ships(whole_site):
    notices = (whole_site / "NOTICES.txt").read_text("utf-8")
    for holder in ("MIT License", "Kevin Atkinson", "Mozilla Public", "NumPy Developers", "PSF"):
        assert holder in notices
