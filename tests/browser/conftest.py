"""One Chromium and one JupyterLab for this folder.

They must not outlast it: Playwright keeps an event loop running, which a lab takes for a kernel's.
"""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import jupyterlab

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    if not jupyterlab.CHROMIUM:
        pytest.skip("no Chromium on the PATH; install it, or set CHROMIUM to its program")
    with jupyterlab.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_server(browser, tmp_path_factory):
    scratch, as_new = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("as_new")
    with jupyterlab.running(scratch, browser=browser) as server:
        shutil.copytree(server.folder, as_new / "notebooks")
        shutil.copytree(scratch / "settings", as_new / "settings")
        (as_new / "workspaces").mkdir()
        yield server, as_new


@pytest.fixture
def jupyter(shared_server):
    """The server, with the files, settings and open tabs of a first start."""
    server, as_new = shared_server
    for part in as_new.iterdir():
        used = server.folder.parent / part.name
        shutil.rmtree(used, ignore_errors=True)
        shutil.copytree(part, used, dirs_exist_ok=True)
    return server
