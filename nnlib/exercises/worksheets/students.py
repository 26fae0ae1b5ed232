"""Telling the students in a class list from its titles, sections, headings and totals."""

import re
from collections import Counter

from nnlib._base.language import _

HEADINGS = (  # of the column of student numbers: the surest first, as `plain` spells them
    r"(student|matric(ulation)?|candidate|registration|roll)(id|no|num|number)|학번|수험번호|학생번호",
    r"idnumber|sisuserid|sid",
    r"id",
)
TOTAL = re.compile(  # not "Sum" or "Mean", which are also people's names
    r"((grand|sub|class|section|group)?totals?|average|(head)?count|(number|no)ofstudents)"
    r"(students)?(\d+(students)?)?|(총?[합총소누]?계|총합|평균|총원|총?(수강)?인원수?|학생수)(\d+명?)?"
)
LABEL = re.compile(
    "|".join(HEADINGS)
    + r"|(user|full|student)?names?|students?|이름|성명|번호|아이디"
    + r"|\d+students?|총?\d+명|end(oflist)?|이상|끝|이하여백"
    + r"|(section|group)[a-z]?\d*|(class|team|lab|page)\d+(of\d+)?"
    + r"|제?(\d+|[a-z])(분?반|조|팀|학년)|분반\w{1,2}"
)
SECTION = re.compile(r"\W*(section|group|class|team|lab)\s.*", re.IGNORECASE)
ROLE = re.compile(r"(course|user)?roles?|(enroll?ment|user)?type|역할|구분|신분")
STAFF = re.compile(
    r"teach|instructor|lecturer|professor|tutor|assistant|grader|designer|observer|manager|staff"
    r"|\bta(\b|enrol)|교수|강사|교사|조교|관리자",
    re.IGNORECASE,
)
NUMBER = re.compile(r"[A-Za-z]*\d{4,}(?:-\d+)?[A-Za-z]?")  # unlike a row's number or a mark
DATE = re.compile(r"(\d{4}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3\d{4})\.?( [\d:]+)?")


def plain(cell: str) -> str:
    """Spell a heading or a label without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", cell.replace("#", "no")).casefold()


def as_typed(cell: str) -> str:
    """Undo what spreadsheets do to a number: 20270101.0, 20,270,101, '20270101, ="20270101"."""
    if found := re.fullmatch(r"""(?:'|=")?(\d+|\d{1,3}(?:,\d{3})+)(?:\.0+|,00?)?"?""", cell):
        return "".join(str(int(digit)) for digit in found[1].replace(",", ""))
    if (found := re.fullmatch(r"(\d)[.,](\d+)[Ee]\+?(\d\d?)", cell)) and (
        len(found[2]) == int(found[3])  # 2.0270101E7 still has every digit
    ):
        return found[1] + found[2]
    return cell


def bare(cells: list[str]) -> list[str]:
    """Take the numbers out of cells such as `20270101 Ann Lee`, `20270102*` and `2027 0103`."""
    alone = re.compile(rf"(?<![-\w./@])(?a:{NUMBER.pattern})(?![-./]?[A-Za-z\d@_])")
    found = {cell: alone.findall(cell) for cell in cells if not _is_label(cell)}
    shapes = Counter(shape(number) for numbers in found.values() for number in numbers)
    usual, count = max(shapes.items(), key=lambda s: (s[1], len(s[0])), default=("", 0))
    if 2 * count < len(found) and _digits(usual) < 5:  # a year or two, in a list of names
        return cells

    def sides(cell: str) -> tuple[bool, ...]:
        """Whether there are words before the number, and after it. Brackets hold remarks."""
        parts = cell.split(found[cell][0], 1)
        return tuple(bool(re.search(r"[^\W\d]", re.sub(r"[(\[].*?[)\]]", "", p))) for p in parts)

    holders = [cell for cell in found if usual in map(shape, found[cell])]
    layouts = Counter(map(sides, holders))
    numbers = {
        cell: cell.replace(" ", "") for cell in found if shape(cell).replace(" ", "") == usual
    }
    for cell in holders:
        if len(found[cell]) == 1 and (not any(sides(cell)) or 2 * layouts[sides(cell)] > count):
            numbers[cell] = found[cell][0]
        elif _digits(usual) > 4:
            raise unclear(cell)
    return [numbers.get(cell, cell) for cell in cells]


def unclear(cell: str) -> ValueError:
    message = _(
        "It is not clear what the student number is in {cell!r}. Leave only the number there, or "
        "delete the row if it is not a student's."
    )
    return ValueError(message.format(cell=cell))


def is_staff(row: list[str], headings: list[str]) -> bool:
    roles = (
        cell for cell, above in zip(row, headings, strict=False) if ROLE.fullmatch(plain(above))
    )
    return any(map(STAFF.search, roles))


def unlike(students: list[str]) -> list[str]:
    """Return those whose letters, digits and signs are not arranged as in most of the numbers."""
    forms = [re.sub(r"(.)\1+", r"\1", shape(student)) for student in students]
    usual, count = Counter(forms).most_common(1)[0]
    odd = [student for student, form in zip(students, forms, strict=True) if form != usual]
    return odd if "9" in usual and count >= len(odd) else []


def shape(cell: str) -> str:
    """Return what student numbers have in common: s2027-01 has the shape a9999-99."""
    return re.sub(r"\d", "9", re.sub("[A-Za-z]", "a", cell))


def among(rows: list[list[str]], place: int) -> list[bool]:
    """Say of each row whether it is a student's. Their numbers are in the column `place`."""
    possible = [not _is_label(row[place]) and not _is_total(row) for row in rows]
    cells = [row[place] for row, maybe in zip(rows, possible, strict=True) if maybe]
    numbers = [cell for cell in cells if re.fullmatch(r"\d+|[!-~]*\d{4}[!-~]*", cell)]
    if numbers and 3 * len(numbers) >= len(cells) - _titles(cells):
        usual = Counter(map(shape, numbers)).most_common(1)[0][0]
        fits = [shape(row[place]) == usual or _is_number(row, place, usual) for row in rows]
    else:  # names serve as numbers, and a title is known by standing alone in a table
        table = 2 * sum(_has_name(row, place) for row in rows) > len(cells)
        fits = [not table or " " not in row[place] or _has_name(row, place) for row in rows]
    return [maybe and fit for maybe, fit in zip(possible, fits, strict=True)]


def _is_number(row: list[str], place: int, usual: str) -> bool:
    """Whether a cell that lacks the usual shape is a student number all the same."""
    cell, digits, length = row[place], _digits(row[place]), _digits(usual)
    if not re.fullmatch(r"[\d ]+|\w+([-./@]\w+)*", cell) or DATE.fullmatch(cell):
        return False
    if re.search(r"\d[가-힣]|^\d(st|nd|rd|th)$", cell):  # a year, a term or a period
        return False
    if "@" in cell and "@" in usual:
        return True
    named = _has_name(["" if _is_label(other) else other for other in row], place)
    if length < 5 or (named and not cell.isdecimal()):
        return digits > 0
    return _run(cell) > min(_run(usual) / 2, 4)  # fewer are a count, a year or a course's code


def _run(cell: str) -> int:
    """Return the most digits that stand together."""
    return max(map(len, re.findall(r"\d+", cell)), default=0)


def _has_name(row: list[str], place: int) -> bool:
    return any(re.search(r"[^\W\d]", cell) for i, cell in enumerate(row) if i != place)


def _is_label(cell: str) -> bool:
    words = plain(cell)
    return bool(
        not words or TOTAL.fullmatch(words) or LABEL.fullmatch(words) or SECTION.fullmatch(cell)
    )


def _is_total(row: list[str]) -> bool:
    return bool(TOTAL.fullmatch(plain(next(filter(None, row), ""))))


def _titles(cells: list[str]) -> int:
    """Count the cells of several words, which say nothing of what the numbers are like."""
    return sum(" " in cell for cell in cells) if any(_digits(cell) > 4 for cell in cells) else 0


def _digits(cell: str) -> int:
    return len(re.findall(r"\d", cell))
