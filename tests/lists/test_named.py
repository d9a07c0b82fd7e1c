"""Files that hold several lists, in every format, and `FILE#NAME`."""

import io
import json

import pytest
from openpyxl import Workbook

import guesstree as api
from guesstree.errors import BadInput
from guesstree.lists.tables import Use
from support import error_of, guesstree, json_of, parse

DAILY, EXTRA = ("daisy", "tulip"), ("aalii", "qophs", "xysts")


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


#: Each has the lists `today` and `further`.
TWO_LISTS = {
    "a.json": '{"today": ["tulip", "daisy"], "further": ["aalii", "xysts", "qophs"]}',
    "nested.json": '{"en": {"today": ["tulip", "daisy"], "further": ["aalii", "xysts", "qophs"]}}',
    "objects.json": json.dumps(
        {"today": [{"word": w} for w in DAILY], "further": dict.fromkeys(EXTRA, True)}
    ),
    "a.yml": "today:\n  - tulip\n  - daisy\nfurther: [aalii, xysts, qophs]\n",
    "a.toml": 'name = "mine"\ntoday = ["tulip", "daisy"]\nfurther = ["aalii", "xysts", "qophs"]\n',
    "a.rs": """pub const TODAY: &[&'static str] = &["tulip", "daisy"];
        pub static FURTHER: [&str; 3] = ["aalii", "xysts", "qophs"];""",
    "a.py": '''"""Lists, such as ["crane", "slate"]."""
today: list[str] = ["tulip", "daisy"]  # don't sort
further = frozenset("aalii xysts qophs".split())
''',
    "a.ts": """export const today: Record<string, boolean> = { tulip: true, daisy: true };
        export const further = new Set<string>(['aalii', `xysts`, "qophs"]);""",
    "min.js": '!function(){var today=["tulip","daisy"],further=["aalii","xysts","qophs"]}()',
    "A.java": """class A { static final String[] TODAY = {"tulip", "daisy"};
        static List<String> further = List.of("aalii", "xysts", "qophs"); }""",
    "a.go": """package a
        var today = []string{"tulip", "daisy"}
        var further = map[string]bool{"aalii": true, "xysts": true, "qophs": true}""",
    "a.csv": "today,further\ntulip,aalii\ndaisy,xysts\n,qophs\n",
    "b.csv": "further,today\naalii,tulip\nxysts,daisy\nqophs,\n",
    "a.txt": "Today:\ntulip\ndaisy\n\nFurther:\naalii\nxysts\nqophs\n",
    "a.xlsx": workbook(today=[["tulip"], ["daisy"]], further=[[w] for w in EXTRA], empty=[]),
    "b.xlsx": workbook(only=[["today", "further"], *zip([*DAILY, None], EXTRA, strict=True)]),
}


@pytest.mark.parametrize("name", TWO_LISTS)
@pytest.mark.parametrize("length", [None, 5])
def test_several_lists_are_named_and_picked_and_only_guesses_join_them(name, length):
    content, both = TWO_LISTS[name], tuple(sorted(DAILY + EXTRA))
    for use in (Use.ANSWERS, Use.PAST):
        with pytest.raises(BadInput, match=r"(?i)several lists(?=.*today)(?=.*further).*#"):
            parse(content, length, name, use=use)
    assert parse(content, length, f"{name}#today").words == DAILY
    assert parse(content, length, f"{name}#further").words == EXTRA
    assert parse(content, length, f"{name}#today,further").words == both
    joined = parse(content, length, name, use=Use.GUESSES)
    assert joined.words == both
    assert any("joined" in note for note in joined.notes)


@pytest.mark.parametrize(
    "text",
    [
        'var a = ["tulip", "daisy"], b = ["aalii", "xysts"]',
        '[["tulip", "daisy"], ["aalii", "xysts"]]',
        '[{"name": "easy", "words": ["tulip"]}, {"name": "hard", "words": ["aalii"]}]',
        '{"answers": {"tulip": 5, "daisy": 3}, "guesses": ["aalii"]}',
        'A = ["tulip", "daisy"]\nB = [*A, "aalii", "xysts"]',
        "answers,guesses\ntulip,aalii\ndaisy,xysts",
    ],
)
def test_lists_are_never_joined_as_answers_in_silence(text):
    with pytest.raises(BadInput, match="several lists"):
        parse(text)


def test_parts_by_letter_or_length_are_one_list_however_short_a_part_is():
    many = [f"s{a}{b}ty" for a in "aeiou" for b in "lmnrs"]
    assert len(parse(json.dumps({"q": ["quilt"], "s": many})).words) == 26
    assert parse('{"4": ["iris"], "5": ["tulip", "daisy"]}', 5).words == DAILY


def test_a_name_goes_down_levels():
    text = json.dumps(
        {"nl": {"4": ["kaas"], "5": ["appel"]}, "sv": {"4": ["korv"], "5": ["glass"]}}
    )
    assert parse(text, name="a.json#nl.5").words == ("appel",)
    assert parse(text, 4, "a.json#sv").words == ("korv",)
    for name in ("a.json", "a.json#5"):
        with pytest.raises(BadInput, match=r"several lists.*'nl\.5'.*'sv\.5'"):
            parse(text, name=name)


def test_a_length_that_only_one_list_has_picks_it_with_a_note():
    found = parse('{"short": ["iris"], "long": ["tulip", "daisy"]}', 5)
    assert (found.words, found.notes) == (DAILY, ("my.txt: read 'long', and passed over 'short'.",))


def test_any_column_can_be_picked_by_its_heading():
    assert parse("word,dutch\ntulip,tulp\nrose,roos", name="a.csv#dutch").words == ("roos", "tulp")


@pytest.mark.parametrize(
    ("text", "way_out"), [(TWO_LISTS["a.json"], "'today' and 'further'"), ("tulip\n", "leave out")]
)
def test_a_name_that_is_not_there_is_refused_with_those_that_are(text, way_out):
    with pytest.raises(BadInput, match=f"no list named 'todays'.*{way_out}"):
        parse(text, name="a.json#todays")


def test_a_workbook_has_titles_weights_and_totals_as_a_table_does():
    rows = [
        ["My words"],
        [],
        ["word", "weight"],
        ["tulip", 0.1],
        ["daisy", 0.2],
        ["Total", 0.1 + 0.2],
    ]
    assert parse(workbook(words=rows), name="a.XLSX")[:3] == (DAILY, (2, 1), 10)
    assert parse(workbook(primes=[[10007], [10009]]), name="a.xlsx").words == ("10007", "10009")
    with pytest.raises(BadInput, match="cannot read the workbook"):
        parse(workbook(words=rows)[:-99], name="a.xlsx")


def test_yaml_keeps_words_that_it_could_take_for_something_else():
    assert parse("- null\n- true\n- iris\n", name="a.yaml").words == ("iris", "null", "true")
    assert parse("tulip: 5\ndaisy: 2.5\n", name="a.yaml")[:3] == (DAILY, (25, 50), 10)
    with pytest.raises(BadInput, match="line 2: this is not YAML"):
        parse("a: [tulip\nb: ]]", name="a.yaml")


def test_every_option_that_takes_a_list_takes_a_name_and_it_can_be_saved(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"a1": DAILY, "more": EXTRA, "old": ["tulip"]}))
    lists = ["--answers", "a.json#a1", "--guesses", "a.json#more", "--accepted", "a.json"]
    json_of(guesstree("defaults", *lists, "--used", "a.json#old", "--json", cwd=tmp_path))
    assert json_of(guesstree("next", "--json"))["chances"] == pytest.approx(
        {"daisy": 10 / 11, "tulip": 1 / 11}
    )
    assert len(json_of(guesstree("rank", "--json"))["ranking"]) == 5
    assert "several lists" in error_of(guesstree("next", "--exclude", tmp_path / "a.json"))
    assert api.load_game(f"{tmp_path}/a.json#more").answers == EXTRA


def test_a_path_that_exists_as_it_is_written_is_just_a_path(tmp_path):
    (tmp_path / "C#").mkdir()
    (tmp_path / "C#" / "a.json").write_text(TWO_LISTS["a.json"])
    (tmp_path / "C#" / "a.json#today").write_text("lilac\n")
    assert api.load_game(tmp_path / "C#" / "a.json#today").answers == ("lilac",)
    assert api.load_game(tmp_path / "C#" / "a.json#further").answers == EXTRA


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tiers.csv", "id,word,tier\n1,daisy,1\n2,tulip,3"),
        ("levels.json", '[{"word": "daisy", "level": 3}, {"word": "tulip", "level": 1}]'),
        ("dated.csv", "03,28,911,DAISY\n04,02,916,TULIP"),
        ("dated.csv#4", "03,28,911,DAISY\n04,02,916,TULIP"),
        ("headed.csv#2", "day,word\n7,daisy\n9,tulip"),
    ],
)
def test_numbers_that_nothing_names_as_weights_leave_the_words_equally_likely(name, content):
    assert parse(content, name=name)[:2] == (DAILY, None)


def test_past_answers_that_each_key_an_object_are_read_and_never_their_settings():
    records = [{word.upper(): {"day": "1", "level": "medium"}} for word in DAILY]
    assert parse(json.dumps(records), 5, "used.json", use=Use.PAST).words == DAILY
    with pytest.raises(BadInput, match="has settings, and no list"):
        parse(json.dumps(records[:1]), 5, "used.json", use=Use.PAST)
