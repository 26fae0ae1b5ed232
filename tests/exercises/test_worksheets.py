"""Worksheets: the numbers, the printed pages, the class lists and the command."""

import io
import math
import re
import shutil
import subprocess
import sys
import zlib
from itertools import combinations, product

import matplotlib as mpl
import numpy as np
import openpyxl
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

import nnlib as nn
from nnlib._base import language
from nnlib.course.command import main
from nnlib.exercises.walkthrough import Walkthrough, example
from nnlib.exercises.worksheets import class_list, fonts, printing
from nnlib.exercises.worksheets.problem import problem_for
from nnlib.exercises.worksheets.sheet import TOLERANCE, Sheet
from nnlib.labs.still import plain
from nnlib.plots.style import KOREAN_FONT_FILE
from tests.support.calculator import assert_calculator_agrees

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
NUMBER = r"−?\d+(?:\.\d+)?"


@pytest.fixture(scope="module")
def problems():
    return [problem_for(f"2027{n:04}") for n in range(60)]


@pytest.fixture(params=language.LANGUAGES)
def each_language(request):
    language.set_language(request.param)
    yield
    language.set_language("en")


def value(text):
    return float(text.replace("−", "-"))


def printed(path, *options):
    command = ["pdftotext", "-raw", *options, str(path), "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def python(code):
    subprocess.run([sys.executable, "-X", "utf8", "-c", code], check=True)


def by_hand(w, v, x, d, eta, mu, keep=lambda number: number):
    """Solve parts 1 to 5 without nnlib, in the sheet's order. w[layer, j, 0] is a bias."""
    answers = []

    def note(number):
        answers.append(keep(number))
        return answers[-1]

    def forwards(w):
        z = {1: [1, *x], 2: [1], 3: [1]}
        for l, j in product((2, 3), (1, 2)):
            u = note(sum(w[l, j, i] * z[l - 1][i] for i in range(3)))
            z[l].append(note(1 / (1 + math.exp(-u))))
        note(sum((z[3][k] - d[k - 1]) ** 2 for k in (1, 2)) / 2)
        return z

    z, delta, new = forwards(w), {}, {}
    for l, j in product((3, 2), (1, 2)):
        dz = z[3][j] - d[j - 1] if l == 3 else sum(delta[3, k] * w[3, k, j] for k in (1, 2))
        delta[l, j] = note(note(dz) * z[l][j] * (1 - z[l][j]))
    for l, j, i in product((3, 2), (1, 2), (1, 2, 0)):
        g = note(delta[l, j] * z[l - 1][i])
        new[l, j, i] = note(w[l, j, i] + note(mu * v[l, j, i] - eta * g))
    forwards(new)
    return answers


def givens(problem):
    def table(net):
        rows = {2: net.layers[0], 3: net.layers[2]}
        places = product((2, 3), (1, 2), (0, 1, 2))
        return {(l, j, i): [rows[l].b, *rows[l].w][i][j - 1] for l, j, i in places}

    tables = table(problem.net), table(problem.net.copy(problem.velocity))
    return *tables, problem.x, problem.d, problem.learning_rate, problem.momentum


# The numbers


def test_a_printed_problem_never_changes():
    problem = problem_for("00271234", "재시험")
    w = [-0.3, -0.7, -0.4, -1.3, -0.2, -0.8, -0.5, -0.7, 1.2, 1.1, -1.3, 0.3]
    v = [-0.03, 0.03, 0.08, -0.06, 0.09, 0.09, 0.07, -0.08, -0.04, 0.03, -0.02, 0.06]
    assert (problem.net.parameters.tolist(), problem.velocity.tolist()) == (w, v)
    assert [*problem.x, *problem.d] == [1.5, -0.5, 1, 1]
    assert (problem.learning_rate, problem.momentum) == (0.2, 0.7)
    assert problem.convolution.feature_map.tolist() == [[-3, -9, -2], [-6, -1, 3], [2, 4, -2]]


def test_students_seeds_and_leading_zeros_all_change_the_problem(problems):
    more = [problem_for(*names) for names in [("12",), ("012",), ("12", "3"), ("1", "23")]]
    everyone = problems + more
    assert len({each.net.parameters.tobytes() for each in everyone}) == len(everyone)
    assert len({each.convolution.image.tobytes() for each in everyone}) == len(everyone)


@pytest.mark.parametrize("one, other", [(12, " 12 "), ("한", "\u1112\u1161\u11ab")])
def test_a_number_may_be_typed_in_any_way_that_looks_the_same(one, other):
    assert problem_for(one).velocity.tolist() == problem_for(other).velocity.tolist()


def test_the_givens_are_short_and_no_answer_vanishes(problems):
    for problem in problems:
        short = np.r_[problem.net.parameters, problem.x, 10 * problem.velocity]
        assert np.allclose(short, short.round(1))
        answers = by_hand(*givens(problem))
        assert np.abs(answers[:-9]).min() >= 0.01
        assert all(0.1 < z < 0.9 for z in answers[1:8:2])
        assert answers[-1] <= answers[8] - 0.01


def test_four_decimals_stay_within_the_keys_tolerance(problems):
    for problem in problems:
        rough = by_hand(*givens(problem), keep=lambda number: round(number, 4))
        assert rough == pytest.approx(by_hand(*givens(problem)), abs=TOLERANCE)


def test_a_calculator_agrees_with_every_line(problems):
    for problem in problems[:15]:
        for line in [*(step.line for step in problem.work.steps), *problem.convolution.lines()]:
            assert_calculator_agrees(line.numbers, line.result)


# The stepper


def test_momentum_continues_the_librarys_training():
    net, x, d, eta = example()
    once, twice = net.copy(), net.copy()
    for trained, epochs in ((once, 1), (twice, 2)):
        settings = {"learning_rate": eta, "momentum": 0.9, "loss": "squared_error"}
        nn.train(trained, [x], [d], epochs=epochs, **settings)
    work = Walkthrough(once, x, d, eta, momentum=0.9, velocity=once.parameters - net.parameters)
    assert work.updated.parameters == pytest.approx(twice.parameters, abs=1e-12)


def test_a_step_uphill_is_blamed_on_momentum():
    net, x, d, eta = example()
    uphill = 5 * nn.backprop(net, x, d, "squared_error").gradient
    work = Walkthrough(net, x, d, eta, momentum=0.9, velocity=uphill)
    assert "Momentum led uphill" in work.steps[-1].reason


@pytest.mark.parametrize("student, seed", [("007", ""), ('a"b\\$', "재시험 2")])
def test_the_printed_call_opens_the_same_problem(student, seed):
    problem = problem_for(student, seed)
    lab = eval(problem.call)
    for step in problem.work.steps:
        assert plain(lab.step().words).endswith("= " + step.line.result)
    assert lab.player.finished
    assert not plain(lab.set(momentum=0).words).endswith(step.line.result)


@pytest.mark.parametrize(
    "given, message",
    [
        ({"student": "1", "x": [1, 2]}, "only student and seed"),
        ({"net": "20271234"}, "student="),
        ({"seed": "retake"}, "student="),
        ({"student": 1.5}, "quotation marks"),
        ({"student": " "}, "empty"),
        ({"momentum": 1}, "below 1"),
        ({"velocity": [1, 2]}, r"shape \(12,\)"),
    ],
)
def test_the_stepper_explains_a_wrong_call(given, message):
    with pytest.raises(ValueError, match=message):
        nn.labs.stepper(**given)


def test_the_stepper_does_not_load_the_pdf_library():
    python("import sys, nnlib; nnlib.labs.stepper(student=1); sys.exit('reportlab' in sys.modules)")


# The pages


@needs_poppler
def test_the_key_solves_the_sheet_as_it_is_printed(tmp_path):
    sheets, key = printing.write(["0041", "0042"], tmp_path, seed="quiz")
    text, answers = (printed(path, "-f", "3") for path in (sheets, key))  # the second student

    def given(name):
        return value(re.search(f"{name} ?= ?({NUMBER})", text)[1])

    w, v = {}, {}
    for l, j, i in product((2, 3), (1, 2), (0, 1, 2)):
        name = f"{'w' if i else 'b'}{' ₁₂'[j]}{' ₁₂'[i].strip()}⁽{'²³'[l - 2]}⁾"
        w[l, j, i] = given(name)
        row = re.findall(f"(?m)^{name} ?= ?({NUMBER}) ({NUMBER})$", text)[-1]
        assert value(row[0]) == w[l, j, i]
        v[l, j, i] = value(row[1])
    x, d = ([given(letter + i) for i in "₁₂"] for letter in "xd")
    expected = by_hand(w, v, x, d, given("η"), given("μ"))
    found = [value(each) for each in re.findall(NUMBER, answers)]
    remaining = iter(found)
    assert len(expected) == 62
    assert all(any(abs(each - wanted) < 5.1e-7 for each in remaining) for wanted in expected)

    squares = [value(each) for each in re.findall(NUMBER, text.rpartition("\nimage")[2])]
    image, kernel = np.reshape(squares[:25], (5, 5)), np.reshape(squares[25:34], (3, 3))
    windows = [image[r : r + 3, c : c + 3] for r, c in product(range(3), repeat=2)]
    u = [given("bias b") + np.sum(kernel * window) for window in windows]
    assert found[-19:] == [*u, 0, *np.maximum(u, 0)]  # the 0 is that of "max(0, u)"
    assert not re.search(r"\.\d{3}", text)  # the sheet gives nothing away


@needs_poppler
def test_odd_text_stays_text_and_hangul_is_embedded(tmp_path):
    students, title = ["../../x", "$a_1$", "김하늘", "C:\\a", "%2F", "/"], "신경망 $\\frac{1$ ../"
    *sheets, key = printing.write(students, tmp_path / "a" / "b", title=title, separate=True)
    assert {*tmp_path.rglob("*.pdf")} == {*sheets, key}
    assert {path.parent for path in sheets} == {tmp_path / "a" / "b" / "sheets"}
    for student, path in zip(students, sheets, strict=True):
        text = printed(path).replace(" ", "")
        assert f"Studentnumber:{student}" in text and title.replace(" ", "") in text
    listed = subprocess.run(["pdffonts", key], capture_output=True, text=True).stdout
    assert "NotoSansKR" in listed and not re.search(r"\bno\b", listed)


@needs_poppler
def test_every_line_can_be_read_back(tmp_path, each_language):
    syllables = [chr(0xAC00 + 37 * n) for n in range(280)]  # more than one embedded font holds
    students = ["(Ünal) Ωж", *("".join(syllables[n::7]) for n in range(7))]
    paths = printing.write(students, tmp_path, title="Νευρωνικά сети 學", seed="호두")
    for path, key in zip(paths, (False, True), strict=True):
        sheet = Sheet("Νευρωνικά сети 學", key=key)
        pages = [page for each in students for page in sheet.pages(problem_for(each, "호두"))]
        meant = "".join(text.words for page in pages for text in page.texts)
        assert "".join(printed(path).split()) == "".join(meant.split())


@needs_poppler
def test_hangul_keeps_its_shape_and_its_licence(tmp_path):
    title = "뷁흙을"
    sheets, _key = printing.write(["1"], tmp_path, title=title)
    corner = ["-r", "720", "-W", "1000", "-H", "580", "-singlefile", "-gray"]
    picture = subprocess.run(["pdftoppm", *corner, sheets], capture_output=True, check=True).stdout
    found = np.array(Image.open(io.BytesIO(picture))) < 128
    original = Image.new("L", (1000, 580), 255)
    font = ImageFont.truetype(KOREAN_FONT_FILE, 140)
    ImageDraw.Draw(original).text((420, 519), title, font=font, anchor="ls")
    wanted = np.array(original) < 128
    assert np.sum(found & wanted) > 0.85 * np.sum(found | wanted)

    streams = re.findall(rb"(?s)/Length1 .*?stream\n(.*?)endstream", sheets.read_bytes())
    names = [TTFont(io.BytesIO(zlib.decompress(stream)))["name"] for stream in streams]
    (noto,) = [each for each in names if "Noto" in each.getDebugName(1)]
    assert "Adobe" in noto.getDebugName(0) and "Open Font License" in noto.getDebugName(13)


def test_pages_are_a4_and_repeatable_whatever_came_before(tmp_path):
    python(
        "from nnlib.exercises.worksheets.printing import write\n"
        f"write(['1', '둘'], {str(tmp_path / 'a')!r}, title='신경망')"
    )
    printing.write(["셋"], tmp_path / "other")
    own = {"savefig.bbox": "tight", "pdf.use14corefonts": True, "figure.facecolor": "black"}
    with mpl.rc_context(own):
        again = printing.write(["1", "둘"], tmp_path / "b", title="신경망")
    for second in again:
        first = tmp_path / "a" / second.name
        assert first.read_bytes() == second.read_bytes()
        sizes = re.findall(rb"MediaBox \[ 0 0 (\S+)\s+(\S+)", first.read_bytes())
        assert np.round(np.array(sizes, dtype=float) * 25.4 / 72).tolist() == [[210, 297]] * 4


@pytest.mark.parametrize("key", [False, True])
def test_no_text_overlaps_or_leaves_the_page(problems, each_language, key):
    sheet = Sheet("W" * 80, key=key)
    for problem in [*problems[:3], problem_for("8" * 40, "한" * 40)]:
        for page in sheet.pages(problem):
            boxes = []
            for x, y, text, face, size in page.texts:
                boxes.append(
                    (x, y - 0.75 * size, x + fonts.width(text, face, size), y + 0.2 * size)
                )
                assert not fonts.missing(text, face)
            assert all(a[0] > 35 and a[2] < 560 and a[1] > 35 and a[3] < 807 for a in boxes)
            for a, b in combinations(boxes, 2):
                assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@needs_poppler
def test_an_exam_does_not_lead_to_its_solution(tmp_path):
    sheets, key = printing.write(["1"], tmp_path, seed="walnut", exam=True)
    assert not re.search("walnut|stepper", printed(sheets))
    assert "Seed: walnut" in printed(key)


# Class lists

CLASS = ["00123", "00456", "10789"]


@pytest.mark.parametrize(
    "text, encoding, column",
    [
        ("00123\n00456\n10789", "utf-8", None),
        (" 00123 \r\n\r\n00456\r\n10789\r\n\r\n", "utf-8-sig", None),
        ("00123, 00456, 10789\n", "utf-8", None),
        ("Group B\n00123\n00456\n10789\nTotal 3\n", "utf-16", None),
        ("1,Kim,00123\n2,Lee,00456\n3,Park,10789\n", "utf-8", None),
        (
            "2027 출석부\n\n번호,학번,이름\n1,00123,가\n2,00456,나\n3,10789,다\n합계,,3\n",
            "cp949",
            None,
        ),
        ("ID;Student No.;Born\n7;00123;1/2/03\n8;00456;2/2/03\n9;10789;3/2/03\n", "cp1252", None),
        ('Name,ID\n"Kim, A",00123\n"Lee, B",00456\n"Park, C",10789\n', "utf-8", None),
        ("Phone\tCode\n5551\t00123\n5552\t00456\n5553\t10789\n", "utf-8", "code"),
        ("Phone,Code\n5551,00123\n5552,00456\n5553,10789\n", "utf-8", "2"),
    ],
)
def test_class_lists_as_they_are_saved(tmp_path, text, encoding, column):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert class_list.read(tmp_path / "class.csv", column) == CLASS


def test_a_workbook_and_what_is_said_about_it(tmp_path):
    book, said = openpyxl.Workbook(), []
    for row in [["Spring"], [], ["이름", "학 번"], ["가", "00123"], ["나", 20271234], ["다", None]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    students = class_list.gather([str(tmp_path / "class.xlsx"), "7,8"], say=said.append)
    assert students == ["00123", "20271234", "7", "8"]
    assert "'다'" in said[0] and "leading zeros" in said[1]


@pytest.mark.parametrize("names", [["7"], ["kim", "lee"], ["kim", "lee2", "park", "choi3"]])
def test_a_list_without_a_heading_loses_nobody(tmp_path, names):
    (tmp_path / "class.txt").write_text("\n".join(names))
    assert class_list.read(tmp_path / "class.txt") == names


# The command


@pytest.mark.parametrize(
    "text, arguments, message",
    [
        ("\n\n", [], "empty"),
        ("Student ID\n", [], "no student numbers"),
        ("학번,이름\n", [], "no student numbers"),
        ("0012\n0034\n0012\n", [], "more than once: 0012."),
        ("a12\nA12\n", [], "more than once: a12, A12"),
        ("Phone,Code\n5551,0012\n5552,0034\n", [], "--column a heading"),
        ("Phone,Code\n5551,0012\n5552,0034\n", ["--column", "3"], "'Phone', 'Code'"),
        ("id\n2.02712E+11\n", [], "Format the column as text"),
        ("\n".join(map(str, range(1000, 3001))), [], "2000 at most"),
        ("1\n", ["absent.csv"], "no file 'absent.csv'"),
        ("1\n", ["9" * 300], "too long"),
        ("1\n", ["1\u200e2"], "invisible"),
        ("1\n", ["--title", "ทดสอบ"], "cannot print"),
        ("1\n", ["--seed", "שלום"], "cannot print"),
        ("1\n", ["--seed", "😀"], "cannot print"),
        ("1\n", ["--exam"], "--seed"),
        ("1\n", ["--out", "class.csv"], "Cannot write in class.csv"),
    ],
    ids=lambda given: str(given)[:20],
)
def test_a_mistake_is_explained_and_nothing_written(
    tmp_path, monkeypatch, capsys, text, arguments, message
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert main(["worksheet", "class.csv", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["class.csv"]


def test_the_command_writes_two_files_and_replaces_none(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["worksheet", "001", "002"]) == 0
    assert "Students: 2 (001, 002)" in capsys.readouterr().out
    sheets, key = (tmp_path / "worksheets" / name for name in ("sheets.pdf", "key.pdf"))
    sheets.unlink()
    before = key.read_bytes()
    assert main(["worksheet", "003"]) == 1
    assert "key.pdf already exists" in capsys.readouterr().err
    assert key.read_bytes() == before and not sheets.exists()


def test_an_interrupted_run_leaves_no_files(tmp_path, monkeypatch):
    def pages(sheet, problem, usual=Sheet.pages):
        if sheet.key:
            raise KeyboardInterrupt
        return usual(sheet, problem)

    monkeypatch.setattr(Sheet, "pages", pages)
    with pytest.raises(KeyboardInterrupt):
        printing.write(["1"], tmp_path)
    assert not list(tmp_path.iterdir())
