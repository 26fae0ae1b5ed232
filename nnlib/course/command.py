"""The command line."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from nnlib.language import _


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    parser = argparse.ArgumentParser(prog="nnlib", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("open", help=_("open the course; other options go to JupyterLab"))
    build = commands.add_parser("build", help=_("run the lessons and store their outputs"))
    figures = commands.add_parser("figures", help=_("write the lessons' figures to figures/"))
    for command in (build, figures):
        command.add_argument("lessons", nargs="*", help=_("lesson numbers or files (default: all)"))
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "open":
        parser.error(_("unknown option: {}").format(" ".join(others)))

    from nnlib.course import notebooks, server

    try:
        if options.command == "open":
            return server.start(notebooks.find(["00"])[0], others)
        for path in notebooks.find(options.lessons):
            if options.command == "build":
                print(notebooks.build(path), flush=True)
            else:
                print(notebooks.write_figures(path, Path("figures")), flush=True)
    except notebooks.LessonError as error:
        parser.exit(1, f"{error}\n")
    return 0
