"""The command line. Each command imports its own tools, so that `check` runs when some are lost."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from nnlib._base.folders import usual_folder
from nnlib._base.language import LANGUAGES, _, first_language, set_language
from nnlib.course import CourseError, copies, edition_in, readiness, worksheet

Command = Callable[[argparse.Namespace], int]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a folder's letters
    set_language(_language_option().parse_known_args(arguments)[0].lang)  # --help speaks it too
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    options.others = others
    if others and options.command != "open":
        parser.error(_("unknown option: {options}").format(options=" ".join(others)))
    try:
        return options.run(options)
    except CourseError as error:
        parser.exit(1, f"{error}\n")


def _language_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nnlib", add_help=False, allow_abbrev=False)
    purpose = _("the edition: en for English, ko for Korean")
    parser.add_argument("--lang", choices=LANGUAGES, default=first_language(), help=purpose)
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nnlib", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, run: Command, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name,
            help=purpose,
            description=purpose,
            allow_abbrev=False,
            parents=[_language_option()],
        )
        command.set_defaults(run=run)
        return command

    where = _("FOLDER is {folder} unless you name another.").format(folder=usual_folder())
    opening = add("open", _open, _("copy the lessons to a folder, and open them in JupyterLab"))
    opening.usage = _("nnlib open [FOLDER] [--lang ko] [--newer] [options for JupyterLab]")
    copying = add("copy", _copy, _("copy the lessons to a folder, and no more"))
    copying.add_argument("folder", nargs="?", metavar="FOLDER")
    for command in (opening, copying):
        command.epilog = where
        newer = _("put the newer version of each changed lesson beside your own")
        command.add_argument("--newer", action="store_true", help=newer)
    add("check", lambda _options: readiness.report(), _("see whether this machine is ready"))
    sheets = _("write a worksheet for each student, and the key")
    worksheet.add_options(add("worksheet", worksheet.run, sheets))
    build = add("build", _build, _("run the lessons and store their outputs"))
    figures = add("figures", _figures, _("write the lessons' figures to figures/"))
    translate = add("translate", _translate, _("carry changes across to the Korean edition"))
    accept = _("mark the named lessons' Korean text as up to date with the English")
    translate.add_argument("--accept", action="store_true", help=accept)
    for command in (build, figures, translate):
        command.add_argument("lessons", nargs="*", help=_("lesson numbers or files (default: all)"))
    return parser


def _open(options: argparse.Namespace) -> int:
    from nnlib.course import server

    folders, for_jupyter = server.separate(options.others)
    if len(folders) > 1:
        message = _('Name one folder, not {count}. A name with spaces needs quotes: "{name}"')
        raise CourseError(message.format(count=len(folders), name=" ".join(folders)))
    options.folder = folders[0] if folders else None
    return server.start(_provide(options), for_jupyter, options.lang)


def _copy(options: argparse.Namespace) -> int:
    _provide(options)
    return 0


def _provide(options: argparse.Namespace) -> Path:
    """Bring the student's folder up to date, say what was done, and return its first lesson."""
    source = edition_in(copies.shipped(), options.lang)
    folder = Path(options.folder or usual_folder()).expanduser().resolve()
    if folder.name != options.lang:  # the editions' files have the same names
        folder = edition_in(folder, options.lang)
    print(copies.describe(copies.copy_lessons(source, folder, options.newer), folder), flush=True)
    return folder / copies.lessons_in(source)[0].name


def _build(options: argparse.Namespace) -> int:
    from nnlib.course import notebooks

    for path in notebooks.find(options.lessons, options.lang):
        print(notebooks.build(path), flush=True)
    return 0


def _figures(options: argparse.Namespace) -> int:
    from nnlib.course import notebooks

    for path in notebooks.find(options.lessons, options.lang):
        print(notebooks.write_figures(path, edition_in(Path("figures"), options.lang)), flush=True)
    return 0


def _translate(options: argparse.Namespace) -> int:
    from nnlib.course import translating

    if options.accept and not options.lessons:
        raise CourseError(_("Name the lessons that you have revised: nnlib translate 07 --accept"))
    return translating.run(options.lessons, "ko", options.accept)
