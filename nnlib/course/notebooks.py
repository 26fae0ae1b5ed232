"""Running the lessons, to store their outputs or to save their figures."""

import io
import os
from base64 import b64decode, b64encode
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from nnlib._base import files
from nnlib._base.language import _
from nnlib.course import CourseError, edition_in
from nnlib.course.extension import keep_stills

FIGURE_TAG = "figure:"  # a cell tagged figure:NAME becomes figures/NAME.png and NAME.svg
ASK_FOR_SVG = (
    "__import__('matplotlib_inline').backend_inline.set_matplotlib_formats('retina', 'svg')"
)

# No progress bars and no dates, and one thread so that sums are always taken in the same order.
REPEATABLE = {"TQDM_DISABLE": "1", "SOURCE_DATE_EPOCH": "0", "OPENBLAS_NUM_THREADS": "1"}
REPEATABLE |= {"NNLIB_PROGRESS": "off"}  # nobody's results belong in the stored outputs


def find(names: Sequence[str], language: str = "en") -> list[Path]:
    """Return the lessons with these numbers or paths, or else all of them."""
    found, folder = [], edition_in(Path("notebooks"), language)
    for name in names or [""]:
        start = name.zfill(2) if name.isdigit() else name
        lessons = sorted(folder.glob("*.ipynb"))
        paths = [Path(name)] if Path(name).is_file() else []
        paths = paths or [path for path in lessons if path.name.startswith(start)]
        if not paths:
            raise CourseError(
                _(
                    "There is no lesson {name} in {folder}. Run this command in the folder "
                    "that holds start.py, and name a lesson by its number."
                ).format(name=name or "*.ipynb", folder=folder.resolve())
            )
        found += paths
    return found


def build(path: Path) -> str:
    """Run a lesson and store its outputs. The file is written only if they have changed."""
    before, began = path.read_bytes(), monotonic()
    notebook = _run(nbformat.reads(before.decode(), as_version=4), path)
    seconds = monotonic() - began
    after = (nbformat.writes(notebook) + "\n").encode()
    if path.read_bytes() != before:
        raise CourseError(_("{} was saved while it ran. Build it again.").format(path))
    if after != before:
        files.replace(path, after)
    outcome = _("unchanged") if after == before else _("updated")
    return f"{path.name}: {outcome} ({seconds:.1f} s, {len(after) / 1000:.0f} kB)"


def write_figures(path: Path, folder: Path) -> str:
    """Run a lesson, and save the picture of each cell that is tagged as a figure."""
    notebook = nbformat.read(path, as_version=4)
    cells, notebook.cells = notebook.cells, []
    for cell in cells:
        if _figures(cell):
            notebook.cells.append(nbformat.v4.new_code_cell(ASK_FOR_SVG))
        notebook.cells.append(cell)
    folder.mkdir(parents=True, exist_ok=True)
    names = []
    for cell in _run(notebook, path).cells:
        shown = [output.get("data", {}) for output in cell.get("outputs", [])]
        pictures = [data for data in shown if "image/svg+xml" in data]
        if len(pictures) < len(_figures(cell)):
            message = _("{}: the cell tagged {} draws no picture.")
            raise CourseError(message.format(path, cell.metadata.tags))
        for name, picture in zip(_figures(cell), pictures, strict=False):
            files.replace(folder / f"{name}.png", b64decode(picture["image/png"]))
            files.replace(folder / f"{name}.svg", picture["image/svg+xml"].encode())
            names.append(name)
    return f"{path.name}: {', '.join(names) or _('no figures')}"


def _figures(cell: Any) -> list[str]:
    tags = cell.metadata.get("tags", [])
    return [Path(tag.removeprefix(FIGURE_TAG)).name for tag in tags if tag.startswith(FIGURE_TAG)]


def _run(notebook: Any, path: Path) -> Any:
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    try:
        client.execute(cwd=path.parent, env=os.environ | REPEATABLE)
    except CellExecutionError as error:
        raise CourseError(_("{} does not run.").format(path) + f"\n{error}") from None
    keep_stills(notebook)
    notebook.metadata.language_info = {"name": "python"}  # not the version, which varies
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = _with_palette(output.data["image/png"])
    return notebook


def _with_palette(png: str) -> str:
    """Store a picture in 256 colours, which takes about a third of the space."""
    picture = Image.open(io.BytesIO(b64decode(png))).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    picture.save(file := io.BytesIO(), "png")
    return b64encode(file.getvalue()).decode()
