import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.errors import InputError
from callasr.formats.sheet import read_sheet, write_sheet

HEADER = ["Id", "Prompt", "RecResult"]
ROWS = [["007", "Frag: Tee, grün; heiss", "NA"], ["8", 'Sag: "Nein"', "None"], ["1e3", "Sag: Ja", ""]]


def text(rows=(HEADER, *ROWS), **dialect):
    csv.writer(buffer := io.StringIO(), **{"delimiter": "\t", "lineterminator": "\n"} | dialect).writerows(rows)
    return buffer.getvalue()


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [[row[column] for column in HEADER] for row in read_sheet(path, **options).by_id().values()]


AS_SAVED = {
    "tab": text(),
    "comma": text(delimiter=","),
    "semicolon": text(delimiter=";"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "never quoted": "\n".join(map("\t".join, [HEADER, *ROWS])),
    "bom and crlf": "\ufeff" + text(lineterminator="\r\n"),
    "old mac": text(lineterminator="\r"),
    "order and case": text([["rec result", " PROMPT ", "id"], *(row[::-1] for row in ROWS)]),
    "title": 'Class 7b, "spring\nID,7b\n\n' + text(delimiter=";"),
    "sep line": "sep=;\n" + text(delimiter=";"),
    "blank rows": text([[], HEADER, ["", "", ""], ROWS[0], [" "], *ROWS[1:], []], delimiter=","),
    "empty columns": text([["", *row, "", ""] for row in [HEADER, *ROWS]]),
    "trimmed lines": text().replace("\t\n", "\n"),
    "joined files": text([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_sheet_as_people_save_it(form, tmp_path):
    assert read(tmp_path / "a.csv", AS_SAVED[form]) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_refused_until_named(encoding, tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(InputError, match=r"a\.csv, line \d: this is not UTF-8.*--encoding"):
        read(path, text().encode(encoding))
    assert read(path, encoding=encoding) == ROWS
    assert read(path, text(), encoding=encoding) == ROWS


def test_stray_quotation_marks_swallow_no_rows(tmp_path):
    rows = [["1", "p", '"a room'], ["2", "p", "tea"], ["3", "p", 'please"']]
    assert read(tmp_path / "a.tsv", "\n".join(map("\t".join, [HEADER, *rows]))) == rows
    with pytest.raises(InputError, match=r"line 2: .*quotes"):
        read(tmp_path / "a.csv", "\n".join(map(",".join, [HEADER, *rows])))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: no header"),
        ("1,Sag: Ja,yes\n", "line 1: no header"),
        ("Id,Prompt,RecResult\n1,p,yes, please\n", "line 2: .*more cells"),
        ('Id,Prompt,RecResult\n1,"a\nb",yes\n1,p,no\n', 'line 4: the id "1" is on line 2'),
        ("Id,Prompt,RecResult\n,p,no\n", "line 2: .*no Id"),
        ("Id,Prompt,prompt\n1,p,q\n", "line 1: .*two Prompt columns"),
        ("Id,Prompt\n1," + "x" * 600_000, "line 2: a cell is longer"),
        (b"\xd0\xcf\x11\xe0 an old workbook", r"Save it as \.xlsx"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.csv", content)


def test_a_workbook_reads_as_excel_shows_it(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on the class"])
    worksheet = workbook.create_sheet("Answers")
    for row in [["Class 7b"], [], HEADER, [7, *ROWS[0][1:]], [8.0, *ROWS[1][1:]], [], ROWS[2], [9, "p", "=A1"]]:
        worksheet.append(row)
    worksheet["A4"].number_format = "000"
    workbook.save(path := tmp_path / "a.xlsx")
    assert read(path) == [*ROWS, ["9", "p", "=A1"]]
    assert read_sheet(path).rows[0].line == 4
    workbook.copy_worksheet(worksheet)
    workbook.save(path)
    with pytest.raises(InputError, match="each hold a table"):
        read(path)


def test_a_workbook_that_unpacks_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("callasr.formats.workbook.MAX_BYTES", 1 << 20)
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 << 20))
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read(path)


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (path := tmp_path / "a.csv").open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(InputError, match="larger than 256 MB"):
        read(path)


def test_text_never_becomes_a_formula(tmp_path):
    rows = [["=1+1", "@SUM(A1)", "+cmd|x"], ["-2+3", "'=kept", "-1.5"]]
    write_sheet(plain := tmp_path / "a.tsv", HEADER, rows)
    assert plain.read_text().splitlines()[1:] == ["'=1+1\t'@SUM(A1)\t'+cmd|x", "'-2+3\t''=kept\t-1.5"]
    write_sheet(book := tmp_path / "a.xlsx", HEADER, rows)
    assert {cell.data_type for row in openpyxl.load_workbook(book).active for cell in row} == {"s"}
    assert read(plain) == read(book) == rows


CELLS = (st.text("=+-@'\",;\n 1aé") | st.text(st.characters(exclude_categories=["Cc", "Cs"]))).map(str.strip)


@given(st.lists(st.tuples(CELLS.filter(bool), CELLS, CELLS).map(list), unique_by=lambda row: row[0], max_size=4))
def test_our_sheets_read_back_unchanged(tmp_path_factory, rows):
    write_sheet(path := tmp_path_factory.getbasetemp() / "round-trip.tsv", HEADER, rows)
    assert read(path) == rows


def test_what_excel_made_of_a_typed_answer_reads_as_it_was_typed(tmp_path):
    may = datetime.datetime(2020, 5, 3)
    cells = {
        "3 May": (may, "d-mmm"),
        "May 2020": (may, "mmm-yy"),
        "2020-05-03": (may, "dd/mm/yyyy"),
        "7:30 PM": (datetime.time(19, 30), "h:mm AM/PM"),
        "57%": (0.57, "0%"),
        "£4.50": (4.5, '"£"#,##0.00'),
        "€4": (4, "#,##0 [$€-407]"),
        "7.30": (7.3, "0.00"),
        "0.9731": (0.9731, "0.00"),
    }
    workbook = openpyxl.Workbook()
    workbook.active.append(["Id", "RecResult"])
    for row, (value, form) in enumerate(cells.values(), 2):
        workbook.active.cell(row, 2, value).number_format = form
    workbook.save(path := tmp_path / "a.xlsx")
    assert [row["RecResult"] for row in read_sheet(path).rows] == list(cells)
