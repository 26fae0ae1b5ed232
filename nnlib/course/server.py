"""JupyterLab with the course's settings. Its token and its localhost address stay as they are."""

import os
from collections.abc import Sequence
from pathlib import Path

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp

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


def start(lesson: Path, options: Sequence[str]) -> int:
    """Run JupyterLab in the lesson's folder, showing the lesson, until it is shut down."""
    # Small networks gain nothing from more threads, and idle ones keep a laptop's fans busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    ours = {
        "--ServerApp.root_dir": lesson.parent,
        "--LabApp.default_url": f"/lab/tree/{lesson.name}",
        # The course works offline: no news, update check or extension store.
        "--LabApp.app_settings_dir": SETTINGS,
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager": "readonly",
    }
    given = {option.partition("=")[0] for option in options}  # Jupyter refuses an option twice
    defaults = [f"{name}={value}" for name, value in ours.items() if name not in given]
    LabApp.launch_instance([*defaults, *options])
    return 0
