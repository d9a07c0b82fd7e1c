"""Writing the site, the lighter site, and hosts that are slow, silent or changed."""

import os
import re
import resource
from functools import partial

import pytest
from playwright.sync_api import expect

from browsing import button, choose, colour, follow_the_advice, move, wait_until_kept, watched_page
from guesstree.web import runtime
from hosting import hosting
from serving import write_tree
from support import ROOT, advisor_of, error_of, guesstree

pytestmark = pytest.mark.long


def write_small_site(folder, opener, *options, **how):
    """A lighter site with one tiny tree, unless `options` name a runtime."""
    tree = write_tree(folder / "mine.json", f"{opener},bumpy", f"{opener},dumpy")
    site = ("site", "--out", folder / "site", "--no-built-in", "--tree", tree)
    (folder / "empty").mkdir(exist_ok=True)
    return guesstree(*site, *(options or ("--runtime", folder / "empty")), **how)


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


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_without_its_runtime_a_site_stays_as_it_was_and_the_error_gives_the_cause(tmp_path):
    write_small_site(tmp_path, "jibed")
    before = contents(tmp_path / "site")
    cache = tmp_path / "cache" / "guesstree" / "runtime"
    cache.mkdir(parents=True)
    offline = {
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        **{"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "npm")},
        **{"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": str(cache)},
    }

    def failure(*options, **settings):
        how = {"env": os.environ | offline | settings}
        return error_of(write_small_site(tmp_path, "joked", "--no-built-in", *options, **how), 1)

    assert re.search("npm is not installed.*npm pack pyodide@.*--runtime", failure(PATH=""))
    assert "npm error code ENOTCACHED" in failure().replace("ERR!", "error")
    (cache / runtime.PYODIDE.file).write_bytes(runtime.load_runtime(None, print).pyodide)
    assert "No matching distribution found for numpy" in failure()
    assert f"{runtime.NUMPY.file} is not in" in failure("--runtime", cache)
    (cache / runtime.NUMPY.file).write_bytes(b"another file")
    assert "its hash differs" in failure("--runtime", cache)
    for mistaken in (tmp_path, tmp_path / "nowhere"):
        assert f"{runtime.PYODIDE.file} is not in" in failure("--runtime", mistaken)
    assert contents(tmp_path / "site") == before


def test_a_site_stays_as_it_was_if_one_of_the_new_files_finds_no_room(tmp_path):
    write_small_site(tmp_path, "jibed")
    before = contents(tmp_path / "site")
    room = max(len(content or "") for content in before.values()) - 1
    cramped = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    assert "cannot write" in error_of(write_small_site(tmp_path, "joked", preexec_fn=cramped))
    assert contents(tmp_path / "site") == before


def test_the_runtime_is_pinned_to_releases_since_candidates_get_deleted():
    for archive in (runtime.PYODIDE, runtime.NUMPY):
        version = archive.title.split()[1]
        assert re.fullmatch(r"[\d.]+", version)
        assert f"{version} " in archive.command
        assert f"{version} " in (ROOT / "docs" / "site.md").read_text("utf-8")


def test_a_site_of_ones_own_trees_alone_from_a_given_runtime_offers_nothing_else(browser, tmp_path):
    assert "offer nothing" in error_of(guesstree("site", "--out", tmp_path, "--no-built-in"))
    runtime.load_runtime(None, print)
    written = write_small_site(tmp_path, "jibed", "--runtime", runtime.cache_folder())
    assert "lighter" not in written.stderr
    with hosting(tmp_path / "site") as host, watched_page(browser, host.address) as page:
        page.goto("?answers=likely&clue=bumpy:bgggg")
        expect(page.locator("#solve-outlook")).to_contain_text("Proved the best")
        expect(page.locator("#list option")).to_have_text(["mine"])
