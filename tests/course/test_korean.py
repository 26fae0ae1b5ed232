"""The Korean edition: in step with the English, complete, and drawable."""

import io
import re
from pathlib import Path

import matplotlib as mpl
import nbformat
import pytest
from babel.messages import Catalog
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import nnlib as nn
from nnlib._base import language
from nnlib.course import catalogues, editions
from nnlib.course.command import main
from nnlib.plots import style
from tests.support.labs import ends, move
from tests.support.paths import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
HANGUL = re.compile("[가-힣]")
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    nn.set_language("en")


@pytest.fixture(scope="module")
def catalogue():
    return catalogues.updated("ko", LESSONS)


def texts(path):
    return {c.id: c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown"}


@every_lesson
def test_the_edition_is_up_to_date(lesson, catalogue):
    faults = editions.faults(lesson, "ko", catalogues.for_code(catalogue))
    assert list(faults) == [], "run: python start.py translate"
    assert 'nn.set_language(\\"ko\\")' in editions.path_of(lesson, "ko").read_text("utf-8")


@every_lesson
def test_the_text_is_korean_and_its_emphasis_renders(lesson):
    for name, text in texts(editions.path_of(lesson, "ko")).items():
        prose = re.sub(r"\$\$.*?\$\$|```.*?```", "", text, flags=re.S)
        assert HANGUL.search(prose) or not prose.strip(), name
        for bold in re.finditer(r"(.?)\*\*(.+?)\*\*(?=(.?))", re.sub("`.*?`", "`code`", prose)):
            before, inside, after = bold.groups()
            assert inside[-1].isalnum() or not after.isalnum(), (name, bold[0])
            assert inside[0].isalnum() or not before.isalnum(), (name, bold[0])


@every_lesson
@pytest.mark.parametrize("edition", language.LANGUAGES)
def test_links_to_headings_lead_somewhere(lesson, edition):
    text = "\n".join(texts(editions.path_of(lesson, edition)).values())
    headings = {words.replace(" ", "-") for words in re.findall("^#+ (.*)", text, re.M)}
    assert set(re.findall(r"\]\(#(.*?)\)", text)) <= headings


def test_every_message_is_translated_and_compiled(catalogue):
    assert list(catalogues.faults(catalogue)) == []
    nn.set_language("ko")
    for message in filter(lambda message: message.id and not message.context, catalogue):
        assert language._(message.id) == message.string, "run: python start.py translate"


def test_a_missing_or_broken_translation_is_a_fault():
    broken = Catalog()
    broken.add("New {thing}.")
    broken.add("Old {thing}.", "옛 {것}.")
    assert len(list(catalogues.faults(broken))) == 2


def test_the_bundled_fonts_have_every_letter_of_the_translations(catalogue):
    dejavu = Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    fonts = [FT2Font(str(file)).get_charmap() for file in (style.KOREAN_FONT_FILE, dejavu)]
    letters = {letter for message in catalogue for letter in message.string} - {"\n"}
    assert [each for each in letters if not any(ord(each) in font for font in fonts)] == []


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_hangul_minus_and_mathtext_draw_together(kind, caplog):
    def complaints():
        caplog.clear()
        with mpl.rc_context(style.STYLE):
            (figure := Figure()).suptitle("가중치 $w_{11}$, 기울기 −1")
            figure.savefig(io.BytesIO(), format=kind)
        return [record for record in caplog.records if record.levelname == "WARNING"]

    nn.set_language("ko")
    assert complaints() == []


@pytest.mark.slow
@pytest.mark.parametrize("name", nn.labs.NAMES)
def test_each_lab_speaks_korean_with_no_missing_glyph(name, caplog):
    nn.set_language("ko")
    lab = getattr(nn.labs, name)()
    words = lab.words + "".join(getattr(c, "description", "") for c in lab.controls.values())
    assert HANGUL.search(words)
    move(lab, **{key: ends(control)[-1] for key, control in lab.controls.items() if ends(control)})
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


def test_error_messages_follow_the_language():
    for chosen, korean in [("ko", True), ("en", False)]:
        nn.set_language(chosen)
        with pytest.raises(ValueError, match="relu") as caught:
            nn.mlp([2, 3, 1], hidden="rellu")
        assert bool(HANGUL.search(str(caught.value))) == korean
    with pytest.raises(ValueError, match="en, ko"):
        nn.set_language("kr")


def test_changes_are_carried_across_by_id_and_stale_text_is_named(tmp_path, catalogue):
    look_up = catalogues.for_code(catalogue)

    def english(text, code):
        cells = [new_markdown_cell(text, id="text"), new_code_cell(code, id="code")]
        nbformat.write(new_notebook(cells=cells), lesson)

    def carry(**options):
        nbformat.write(edition := editions.in_step(lesson, "ko", look_up, **options), korean)
        return edition

    lesson, korean = tmp_path / "01_a.ipynb", tmp_path / "ko" / "01_a.ipynb"
    korean.parent.mkdir()
    english("Hello", 'nn.set_language("en")')
    edition = carry(accept=True)
    assert "cell text" in next(editions.faults(lesson, "ko", look_up))  # still English
    edition.cells[0].source = "안녕하세요"
    nbformat.write(edition, korean)
    carry(accept=True)
    assert list(editions.faults(lesson, "ko", look_up)) == []

    english("Goodbye", 'nn.set_language("en")\n1 + 1')
    assert len(list(editions.faults(lesson, "ko", look_up))) == 2
    assert [cell.source for cell in carry().cells] == ["안녕하세요", 'nn.set_language("ko")\n1 + 1']
    [fault] = editions.faults(lesson, "ko", look_up)
    assert "cell text" in fault


def test_the_two_editions_are_copied_side_by_side(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    main(["copy", str(tmp_path), "--lang", "ko"])
    assert HANGUL.search(capsys.readouterr().out)
    for folder, korean in [(tmp_path, False), (tmp_path / "ko", True)]:
        assert len(list(folder.glob("*.ipynb"))) == len(LESSONS)
        assert bool(HANGUL.search(texts(folder / LESSONS[1].name)["title"])) == korean
