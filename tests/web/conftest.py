import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import DESKTOP, NARROW, PHONE, program, watched_page
from serving import serving, write_tree
from support import guesstree

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

#: Each tree's opener and its one answer, with the options that read them.
ALPHABETS = {
    "german": ("größe,süßen",),
    "russian": ("слово,ёршик",),
    "turkish": ("ışıma,ikili",),
    "hebrew": ("כלבים,מקלדת",),
    "korean": ("가방,사람", "--tiles", "jamo"),
    "tamil": ("அம்மா,அப்பா", "--tiles", "clusters"),
    "dutch": ("ijzer,blijf", "--own-letters", "ij"),
}


@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    path = program("GUESSTREE_CHROMIUM", "chromium", "chromium-browser")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def own_trees(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trees")
    trees = [
        write_tree(folder / "umpy.json", "jibed,bumpy", "jibed,dumpy", "jibed,jumpy"),
        write_tree(folder / "atch.json", "climb,batch", "climb,latch", "climb,match"),
    ]
    for name, (game, *options) in ALPHABETS.items():
        trees.append(write_tree(folder / f"{name}.json", game, options=options))
    return [f"--tree={tree}" for tree in trees]


@pytest.fixture(scope="session")
def address(own_trees):
    with serving(*own_trees) as service:
        yield service.address


def site_in(folder, *options):
    written = guesstree("site", "--out", folder, *options)
    assert written.returncode == 0, written.stderr
    return folder


@pytest.fixture(scope="session")
def whole_site(own_trees, tmp_path_factory):
    return site_in(tmp_path_factory.mktemp("site"), *own_trees)


@pytest.fixture(scope="session")
def lighter_site(own_trees, tmp_path_factory):
    empty = tmp_path_factory.mktemp("empty")
    return site_in(tmp_path_factory.mktemp("lighter"), *own_trees, "--runtime", empty)


@pytest.fixture
def page(browser, address):
    with watched_page(browser, address) as page:
        yield page


@pytest.fixture(params=[NARROW, PHONE, DESKTOP], ids=["320", "390", "desktop"])
def screen(request):
    return request.param


@pytest.fixture
def sized(page, screen):
    """The page on each screen in turn."""
    page.set_viewport_size(screen)
    return page
