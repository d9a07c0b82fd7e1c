"""How the site loads, in each browser engine, over a link that is slow, lost or silent."""

import io
import json
import os
import subprocess
import sys
import tarfile

import pytest

from guesstree.web.catalogue import Catalogue
from guesstree.web.routes import ROUTES
from hosting import SUBFOLDER, hosting
from running import wait_for
from screenshots import clues_of, draw, saved
from serving import write_tree
from sites import pieces_of, plan_of, set_patience
from support import ROOT, advisor_of, guesstree
from tabs import BROWSERS, PLAIN_HOST

pytestmark = pytest.mark.long

ROWS = "[...document.querySelectorAll('#solve-board [data-clue]')].map((row) => row.dataset.clue)"
EDITION = "document.documentElement.dataset.version"


@pytest.fixture(scope="module", params=BROWSERS)
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def any_tab(engine, playwright, tmp_path_factory):
    with BROWSERS[engine](playwright, tmp_path_factory.mktemp(engine)) as tab:
        yield tab


@pytest.fixture
def tab(any_tab):
    """Each host has a port of its own, and so each test starts with nothing stored."""
    yield any_tab
    any_tab.goto("about:blank")


@pytest.fixture
def host(whole_site):
    with hosting(whole_site) as host:
        yield host


def bytes_of(site):
    """What a visitor needs of the site. The host compresses the last two a little further."""
    paths = {*pieces_of(site, ""), "index.html", "offline.js"}
    return sum((site / path).stat().st_size for path in paths)


def searched_move(*clues, **options):
    return advisor_of("likely", **options).advise(*clues).guess.upper()


#: At the very moment that the page says it is ready, this cuts the link and opens the site anew.
LEAVE_AT_ONCE = """new MutationObserver(() => {
  if (!document.querySelector("#loading").textContent.includes("Ready offline")) return;
  const request = new XMLHttpRequest();
  request.open("GET", "the-end", false);
  try { request.send() } catch {}
  location.assign("?answers=likely&length=6&clue=planet:gggbbb");
}).observe(document.querySelector("#loading"), { subtree: true, childList: true })"""


def test_a_slow_first_visit_fetches_the_site_once_and_is_offline_as_soon_as_it_says_so(tab, host):
    set_patience(host, 3)
    host.rate, host.cuts = 800_000, lambda path: path == "the-end"
    host.stalls = set(pieces_of(host.folder, "scripts.json")).__contains__
    tab.goto(f"{host.address}?answers=likely&opener=audio&clue=audio:yyybb")
    tab.expect("header", "Loading the page")
    tab.run(LEAVE_AT_ONCE)
    host.released.set()
    tab.expect("#loading", "Loading the solver")
    tab.expect(".move", searched_move("planet:gggbbb", length=6))
    tab.expect("#solve-outlook", "Proved the best")
    tab.expect("#loading", "Ready offline")
    assert host.is_lost
    assert bytes_of(host.folder) * 0.99 < host.sent < bytes_of(host.folder) * 1.1
    tab.goto(f"{host.address}?answers=likely&clue=audio:yyybb")
    tab.expect(".move", searched_move("audio:yyybb"))


def test_after_a_cut_at_any_stage_the_page_says_so_and_goes_on_with_no_reload(tab, host):
    plan = plan_of(host.folder)
    stages = [
        plan["scripts.json"][0],
        plan["engine/interpreter.wasm"][5],
        plan["engine/numpy.zip"][5],
        plan["artifacts/openings/equations-8.json"][0],
        "offline.js",
    ]
    set_patience(host, 3)
    host.cuts = stages[0].__eq__
    tab.goto(f"{host.address}?answers=likely&boards=2&clue=audio:yyybb/ybbgg")
    tab.run("window.isFirstPage = true")
    for stage, following in zip(stages, [*stages[1:], ""], strict=True):
        wait_for(lambda: host.is_lost)
        assert stage in host.asked
        tab.expect("#loading", "No connection")
        host.is_silent = following in plan["engine/numpy.zip"]
        host.cuts, host.is_lost = following.__eq__, False
    tab.expect("#loading", "Ready offline")
    tab.expect(".move", searched_move("audio:yyybb/ybbgg", boards=2))
    assert tab.run("window.isFirstPage")
    whole = [plan["engine/interpreter.wasm"][0], plan["engine/numpy.zip"][0]]
    assert [host.asked.count(piece) for piece in whole] == [1, 1]
    assert host.sent < bytes_of(host.folder) * 1.2


#: It takes from a page what one over plain HTTP does not have.
LACK = b"""delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks;
Object.defineProperties(window, { caches: { value: null }, isSecureContext: { value: false } })"""


def test_over_plain_http_the_solver_runs_and_the_page_does_not_claim_to_work_offline(
    engine, tab, host
):
    address = host.address.replace("127.0.0.1", PLAIN_HOST)
    if engine == "webkit":  # it cannot be told of a name for loopback, so its page is made to lack
        address, script = host.address, b'<head><script src="static/solver.js"></script>'
        host.edits = lambda path, text: (
            LACK if "solver" in path else text.replace(b"<head>", script)
        )
    tab.goto(f"{address}?answers=likely&clue=audio:yyybb")
    tab.expect(".move", searched_move("audio:yyybb"))
    tab.expect("#loading", "Ready. Offline use needs HTTPS.")


#: Once the solver has all that it needs for the review and is at work, this leaves for Practice and
#: plays a turn. Once the colours show, it notes whether the review is awaited and "Working" hidden.
LEAVE_THE_REVIEW = """void (async () => {
  const find = (selector) => document.querySelector(selector);
  const once = async (isSo) => { while (!isSo()) await new Promise((go) => setTimeout(go, 10)) };
  const { postMessage } = Worker.prototype;
  let askedAt = Infinity;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.route === "review") askedAt = performance.now();
    postMessage.call(this, message, ...rest);
  };
  await once(() => performance.now() > askedAt + 500);
  find("nav a[href*=practice]").click();
  await once(() => find("#practice .key")?.offsetParent);
  for (const key of [..."jibed", "Enter"]) find(`#practice [data-key="${key}"]`).click();
  await once(() => find("#practice-board [role=img]"));
  window.outcome = [find("#review-report").ariaBusy, find("#waiting").hidden];
})()"""
#: It asks for a long review, and once that is under way for something else.
INTERRUPT = """await (async (aside) => {
  const { ask } = await import(new URL("static/engine.js", location));
  await ask("next", { tree: "umpy" });
  await ask("hint", { clue: "fuzzy:bybbb" });
  const [order, stop] = [[], new AbortController()];
  const game = { guess: ["fuzzy", aside ? "vivid" : "queue"], answer: "abide" };
  const how = { signal: stop.signal, aside };
  const summed = ask("review", game, how).then(({ sum_text }) => sum_text, () => "gone");
  const long = summed.then((text) => order.push(text));
  await new Promise((resolve) => setTimeout(resolve, 300));
  if (!aside) stop.abort();
  await ask("hint", { tree: "umpy", level: aside ? 1 : 2 }).then(() => order.push("hint"));
  await long;
  return order;
})"""


def test_a_long_review_that_is_left_gives_way_to_practice(tab, host):
    set_patience(host, 300)
    host.stalls = pieces_of(host.folder, "kernels").__contains__
    words = ("fuzzy", "mamma", "queue", "vivid", "kayak", "abide")
    game = "&".join(f"clue={clue}" for clue in clues_of(words, "abide"))
    tab.goto(f"{host.address}?view=review&answers=likely&{game}")
    tab.run(LEAVE_THE_REVIEW)
    host.released.set()
    assert tab.wait_for("window.outcome") == ["true", True]


def test_a_new_question_goes_before_one_that_is_cancelled_or_asked_aside(tab, host):
    tab.goto(f"{host.address}another-page")
    assert tab.run(f"{INTERRUPT}(false)") == ["gone", "hint"]
    _, native = ROUTES["review"].reply(Catalogue({}), {"guess": "fuzzy vivid", "answer": "abide"})
    assert tab.run(f"{INTERRUPT}(true)") == ["hint", native["sum_text"]]


#: It posts a picture as the share sheet does, to where the manifest says.
SHARE = """await (async () => {
  const manifest = await (await fetch("manifest.json")).json();
  const { action, method, enctype, params } = manifest.share_target;
  const form = Object.assign(document.createElement("form"), { action, method, enctype });
  const [input, carried] = [document.createElement("input"), new DataTransfer()];
  carried.items.add(new File([Uint8Array.from(BYTES)], "shot.png", { type: "image/png" }));
  Object.assign(input, { type: "file", name: params.files[0].name }).files = carried.files;
  form.append(input);
  window.isFirstPage = true;
  setTimeout(() => document.body.appendChild(form).submit());
})()"""


def test_a_shared_picture_is_read_once_and_reaches_neither_the_host_nor_the_disk(tab, host):
    clues = clues_of(["slate", "crony"], "chord")
    tab.goto(f"{host.address}?answers=likely")
    tab.expect("#loading", "Ready offline")
    tab.run(SHARE.replace("BYTES", str(list(saved(draw(clues))))))
    tab.wait_for(f"!window.isFirstPage && {ROWS}.length > 0")
    assert tab.run(ROWS) == clues
    assert kept_pieces(tab) == set(pieces_of(host.folder, ""))
    assert not [path for path in host.asked if "share" in path]


@pytest.fixture
def small_site(tmp_path):
    """A function that writes a lighter site with one tiny tree, and returns its folder."""

    def write(opener):
        tree = write_tree(tmp_path / "mine.json", f"{opener},bumpy", f"{opener},dumpy")
        (tmp_path / "empty").mkdir(exist_ok=True)
        own = ("--no-built-in", "--tree", tree, "--runtime", tmp_path / "empty")
        assert guesstree("site", "--out", tmp_path / opener, *own).returncode == 0
        return tmp_path / opener

    return write


#: It has the browser look for an update, and waits until that is installed or has failed.
UPDATE = """await (await navigator.serviceWorker.ready).update().then(({ installing }) =>
  installing && new Promise((end) => installing.addEventListener("statechange", () => end())))"""


def test_a_new_edition_takes_over_whole_or_not_at_all(tab, small_site):
    old, new = small_site("jibed"), small_site("joked")
    with hosting(old) as host:
        tab.goto(host.address)
        tab.expect("#loading", "Ready offline")
        host.asked.clear()
        (options,) = pieces_of(new, "options.json")
        host.folder, host.lacks = new, options.__eq__  # as when an upload is half done
        tab.run(UPDATE)
        host.is_lost = True
        tab.goto(host.address)
        tab.expect(".move", "JIBED")
        tab.expect("#loading", "Ready offline")

        host.lacks, host.is_lost = "".__eq__, False
        tab.run(UPDATE)
        tab.expect(".move", "JIBED")
        host.is_lost = True
        tab.click("#update button")
        tab.expect(".move", "JOKED")
        tab.expect("#loading", "Ready offline")
        assert not set(host.asked) & set(pieces_of(old, ""))
        assert kept_pieces(tab) == set(pieces_of(new, ""))


def kept_pieces(tab):
    """The paths of all that is in the browser's caches, but for the page itself."""
    urls = tab.run("""(await Promise.all((await caches.keys()).map(async (name) =>
      (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()""")
    return {url.partition(SUBFOLDER)[2] for url in urls if "index.html?" not in url}


#: For each release that had a site: its commit, its storage, and what that holds.
RELEASES = {
    "1.1": ("90b6a62", 1, ["slate:bbybg", "abide:y---g"], "Hard · SLATE · 2 past answers"),
    "1.2": ("e929eeb", 2, ["slant:bbbbb", "crime:gybby", "cored:gbygb", "cheer:ggggg"], "Hard"),
}


@pytest.fixture(scope="session")
def released_sites(tmp_path_factory):
    """Each release's own code writes its site. The lighter one has the same service worker."""
    sites = {}
    for release, (commit, *_) in RELEASES.items():
        folder = tmp_path_factory.mktemp(commit)
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
        if archive.returncode:
            pytest.skip(f"fetch the repository's history, which has the commit {commit}")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        (folder / "empty").mkdir()
        lighter = [] if release == "1.1" else ["--runtime", "empty"]
        command = [sys.executable, "-m", "guesstree", "site", "--out", "site", *lighter]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": "solver"}, check=True)
        sites[release] = folder / "site"
    return sites


STORE = """await (async ({ local, database, stores }) => {
  Object.assign(localStorage, local);
  if (!database) return;
  const request = indexedDB.open(database, 1);
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction(Object.keys(stores), "readwrite");
  for (const [name, values] of Object.entries(stores)) {
    for (const key in values) transaction.objectStore(name).put(values[key], key);
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
})"""


def store_sample(tab, version):
    text = (ROOT / "tests" / "samples" / f"page-storage-{version}.json").read_text("utf-8")
    stored = json.loads(text.replace('"guesstree.', f'"guesstree{SUBFOLDER[:-1]}.'))
    tab.run(f"{STORE}({json.dumps(stored if version > 1 else {'local': stored})})")


@pytest.mark.parametrize("release", RELEASES)
def test_a_return_from_an_earlier_release_loses_nothing(tab, released_sites, whole_site, release):
    _, version, rows, settings = RELEASES[release]

    def expect_the_game():
        tab.goto(host.address)
        tab.wait_for(ROWS, rows.__eq__)
        tab.expect("#settings-summary", settings)

    with hosting(released_sites[release]) as host:
        tab.goto(host.address)
        tab.wait_for("navigator.serviceWorker.controller?.state === 'activated'")
        tab.expect(".move", "")
        tab.goto(f"{host.address}another-page")
        store_sample(tab, version)
        expect_the_game()
        old = tab.run(EDITION)

        host.folder, host.rate, host.delay, host.sent = whole_site, 200_000, 0.1, 0
        for host.is_lost in (False, True):  # a brief visit, and then one offline
            expect_the_game()
        if release == "1.1":  # the player goes on in the old page, with the old storage
            tab.click("#solve-undo")
            rows = [rows[0], "abide:----g"]
            tab.wait_for(ROWS, rows.__eq__)
        host.restore()
        expect_the_game()
        host.rate, host.delay = float("inf"), 0
        if release == "1.2":
            tab.run(UPDATE)
            tab.click("#update button")
        while release == "1.1" and tab.run(EDITION) == old:  # it shows its own page if that is slow
            expect_the_game()
        tab.expect("#loading", "Ready offline")
        assert host.sent < bytes_of(whole_site) * 1.2

        host.is_lost = True
        expect_the_game()
        assert tab.run(EDITION) != old
        assert kept_pieces(tab) == set(pieces_of(whole_site, ""))
        tab.wait_for("!Object.keys(localStorage).some((key) => key.endsWith('story'))")
        tab.click("nav a[href*=history]")
        if release == "1.2":
            tab.expect("#history-games", "CHEER in 4")
        else:
            tab.expect("#history-left", "PLANET")
            assert tab.run("document.querySelector('#history').innerText").count("PLANET") == 1
