import csv
import random
import re
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import guesstree
from guesstree import BadInput, read_picture
from guesstree.lists.builtin import builtin_list
from guesstree.reading.pictures.regions import flat_boxes
from screenshots import (
    DARK,
    FONTS,
    LIGHT,
    THEMES,
    Look,
    clues_of,
    draw,
    font_file,
    random_look,
    saved,
)
from support import GUESSTREE, error_of, json_of
from support import guesstree as command

GAME = clues_of(["slate", "crony", "chord"], "chord")
#: Where the tiles of `Look()` start, and how far apart they are.
MARGIN, PITCH = 15, 64.7


def read(image, game=None):
    return read_picture(saved(image), game)


def with_pop_up(image, box):
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(box, 4, "white")
    middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    pen.text(middle, "Splendid", "black", ImageFont.truetype(font_file(FONTS[0]), 14), anchor="mm")
    return image


def test_boards_in_unknown_fonts_at_many_sizes_and_qualities_are_never_misread():
    answers, accepted = (builtin_list(name, 5).words for name in ("answers", "accepted"))
    games, refused = 150, 0
    for seed in range(games):
        chance = random.Random(seed)
        answer, typed = chance.choice(answers), ""
        words = [chance.choice(chance.choice([answers, accepted])) for _ in range(seed % 6)]
        if chance.random() < 0.5:
            words.append(answer)
        else:
            typed = chance.choice(answers)[: chance.choice([0, 2, 5, 5])]
        clues = clues_of(words, answer)
        image = draw(clues, random_look(chance), typed)
        try:
            found = read_picture(saved(image, "JPEG", quality=chance.choice([25, 40, 60, 80, 95])))
        except BadInput:
            refused += 1
        else:
            assert found == clues, seed
    assert refused <= 0.04 * games


@pytest.mark.parametrize("font", FONTS)
def test_every_letter_is_read_without_help_from_the_lists(font):
    clues = [f"{word}:bbbbb" for word in ("abcde", "fghij", "klmno", "pqrst", "uvwxy", "zmjxk")]
    try:
        assert read(draw(clues, Look(font=font, tile=90))) == clues
    except BadInput as refusal:  # a Q with a short tail may be in doubt
        assert re.search(r"unclear in row 4 \(it may be P[OQ]RST or P[OQ]RST\)\.", str(refusal))


def test_real_screenshots_are_read_as_they_are_labelled(reference):
    if not (folder := reference / "pictures").is_dir():
        pytest.skip("put labelled screenshots in the reference folder's pictures/")
    for label in csv.DictReader((folder / "rows.tsv").read_text().splitlines(), delimiter="\t"):
        try:
            found = read_picture(folder / label["file"])
        except BadInput as refusal:
            assert "no letters" in str(refusal)
            found = []
        assert found == label["rows"].split(), label["file"]


@pytest.mark.parametrize("length", [3, 4, 6, 7, 8, 10])
def test_a_board_has_the_length_of_its_lists(length):
    chance = random.Random(length)
    words = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=length)) for _ in range(40)]
    clues = clues_of(words[:3], words[3])
    assert read(draw(clues, Look(keyboard=True)), guesstree.load_game(words)) == clues


def test_a_guess_may_have_letters_that_the_list_lacks():
    assert read(draw(GAME), guesstree.load_game(["chord", "cloth"])) == GAME


def test_the_board_picks_among_the_built_in_lists():
    six = clues_of(["castle", "bridge"], "pledge")
    assert read(draw(six)) == six
    sums = clues_of(["48-32=16", "9*8-7=65"], "12+35=47")
    purple = LIGHT._replace(fills=("#161803", "#820458", "#398874"))
    assert read(draw(sums, Look(purple))) == sums
    with pytest.raises(BadInput, match="words of 6 letters, but this game's have 5"):
        read(draw(six), guesstree.load_game())


def test_accented_letters_are_told_from_plain_ones():
    clues = clues_of(["canas", "cañas", "señor"], "señor")
    game = guesstree.load_game(["canas", "cañas", "señor", "senos"])
    assert read(draw(clues), game) == clues
    with pytest.raises(BadInput, match=r"row 2 \(it seems to have Ñ"):
        read(draw(clues))


@pytest.mark.parametrize("theme", THEMES)
def test_a_first_guess_with_no_colour_is_told_from_one_that_is_only_typed(theme):
    look = Look(theme, keyboard=True)
    assert read(draw(["fuzzy:bbbbb"], look, typed="crane")) == ["fuzzy:bbbbb"]
    assert read(draw(["fuzzy:bbbbb"], look)) == ["fuzzy:bbbbb"]
    assert read(draw([], look, typed="fuzzy")) == []


def test_where_grey_tiles_look_like_empty_ones_a_last_plain_row_is_in_doubt():
    look = Look(DARK._replace(fills=("#121213", *DARK.fills[1:])))
    assert read(draw(["fuzzy:bbbbb", *GAME], look)) == ["fuzzy:bbbbb", *GAME]
    with pytest.raises(BadInput, match=r"row 2 \(it may be only typed"):
        read(draw(["crony:gygbb"], look, typed="fuzzy"))


def test_colours_may_be_on_the_outlines():
    image = draw([], Look(LIGHT), typed="crony")
    for column, colour in enumerate(["#2a2", "#eb0", "#2a2"]):
        left = MARGIN + column * PITCH
        ImageDraw.Draw(image).rectangle((left, MARGIN, left + 60, MARGIN + 60), None, colour, 3)
    assert read(image) == ["crony:gygbb"]


def test_the_lists_and_the_colours_settle_a_hidden_letter():
    def hiding_third_letter(words):
        box = MARGIN + 1.9 * PITCH, -10, MARGIN + 3 * PITCH, MARGIN + 47
        return with_pop_up(draw(clues_of(words, words[-1])), box)

    assert read(hiding_third_letter(["frost", "party"]))[0] == "frost:bybby"
    # An A or an I would be coloured.
    assert read(hiding_third_letter(["truck", "plain"]))[0] == "truck:bbbbb"
    with pytest.raises(BadInput, match=r"row 1 \(it may be TR.CK.*tr.ck:bbbbb phone:ggggg$"):
        read(hiding_third_letter(["truck", "phone"]))


def test_a_row_that_cannot_be_seen_is_never_left_out_in_silence():
    clues = clues_of(["slate", "crony", "chirp", "chord"], "chord")
    pop_up_on_top = with_pop_up(draw(clues), (0, 0, 400, MARGIN + PITCH))
    pop_up_within = with_pop_up(draw(clues), (0, MARGIN + PITCH - 2, 400, MARGIN + 2 * PITCH - 2))
    cut_short = draw(clues).crop((0, MARGIN + 42, 350, 400))
    with pytest.raises(BadInput, match="instead: _____:bbbbb crony:gygbb"):
        read(pop_up_on_top)
    for image, row in (pop_up_on_top, 1), (pop_up_within, 2), (cut_short, 1):
        with pytest.raises(BadInput, match=f"unclear in row {row} "):
            read(image)


def test_a_pen_stroke_through_a_row_hides_only_what_it_covers():
    image = draw(GAME)
    ImageDraw.Draw(image).line([(5, 40), (340, 50)], "#1050ff", 4)
    assert read(image) == GAME


def test_a_row_that_contradicts_the_win_is_named():
    with pytest.raises(BadInput, match=r"row 1 \(its colours do not agree"):
        read(draw(["slate:gbbbb", "chord:ggggg"]))


def test_what_is_not_one_latin_board_gets_one_line_that_says_so():
    board, noise = draw(GAME), np.random.default_rng(1).integers(0, 256, (300, 300, 3), np.uint8)
    two = Image.new("RGB", (2 * board.width, board.height))
    two.paste(board), two.paste(board, (board.width, 0))
    keyboard = draw(GAME, Look(keyboard=True))
    violet = DARK._replace(fills=("#3a3a3c", "#c03030", "#8040d0"))
    causes = [
        (Image.new("RGB", (1, 1)), "no board"),
        (Image.new("RGB", (4000, 2), "white"), "no board"),
        (Image.fromarray(noise), "no board"),
        (keyboard.crop((0, keyboard.height - 250, keyboard.width, keyboard.height)), "no board"),
        (two, "several boards"),
        (draw(clues_of(["живой", "пламя", "жизнь"], "жизнь")), "another script"),
        (draw(["     :bygbb", "     :ggggg"], Look(rows=2)), "colours but no letters"),
        (draw(GAME, Look(violet)), "not known what those colours mean"),
        (Image.new("1", (6000, 5000)), "over the limit of 25 million pixels"),
    ]
    for image, cause in causes:
        with pytest.raises(BadInput, match=cause) as refusal:
            read(image)
        assert "\n" not in str(refusal.value)
    with pytest.raises(BadInput, match="only in Latin letters and digits, and this game has"):
        read(board, guesstree.load_game(["живой", "пламя"]))
    with pytest.raises(BadInput, match="one board with Wordle's colours"):
        read(board, guesstree.load_game(puzzle="peaks"))


def test_a_file_is_read_however_it_was_saved():
    image = draw(GAME, Look(LIGHT))
    turned = Image.Exif()
    turned[0x0112] = 6
    clear = Image.new("RGBA", image.size)
    clear.paste(image, mask=ImageOps.invert(image).convert("L").point(lambda v: 255 * (v > 0)))
    for content in (
        saved(image, "WEBP"),
        saved(image.quantize(32)),
        saved(clear),
        saved(image.convert("CMYK"), "JPEG", progressive=True),
        saved(image.rotate(90, expand=True), "JPEG", exif=turned),
        saved(ImageOps.pad(image.resize((1060, 1260)), (3840, 2160), color="white")),
    ):
        assert read_picture(content) == GAME


def test_a_damaged_file_is_refused_and_never_crashes():
    image, chance = draw(GAME, Look(tile=24)), random.Random(1)
    with pytest.raises(BadInput, match="not a PNG, JPEG or WebP"):
        read_picture(saved(image, "GIF"))
    for kind in "PNG", "JPEG", "WEBP":
        whole = saved(image, kind)
        with pytest.raises(BadInput, match="cut off or damaged"):
            read_picture(whole[: len(whole) // 2])
        for _ in range(30):
            content = bytearray(whole)
            content[chance.randrange(200)] = chance.randrange(256)
            try:
                assert len(read_picture(bytes(content))) <= 6
            except BadInput as refusal:
                assert "\n" not in str(refusal)


def test_flat_patches_are_those_that_a_plain_flood_finds():
    flat = np.random.default_rng(2).random((9, 11)).repeat(9, 0).repeat(9, 1) < 0.45
    unseen, expected = set(zip(*np.nonzero(flat), strict=True)), set()
    while unseen:
        patch = [unseen.pop()]
        for y, x in patch:
            beside = {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)} & unseen
            unseen -= beside
            patch += beside
        low, high = np.min(patch, axis=0), np.max(patch, axis=0) + 1
        size = high - low
        if size.max() <= 1.9 * size.min() and len(patch) >= 0.4 * size.prod():
            expected.add((*(low + high) / 2, *size))
    assert len(expected) >= 5
    assert set(map(tuple, flat_boxes(flat))) == expected


def test_next_says_what_it_read_and_gives_the_move_of_the_typed_clues(tmp_path):
    draw(GAME[:1], Look(keyboard=True)).save(file := tmp_path / "game.png")
    said, *advice = command("next", "--picture", file).stdout.splitlines()
    assert said == f"The picture shows {GAME[0]}."
    assert advice == command("next", GAME[0]).stdout.splitlines()
    later = command("next", "--picture", file, GAME[1], "--json")
    assert json_of(later) == json_of(command("next", *GAME[:2], "--json"))
    assert GAME[0] in later.stderr
    assert "missing.png" in error_of(command("next", "--picture", tmp_path / "missing.png"))


def test_an_empty_board_from_standard_input_sets_the_length():
    piped = subprocess.run(
        [GUESSTREE, "next", "--picture", "-"], input=saved(draw([], length=6)), capture_output=True
    )
    said, *advice = piped.stdout.decode().splitlines()
    assert said == "The picture shows no scored row yet."
    assert advice == command("next", "--length", 6).stdout.splitlines()
