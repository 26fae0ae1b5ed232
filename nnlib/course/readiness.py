"""`nnlib check`: is this machine ready for class, and if not, what mends it?

Each check imports what it needs by itself, so that one missing package does not stop the others.
"""

import json
import os
import platform
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import nnlib
from nnlib._base.language import _
from nnlib.course import copies, extension

# The browser's half of each package that the labs and slides use.
FRONT_ENDS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets",
    "ipyevents": "ipyevents",
    "ipycanvas": "ipycanvas",
    "@deathbeds/jupyterlab-deck": "jupyterlab-deck",
}
KERNEL = "python3"  # the name that every lesson asks for
PATIENCE = 90  # seconds; the first start after installing also builds matplotlib's font list
TRIAL = "import nnlib; nnlib.labs.unit().figure(); print(ascii(nnlib.__file__))"


class Fault(Exception):
    """Things that are wrong, each as a pair: what it is, and its cure."""


def report() -> int:
    """Print one line a check, with a cure under each fault. Return 1 if there is any fault."""
    checks: dict[str, Callable[[], str]] = {
        _("versions"): versions,
        _("kernel"): kernel,
        _("widgets"): front_ends,
        _("saving"): saving,
        _("font"): font,
        _("data"): data,
        _("lessons"): lessons,
    }
    faults = 0
    for name, check in checks.items():
        try:
            print(f"{_('ok'):6}{name:10}{check()}", flush=True)
            continue
        except Fault as fault:
            found = fault.args
        except Exception as error:
            found = ((f"{type(error).__name__}: {error}", _install_again()),)
        for problem, cure in found:
            print(f"{_('FAULT'):6}{name:10}{problem}\n{'':16}{cure}", flush=True)
        faults += len(found)
    print(_("Not ready. Mend the first fault, and check again.") if faults else _("Ready."))
    return 1 if faults else 0


def versions() -> str:
    from packaging.requirements import Requirement

    faults = []
    for needed in map(Requirement, metadata.requires("nnlib") or []):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        version = _version(needed.name)
        if not version or not needed.specifier.contains(version, prereleases=True):
            wanted = f"{needed.name}{needed.specifier}"
            problem = _("The course needs {wanted}, and finds {found}.")
            problem = problem.format(wanted=wanted, found=version or _("none"))
            faults.append((problem, _pip_install(wanted)))
    if faults:
        raise Fault(*faults)
    shown = (f"{name} {_version(name)}" for name in ("nnlib", "numpy", "jupyterlab", "ipywidgets"))
    return ", ".join([f"Python {platform.python_version()}", *shown])


def kernel() -> str:
    """Start the kernel that Jupyter would choose, and have it draw a lab with this very nnlib."""
    from jupyter_client.manager import KernelManager

    manager = KernelManager(kernel_name=KERNEL)
    manager.log.disabled = True  # a failure is reported below, without a traceback
    assert manager.kernel_spec is not None
    python, described_in = manager.format_kernel_cmd()[0], manager.kernel_spec.resource_dir
    said: list[str] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as elsewhere:
        client = None
        try:
            manager.start_kernel(cwd=elsewhere, stderr=subprocess.DEVNULL)
            client = manager.client()
            client.start_channels()
            client.wait_for_ready(PATIENCE)
            reply = client.execute_interactive(
                TRIAL,
                timeout=PATIENCE,
                output_hook=lambda message: said.append(message["content"].get("text", "")),
            )["content"]
            trouble = "{ename}: {evalue}".format(**reply) if "ename" in reply else ""
        except (OSError, RuntimeError) as error:
            trouble = str(error)
        finally:
            if client:
                client.stop_channels()
            if manager.has_kernel:
                manager.shutdown_kernel(now=True)
    if not trouble and ascii(nnlib.__file__).lower() in "".join(said).lower():
        return _("{python} starts and draws a lab").format(python=python)

    problem = _("Jupyter runs the lessons with {python}, which cannot draw a lab ({trouble}).")
    problem = problem.format(python=python, trouble=trouble or _("it has another copy of nnlib"))
    if python == sys.executable:
        raise Fault((problem, _install_again()))
    cure = _("Rename or delete the folder {folder}, which sends Jupyter to that Python.")
    raise Fault((problem, cure.format(folder=described_in)))


def front_ends() -> str:
    """Look for the extensions as JupyterLab does: the first copy on its path wins."""
    from jupyter_core.paths import jupyter_config_path, jupyter_path
    from jupyterlab_server.config import get_federated_extensions

    found = get_federated_extensions(jupyter_path("labextensions"))
    faults = []
    for name, package in FRONT_ENDS.items():
        own = _own_front_end(name, package)
        if name not in found:
            version = _version(package)
            again = ["--force-reinstall", "--no-deps", f"{package}=={version}"]
            cure = _pip_install(*(again if version else [package]))
            faults.append((_("JupyterLab cannot find {name}.").format(name=name), cure))
        elif own and own != found[name]["version"]:
            problem = _("JupyterLab would load {name} {other} in place of {own}.")
            cure = _("Rename or delete the folder {folder}.")
            problem = problem.format(name=name, other=found[name]["version"], own=own)
            faults.append((problem, cure.format(folder=found[name]["ext_path"])))
        elif file := _disabled_in(name, jupyter_config_path()):
            cure = _('Take it out of "disabledExtensions" in {file}.').format(file=file)
            faults.append((_("{name} is switched off.").format(name=name), cure))
    if faults:
        raise Fault(*faults)
    return ", ".join(f"{package} {_version(package)}" for package in FRONT_ENDS.values())


def saving() -> str:
    from jupyter_core.paths import jupyter_config_path
    from jupyter_server.extension.config import ExtensionConfigManager

    name, folders = extension.__name__, jupyter_config_path()
    if ExtensionConfigManager(read_config_path=folders).enabled(name):
        return _("labs are saved as stills")
    problem = _('The server extension is off, so saved labs will reopen as "model not found".')
    patterns = ("jupyter_server_config.json", "jupyter_server_config.d/*.json")
    for file in (file for top in folders for each in patterns for file in Path(top).glob(each)):
        if _read_json(file).get("ServerApp", {}).get("jpserver_extensions", {}).get(name) is False:
            raise Fault(
                (problem, _('Set "{name}" to true in {file}.').format(name=name, file=file))
            )
    raise Fault((problem, _install_again()))


def font() -> str:
    from matplotlib.font_manager import get_font

    from nnlib.plots.style import KOREAN_FONT_FILE

    try:
        if get_font(str(KOREAN_FONT_FILE)).get_char_index(ord("한")):
            return KOREAN_FONT_FILE.name
    except (OSError, RuntimeError):
        pass
    raise Fault(_damaged(KOREAN_FONT_FILE))


def data() -> str:
    from nnlib.data import bundled

    tables = (bundled.cheese, bundled.cars, bundled.loans, bundled.diamonds, bundled.penguins)
    loaders: dict[str, Callable[[], object]] = {
        **{f"{load.__name__}.csv.gz": load for load in tables},
        "digits_train.npz": lambda: bundled.digits("train"),
        "digits_test.npz": lambda: bundled.digits("test"),
        "photograph.png": bundled.photograph,
    }
    return _all_load({bundled.FILES / name: load for name, load in loaders.items()})


def lessons() -> str:
    paths = copies.lessons_in(copies.shipped())
    return _all_load({path: partial(_read_json, path) for path in paths})


def _all_load(loaders: dict[Path, Callable[[], object]]) -> str:
    faults = []
    for file, load in loaders.items():
        try:
            load()
        except ImportError:  # no fault of the file
            raise
        except Exception:
            faults.append(_damaged(file))
    if faults:
        raise Fault(*faults)
    return _("all {count} files load").format(count=len(loaders))


def _read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _own_front_end(name: str, package: str) -> str | None:
    """Return the version of the extension that was installed with this Python's package."""
    for file in (_version(package) and metadata.files(package)) or []:
        path = Path(str(file.locate()))
        if file.match(f"labextensions/{name}/package.json") and path.exists():
            return _read_json(path)["version"]
    return None


def _disabled_in(name: str, folders: list[str]) -> Path | None:
    """Return the file that switches an extension off, if the first to mention it does so."""
    for file in (Path(folder, "labconfig", "page_config.json") for folder in folders):
        switches = _read_json(file).get("disabledExtensions", {}) if file.exists() else {}
        if name in switches:
            return file if isinstance(switches, list) or switches[name] else None
    return None


def _pip_install(*arguments: str) -> str:
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = quote([sys.executable, "-m", "pip", "install", *arguments])
    return _("Run: {command}").format(command=command)


def _damaged(file: Path) -> tuple[str, str]:
    cure = _("Download and install the course again. Your own lessons will be kept.")
    return _("{file} is missing or damaged.").format(file=file), cure


def _install_again() -> str:
    return _("Install the course again; with start.py, delete the folder .venv first.")
