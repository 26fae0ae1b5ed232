"""The table lab in a real browser: upload, verdict and save."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import nnlib as nn
from tests.support.tables import AREA, TARGET, TOWN, awkward


def upload(notebook, lab, name, content):
    with notebook.page.expect_file_chooser() as chooser:
        lab.locator("button.widget-upload:visible").click()
    expect(lab.locator(".nn-status")).to_contain_text("Waiting for a file")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_upload_verdict_and_save(jupyter):
    with jupyter.open("table.ipynb", cells=["import nnlib as nn\nnn.labs.table()"]) as notebook:
        notebook.run_cell(0)
        lab = notebook.labs.first
        status = lab.locator(".nn-status")
        upload(notebook, lab, "cat.csv", b"\x89PNG\r\n\x1a\n" + bytes(99))
        expect(status).to_contain_text("picture")
        upload(notebook, lab, "집.csv", awkward().to_csv(index=False).encode("cp949"))
        expect(lab.locator("th:visible")).to_have_text([TOWN, AREA, TARGET])

        notebook.press(lab, "2 Columns")
        expect(lab.locator(".nn-name").first).to_have_text(f"{TARGET} (target)")
        notebook.press(lab, "4 Verdict")
        expect(lab.locator(".nn-readout")).to_contain_text("beats both baselines")
        box = lab.bounding_box()
        assert box["height"] <= 520 and box["width"] <= 830  # what is left of 1366 × 640
        expect(lab.get_by_role("button", name="Cut-off")).to_be_hidden()

        notebook.press(lab, "5 Take away")
        expect(lab.locator(".nn-code")).to_contain_text("Preprocessor")
        expect(lab.locator(".nn-code")).to_be_visible()
        upload(notebook, lab, "new.csv", awkward(40)[[TOWN, AREA]].to_csv(index=False).encode())
        lab.get_by_role("button", name="Save predictions").dblclick()
        expect(status).to_contain_text("Saved 40 predictions")
        notebook.press(lab, "Save the code")
        expect(status).to_contain_text("analysis.py, 집.csv")
        notebook.press(lab, "Save model")
        expect(status).to_contain_text("집_model.npz")
        assert lab.locator("mjx-container").count() == 0
    saved = pd.read_csv(jupyter.folder / "new_predictions.csv", encoding="utf-8-sig")
    assert len(saved) == 40 and "서울" in set(saved[TOWN])
    assert not (jupyter.folder / "new_predictions (2).csv").exists()
    again = nn.data.load_model(jupyter.folder / "집_model.npz").predict(jupyter.folder / "new.csv")
    assert again.iloc[:, -1].tolist() == pytest.approx(saved.iloc[:, -1].tolist(), rel=1e-12)


def test_the_cut_off_follows_a_drag_and_reaches_the_saved_model(jupyter):
    cells = ["import nnlib as nn\nnn.labs.table('penguins', 'sex')"]
    with jupyter.open("cutoff.ipynb", cells=cells) as notebook:
        notebook.run_cell(0)
        lab = notebook.labs.first
        notebook.press(lab, "Cut-off")
        expect(lab.locator(".nn-readout")).to_contain_text("AUC")
        notebook.drag(lab, "cut-off", 1)
        notebook.page.mouse.up()
        expect(lab.locator(".nn-readout")).to_contain_text("for 0 of")
        assert lab.locator(".nn-page:visible").evaluate("e => e.scrollHeight <= e.clientHeight")
        notebook.press(lab, "5 Take away")
        notebook.press(lab, "Save model")
        expect(lab.locator(".nn-status")).to_contain_text("penguins_model.npz")
    assert nn.data.load_model(jupyter.folder / "penguins_model.npz").cutoff == 1
