"""A real browser, and the steps that a player takes in it."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from exhaustive import colours

NARROW, PHONE = {"width": 320, "height": 553}, {"width": 390, "height": 700}
DESKTOP = {"width": 1200, "height": 800}
GREY = re.compile("(All|Rest) grey")


def program(variable, *names):
    path = os.environ.get(variable) or next(filter(None, map(shutil.which, names)), "")
    if not path:
        pytest.skip(f"put {names[0]} on the PATH, or its path in {variable}")
    return path


@contextmanager
def watched_page(browser, address, missing=False, **options):
    """Fails on an error in a script or on the console, or on a request to another host.

    With `missing`, the host is meant to lack some files.
    """
    faults, expected = [], "status of 4(00|22)|ERR_|favicon" + ("|404" if missing else "")

    def hear(message):
        # Chromium itself logs each refusal and lost request, which the page must survive.
        about = f"{message.text} {message.location['url']}"
        if message.type == "error" and not re.search(expected, about):
            faults.append(about)

    options = {"viewport": PHONE, "reduced_motion": "reduce"} | options
    with browser.new_context(base_url=address, **options) as context:
        context.set_default_timeout(20_000)
        context.on("console", hear)
        context.on("weberror", lambda failure: faults.append(failure.error))
        own = (address, "blob:")
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield context.new_page()
    assert not faults, faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab(page, name):
    expect(page.locator("nav [aria-current=page]")).to_have_count(1)
    page.get_by_role("link", name=name, exact=True).click()


def move(page):
    return page.locator(".move:visible")


def rows(page):
    """The rows of Solve."""
    return page.locator("#solve-board [data-clue]")


def expect_rows(page, *clues):
    expect(rows(page)).to_have_count(len(clues))
    for place, clue in enumerate(clues):
        expect(rows(page).nth(place)).to_have_attribute("data-clue", clue)


def wait_until_kept(page):
    """Wait for a static site to be ready to work offline."""
    expect(page.locator("#loading")).to_contain_text("Ready offline", timeout=60_000)


def settle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def choose(page, label, value):
    expect(page.locator("#settings-summary")).not_to_be_empty()
    page.locator("#settings").evaluate("details => details.open = true")
    field = page.get_by_label(label, exact=True)
    if field.evaluate("field => field.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.fill(value)
        field.blur()
    page.locator("#settings").evaluate("details => details.open = false")


def colour(page, *patterns):
    """Tap the open row of each unsolved board into these colours, and say that it is done."""
    for board, pattern in enumerate(patterns):
        tiles = page.locator("#solve-board [data-open]").nth(board).locator(".tile")
        for place, wanted in enumerate(pattern):
            while (tiles.nth(place).get_attribute("data-colour") or "b") != wanted:
                tiles.nth(place).click()
        for grey in page.locator(".colouring li").nth(board).get_by_text(GREY).all():
            grey.click()
    grey = page.locator("#solve-move").get_by_role("button", name=GREY)
    (grey if grey.count() else button(page, "Done")).click()


def played(page):
    """The rows of Practice."""
    return page.locator("#practice-board [role=img]")


def play(page, keys, boards=1):
    """Play a practice turn on the on-screen keyboard."""
    expect(page.locator("#practice .key").first).to_be_visible()
    before = played(page).count()
    for key in (*keys, "Enter"):
        page.locator(f"#practice [data-key='{key}']").click()
    expect(played(page)).to_have_count(before + boards)


def review(page, text):
    page.get_by_label("Paste the share text").fill(text)
    button(page, "Review this game").press("Enter")


def import_history(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Import").click()
    chooser.value.set_files(path)
    expect(page.locator("#history-status")).to_contain_text(path.name)


def expect_settings(page, text):
    expect(page.locator("#settings-summary")).to_have_text(text)


def follow_the_advice(page, answer):
    """Play Solve's suggestions until one is the answer, and return them."""
    guesses = []
    while answer not in guesses and len(guesses) < 6:
        button(page, "I played this").click()
        guesses.append(rows(page).last.get_attribute("data-clue").partition(":")[0])
        if guesses[-1] == answer:
            button(page, "That was it").click()
        else:
            colour(page, colours(guesses[-1], answer))
    expect(page.locator("#solve-move")).to_contain_text("Solved in")
    return guesses
