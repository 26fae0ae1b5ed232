"""A real JupyterLab, started as a student starts it, and a real Chromium to use it with."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext

import nbformat
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

# Lay out every cell, so that those off the screen can be found too.
SETTINGS = {"@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"}}


class Notebook:
    """One notebook, open in the browser."""

    def __init__(self, page, path):
        self.page, self.path = page, path
        self.labs = page.locator(".nn-lab")
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")

    def command(self, name):
        self.page.evaluate("name => window.jupyterapp.commands.execute(name)", name)

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.page.wait_for_timeout(500)

    def run_cell(self, index):
        self.cells.nth(index).locator(".jp-InputPrompt").click()
        self.command("notebook:run-cell")
        return self.cells.nth(index).locator(".jp-Cell-outputArea")

    def save(self):
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and ".ipynb?" in reply.url
        ):
            self.command("docmanager:save")

    def drag(self, lab, label, to, steps=8):
        """Drag a slider to a share of its length, and keep holding it."""
        slider = lab.locator(".widget-slider", has_text=label).first
        slider.locator(".noUi-handle").hover()
        track = slider.locator(".noUi-base").bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + to * track["width"], track["y"] + 2, steps=steps)

    def press(self, lab, label):
        lab.get_by_role("button", name=label).click()


class Server:
    def __init__(self, folder, url, token, browser, notebook_7=False):
        self.folder, self.url, self.token, self.browser = folder, url, token, browser
        self.notebook_7 = notebook_7

    @contextmanager
    def open(self, name=None, cells=None, density=1):
        """Open a lesson, a new notebook with these code cells, or else the start page."""
        if cells:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, self.folder / name)
        screen = {"viewport": {"width": 1280, "height": 720}, "device_scale_factor": density}
        with self.browser.new_context(**screen) as context:
            page = context.new_page()
            page.set_default_timeout(90_000)
            tree = "notebooks" if self.notebook_7 else f"lab/workspaces/{secrets.token_hex(4)}/tree"
            place = f"/{tree}/{name}" if name else "/"
            page.goto(f"{self.url}{place}?token={self.token}")
            notebook = Notebook(page, name and self.folder / name)
            try:
                notebook.wait_for_kernel()
                yield notebook
            finally:
                page.close()
                self.stop_kernels(context.request)

    def stop_kernels(self, requests):
        sessions, headers = f"{self.url}/api/sessions", {"Authorization": f"token {self.token}"}
        for session in requests.get(sessions, headers=headers).json():
            requests.delete(f"{sessions}/{session['id']}", headers=headers)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def running(
    scratch,
    program=("nnlib", "open"),
    python=sys.executable,
    folder=None,
    browser=None,
    **variables,
):
    """Serve a folder, by default with `nnlib open`, which copies the lessons into it."""
    folder = folder or scratch / "notebooks"
    for name, values in SETTINGS.items():
        file = scratch / "settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    token = secrets.token_hex()
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(scratch / "config"),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
        **variables,
    }
    options = [f"--port={port}", "--no-browser", "--allow-root", "--expose-app-in-browser"]
    log = scratch / "server.log"
    with log.open("w") as output:
        command = [python, "-m", *program, folder, *options]
        server = subprocess.Popen(
            command, cwd=scratch, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while "is running at" not in log.read_text(errors="replace"):
            assert server.poll() is None and time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.1)
        with nullcontext(browser) if browser else chromium() as browser:
            url = f"http://localhost:{port}"
            yield Server(folder, url, token, browser, notebook_7=program[0] == "notebook")
    finally:
        server.terminate()
        server.wait(60)
