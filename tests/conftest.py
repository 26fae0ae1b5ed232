import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def close_labs():
    from nnlib.labs import session

    yield
    for lab in session.open_labs():
        lab.close()


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """A running JupyterLab and a Chromium to open it with."""
    from tests.support import jupyterlab

    if not jupyterlab.CHROMIUM:
        reason = "no Chromium on the PATH; install it, or set CHROMIUM to its program"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with jupyterlab.running(tmp_path_factory.mktemp("jupyter")) as server:
        yield server
