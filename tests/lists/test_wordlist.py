"""Users' word lists: every ordinary form reads as the clean file does, or says what is wrong."""

import gzip
import json
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstree.errors import BadInput
from guesstree.lists.reader import read_list
from guesstree.lists.tables import Use
from guesstree.rules.words import WordList
from support import game_of, parse

WORDS = ("cigar", "rebut", "sissy")
RUSSIAN = ("ветер", "город", "книга", "рынок", "слово")
TURKISH = ("değer", "incir", "kadın", "çiçek", "ışıma")

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def read(folder: Path, content: bytes) -> WordList:
    (folder / "my.txt").write_bytes(content)
    return read_list(folder / "my.txt")


def made_up_words(count: int) -> list[str]:
    return list(map("".join, islice(product(ascii_lowercase, repeat=5), count)))


def test_a_clean_file_gives_its_words_in_order_and_no_notes() -> None:
    assert parse("sissy\ncigar\nrebut\n") == WordList(WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffCIGAR\r\n\r\nRebut\r\n# mine\r\nsissy  # rude\r\ncigar\r\n",
        "cigar\rrebut\rsissy",
        "  cigar\t\n\u200brebut\xa0\nsissy\n\x1a",
        "cigar rebut sissy",
        "cigar,rebut,sissy",
        "cigar; rebut;\nsissy",
        "cigar rebut\nsissy\n",
        '"cigar",\n"rebut",\n"sissy"\n',
        "“cigar”, “rebut”, ‘sissy’",
        '"cigar" "rebut" "sissy"',
        '["cigar", "rebut", "sissy"]',
        '{"name": "mine", "words": ["cigar", "rebut", "sissy"]}',
        '[{"word": "cigar"}, {"word": "rebut"}, {"word": "sissy"}]',
        "WORDS = [\n    'cigar',\n    'rebut',  # hard\n    'sissy',\n]\n",
        'export const words = ["cigar", "rebut", "sissy"];',
        "[cigar, rebut, sissy]",
        "const valid = {\n  cigar: true,\n  rebut: true,\n  sissy: true,\n}\nexport default valid",
        "export default ['cigar', 'rebut', 'sissy'];",
        'import fs from "world"\nconst w: string[] = ["cigar", "rebut", "sissy"]\nf("hello")',
        "/* don't ['crane'] */ let w = ['cigar', 'rebut', 'sissy']\nfunction f(n) { return w[n] }",
        'class Words {\n  static final String[] ALL = {"cigar", "rebut", "sissy"};\n}',
        'package words\n\nvar Words = []string{\n"cigar", "rebut", "sissy",\n}',
        'pub const WORDS: [&str; 3] = ["cigar", "rebut", "sissy"];',
        'const words = new Set(["cigar", "rebut", "sissy"]); const look = {theme: "light"}',
        'WORDS = """\ncigar rebut\nsissy\n""".split()',
        'WORDS = ("cigar", "rebut", "sissy")',
        '{"c": ["cigar"], "r": ["rebut"], "s": ["sissy"], "x": []}',
        '{"meta": {"name": "mine", "version": 2}, "words": ["cigar", "rebut", "sissy"]}',
        '[{"word": "cigar", "tags": ["noun"]}, {"word": "rebut"}, {"word": "sissy", "tags": []}]',
        '["cigar", "rebut", null, "", "sissy"]',
        '// mine\n["cigar", "rebut", "sissy",]',
        '{"cigar": "a smoke", "rebut": "to deny", "sissy": "timid"}',
        "cigar\nice cream\nrebut\nsissy\n",
        "ice cream\ncigar\nrebut\nsissy\n",
        "flower,meaning\ncigar,a smoke\nrebut,to deny\nsissy,timid\n",
        # Numbers that are no weights.
        "cigar,1\nrebut,2\nsissy,3\n",
        '{"cigar": 0, "rebut": 1, "sissy": 2}',
        "994 cigar\n995 rebut\n996 sissy\n",
        "day,problem #,answer\nMay 3,41,CIGAR\nMay 2,40,REBUT\nApr 4,12,SISSY\n",
        "Wordle #,Answer\n41,CIGAR\n40,REBUT\n12,SISSY\n",
        "May 3,41,CIGAR\nMay 2,40,REBUT\nApr 4,12,SISSY\n",
        "word,author,page\ncigar,Ann,41\nrebut,Bo,40\nsissy,Ann,12\n",
        # A word that is marked false is not in the list.
        "export default { cigar: true, rebut: true, aahed: false, sissy: true }",
        "VALID = {'cigar': True, 'aahed': False, 'rebut': True, 'sissy': True}",
        '{"aahed": false, "cigar": true, "rebut": true, "sissy": true}',
        "word,valid,source\ncigar,yes,a\naahed,no,b\nrebut,yes,a\nsissy,yes,a\n",
        "word,plural\ncigar,false\nrebut,true\nsissy,false\n",
        '{"2021-06-19": "cigar", "2021-06-20": "rebut", "2021-06-21": "sissy"}',
        "cigar,false\nrebut,false\nsissy,false",
        '```json\n["cigar", "rebut", "sissy"]\n```',
        "Answers:\n- cigar\n- rebut\n- sissy\n",
        "1. cigar\n2. rebut\n3) sissy\n",
        "1 cigar\n2 rebut\n3 sissy\n",
        ",word\n0,cigar\n1,rebut\n7,sissy\n",
        "word\ncigar\nrebut\nsissy\n",
        "Words\ncigar\nrebut\nsissy\n",
        "My favourite words\n\ncigar\nrebut\nsissy\n",
        "Daily words\ncigar\nrebut\nsissy\n",
        "word,rank\ncigar,1\nrebut,2\nsissy,3\n",
        "date,answer\n2021-06-19,CIGAR\n2021-06-20,REBUT\n2021-06-21,SISSY\n",
        "2021-06-19 cigar\n2021-06-20 rebut\n2021-06-21 sissy\n",
        'word,meaning\ncigar,"rolled, and\nsmoked"\nrebut,refute\nsissy,timid\n',
        "cigar,noun\nrebut,verb\nsissy,noun\n",
        "cigar\ta rolled smoke\nrebut\tto prove false\nsissy\ta timid person\n",
        "3\ncigar/MS\nrebut/S\tpo:verb\nsissy\n",
    ],
)
def test_words_are_the_same_however_they_are_laid_out(text: str) -> None:
    assert parse(text)[:3] == parse(text, 5)[:3] == (WORDS, None, 1)


@pytest.mark.parametrize(
    "text",
    [
        "cigar,1234567\nrebut,20\nsissy,3\n",
        "cigar 1234567\nrebut   20\nsissy\t3\n",
        "cigar: 1234567\ncigar: 1234567\nrebut: 20\nsissy: 3\n",
        "1234567 cigar\n     20 rebut\n      3 sissy\n",
        "word,count\ncigar,1234567\nrebut,20\nword,count\nsissy,3\n",
        "Words\nExported,2024\n,\nword,count\ncigar,1234567\nrebut,20\nsissy,3\n",
        "Word counts for 2024\nWord Count\ncigar 1,234,567\nrebut 20\nsissy 3\n",
        "sep=;\nWort;Anzahl\ncigar;1.234.567\nrebut;20,0\nsissy;3\n",
        "mot\tn\ncigar\t1\u202f234\u202f567\nrebut\t20\nsissy\t3\n",
        'words,counts\n"cigar" ,"12,34,567"\nrebut,2e1\nsissy,300%\n',
        ",word,count\n0,cigar,1234567\n1,rebut,20\n2,sissy,3\n",
        "1,cigar,1234567\n2,rebut,20\n3,sissy,3\n",
        "rank,word,pos,freq,zipf\n1,cigar,n,1234567,5.1\n5,rebut,v,20,2.0\n9,sissy,n,3,1.1\n",
        "| word | count |\n| --- | ---: |\n| cigar | 1234567 |\n| rebut | 20 |\n| sissy | 3 |\n",
        "word,count\ncigar,1234567\nrebut,20\nsissy,3\nTotal,1234590\n",
        "Cigar,67\ncigar,1234500\nrebut,20\nsissy,3\n",
        '{"cigar": 1234567, "rebut": 20, "sissy": 3.0}',
        "{'cigar': 1234567, 'rebut': 20, 'sissy': 3,}",
        "export const counts = { cigar: 1234567, rebut: 20, sissy: 3 }",
        '{"name": "mine", "counts": {"cigar": 1234567, "rebut": 20, "sissy": 3}}',
        '[["cigar", 1234567], ["rebut", 20], ["sissy", 3]]',
        '"cigar": 1234567,\n"rebut": 20,\n"sissy": 3,\n',
        "word,weight,1 star,2 stars\ncigar,1234567,3,9\nrebut,20,8,4\nsissy,3,6,7\n",
        "woord,aantal\ncigar,1234567\nrebut,20\nsissy,3\n",
        "cigar,noun,1234567\nrebut,verb,20\nsissy,noun,3\n",
        "cigar 1234567\nsea lion 8\nrebut 20\nsissy 3\n",
        '// mine\n{"w":"cigar","n":1234567},\n{"w":"rebut","n":20},\n{"w":"sissy","n":3},',
        "cigar=1234567\nrebut=20\nsissy=3\n",
        '{"cigar": {"count": 1234567}, "rebut": {"count": 20}, "sissy": {"count": 3}}',
        '{"c": {"cigar": 1234567}, "r": {"rebut": 20}, "s": {"sissy": 3}}',
        '{"w": "cigar", "n": 1234567}\n{"n": 20, "w": "rebut"}\n{"w": "sissy", "n": 3}\n',
    ],
)
def test_weights_are_the_same_however_they_are_laid_out(text: str) -> None:
    assert parse(text)[:3] == (WORDS, (1234567, 20, 3), 1)


@pytest.mark.parametrize(
    "text",
    [
        "cigar,0.5\nrebut,.25\nsissy,2",
        "cigar;0,5\nrebut;0,25\nsissy;2",
        "cigar 0,5\nrebut 2,5E-1\nsissy 2",
        "cigar\t50%\nrebut\t25 %\nsissy\t200%",
    ],
)
def test_decimal_weights_are_scaled_exactly(text: str) -> None:
    assert parse(text) == WordList(WORDS, (50, 25, 200), 100)


def test_weights_too_fine_to_count_exactly_are_rounded_with_a_note() -> None:
    found = parse("cigar,0.33333333333333333333\nrebut,0.5\nsissy,1e-40")
    assert found[1:3] == ((333333333333333, 500000000000000, 1), 10**15)
    assert "rounded" in found.notes[0]


@pytest.mark.parametrize("power", [300, -300])
def test_huge_and_tiny_weights_keep_their_proportions(power: int) -> None:
    found = parse(f"cigar,1e{power}\nrebut,3e{power}")
    assert found.weights is not None
    assert found.weights[1] == 3 * found.weights[0] < 2**49
    assert "units" in found.notes[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no words"),
        ("word\n", "has no words"),
        ("# nothing yet\nword,count\n", "has no words"),
        ("c1gar\nrebut\nsissy", "line 1: 'c1gar' is not a word"),
        ("word,note\n,smoke\n,proof", "line 2: this row has no word"),
        ('{"cigar": 5, "rebut": null}', "entry 2: this word has no weight"),
        ("cigar\nrebut\nc1gar", "line 3: 'c1gar' is not a word"),
        ("yo-yo\ncigar\nrebut\nno-go", "line 1: 'yo-yo' is not a word.* `own_letters='-'`"),
        ('<?xml version="1.0"?>\n<a>\n<item>CIGAR</item>\n</a>', "XML or HTML"),
        ("<ul>\n<li>cigar</li>\n<li>rebut</li>\n</ul>", "XML or HTML"),
        ("{\\rtf1 cigar\\par rebut}", "rich text"),
        ("[" * 5000, "nested too deeply"),
        ("cigar,5,7\nrebut,9,2", r"column 2 \('5'\) and column 3 \('7'\) could both be"),
        ('all = ["cigar", "rebut", ...more]', "entry 3: '<more>' is not a word"),
        ("cigar\nrebu\nsissy", r"line 2: 'rebu'.*4 \(1 word\), 5 \(2 words\).*`length`"),
        ("a\nb", "line 1: .*2 to 10 letters"),
        ("abbreviation", "line 1: .*2 to 10 letters"),
        ("cigar,0\nrebut,0", "no weight above zero"),
        ("cigar,-5\nrebut,1", "line 1: the weight '-5' is below zero"),
        ("cigar,5\nrebut\nsissy,2", "line 2: this word has no weight"),
        ("cigar\nrebut,5\nsissy,2", "line 1: this word has no weight"),
        ("cigar,5\nrebut,NaN\nsissy,2", "line 2: the weight 'NaN' is not a number"),
        ('{"cigar": Infinity, "rebut": 2}', "entry 1: the weight .* is not a number"),
        ("cigar;1.234\nrebut;987", "line 1: '1.234' could be 1234 or 1.234"),
        ("cigar;0,5\nrebut;0.5", "line 2: '0.5' has another decimal mark"),
        ("word,count\ncigar,0,5\nrebut,1,5", "line 2: 'cigar,0,5' has more cells"),
        ("cigar,1,234\nrebut,20\nsissy,3", "line 1: 'cigar,1,234' has more cells"),
        ("cigar 5 rebut 3", "several lists"),
        ('word,note\ncigar,"open\nrebut,x\nsissy,y', "line 2: a quotation mark is not closed"),
        ('["cigar",\n"rebut"', "line 2: the list is cut off"),
        ("const words = [first, second].concat(third)", "no list of words"),
        ("a" + "\u0301\u0323" * 100_000, "over 100 marks"),
    ],
)
def test_a_faulty_or_ambiguous_list_is_refused_with_its_line_and_cause(
    text: str, message: str
) -> None:
    with pytest.raises(BadInput, match=message):
        parse(text)


def test_words_on_the_first_line_is_a_word_unless_order_or_case_sets_it_apart() -> None:
    unsorted = parse("words\nrebut\ncigar\nsissy\nhumph")
    assert "words" in unsorted.words
    assert "line 1: took 'words' for a word" in unsorted.notes[0]
    assert parse("words\ncigar\nhumph\nrebut\nsissy") == WordList(
        ("cigar", "humph", "rebut", "sissy"),
        notes=("my.txt, line 1: skipped 'words' as a heading.",),
    )


def test_words_that_could_head_a_column_are_words_in_a_row_of_words() -> None:
    assert parse("words,count\nguess,total\n").words == ("count", "guess", "total", "words")
    assert parse("words,5\ncount,4\ntotal,3")[:2] == (("count", "total", "words"), (4, 3, 5))


def test_length_picks_from_a_dictionary_and_notes_what_it_left_out() -> None:
    found = parse("a\ncigar\ncigars\ndon't\nice cream\nrebut\nsissy\nzoo\n", 5)
    assert found.words == WORDS
    assert found.notes == (
        "my.txt: left out 3 words not of 5 letters, such as 'a' (line 1).",
        'my.txt: left out 2 items with more than letters, such as "don\'t" (line 4).',
    )


def test_with_a_length_stray_items_are_noted_and_an_apostrophe_is_no_quote():
    assert "--own-letters=-" in parse("cigar\nrebut\nyo-yo\nsissy", 5).notes[0]
    assert "such as 'etc..'" in parse("cigar\nrebut\netc..\nsissy", 5).notes[0]
    assert parse("cigar 5\n'twere 3\n'bout 7\nrebut 2\nthe 9", 5).words == ("cigar", "rebut")


def test_a_word_of_no_weight_is_a_guess_and_no_answer(tmp_path):
    (tmp_path / "my.json").write_text('{"cigar": 2.5e-06, "rebut": 0.0, "sissy": 4e-07}')
    game = game_of(tmp_path / "my.json")
    assert (game.answers, game.weights, game.guesses) == (("cigar", "sissy"), (25, 4), WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "Mar 08 2024 Day 1000 CIGAR\nMar 11 2024 Day 1003 REBUT\nApr 12 2024 Day 1004 SISSY",
        "March 8 #1000 CIGAR\nMarch 9 #1001 REBUT\nMarch 10 #1002 SISSY",
        '{"cigar": {"date": "2024-03-08", "n": 9}, "rebut": {"n": 2}, "sissy": {"date": "x"}}',
        "date,number,word\n2024-03-08,#REF!,cigar\n#N/A,994,rebut\n2024-03-10,995,sissy",
        "word,used\ncigar,true\nrebut,TRUE\nsissy,true",
        "date,answer\nMay 1,cigar\nMay 2,rebut\nMay 3,sissy\nMay 4,\n",
        "cigar 0\nrebut -1\nsissy 3",
    ],
)
def test_past_answers_are_read_with_no_thought_of_weights(text):
    assert parse(text, 5, use=Use.PAST) == WordList(WORDS)


@pytest.mark.parametrize("text", ["", "# none yet", "date,number,word\n", "word\n", "[]", "{}"])
def test_past_answers_may_be_none(text):
    assert parse(text, 5, use=Use.PAST).words == ()


def test_a_column_that_denies_some_past_answers_counts_only_if_its_sense_is_plain():
    assert parse("x = {cigar: true, rebut: false}", 5, use=Use.PAST).words == ("cigar",)
    with pytest.raises(BadInput, match=r"column 2 .* says no"):
        parse("word,used\ncigar,true\nrebut,false", 5, use=Use.PAST)


def test_a_column_that_is_headed_as_weights_may_count_up():
    assert parse("word,weight\ncigar,1\nrebut,2\nsissy,3").weights == (1, 2, 3)
    assert parse("cigar,2\nrebut,3\nsissy,4").weights == (2, 3, 4)


def test_the_row_of_totals_is_known_by_the_words_of_every_length():
    found = parse("word,count\nthe,90\ncigar,7\nrebut,3\nTotal,100", 5)
    assert found[:2] == (("cigar", "rebut"), (7, 3))


def test_a_wide_and_long_table_is_read():
    words = made_up_words(70_000)
    found = parse("word" + ",x" * 39 + "".join(f"\n{word}{',a' * 39}" for word in words))
    assert found.words == tuple(words)


@pytest.mark.parametrize(
    ("name", "affixes", "entries", "encoding", "words"),
    [
        ("pl", "SET ISO8859-2", "żółty/a\nŁukaś/b\nśnieg", "iso8859-2", "śnieg żółty"),
        (
            "nl",
            "SET UTF-8\nOCONV 2\nOCONV ĳ ij\nOCONV Ĳ IJ",
            "prĳs\nĲssel\nvĳver",
            "utf-8",
            "prijs",
        ),
        ("el", "SET ISO8859-7", "καλός\nΑθήνα", "iso8859-7", "καλός"),
        (
            "de",
            "SET UTF-8\nNEEDAFFIX h\nFORBIDDENWORD d",
            "Abhol/hij\nApfel/S\nfalsh/d",
            "utf-8",
            "apfel",
        ),
        (
            "fr",
            "SET UTF-8\nFLAG long\nNEEDAFFIX ()",
            "Blida po:npr\npomme po:nom\nmange/a0()\nfleur/)(",
            "utf-8",
            "fleur pomme",
        ),
        (
            "fr",
            "SET UTF-8\nFLAG long\nNEEDAFFIX ()\nSFX S. Y 2\nSFX S. 0 0/L' .\nSFX S. 0 s .\n"
            "SFX a0 er er er\nSFX b0 0 es .\nSFX c0 0 0/() .",
            "table/S.()\naimer/a0()\nfunèb/b0()\nentre/c0()",
            "utf-8",
            "aimer table",
        ),
        (
            "hu",
            "SET UTF-8\nONLYINCOMPOUND c\nAF 2\nAF ac\nAF a",
            "almaa/1\nbarna/2",
            "utf-8",
            "barna",
        ),
    ],
)
def test_a_hunspell_dictionary_is_read_by_its_affix_file(
    tmp_path, name, affixes, entries, encoding, words
):
    (tmp_path / f"{name}.aff").write_text(affixes)
    (tmp_path / f"{name}.dic").write_text(f"9\n{entries}\n", encoding)
    assert read_list(tmp_path / f"{name}.dic", 5).words == tuple(words.split())


def test_a_length_that_the_list_lacks_names_those_that_it_has() -> None:
    with pytest.raises(BadInput, match=r"no words of 6 letters.* 5 \(2 words\)"):
        parse("cigar\nrebut\n", 6)


def test_n_with_a_tilde_is_one_letter_as_one_code_point_or_two() -> None:
    assert parse("NIN\u0303OS\nse\xf1or\n").words == ("ni\xf1os", "se\xf1or")


def test_sharp_s_is_one_letter() -> None:
    assert parse("Größe\nGRÜẞE\n").words == ("größe", "grüße")


def test_turkish_capitals_keep_their_two_is_apart() -> None:
    assert parse("DEĞER\nİNCİR\nKADIN\nÇİÇEK\nIŞIMA\n").words == TURKISH


def test_a_capital_i_is_dotted_in_a_list_that_only_borrows_from_turkish() -> None:
    found = parse("\n".join([*made_up_words(500), "India", "İzmir"]))
    assert found.words[-2:] == ("india", "izmir")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((("niños", "señor", "árbol"), encoding) for encoding in ("cp1252", "mac_roman", "cp850")),
        *((RUSSIAN, encoding) for encoding in ("cp1251", "koi8_r", "cp866", "utf-16-le")),
        *((WORDS, encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        (("größe", "äpfel", "übung"), "cp1252"),
        (("cafés", "fêtes", "naïve", "señor"), "cp1252"),
        (("będzie", "źródło"), "cp1250"),
        (TURKISH, "cp1254"),
        (("λόγος", "νύχτα", "καλός", "ψυχές"), "cp1253"),
        (("שלום", "בוקר", "לילה", "אהבה"), "cp1255"),
    ],
)
def test_words_are_the_same_in_any_usual_encoding(
    tmp_path: Path, words: tuple[str, ...], encoding: str
) -> None:
    assert read(tmp_path, "\r\n".join(words).encode(encoding)).words == tuple(sorted(words))


def test_an_old_encoding_is_noted_with_a_word_as_it_was_read():
    table = "word\tsound\tweight\nbâton\tbat§\t2\nmelon\tm°l§\t5\nfêtes\tfEt°\t1\n"
    found = parse(table.encode("latin-1"))
    assert found[:2] == (("bâton", "fêtes", "melon"), (2, 1, 5))
    assert "which gives 'bâton'" in found.notes[0]


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    "words",
    [
        "limón avión árbol señor perro",
        "limão serão visão porém ações vocês",
        "größe äpfel übung küche",
        "fêtes école élève bâton",
        "había tenía salía",
        "túnel común según",
        "voilà città",
        " ".join(RUSSIAN),
    ],
    ids=range(8),
)
def test_utf_8_with_one_line_in_latin_1_is_refused_and_loses_no_word_in_silence(words, length):
    content = "\n".join([*words.split(), *WORDS, ""]).encode() + "cañón".encode("latin-1")
    with pytest.raises(BadInput, match=r"line \d+: .* gives '.+', where '.+' is no letter.*UTF-8"):
        parse(content, length)


def test_a_dictionary_in_an_old_encoding_may_have_apostrophes_and_dots_between_its_letters():
    words = ["cançó", "això", "col·lega", "d’això", "també", "Àfrica", "perquè", "després"]
    assert parse("\n".join(words).encode("cp1252"), 5).words == ("cançó", "també")


def test_a_letter_far_down_a_long_file_still_tells_its_encoding():
    text = "\n".join([*made_up_words(40_000), "señor", "niños", "árbol"])
    assert "señor" in parse(text.encode()).words


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cigar\nrebut".encode("utf-16")[:-1], "UTF-16, but is cut off or damaged at 'rebu\ufffd'"),
        (gzip.compress(" ".join(made_up_words(99)).encode(), mtime=0), "not plain text.*gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture, and not text"),
        ("grÃ¶ÃŸe\ntulip".encode(), "is not a word"),
    ],
)
def test_bytes_that_are_no_sound_text_are_refused(content: bytes, message: str) -> None:
    with pytest.raises(BadInput, match=message):
        parse(content)


def test_a_list_may_have_200_000_words_and_no_more() -> None:
    words = made_up_words(200_001)
    assert len(parse("\n".join(words[1:])).words) == 200_000
    with pytest.raises(BadInput, match="limit of 200,000 words"):
        parse("\n".join(words))
    with pytest.raises(BadInput, match="limit of 200,000 words"):
        parse(", ".join(words))


@pytest.mark.parametrize(
    ("name", "start", "unit", "count", "limit"),
    [
        ("my.json", "[", '{"word":"cigar","count":1},', 400_000, "1,500,000 keys and values"),
        ("my.jsonl", "", '["cigar"]\n', 1_600_000, "1,500,000 keys and values"),
        ("my.yaml", "", "- word: cigar\n  count: 1\n", 400_000, "1,500,000 keys and values"),
        ("my.js", "words = [", '"cigar", ', 600_000, "5 MB"),
        ("my.txt", "", "ab ", 4_100_000, "4,000,000 cells"),
    ],
    ids=range(5),
)
def test_a_file_past_its_formats_limit_is_refused_before_it_is_parsed(
    monkeypatch, name, start, unit, count, limit
):
    for parser in ("yaml.parse", "guesstree.lists.literals.literals_in"):
        monkeypatch.delattr(parser)
    monkeypatch.delattr("guesstree.lists.delimited.split_loosely")
    with pytest.raises(BadInput, match=f"over.* {limit}"):
        parse(start + unit * count, name=name)


def test_a_file_with_a_list_under_each_of_its_words_is_refused_past_50_000():
    with pytest.raises(BadInput, match="over 50,000 lists"):
        parse(json.dumps({word: ["noun"] for word in made_up_words(50_001)}))


@pytest.mark.parametrize(
    ("text", "message"),
    [("[" * 100_000, "nested too deeply|not YAML"), ("- cigar\n- *rebut", "line 2")],
    ids=range(2),
)
def test_yaml_that_is_too_deep_or_names_no_anchor_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        parse(text, name="my.yaml")


def test_a_yaml_alias_may_stand_for_a_weight():
    assert parse("cigar: &w 5\nrebut: 2\nsissy: *w", name="my.yml")[:2] == (WORDS, (5, 2, 5))


def test_an_alphabet_may_have_255_letters_and_no_more() -> None:
    words = [chr(0x4E00 + i) * 2 for i in range(256)]
    assert len(parse("\n".join(words[1:])).words) == 255
    with pytest.raises(BadInput, match="256 different letters"):
        parse("\n".join(words))


def test_a_file_over_32_mb_is_refused(tmp_path: Path) -> None:
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(32 * 2**20 + 1)
    with pytest.raises(BadInput, match="32 MB"):
        read_list(tmp_path / "huge.txt")


def test_millions_of_cells_are_refused_for_their_cells() -> None:
    with pytest.raises(BadInput, match="over 4,000,000 cells"):
        parse("ab," * 4_100_000)


five_letters = st.text("abcdeñöжя", min_size=5, max_size=5)


@seeded
@given(
    st.lists(five_letters, min_size=1, max_size=12),
    st.sampled_from(["\n", "\r\n", " ", ",", ", ", ";", "\t", ",\n"]),
    st.sampled_from(["{}", '"{}"', "'{}'"]),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_words_survive_any_way_of_saving_them(words, gap, quotes, case, encoding) -> None:
    content = gap.join(quotes.format(case(word)) for word in words).encode(encoding)
    assert parse(content)[:2] == (tuple(sorted(set(words))), None)


@seeded
@given(
    st.dictionaries(five_letters, st.integers(1, 10**9), min_size=1, max_size=12),
    st.sampled_from([",", ";", "\t", " ", " | ", ": "]),
    st.booleans(),
)
def test_any_weights_survive_any_way_of_saving_them(weights, gap, header) -> None:
    rows = [("word", "count")] * header + list(weights.items())
    expected = tuple(zip(*sorted(weights.items()), strict=True))
    assert parse("\n".join(f"{word}{gap}{count}" for word, count in rows))[:2] == expected
    assert parse(json.dumps(weights))[:2] == expected


fragments = st.sampled_from(
    [*"\n\n\n,,;\t \"'[]{}:#/.-%e0İ\0", "cigar", "word", "count", "1", "234"]
)


@seeded
@given(st.binary(max_size=40) | st.lists(fragments).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_give_a_sound_list_or_a_plain_refusal(content: bytes) -> None:
    with suppress(BadInput):
        words, weights, *_ = parse(content)
        assert list(words) == sorted(set(words))
        assert len(set(map(len, words))) == 1
        assert weights is None or (len(weights) == len(words) and min(weights) > 0)
