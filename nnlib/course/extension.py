"""What the labs need of a Jupyter server: prompt messages, and stills in saved notebooks.

Installing the course enables this extension (settings/nnlib.json), so that JupyterLab,
Notebook 7 and JupyterHub all load it, however they are started.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the live half of each lab: without its kernel it would show "model not found"."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if _is_lab(output):
                del output["data"][WIDGET]


def _is_lab(output: dict[str, Any]) -> bool:
    """Know a lab, in any language, by its shape: a widget, and a still with a width alone."""
    kinds = set(output.get("data", {})) - {"image/svg+xml"}
    still = output.get("metadata", {}).get("image/png", {})
    return kinds == {WIDGET, "image/png", "text/plain"} and set(still) == {"width"}


def _before_saving(model: dict[str, Any], **_context: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
    settings = server.web_app.settings
    configured: Any = settings["kernel_websocket_connection_class"]

    class PromptConnection(configured):  # type: ignore[misc]
        """Sends each message at once. Otherwise TCP holds a lab's frames back for up to 40 ms."""

        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = PromptConnection
