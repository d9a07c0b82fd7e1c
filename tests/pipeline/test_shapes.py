import pytest

from guesstree.errors import BadInput
from guesstree.files import ARTIFACTS
from guesstree.reading.pictures import shapes as reader
from guesstree_pipeline import shapes as pipeline
from screenshots import FONTS, font_file


def test_the_shipped_shapes_hold_what_the_pipeline_draws_from_a_font(tmp_path, monkeypatch):
    shipped, name = reader.shapes(), "DejaVuSans-Bold.ttf"
    monkeypatch.setattr(pipeline, "FONTS", {name: pipeline.FONTS[name]})
    monkeypatch.setattr(reader, "FILE", tmp_path / "shapes.json")
    assert pipeline.write_shapes(font_file(name).parent, reader.FILE) == 26 + 15 + 26
    drawn = reader.shapes.__wrapped__()
    for owner, drawing in zip(drawn.owners, drawn.drawings, strict=True):
        assert abs(shipped.drawings[shipped.owners == owner] - drawing).sum(axis=(1, 2)).min() < 1


def test_every_font_has_its_notice_and_none_is_one_that_the_tests_draw_in():
    notice = (ARTIFACTS / "shapes" / "FONTS-NOTICE.txt").read_text("utf-8").replace(" ", "")
    for name in pipeline.FONTS:
        family = name.partition("-")[0].partition(".")[0]
        assert family.partition("Sans")[0].partition("Serif")[0].removesuffix("Mono") in notice
        assert not any(font.startswith(family) for font in FONTS)


def test_a_missing_font_is_named(tmp_path):
    with pytest.raises(BadInput, match="no Cantarell-Bold"):
        pipeline.write_shapes(tmp_path, tmp_path / "shapes.json")
