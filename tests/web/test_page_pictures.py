import base64

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from browsing import button, expect_rows, move, rows
from screenshots import Look, clues_of, draw, saved
from support import guesstree, json_of

pytestmark = pytest.mark.long

GAME = clues_of(["truck", "stone", "phone"], "phone")

START = "/?answers=likely&length=5&mode=normal"
SEND = """([kind, content]) => {
  const data = new DataTransfer();
  const bytes = Uint8Array.from(atob(content), (sign) => sign.charCodeAt(0));
  data.items.add(new File([bytes], "shot.png", { type: "image/png" }));
  const how = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, how));
}"""


def pick(page, image):
    with page.expect_file_chooser() as chooser:
        button(page, "Picture").click()
    content = image if isinstance(image, bytes) else saved(image)
    chooser.value.set_files({"name": "shot.png", "mimeType": "image/png", "buffer": content})


def send(page, kind, image):
    page.evaluate(SEND, [kind, base64.b64encode(saved(image)).decode()])


def with_third_letter_hidden(clues):
    image = draw(clues)
    ImageDraw.Draw(image).rectangle((138, 0, 209, 62), "white")
    return image


def test_solve_takes_a_screenshot_by_its_button_by_paste_and_by_drop(page):
    page.goto(START)
    pick(page, draw(GAME[:1], Look(keyboard=True, tile=170), typed="st"))
    expect_rows(page, GAME[0])
    expect(move(page)).to_contain_text(
        json_of(guesstree("next", GAME[0], "--json"))["guess"].upper()
    )
    send(page, "paste", draw(GAME[:2]))
    expect_rows(page, *GAME[:2])
    button(page, "Undo").click()
    expect_rows(page, GAME[0])

    six = clues_of(["castle"], "pledge")
    send(page, "drop", draw(six))
    expect_rows(page, *six)
    expect(page.locator("#settings-summary")).to_contain_text("6 letters")
    page.go_back()
    expect_rows(page, GAME[0])


def test_an_unclear_row_is_marked_and_holds_the_game_up_until_it_is_passed(page):
    page.goto(START)
    pick(page, with_third_letter_hidden(GAME))
    expect(page.locator("#solve-failure")).to_contain_text("Row 1 of the screenshot is unclear")
    expect(rows(page).first).to_contain_class("suspect")
    page.reload()
    rows(page).first.get_by_role("button", name="Edit").click()
    page.keyboard.type("truck")
    button(page, "It is right").click()
    expect_rows(page, *GAME)
    expect(page.locator("#solve-move")).to_contain_text("Solved in 3")


def test_review_shows_what_it_read_and_waits_on_an_unclear_row(page):
    page.goto(f"{START}&view=review")
    pick(page, draw(GAME))
    expect(page.locator("#review-text")).to_have_value("\n".join(GAME))
    expect(page.locator("#review-report")).to_contain_text("Solved in 3")
    send(page, "drop", with_third_letter_hidden(GAME))
    expect(page.locator("#review-failure")).to_contain_text("Row 1 of the screenshot is unclear")
    expect(page.locator("#review-report")).not_to_contain_text("Solved")


def test_a_picture_with_no_game_in_it_gets_a_line_and_changes_nothing(page):
    page.goto(f"/?clue={GAME[0]}")
    for picture, cause in (
        (Image.new("RGB", (300, 300), "teal"), "shows no board"),
        (draw([]), "no coloured guess yet"),
        (b"not a picture", "no picture that your browser can open"),
    ):
        pick(page, picture)
        expect(page.locator("#solve-picture-failure")).to_contain_text(cause)
        expect_rows(page, GAME[0])
