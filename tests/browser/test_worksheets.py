"""From a printed worksheet to the stepper, in a real browser."""

from nnlib.exercises.worksheets.problem import problem_for


def test_the_printed_call_reaches_the_keys_new_error(jupyter):
    problem = problem_for("00271234", "재시험")
    with jupyter.open("worksheet.ipynb", [f"import nnlib as nn; {problem.call}"]) as notebook:
        notebook.run_all()
        lab = notebook.labs.first
        readout = lab.locator(".nn-readout")
        notebook.press(lab, "Step")
        readout.get_by_text("−0.45").wait_for()
        lab.locator(".nn-picture").click(position={"x": 802, "y": 33})  # the last dot
        readout.get_by_text("0.372233").wait_for()
        notebook.press(lab, "Back")
        readout.get_by_text("−0.727069").wait_for()
        assert lab.bounding_box()["height"] <= 580
