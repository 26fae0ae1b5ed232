"""`nnlib worksheet`: a different problem on paper for every student, and a key."""

import argparse
import sys
from pathlib import Path

from nnlib._base.language import _


def add_options(parser: argparse.ArgumentParser) -> None:
    """Describe the command's arguments."""
    parser.add_argument(
        "students",
        nargs="+",
        metavar="STUDENT",
        help=_("student numbers, or class lists (.txt, .csv or .xlsx)"),
    )
    parser.add_argument(
        "--column", help=_("the heading or position of the list's column of student numbers")
    )
    parser.add_argument(
        "--seed", default="", help=_("any word or number; another one gives other problems")
    )
    parser.add_argument("--title", default="", help=_("the heading of every page"))
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("worksheets"),
        metavar="FOLDER",
        help=_("where to write the PDFs (default: worksheets)"),
    )
    parser.add_argument(
        "--separate", action="store_true", help=_("write a file for each student, to send out")
    )
    parser.add_argument(
        "--exam",
        action="store_true",
        help=_("leave off the seed and the call that shows the solution in the stepper"),
    )


def run(options: argparse.Namespace) -> int:
    """Write the sheets and the key, and return the exit code."""
    from nnlib.exercises.worksheets import class_list, printing

    try:
        students = class_list.gather(options.students, options.column)
        *sheets, key = printing.write(
            students,
            options.out,
            title=options.title,
            seed=options.seed,
            separate=options.separate,
            exam=options.exam,
        )
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    listed = students if len(students) <= 4 else [*students[:2], "…", students[-1]]
    print(_("Students: {count} ({listed})").format(count=len(students), listed=", ".join(listed)))
    print(_("Sheets: {path}").format(path=sheets[0].parent if options.separate else sheets[0]))
    print(_("Key: {path}").format(path=key))
    return 0
