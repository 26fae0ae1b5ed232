"""A result outlasts its kernel, in a real JupyterLab."""

from playwright.sync_api import expect

CELLS = [
    "import os\ndel os.environ['NNLIB_PROGRESS']\nimport nnlib as nn",
    "%cd ..\nnn.exercises.check('1.2', lambda x, W, b: x @ W + b)",
    "nn.exercises.check('1.2', ...)",
    "nn.exercises.progress(1)",
]


def test_a_result_is_still_there_in_the_next_kernel(jupyter):
    with jupyter.open("yesterday.ipynb", CELLS[:2]) as notebook:
        notebook.run_all()
        expect(notebook.page.locator(".nn-feedback")).to_contain_text("1.2: right")
    with jupyter.open("today.ipynb", [CELLS[0], *CELLS[2:]]) as notebook:
        notebook.run_all()
        expect(notebook.page.locator(".nn-feedback").nth(1)).to_contain_text("1 of 4 right")
    assert (jupyter.folder / "nnlib-progress.json").exists()
