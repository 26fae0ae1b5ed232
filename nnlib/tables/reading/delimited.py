"""The grid of a CSV or TSV file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import charset_normalizer

from nnlib._base.language import _
from nnlib.tables.reading import limits
from nnlib.tables.reading.cells import kind
from nnlib.tables.reading.grid import Grid, Request, gather, tidy
from nnlib.tables.reading.numerals import is_number
from nnlib.tables.reading.report import AmbiguousTable, Report, quoted

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp949": "CP949", "cp1252": "Windows-1252"}
EVERYDAY_HANGUL = re.compile(rb"[\xb0-\xc8][\xa1-\xfe]")  # "°C" and "’s" are valid CP949 too


def separators() -> dict[str, str]:
    return {"\t": _("tabs"), ";": _("semicolons"), "|": _("bars"), ",": _("commas")}


def read(data: bytes, request: Request, report: Report) -> Grid:
    text, encoding = _decode(data, request.encoding, request.earlier.get("encoding"), report)
    if not re.search(r"[^\s,;]", text):
        return gather([])
    separator, sample = request.separator, "".join(islice(io.StringIO(text[:1_000_000], None), 200))
    if hint := re.match(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        text, separator = text[hint.end() :], separator or hint[1]
        report.say(_("The first line names the separator: {items}."), hint[0])
    singles = re.findall(r"(?m)(?:^|[,;\t|] ?)'[^'\n]*'(?=[,;\t|]|$)", sample)
    quote = "'" if 2 * len(singles) > sample.count("\n") and '"' not in sample else '"'
    if separator := separator or _find_separator(sample, quote, request.earlier.get("separator")):
        name = {**separators(), " ": _("spaces")}.get(separator, repr(separator))
        report.say(_("Cells are separated by {name}."), name=name)
    else:
        report.say(_("No separator was found, so each line is one cell."))
    if padded := separator not in (None, ",") and re.match(".*,\n", sample):  # by a spreadsheet
        text = re.sub(r"(?<!,),+(?![^\r\n])", "", text)
    limits.check("rows", text.count("\n") - limits.MARGIN)  # at once, rather than on reaching it
    grid = gather(_rows(text, sep := separator or "\0", quote, strict=True))
    if not padded and sep in ("\0", *separators()) and encoding in ("utf_8", "cp949", "cp1252"):
        grid.dialect = {"sep": sep, "quotechar": quote, "encoding": encoding}
    return replace(grid, separator=separator)


def _decode(
    data: bytes, encoding: str | None, earlier: str | None, report: Report
) -> tuple[str, str]:
    usual = list(ENCODINGS) if earlier in (None, *ENCODINGS) else ["utf_8", "utf_16", str(earlier)]
    allowed = [encoding] if encoding else usual
    # A sample of one letter leaves it to whether all the bytes are valid. The usual samples are
    # judged as prose, which takes a UTF-8 table with a − in it for Windows-1252.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=allowed, steps=1, chunk_size=1, threshold=10
    ).best()
    if match is None:
        message = _(
            "This file is not text in {tried}. If it is a table, save it as 'CSV UTF-8', "
            "or name its encoding, as in encoding='shift_jis'."
        )
        tried = ", ".join(ENCODINGS.get(each, repr(each)) for each in allowed)
        raise ValueError(message.format(tried=tried))
    if not encoding and match.encoding == "cp949" and not EVERYDAY_HANGUL.search(data):
        if earlier:
            return _decode(data, earlier, None, report)
        question = _("The file holds no everyday Korean, so its encoding is in doubt.")
        raise AmbiguousTable(question, "encoding", {e: ENCODINGS[e] for e in ("cp1252", "cp949")})
    report.say(_("The text is in {name}."), name=ENCODINGS.get(match.encoding, match.encoding))
    if not encoding and not match.encoding.startswith("utf"):
        report.say(_("If letters look wrong, name another encoding, as in encoding='cp1252'."))
    return tidy(str(match)), match.encoding


def _rows(text: str, separator: str, quote: str, strict: bool = False) -> Iterator[list[str]]:
    if separator == " ":
        text = re.sub(r"[ \t]+(?=[\r\n]|$)", "", re.sub(r"[ \t]+", " ", text))
    else:  # spaces after a closing quote
        text = re.sub(rf'"(?<!"") +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # StringIO takes 4 bytes a letter
    # Unlike pandas.read_csv, this tells a row that is short from one that ends in empty cells.
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict
    )
    line = 0
    try:
        for row in reader:
            yield row
            line = reader.line_num
    except csv.Error:
        message = _(
            "The row that starts on line {line} has a quotation mark that is not closed "
            "at the end of its cell, or a cell of over {most:,} characters. Correct it."
        )
        if strict:
            raise ValueError(message.format(line=line + 1, most=csv.field_size_limit())) from None


def _find_separator(text: str, quote: str, earlier: str | None) -> str | None:
    """Return the separator that cuts the most rows into the same number of cells."""
    lines = [line for line in text.splitlines() if line.strip(" \t,;")] or [""]
    one_number = r"\s*[-−]?\d[\d.]*(,\d+)*\s*"  # under one name, 1,5 is not two cells
    one_name = lines[1:] and not re.search(r"[,;\t|]", lines[0])
    if one_name and all(re.fullmatch(one_number, line) for line in lines[1:]):
        return None
    agreeing = {}
    for separator in filter(text.__contains__, {**separators(), earlier or ",": ""}):
        rows = [row for row in _rows(text, separator, quote) if "".join(row).strip(" \t,;")]
        cut = [row for row in rows if separator != "\t" or any(row[:-1])]  # not merely indented
        lengths = Counter(len(row) for row in cut if len(row) > 1)
        if lengths and 3 * lengths.total() >= len(rows):
            agreeing[separator] = max(lengths.values())
    best = [separator for separator in agreeing if agreeing[separator] == max(agreeing.values())]
    if not best:  # spaces, if they part numbers from each other, or from words under as many names
        rows = list(_rows("\n".join(lines), " ", quote))
        test = any if len(rows[0]) == len(rows[-1]) and kind(lines[-1].strip()) == "word" else all
        fit = sum(len(row) == len(rows[-1]) > 1 and test(map(is_number, row)) for row in rows)
        return " " if fit >= max(1, 0.9 * (len(rows) - 1)) else None
    decimal_commas = best[1:] == [","] and not re.search(r"\D,|,\D", lines[-1].rstrip(","))
    if len(best) > 1 and not decimal_commas and earlier not in best:
        question = _("The line {line} can be cut into cells in more than one way.")
        choices = {separator: separators()[separator] for separator in best}
        raise AmbiguousTable(question.format(line=quoted(lines[-1])), "separator", choices)
    return earlier if earlier in best and not decimal_commas else best[0]
