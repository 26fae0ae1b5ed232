"""JupyterLab with the course's settings. Its token and its localhost address stay as they are."""

import atexit
import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp

from nnlib._base import files

SETTINGS = Path(__file__).parent / "settings"


def separate(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Tell folders from JupyterLab's options: in `--port 8889 here`, 8889 is no folder."""
    without_value = {*LabApp.flags, *serverapp.flags, "help-all", "version"}
    folders: list[str] = []
    options: list[str] = []
    value_follows = False
    for argument in arguments:
        is_option = argument.startswith("-")
        (options if is_option or value_follows else folders).append(argument)
        value_follows = (
            is_option and "=" not in argument and argument.lstrip("-") not in without_value
        )
    return folders, options


def start(lesson: Path, options: Sequence[str], language: str = "en") -> int:
    """Run JupyterLab in the lesson's folder, showing the lesson, until it is shut down."""
    # Small networks gain nothing from more threads, and idle ones keep a laptop's fans busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["NNLIB_LANGUAGE"] = language  # for the student's own new notebooks
    ours = {
        "--ServerApp.root_dir": lesson.parent,
        "--LabApp.default_url": f"/lab/tree/{lesson.name}",
        # The course works offline: no news, update check or extension store.
        "--LabApp.app_settings_dir": SETTINGS if language == "en" else _with_menus_in_korean(),
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager": "readonly",
    }
    given = {option.partition("=")[0] for option in options}  # Jupyter refuses an option twice
    defaults = [f"{name}={value}" for name, value in ours.items() if name not in given]
    LabApp.launch_instance([*defaults, *options])
    return 0


def _with_menus_in_korean() -> Path:
    """Return a copy of our settings that also chooses JupyterLab's Korean language pack."""
    folder = Path(shutil.copytree(SETTINGS, tempfile.mkdtemp(), dirs_exist_ok=True))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    (folder / "overrides.d").mkdir(exist_ok=True)
    chosen = {"@jupyterlab/translation-extension:plugin": {"locale": "ko_KR"}}
    files.replace(folder / "overrides.d" / "language.json", json.dumps(chosen).encode())
    return folder
