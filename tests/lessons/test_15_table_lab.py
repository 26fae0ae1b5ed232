"""The table lab, worked through its methods and its widgets."""

import io
import warnings
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

import nnlib as nn
from nnlib.labs.view import _within
from tests.support.tables import AREA, TARGET, TOWN, awkward

TABS = ["file", "columns", "train", "verdict", "take away"]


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
    assert lab.load("penguins").verdict.scores["network"] > 0.9


def test_the_readers_question_becomes_a_control_and_its_answer_enters_the_code():
    days = [f"{1 + i % 12:02}/{1 + i // 12:02}/2024" for i in range(100)]
    awkward(100).assign(day=days).to_csv("days.csv", index=False)
    lab = nn.labs.table("days.csv")
    chooser = lab.interface.file.chooser
    assert "more than one way" in chooser.question.value
    chooser.answers.widget.value = ("mdy",)
    assert lab.project.table["day"][1] == pd.Timestamp("2024-02-01")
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
    saved = pd.read_csv("new_predictions (2).csv", encoding="utf-8-sig")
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
    diamonds = nn.labs.table("diamonds").verdict
    assert diamonds.wins and len(diamonds.actual) > 10_000


def test_a_wild_rate_leaves_the_lab_usable():
    lab = nn.labs.table().assign("price", "skewed").set(rate=1, momentum=0.99, units=128)
    assert not lab.verdict.wins and lab.set(tab="verdict").error is None
