"""The grid of a CSV or TSV file."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import charset_normalizer

from nnlib._base.language import _
from nnlib.tables.reading import limits
from nnlib.tables.reading.grid import Grid, gather, tidy
from nnlib.tables.reading.report import AmbiguousTable, Report, quoted

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp949": "CP949", "cp1252": "Windows-1252"}
EVERYDAY_HANGUL = re.compile(rb"[\xb0-\xc8][\xa1-\xfe]")  # "°C" and "’s" are valid CP949 too


def separators() -> dict[str, str]:
    return {"\t": _("tabs"), ";": _("semicolons"), "|": _("bars"), ",": _("commas")}


def read(
    data: bytes, encoding: str | None, separator: str | None, before: dict[str, str], report: Report
) -> Grid:
    if not encoding and before.get("encoding"):
        with contextlib.suppress(UnicodeError):
            data.decode(before["encoding"])
            encoding = before["encoding"]
            data.decode()
            encoding = None
    text = tidy(_decode(data, encoding, report))
    if (earlier := before.get("separator")) and earlier != " " and earlier in text[:1000]:
        separator = separator or earlier
    if not re.search(r"[^\s,;]", text):
        return gather([])
    if hint := re.match(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[hint.end() :], separator or hint[1]
        report.say(_("The first line names the separator: {items}."), hint[0])
    separator = separator or _find_separator(text[:1_000_000])
    if separator:
        name = {**separators(), " ": _("spaces")}.get(separator, repr(separator))
        report.say(_("Cells are separated by {name}."), name=name)
    else:
        report.say(_("No separator was found, so each line is one cell."))
    limits.check("rows", text.count("\n"))  # at once, rather than on reaching the limit
    limits.check("cells", text.count(separator or "\0"))
    grid = gather(_rows(text, separator, strict=True))
    grid.separator = separator
    return grid


def _decode(data: bytes, encoding: str | None, report: Report) -> str:
    allowed = [encoding] if encoding else list(ENCODINGS)
    # A sample of one letter leaves it to whether all the bytes are valid. The usual samples are
    # judged as prose, which takes a UTF-8 table with a − in it for Windows-1252.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=allowed, steps=1, chunk_size=1, threshold=10
    ).best()
    if match is None:
        raise ValueError(
            _(
                "This file is not text in {tried}. If it is a table, save it as 'CSV UTF-8', "
                "or name its encoding, as in encoding='shift_jis'."
            ).format(tried=", ".join(ENCODINGS.get(name, repr(name)) for name in allowed))
        )
    if not encoding and match.encoding == "cp949" and not EVERYDAY_HANGUL.search(data):
        question = _("The file holds no everyday Korean, so its encoding is in doubt.")
        raise AmbiguousTable(question, "encoding", {e: ENCODINGS[e] for e in ("cp1252", "cp949")})
    report.say(_("The text is in {name}."), name=ENCODINGS.get(match.encoding, match.encoding))
    if not encoding and not match.encoding.startswith("utf"):
        report.say(_("If letters look wrong, name another encoding, as in encoding='cp1252'."))
    return str(match)


def _rows(text: str, separator: str | None, strict: bool = False) -> Iterator[list[str]]:
    separator = separator or "\0"  # which `tidy` has removed
    if separator == " ":
        text = re.sub(r"[ \t]+(?=[\r\n]|$)", "", re.sub(r"[ \t]+", " ", text))
    else:  # spaces after a closing quote
        text = re.sub(rf'"(?<!"") +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # StringIO takes 4 bytes a letter
    # Unlike pandas.read_csv, this tells a row that is short from one that ends in empty cells.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 0
    try:
        for row in reader:
            yield row
            line = reader.line_num
    except csv.Error:
        if strict:
            raise ValueError(
                _(
                    "The row that starts on line {line} has a quotation mark that is not closed "
                    "at the end of its cell, or a cell of over {most:,} characters. Correct it."
                ).format(line=line + 1, most=csv.field_size_limit())
            ) from None


def _find_separator(text: str) -> str | None:
    """Return the separator that cuts the most rows into the same number of cells."""
    lines = [line for line in text.splitlines()[:200] if line.strip()]
    if len(lines) > 1 and not re.search(r"[,;\t|]", lines[0]):
        one_number = r"\s*[-−]?\d[\d.]*(,\d+)*\s*"  # under one name, 1,5 is not two cells
        if all(re.fullmatch(one_number, line) for line in lines[1:]):
            return None
    agreeing = {}
    for separator in separators():
        rows = [row for row in islice(_rows(text, separator), 200) if "".join(row).strip(" \t,;")]
        cut = [row for row in rows if separator != "\t" or any(row[:-1])]  # not merely indented
        lengths = Counter(len(row) for row in cut if len(row) > 1)
        if lengths and 3 * lengths.total() >= len(rows):
            agreeing[separator] = max(lengths.values())
    best = [separator for separator in agreeing if agreeing[separator] == max(agreeing.values())]
    if not best:
        spaced = r"\s*(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?(?:\s+|$)){2,}"
        numbers = [line for line in lines if " " in line.strip() and re.fullmatch(spaced, line)]
        return " " if numbers and len(numbers) >= len(lines) - 1 else None
    decimal_commas = best[1:] == [","] and not re.search(r"\D,|,\D", lines[-1])
    if len(best) > 1 and not decimal_commas:
        raise AmbiguousTable(
            _("The line {line} can be cut into cells in more than one way.").format(
                line=quoted(lines[-1])
            ),
            "separator",
            {separator: separators()[separator] for separator in best},
        )
    return best[0]
