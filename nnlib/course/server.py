"""JupyterLab with the course's settings. Its token and its localhost address stay as they are."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from nnlib.course.notebooks import keep_stills


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. Otherwise TCP holds a lab's frames back for up to 40 ms."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def before_saving(model: dict[str, Any], **_context: Any) -> None:
    """Save each lab as its still: a saved widget would reopen as "model not found"."""
    if model.get("type") == "notebook" and "content" in model:
        keep_stills(model["content"])


def start(lesson: Path, options: Sequence[str]) -> int:
    """Run JupyterLab in the lesson's folder, showing the lesson, until it is shut down."""
    from jupyterlab.labapp import LabApp

    # Small networks gain nothing from more threads, and idle ones keep a laptop's fans busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={lesson.resolve().parent}",
            f"--LabApp.default_url=/lab/tree/{lesson.name}",
            f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection",
            f"--ContentsManager.pre_save_hook={__name__}.before_saving",
            # The course works offline: no news, update check or extension store.
            f"--LabApp.app_settings_dir={Path(__file__).parent / 'settings'}",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
    )
    return 0
