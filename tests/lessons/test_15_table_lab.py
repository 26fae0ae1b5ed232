"""The table lab, worked through its methods and its widgets."""

import io
import runpy
import subprocess
import sys
import warnings
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import nnlib as nn
from nnlib.labs.view import _within
from tests.support.tables import AREA, TARGET, TOWN, awkward

TABS = ["file", "columns", "train", "cut-off", "verdict", "take away"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def upload(chooser, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    chooser.uploads.children[-1].value = (file | {"last_modified": pd.Timestamp("2024")},)


def pick(menu, label):
    menu.widget.label = label


def repeated(lab, **given):
    exec(lab.code(), given)
    return given["scores"]


@pytest.mark.parametrize("name", ["cars", "loans", "penguins"])
def test_the_code_repeats_the_scores_of_an_example(name):
    lab = nn.labs.table(name).set(units=8, layers=2, rate=0.02, momentum=0.8)
    assert repeated(lab) == lab.verdict.scores
    assert lab.verdict.against["constant"] == "better"


@pytest.mark.parametrize("target", [TARGET, TOWN])
def test_an_upload_with_awkward_names_stays_text_throughout(target):
    Path("집.csv").write_text("another file")
    lab = nn.labs.table()
    upload(lab.interface.file.chooser, "집.csv", awkward().to_csv(index=False).encode("cp949"))
    lab.set(tab="columns")
    pick(lab.interface.columns.target, target)
    lab.finish()
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # as for a missing glyph
        for tab in TABS:
            lab.set(tab=tab).figure().savefig(io.BytesIO())
            assert lab.error is None
    for part in _within(lab.view.card):
        assert "$" not in getattr(part, "description", "")
        if isinstance(part, widgets.HTML):
            assert "<b>지" not in part.value and '"<b>' not in part.value
    assert "&lt;b&gt;지역" in lab.interface.file.preview.value
    assert repeated(lab) == repeated(lab) == lab.verdict.scores
    assert sorted(path.name for path in Path().iterdir()) == ["집 (2).csv", "집.csv"]
    assert Path("집.csv").read_text() == "another file"


@pytest.mark.parametrize("role", ["number", "skewed", "long-tailed", "nominal"])
def test_the_code_repeats_a_split_by_time_with_gaps(role):
    table = awkward().assign(day=pd.date_range("2020", periods=300, freq="3D")[::-1])
    if role == "nominal":
        table[TARGET] = np.where(table[TARGET] > 0, "up", "down")
        table.loc[[10, 80], TARGET] = "late"
    table.loc[100:104, TARGET] = table.loc[120:124, AREA] = None
    lab = nn.labs.table(table, TARGET).assign(TARGET, role).assign(TOWN, "ordinal")
    assert lab.project.plan.time == "day"
    assert repeated(lab, table=table) == lab.verdict.scores


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "picture"),
        (b"a,b\n1,2\n3,4\n5,7\n", "only 3 usable"),
        (b"a,kind\n" + b"1,cat\n" * 30, "single class"),
    ],
)
def test_a_bad_file_is_explained_and_the_lab_carries_on(content, message):
    lab = nn.labs.table("penguins")
    upload(lab.interface.file.chooser, "bad.csv", content)
    assert message in lab.interface.status.value
    for tab in TABS:
        assert lab.set(tab=tab).step().error is None
    awkward().to_csv("good.csv", index=False)
    lab.interface.file.chooser.path.value = '"good.csv"'
    lab.interface.file.chooser.open_path()
    assert lab.verdict.wins and not lab.project.problem


def test_a_missing_file_opens_a_lab_that_says_so():
    lab = nn.labs.table("nowhere.csv")
    assert "There is no file" in lab.interface.status.value
    assert all(lab.set(tab=tab).error is None for tab in TABS)
    with pytest.raises(ValueError, match="There is no file"):
        print(lab.verdict)
    assert lab.load("penguins").verdict.scores["network"] > 0.9


def test_the_readers_question_becomes_a_control_and_its_answer_enters_the_code():
    days = [f"{1 + i % 12:02}/{1 + i // 12:02}/2024" for i in range(100)]
    awkward(100).assign(day=days).to_csv("days.csv", index=False)
    lab = nn.labs.table("days.csv", AREA)
    chooser = lab.interface.file.chooser
    assert "more than one way" in chooser.question.value
    chooser.answers.widget.value = ("mdy",)
    assert lab.project.table["day"][1] == pd.Timestamp("2024-02-01") and lab.project.target == AREA
    assert chooser.asking.layout.display == "none" and "date_order='mdy'" in lab.code()
    assert repeated(lab) == lab.verdict.scores


def test_roles_are_changed_in_the_list_and_impossible_ones_are_refused():
    lab = nn.labs.table("penguins").set(tab="columns")
    island = next(row for row in lab.interface.columns.rows if row.name == "island")
    pick(island.role, "number")
    assert (
        "should hold numbers" in lab.interface.status.value
        and island.role.widget.value == "nominal"
    )
    pick(island.role, "ordinal")
    island.order.value = "Dream, Torgersen, Biscoe"
    assert lab.run.study.prepare.columns["island"].levels == ["Dream", "Torgersen", "Biscoe"]
    pick(lab.interface.columns.time, "by time: as they come")
    assert lab.project.plan.roles["island"][0] == "Dream"


def test_the_test_rows_open_only_for_the_verdict_and_each_look_is_counted():
    lab = nn.labs.table("penguins").set(tab="train").finish()
    assert lab.run.verdict is None
    assert "does not win" in lab.set(tab="verdict").words and "look" not in lab.words
    assert "look 2" in lab.set(units=4).finish().words


def test_predictions_for_a_second_file_are_saved_beside_its_rows():
    table = awkward()
    lab = nn.labs.table(table, TARGET).finish().set(tab="take away")
    page, new = lab.interface.take_away, lab.project.plan.test[[AREA, TOWN]]
    upload(page.chooser, "new.csv", new[[AREA]].to_csv().encode())
    assert "lacks these columns" in lab.interface.status.value and page.save.disabled
    upload(page.chooser, "new.csv", new.to_csv(index=False).encode())
    page.save.click()
    page.save.click()
    assert [path.name for path in Path().iterdir()] == ["new_predictions.csv"]
    saved = pd.read_csv("new_predictions.csv", encoding="utf-8-sig")
    assert np.allclose(saved[f"predicted {TARGET}"], lab.verdict.predicted["network"])
    assert {"서울", "'=1+1"} < set(saved[TOWN]) and saved[AREA].min() < 0


def test_codes_in_a_second_file_stay_words():
    table = awkward()
    table[TOWN] = table[TOWN].replace({"서울": "7", "=1+1": "8"})
    lab = nn.labs.table(table, TARGET)
    new = table[table[TOWN].isin(["7", "8"])]
    new.to_csv("new.csv", index=False)
    assert np.allclose(lab.predict("new.csv").iloc[:, -1], lab.predict(new).iloc[:, -1])


def test_the_verdicts_that_lesson_15_foretells():
    cars, penguins, loans = (nn.labs.table(name).verdict for name in ("cars", "penguins", "loans"))
    assert cars.scores["network"] < cars.scores["linear"] and not cars.wins
    assert penguins.scores["linear"] > 0.95 and not penguins.wins
    assert (round(loans.scores["constant"], 1), loans.seconds["constant"]) == (0.9, 0.5)


@pytest.mark.slow
def test_the_verdict_that_lesson_15_foretells_for_the_diamonds():
    diamonds = nn.labs.table("diamonds").verdict
    assert diamonds.wins and len(diamonds.actual) > 10_000


def test_a_wild_rate_leaves_the_lab_usable():
    lab = nn.labs.table().assign("price", "skewed").set(rate=1, momentum=0.99, units=128)
    assert not lab.verdict.wins and lab.set(tab="verdict").error is None


def small(n=120):
    """Quick to learn. The class "fault" is rare, and comes first."""
    a, b = np.random.default_rng(0).normal(size=(2, n)).round(2)
    state = np.where(a + np.sin(9 * b) > 1, "fault", "ok")
    return pd.DataFrame({"a": a, "b": b, "note": "same", "state": state})


def test_the_lab_the_saved_model_and_the_code_give_the_same_predictions():
    small().to_csv("parts.csv", sep=";", decimal=",", index=False)
    lab = nn.labs.table("parts.csv", "state").set(cutoff=0.1).finish().set(tab="take away")
    page = lab.interface.take_away
    upload(page.chooser, "parts.csv", b"a;b;id\n0,500;1,000;12E3\n-0,25;0;1.10\n")
    for button in [page.save_model, page.save, page.save_code] * 2:
        button.click()
    assert '%run "analysis.py"' in lab.interface.status.value.replace("&#34;", '"')
    made = {"parts (2).csv", "parts_model.npz", "parts_predictions.csv", "analysis.py"}
    assert {path.name for path in Path().iterdir()} == made | {"parts.csv"}
    runpy.run_path("analysis.py")
    assert (
        Path("parts_predictions (2).csv").read_text() == Path("parts_predictions.csv").read_text()
    )

    model, rows = nn.data.load_model("parts_model.npz"), lab.predict("parts.csv")
    assert model.predict("parts.csv").equals(rows)
    assert (rows["predicted state"] == "fault").equals(rows["probability fault"] > 0.1)
    assert "rows of parts.csv" in repr(model) and lab.verdict.sentence[:60] in repr(model)
    assert lab.save_model() == Path("parts_model (2).npz")

    bare = subprocess.run(
        [sys.executable, "-I", "-S", "analysis.py"], capture_output=True, text=True
    )
    assert (
        sys.executable in bare.stderr and "%run" in bare.stderr and "Traceback" not in bare.stderr
    )


def test_the_cut_off_is_chosen_on_validation_rows_and_each_one_tested_is_a_look():
    lab = nn.labs.table(small(), "state").finish().set(tab="cut-off")
    validation = lab.predict(lab.project.study.validation)
    for name, cutoff in ("fault", 0.2), ("ok", 0.7), ("fault", 0.6):
        if cutoff > 0.2:
            pick(lab.interface.cutoff.sought, name)
        d, y = validation["state"] == name, validation[f"probability {name}"]
        results = lab.set(cutoff=cutoff).results
        assert results["precision"] == pytest.approx(metrics.precision_score(d, y > cutoff))
        assert results["recall"] == pytest.approx(metrics.recall_score(d, y > cutoff))
        assert results["auc"] == pytest.approx(metrics.roc_auc_score(d, y))
        assert results["lift"] == pytest.approx(d[y > cutoff].mean() / d.mean())
    assert "nan" not in lab.set(cutoff=1).words and lab.error is None
    assert lab.run.verdict is None and lab.project.looks == 0

    test = lab.set(cutoff=0.2).predict(lab.project.plan.test)
    right = metrics.recall_score(test["state"], test["predicted state"], pos_label="fault")
    assert lab.set(tab="verdict").results["recall"] == pytest.approx(right)
    assert [lab.set(cutoff=each).results["looks"] for each in (0.2, 0.3, 0.2)] == [1, 2, 2]
    assert lab.choose("a").values["cutoff"] == 0.5 and lab.set(tab="cut-off").error is None


def test_looks_are_kept_for_a_target_when_another_is_tried_or_the_file_is_opened_again():
    lab = nn.labs.table(small(), "state")
    assert lab.verdict and lab.choose("a").project.looks == 0
    assert lab.choose("state").project.looks == lab.load(small(), "state").project.looks == 1


def test_a_failed_action_loses_nothing():
    lab = nn.labs.table(small(), "state").assign("b", "left out").step(3)
    run, roles = lab.run, lab.project.plan.roles
    for wrong in (
        lambda: lab.choose("staet"),
        lambda: lab.choose("note"),
        lambda: lab.choose(task="quantity"),
        lambda: lab.choose(time="never"),
        lambda: lab.choose(sead=1),
        lambda: lab.load("penguins", "speceis"),
        lambda: lab.load("nope.csv"),
        lambda: lab.find("faulty"),
    ):
        with pytest.raises((ValueError, TypeError, OSError)):
            wrong()
        assert lab.run is run and (lab.project.target, lab.project.plan.roles) == ("state", roles)
    assert lab.choose("a").choose("state").project.plan.roles == roles


def test_new_rows_never_go_stale():
    lab = nn.labs.table(small(), "state").assign("b", "left out").finish().set(tab="take away")
    page = lab.interface.take_away
    upload(page.chooser, "first.csv", b"a,b\n0.5,90\n0.6,95\n")
    assert not page.save.disabled and not page.notes.value
    assert "far outside" in lab.assign("b", "number").finish().interface.take_away.notes.value
    upload(page.chooser, "second.csv", b"c\n1\n2\n")
    page.save.click()
    assert page.save.disabled and not page.preview.value and "first.csv" not in page.code.value
    with pytest.raises(ValueError, match="Open a file of new rows"):
        lab.save_predictions()
    assert not list(Path().iterdir())


def test_the_readers_advice_can_be_typed_into_the_lab():
    text = small().replace("ok", "正常").to_csv(index=False) + "Source: made up,,,\n"
    Path("parts.csv").write_bytes(text.encode("shift_jis"))
    lab = nn.labs.table("parts.csv", "state")
    chooser = lab.interface.file.chooser

    def type_in(options):
        chooser.options.value = options
        chooser.read_again()
        return lab.interface.status.value

    assert not type_in("encoding=shift_jis") and chooser.options.value == "encoding='shift_jis'"
    assert lab.assign("b", "left out").project.two_classes == ["fault", "正常"]
    assert "Did you mean" in type_in("footer_row=0")
    assert "like this" in type_in("open('x', 'w')") and "footer_rows must" in type_in(
        "footer_rows=a()"
    )
    assert not type_in("encoding='shift_jis', footer_rows=21") and len(lab.project.table) == 100
    assert lab.project.plan.roles["b"] == "left out"


def test_long_names_leave_room_for_the_verdicts_plots_and_are_told_apart():
    rng, hours = np.random.default_rng(0), "How many hours per week do you usually "
    table = pd.DataFrame(
        {hours + end: rng.normal(size=90) for end in ("sleep?", "work?", "study?")}
    )
    table["faculty"] = [
        f"Faculty of Engineering and {end}" for end in ("Art", "Law", "Design")
    ] * 30
    figure = nn.labs.table(table, "faculty").finish().set(tab="verdict").figure()
    figure.draw_without_rendering()
    for ax, ends in zip(
        figure.axes, [("Art", "Law", "Design"), ("sleep", "work", "study")], strict=True
    ):
        labels = " ".join(label.get_text() for label in ax.get_yticklabels())
        assert all(end in labels for end in ends) and min(ax.bbox.size) > 170


def test_a_missing_code_reaches_the_saved_model_and_can_be_turned_off_in_the_list():
    table = small()
    table.loc[::7, "b"] = -999
    lab = nn.labs.table(table, "state").set(tab="columns")
    model = nn.data.load_model(lab.save_model())
    chances = model.predict(b"a,b\n1,-999\n1,\n")["probability fault"]
    assert chances[0] == pytest.approx(chances[1])
    assert "Taken to mean missing" in lab.set(tab="verdict").words
    pick(lab.set(tab="columns").interface.columns.codes, "are real values")
    assert (
        not lab.project.plan.missing and lab.interface.columns.codes.widget.layout.display is None
    )


@pytest.mark.slow
def test_lesson_15_is_right_about_tonnes_and_miles(capsys):
    model, cars = nn.labs.table("cars").model, nn.data.cars().iloc[[100, 700, 1300]]
    in_miles = model.predict(cars.assign(km=cars["km"] / 1.609))["predicted price"]
    assert (in_miles > model.predict(cars)["predicted price"]).all() and not capsys.readouterr().out
    model.predict(cars.assign(weight=cars["weight"] / 1000))
    assert "weight: every cell" in capsys.readouterr().out
