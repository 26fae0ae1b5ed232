"""Every student gets a sheet, nobody else does, and each row that is left out is named."""

import pytest

from nnlib.exercises.worksheets import class_list
from nnlib.exercises.worksheets.problem import problem_for

A, B, C = "20270101", "20270102", "20270103"
LABELS = [
    "Total", "Subtotal: 2", "Total3", "3 students", "Section A", "Section 2", "Group1", "[Team B]",
    "Student ID", "Name", "Page 1 of 2", "-----", "합계", "소 계", "총 3명", "3명", "1분반", "A반",
    "<2조>", "학번", "이하 여백",
]  # fmt: skip
REMARKS = [
    "Morning", "Dr. Kim", "Spring 2027", "2027", "3", "2027-03-02", "2027.3.2.", "CS101", "Sum",
    "컴퓨터공학과", "2027학년도", "2027-1학기", "※ 휴학생 제외", "#N/A", "CS101-01",
]  # fmt: skip


@pytest.fixture
def read(tmp_path):
    def read(*lines, column=None):
        (tmp_path / "class.csv").write_text("\n".join(lines), encoding="utf-8")
        said = []
        return class_list.read(tmp_path / "class.csv", column, said.append), "\n".join(said)

    return read


@pytest.mark.parametrize("row", LABELS + REMARKS)
def test_a_row_among_numbers_is_left_out_and_named_wherever_it_stands(read, row):
    students, said = read(
        "Student No.,Name", f"{row},", f"{A},Kim", f"{row},", f"{B},Lee", f"{C},Sum"
    )
    assert students == [A, B, C] and said.count(f"  {row!r}\n") == 2
    assert read(A, B, row, C, row)[0] == [A, B, C]


def test_labels_are_left_out_of_a_list_of_names_too(read):
    students, said = read("kim", *LABELS[:8], "van dam", "lee2", *LABELS[10:], "김하늘")
    assert students == ["kim", "van dam", "lee2", "김하늘"]
    assert all(repr(label) in said for label in LABELS[:8] + LABELS[10:])


@pytest.mark.parametrize(
    "row",
    [
        "합계,,3명",
        "합계,3명,",
        "합계,3,",
        "Total,60810306,",
        "Sum,3,",
        "응시자 수,3,",
        ",1교시,월요일",
        "번호,학번,이름",
        "4,,최",
        "4,미정,최",
    ],
)
def test_a_closing_or_repeated_row_is_named_whole(read, row):
    students, said = read("번호,학번,이름", f"1,{A},김", row, f"2,{B},이", f"3,{C},박", row)
    assert students == [A, B, C]
    assert said.count(", ".join(repr(cell) for cell in row.split(",") if cell)) == 2


@pytest.mark.parametrize("odd", ["X17", "991234", "2027-0104", "교환2701", "EX/27/4"])
def test_a_student_with_an_unusual_number_gets_a_sheet(read, odd):
    students, said = read("ID,Name", f"{A},Kim", f"{B},Lee", f"{odd},Park")
    assert students == [A, B, odd] and odd in said


def test_logins_and_addresses_serve_as_numbers(read):
    assert read("ID,Name", "ab12,Kim", "Morning class,", "jlee,Lee")[0] == ["ab12", "jlee"]
    addresses = ["kim@u.example", f"lee{A}@u.example", f"p{B}@u.example"]
    assert read(*addresses)[0] == addresses


def test_rows_above_the_heading_are_students_or_are_named(read):
    assert read(f"{A},Kim", f"{B},Lee", "ID,Name", f"{C},Park") == ([A, B, C], "")
    students, said = read("Printed,20270302", "Name,ID", f"Kim,{A}")
    assert students == [A] and "'Printed', '20270302'" in said


def test_a_heading_of_ones_own_is_left_out_when_repeated(read):
    assert read("Login,Mark", "kim,1", "Login,Mark", "lee,2", column="login")[0] == ["kim", "lee"]


@pytest.mark.parametrize(
    "cell",
    ["20270101.0", "20270101.00", '"20270101,0"', '"20,270,101"', "'20270101", "２０２７０１０１"],
)
def test_a_number_that_a_spreadsheet_dressed_up_is_the_same_student(read, cell):
    assert read("Name,ID", f"Kim,{cell}", "Lee,00270102.0")[0] == [A, "00270102"]
    assert read(f"Kim,{cell}", f"Lee,{B}.0")[0] == [A, B]


def test_a_sheet_that_was_printed_with_point_zero_keeps_its_own_problem():
    assert class_list.gather([f"{A}.0"]) == [A]
    assert problem_for(f"{A}.0").velocity.tolist() != problem_for(A).velocity.tolist()


@pytest.mark.parametrize(
    "typed",
    ["class.cvs", "class", "class,csv", "명단", "명단1.xslx", "week7", "wek7", "./class2",
     "lists/b2", "C:\\lists\\2027", "2027.cvs", f"{A} roster", "week7.csv other"],
)  # fmt: skip
def test_a_mistyped_file_is_no_student(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lists").mkdir()
    (tmp_path / "week7.csv").write_text(A)
    with pytest.raises(FileNotFoundError, match="There is no file"):
        class_list.gather(typed.split())


@pytest.mark.parametrize(
    "typed", ["s2027001", "CS/2027/01", "2027.01", "kim lee", "a1@uni.example"]
)
def test_students_may_be_typed_in_many_forms(tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    assert class_list.gather(typed.split()) == typed.split()


@pytest.mark.parametrize(
    "line",
    [
        "{} Ann Lee",
        "{} 김민수",
        "Ann Lee {}",
        "김민수({})",
        "{}김민수",
        "1. {} Ann",
        "{} - Ann Lee",
    ],
)
def test_a_name_on_the_same_line_is_no_part_of_the_number(read, line):
    lines = [line.format(number) for number in (A, B, C)]
    assert read(*lines) == ([A, B, C], "")
    assert read("Spring 2027", "학번 이름", *lines, "Total 3")[0] == [A, B, C]


@pytest.mark.parametrize(
    "cell", [f"{C} (audit)", f"{C}*", f"*{C}", f"{C}(휴학)", "2027 0103", "2.0270103E7"]
)
def test_a_number_is_recovered_where_it_is_certain(read, cell):
    assert read(A, B, cell) == ([A, B, C], "")
    assert read("ID,Name", f"{A},Kim", f"{B},Lee", f"{cell},Park") == ([A, B, C], "")


@pytest.mark.parametrize(
    "lines",
    [
        [A, B, "Printed 20270302"],
        [A, B, f"{C} or 20270104"],
        [A, B, "2.02701E7"],
        ["ID,Name", f"{A},Kim", f"{B},Lee", "2027 103,Park"],
        [f"{A} Ann Lee 07700900123", f"{B} Bo 07700900124"],
        ["12 Ann Lee", "13 Bo"],
    ],
)
def test_an_uncertain_number_stops_the_run(read, lines):
    with pytest.raises(ValueError, match=r"not clear what the student number is|has shortened"):
        read(*lines)


def test_numbers_that_all_have_a_space_keep_it(read):
    assert read("ID,Name", "2027 0101,Kim", "2027 0102,Lee")[0] == ["2027 0101", "2027 0102"]


def test_a_courses_code_gets_no_sheet_in_silence(read):
    students, said = read("ID,Name", "CS101,Section B", f"{A},Kim", f"{B},Lee")
    assert students == [A, B] and "'CS101', 'Section B'" in said
    assert "'CS101-01'" in read("ID,Name", "CS101-01,Algebra", f"s{A},Kim", f"s{B},Lee")[1]


@pytest.mark.parametrize(
    "lines",
    [
        ["Name,Roll,Phone", "Ann,12,07700900123", "Bo,13,07700900124"],
        ["이름,연락처", "김민수,01012345678"],
        ["2027 출석부,", "이름,생년월일", "김민수,20050301", "이지은,20050412"],
        ["Name Phone", "Ann Lee 07700900123", "Bo 07700900124"],
    ],
)
def test_numbers_under_another_heading_lead_to_a_question(read, lines):
    with pytest.raises(ValueError, match="Give --column"):
        read(*lines)


@pytest.mark.parametrize("column", [None, "학번", "1", "3"])
def test_blocks_side_by_side_are_all_read(read, column):
    lines = "학번,이름,학번,이름", f"{A},김,{C},박", f"{B},이,,"
    assert read(*lines, column=column) == ([A, B, C], "")


def test_blocks_with_a_gap_a_copied_column_and_blocks_without_a_heading(read):
    assert read("No,ID,,No,ID", f"1,{A},,3,{C}", f"2,{B},,,") == ([A, B, C], "")
    assert read("ID,Name,ID", f"{A},Kim,{A}", f"{B},Lee,{B}") == ([A, B], "")
    students, said = read(f"{A},Kim,{C},Park", f"{B},Lee,20270104,Choi", column="1")
    assert students == [A, B] and "Column 3" in said and C in said


@pytest.mark.parametrize("role", ["Instructor", "Non-editing teacher", "TaEnrollment", "조교"])
def test_staff_are_left_out_and_named(read, role):
    students, said = read(
        "Student ID,Name,Role", f"19990001,Smith,{role}", f"{A},Tutor,Student", f"{B},Ta,"
    )
    assert students == [A, B] and role in said
