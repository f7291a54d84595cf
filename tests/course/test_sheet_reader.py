import csv
import io

import openpyxl
import pytest

from callasr.course import Course
from callasr.errors import InputError

ROWS = [
    ["Id", "Prompt", "Response 1", "Response 2", "Mistakes", "Mistake hint", "Exact", "Pronunciations", "Week"],
    ["a", "Sag: Nein, danke", "No, thank you\nNo, thanks", "", "No, thank", "Add an s.", "", "", "1"],
    ["", "Woher?", "I'm from {a place}", "From Thun", "", "", "", "Thun: T UW N", "1"],
    ["", "Woher?", "Thun", "", "", "", "", "", ""],
    ["b", "Lies: 12", 12, "", "", "", True, "", "2"],
]
YAML = """\
exercises:
  - id: a
    prompt: "Sag: Nein, danke"
    responses: ["No, thank you", "No, thanks"]
    mistakes: [{mistake: "No, thank", hint: Add an s.}]
  - {prompt: "Woher?", responses: ["I'm from {a place}", From Thun, Thun]}
  - {id: b, prompt: "Lies: 12", responses: 12, exact: yes}
pronunciations: {Thun: T UW N}
"""


@pytest.mark.parametrize("delimiter", [",", ";", "\t", None], ids=["comma", "semicolon", "tab", "xlsx"])
def test_a_sheet_gives_the_same_course_as_yaml(delimiter, load):
    rows = [["Year 7"], [], *ROWS]
    if delimiter:
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
        course = load("\ufeff" + text.getvalue())
    else:
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(content := io.BytesIO())
        course = load(content.getvalue())
    expected = load(YAML)
    assert (list(course), course.pronunciations) == (list(expected), expected.pronunciations)
    assert len(course.doubts) == 1 and 'line 3: the column "Week" is not read' in course.doubts[0]


def test_each_hint_is_for_the_mistakes_before_it(load):
    course = load("Prompt,Answer,Mistake 1,Mistake hint 1,Mistake 2,Mistake hint 2\np,a,b,,c,Not c.")
    assert course.find("p").mistake_hints == (("c", "Not c."),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Frage,Antwort\na,b", "line 1: no header .* Prompt and Responses"),
        ("Prompt,Responses\n", "no exercises"),
        ("Prompt,Responses\na,b\n,c", "line 3: .*one prompt"),
        ("Prompt,Responses\na,b\nc,No, thanks", "line 3: .*quotes"),
        ("Prompt,Responses,Mistaks\na,b,c", "line 1: .*Use mistakes"),
        ("Prompt,Responses,Hint,hint\na,b,c,d", "line 1: .*two hint columns"),
        ("Prompt,Responses,Mistake hint\na,b,c", "line 2: .*no mistake"),
        ("Id,Prompt,Responses\n1,a,b\n1,c,d", "line 2: .*different prompts"),
    ],
)
def test_faults_are_named(content, message, tmp_path):
    (path := tmp_path / "course.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        Course.load(path)
