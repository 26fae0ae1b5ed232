"""Which tests run, and how they are shared out among processes."""

import gc
import os

import pytest

from tests.support.paths import NOTEBOOKS, ROOT

BROWSER = ROOT / "tests" / "browser"
SLOW_FOLDERS = (BROWSER, NOTEBOOKS / "ko")

os.environ["TQDM_DISABLE"] = "1"  # nbval compares what lessons print, so no bar may appear
os.environ["NNLIB_PROGRESS"] = "off"  # a student who runs the tests keeps their own results
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # a core for each worker


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="add the slow tests: browser, slides, Korean, released lessons and installation",
    )


def named_paths(config):
    here = config.invocation_params.dir
    return [(here / each.partition("::")[0]).resolve() for each in config.option.file_or_dir]


def pytest_xdist_auto_num_workers(config):
    """Start no workers for single files, nor for the browser, whose tests take turns."""
    paths = named_paths(config)
    if paths and all(path.is_file() or path == BROWSER for path in paths):
        return 0
    return None


def is_wanted(item, paths):
    """A slow test runs only if its file is named, or the slow folder that holds it."""
    if item.get_closest_marker("slow") or item.get_closest_marker("install"):
        return item.path in paths
    for folder in SLOW_FOLDERS:
        if folder in item.path.parents:
            return item.path in paths or folder in paths
    return True


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not (config.option.all or config.option.markexpr):
        paths = named_paths(config)
        config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item, paths)])
        items[:] = [item for item in items if is_wanted(item, paths)]

    # A group runs in order on one worker. The largest start first, and single tests fill the gaps.
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))
        elif item.get_closest_marker("install"):
            item.add_marker(pytest.mark.xdist_group("install"))
        elif BROWSER in item.path.parents:
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Keep imported modules from the garbage collector, which figures set going all the time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so a test that is skipped there has failed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
