"""Writing the site, the lighter site, and hosts that are slow, silent or changed."""

import os
import re

import pytest
from playwright.sync_api import expect

from browsing import button, choose, colour, follow_the_advice, move, wait_until_kept, watched_page
from guesstree.web import runtime
from hosting import hosting
from serving import write_tree
from support import advisor_of, error_of, guesstree

pytestmark = pytest.mark.long


def write_small_site(folder, opener, *options, **how):
    """A lighter site with one tiny tree, unless `options` name a runtime."""
    tree = write_tree(folder / "mine.json", f"{opener},bumpy", f"{opener},dumpy")
    site = ("site", "--out", folder / "site", "--no-built-in", "--tree", tree)
    return guesstree(*site, *(options or ("--runtime", folder)), **how)


@pytest.fixture
def host(tmp_path):
    assert write_small_site(tmp_path, "jibed").returncode == 0
    with hosting(tmp_path / "site") as host:
        yield host


@pytest.fixture
def page(browser, host):
    with watched_page(browser, host.address, missing=True) as page:
        yield page


def visit(page, opener):
    page.goto("")
    expect(move(page)).to_have_text(opener)


def test_the_kept_copy_starts_while_the_host_accepts_connections_and_never_answers(page, host):
    visit(page, "JIBED")
    wait_until_kept(page)
    host.stalls = lambda _: True
    visit(page, "JIBED")
    assert follow_the_advice(page, "dumpy") == ["jibed", "dumpy"]


def test_a_host_that_redirects_the_index_is_visited_again(page, host):
    host.redirects_index = True
    visit(page, "JIBED")
    wait_until_kept(page)
    for address in ("", "index.html?tree=mine"):
        page.goto(address)
        expect(move(page)).to_have_text("JIBED")


UPDATE = "async () => void (await navigator.serviceWorker.ready).update().catch(() => {})"
SETTLED = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing;
  if (worker) await new Promise((resolve) => (worker.onstatechange = resolve));
}"""


def test_a_new_version_takes_over_whole_or_not_at_all(page, host, tmp_path):
    visit(page, "JIBED")
    wait_until_kept(page)
    stale = (host.folder / "options.json").read_bytes()
    write_small_site(tmp_path, "joked")
    fresh = (host.folder / "options.json").read_bytes()

    (host.folder / "options.json").write_bytes(stale)  # as when an upload is half done
    page.evaluate(SETTLED)
    visit(page, "JIBED")
    page.evaluate(SETTLED)
    (host.folder / "options.json").write_bytes(fresh)
    host.stalls = lambda path: path == "options.json"  # as on a slow link
    page.evaluate(UPDATE)
    visit(page, "JIBED")
    host.released.set()
    button(page, "Use it now").click()
    expect(move(page)).to_have_text("JOKED")
    host.lacks = lambda _: True
    visit(page, "JOKED")


def test_the_lighter_site_plays_whole_games_with_no_network(browser, lighter_site):
    with hosting(lighter_site) as host, watched_page(browser, host.address) as page:
        page.goto("?answers=likely")
        expect(move(page)).to_have_text("TRACE")
        expect(page.get_by_role("navigation")).to_have_count(0)
        wait_until_kept(page)
        page.context.set_offline(True)
        host.stalls = lambda _: True

        page.reload()
        assert follow_the_advice(page, "chord") == advisor_of("likely").solve("chord").guesses
        button(page, "New game").press("Enter")
        choose(page, "Answer list", "likely")
        page.keyboard.type("fuzzy")
        colour(page, "bbbbb")
        expect(page.locator("#solve-outlook")).to_contain_text("ranked on this device by entropy")
        follow_the_advice(page, "moist")
        page.goto("?answers=answers&mode=hard&opener=fuzzy,moist&clue=fuzzy:bbbbb")
        expect(move(page)).to_have_text("MOIST")
        page.get_by_text(re.compile(r"Show the [\d,]+ words")).click()
        expect(page.locator("#solve-words")).to_contain_text("CHORD")
        page.goto("?tree=umpy&clue=jibed:bbbby&clue=dumpx:bgggg")
        expect(page.locator(".suspect")).to_have_attribute("data-clue", "dumpx:bgggg")
        expect(page.locator("#solve-slips")).to_contain_text("DUMPX is in none of the lists")


def test_with_no_npm_or_with_a_wrong_file_it_writes_the_lighter_site_and_says_why(tmp_path):
    cache = tmp_path / "cache" / "guesstree" / "runtime"
    cache.mkdir(parents=True)
    (cache / runtime.NUMPY.file).write_bytes(runtime.load_runtime(None, print).numpy)
    bare = os.environ | {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    result = write_small_site(tmp_path, "jibed", "--no-built-in", env=bare)
    assert result.returncode == 0
    assert re.search("lighter site.*and so is npm.*npm pack pyodide@.*--runtime", result.stderr)
    assert "numpy" not in result.stderr
    (cache / runtime.PYODIDE.file).write_bytes(b"another file")
    assert "its hash differs" in write_small_site(tmp_path, "jibed", "--runtime", cache).stderr
    assert not list((tmp_path / "site").rglob("*.wasm"))


def test_a_site_of_ones_own_trees_alone_from_a_given_runtime_offers_nothing_else(browser, tmp_path):
    assert "offer nothing" in error_of(guesstree("site", "--out", tmp_path, "--no-built-in"))
    runtime.load_runtime(None, print)
    written = write_small_site(tmp_path, "jibed", "--runtime", runtime.cache_folder())
    assert "lighter" not in written.stderr
    with hosting(tmp_path / "site") as host, watched_page(browser, host.address) as page:
        page.goto("?answers=likely&clue=bumpy:bgggg")
        expect(page.locator("#solve-outlook")).to_contain_text("Proved the best")
        expect(page.locator("#list option")).to_have_text(["mine"])
