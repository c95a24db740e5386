import io
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dtlearn as dt
from dtlearn.tables import TableError, files

CLEAN = """town,weight,member,bought
Orléans,1200.5,true,yes
Zürich,-3.25,false,no
Zürich,14000,true,no
Orléans,0.5,false,yes
Orléans,7,true,no
Zürich,8,true,yes
"""
EXPECTED = pd.DataFrame(
    {
        "town": ["Orléans", "Zürich", "Zürich", "Orléans", "Orléans", "Zürich"],
        "weight": [1200.5, -3.25, 14000, 0.5, 7, 8],
        "member": [True, False, True, False, True, True],
        "bought": ["yes", "no", "no", "yes", "no", "yes"],
    }
)
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
FUZZ = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        file = tmp_path / "shop.csv"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return dt.read_table(file, **options)

    return read


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(data)
    return data.getvalue()


SAVED = {
    "clean": (CLEAN, "Line 1 names the columns: town, weight, member, bought."),
    "tabs": (CLEAN.replace(",", "\t"), "tabs"),
    "decimal commas": (EUROPEAN, "decimal commas in: weight"),
    "sep line": ("sep=;\n" + EUROPEAN, "Line 2 names"),
    "mark": (CLEAN.encode("utf-8-sig"), "UTF-8"),
    "utf-16": (CLEAN.encode("utf-16"), "UTF-16"),
    "windows": (CLEAN.replace("\n", "\r\n").encode("cp1252"), "Windows-1252"),
    "old mac": (CLEAN.replace("\n", "\r"), "6 rows"),
    "loose accent": (CLEAN.replace("é", "e\u0301", 1), "6 rows"),
    "control character": (CLEAN.replace("yes", "yes\0", 1), "invisible"),
    "title": ("Shop survey,,,\n,,,\n" + CLEAN, 'line 1, taken for titles, .*"Shop survey"'),
    "export details": ("# From: till\nTown:,both\n" + CLEAN, "lines 1, 2"),
    "units": (f"{HEADER}\n,kg,,\n{BODY}", "Left out line 2"),
    "dashes for units": (f"{HEADER}\n,-,,\n{BODY}", "Left out line 2"),
    "total": (CLEAN + "Total,15212.75,,\n", "Left out line 8"),
    "note": (CLEAN + "\nAsked in May, at the door\n", "Left out line 9"),
    "names again": (CLEAN.replace("\nZ", f"\n{HEADER}\nZ", 1), "Left out line 3"),
    "empty row": (CLEAN.replace("\nZ", "\n,,,\nZ", 1), "empty line 3"),
    "empty column": (CLEAN.replace("\n", ",\n"), "empty column 5"),
    "padding": (CLEAN.replace(",", " , "), "extra spaces"),
    "letter case": (CLEAN.replace("yes", "YES", 1), '"YES" as "yes"'),
    "excel's true": (CLEAN.replace("true", "TRUE"), "6 rows"),
    "thousands": (CLEAN.replace("14000", '"14,000"'), "thousands"),
    "thousands points": (EUROPEAN.replace("1200", "1.200"), "thousands"),
    "thousands spaces": (EUROPEAN.replace("14000", "14\u00a0000"), "thousands"),
    "brackets": (CLEAN.replace("-3.25", "(3.25)"), "negative"),
    "minus sign": (CLEAN.replace("-", "\u2212"), "6 rows"),
    "currency": (CLEAN.replace("14000", "$14000"), r"sign \$"),
    "workbook": (
        workbook(About=[["A survey"]], Rows=[[], [*EXPECTED], *EXPECTED.to_numpy().tolist()]),
        'sheet "Rows". It is the largest of 2',
    ),
}


@pytest.mark.parametrize(("content", "said"), SAVED.values(), ids=SAVED)
def test_every_saved_form_gives_the_clean_table_and_says_what_it_did(read, capsys, content, said):
    pd.testing.assert_frame_equal(read(content), EXPECTED)
    assert pd.Series([capsys.readouterr().out]).str.contains(said).item()


def test_the_report_names_the_file_but_not_its_folder(read, capsys, tmp_path):
    read(CLEAN)
    report = capsys.readouterr().out
    assert report.startswith("shop.csv: 6 rows, 4 columns.\n")
    assert tmp_path.name not in report


def test_what_counts_as_missing(read):
    alone = read("land,n,y\nNA,1,a\nNone,?,b\n?,3,a\n,4,b\n")
    assert alone["land"].fillna("gap").tolist() == ["NA", "None", "gap", "gap"]
    assert alone["n"].fillna(0).tolist() == [1, 0, 3, 4]
    shared = read("land,n,y\nNA,1,a\nNone,NA,b\nEU,-999,a\n", missing=[-999])
    assert shared["land"].fillna("gap").tolist() == ["gap", "None", "EU"]
    assert shared["n"].fillna(0).tolist() == [1, 0, 0]


@pytest.mark.parametrize(
    "content",
    [
        "+,-,+,a\n-,-,-,b\n+,+,+,a\n",
        "-,-,-,-\n+,-,+,+\n-,+,+,-\n",
        "1,2,3,a\n4,5,6,b\n,,,b\n",
        "1,2,3,Average\n4,5,6,Good\n7,8,9,Average\n",
    ],
)
def test_odd_rows_are_not_taken_for_rulers_units_or_totals(read, content):
    assert len(read("p,q,r,y\n" + content)) == 3


@pytest.mark.parametrize("name", ["baseball", "iris", "penguins"])
def test_a_file_with_no_header_keeps_its_first_row(read, capsys, name):
    table = dt.load(name)
    found = read(table.to_csv(header=False))
    assert found.iloc[0, 1:].tolist() == table.iloc[0].tolist()
    assert len(found) == len(table)
    assert "Line 1 is read as a row" in capsys.readouterr().out


def test_a_first_line_that_could_be_either_is_asked_about(read):
    content = "red,a\nblue,b\nblue,a\nblue,b\n"
    with pytest.raises(TableError, match=r"Line 1 \(red, a\).*header_line=0"):
        read(content)
    assert len(read(content, header_line=0)) == 4
    assert read(content, header_line=1).columns.tolist() == ["red", "a"]


def test_a_number_that_reads_two_ways(read, capsys):
    content = "n;y\n1,234;a\n12,500;b\n"
    with pytest.raises(TableError, match='Line 2 has "1,234" in n, which could be 1234 or 1.234'):
        read(content)
    assert read(content, decimal=".")["n"].tolist() == [1234, 12500]
    assert read(content, decimal=",")["n"].tolist() == [1.234, 12.5]
    assert read("n;m;y\n1.234;0,5;a\n")["n"].tolist() == [1234]
    assert read("n,y\n1.234,a\n")["n"].tolist() == [1.234]
    assert "If it means 1234" in capsys.readouterr().out
    assert read(workbook(A=[["n", "y"], [1.234, "a"]]), decimal=",")["n"].tolist() == [1.234]


def test_a_stray_word_among_numbers_is_named(read):
    content = CLEAN.replace("14000", "heavy")
    with pytest.raises(TableError, match='Line 4 has "heavy" in weight'):
        read(content)
    assert read(content, missing="heavy")["weight"].isna().sum() == 1
    assert read(content, text=["weight"])["weight"][2] == "heavy"


def test_a_few_numbers_and_a_word_are_categories_with_a_note(read, capsys):
    assert read("doors,y\n" + "2,a\n4,b\nmore,a\n" * 2)["doors"][0] == "2"
    assert 'Line 4 has "more" in doors' in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("words", ["ÉÈÀ ÅÄÖ", "ÄÖÜ ÑANDÚ", "É €", "coding:cp1252 é"])
def test_tiny_files_with_accents(read, encoding, words):
    table = read("a,y\n{},1\n{},2\n".format(*words.split()).encode(encoding))
    assert table["a"].tolist() == words.split()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Y,y,yes,N,No,1", ["yes", "yes", "yes", "No", "No", "yes"]),
        ("TRUE,0,1,false", [True, False, True, False]),
        ("T,F,N,Y", ["T", "F", "N", "Y"]),
        ("A+,A,A-,B", ["A+", "A", "A-", "B"]),
        ("1,1.0,0", [1, 1, 0]),
        ("02134,10001,00501", ["02134", "10001", "00501"]),
        ("01,02,12", [1, 2, 12]),
        ("70 kg,82.5kg,70 kg", [70, 82.5, 70]),
        ("5 m,7 mm,2 km", ["5 m", "7 mm", "2 km"]),
    ],
)
def test_what_a_column_means(read, typed, meant):
    content = "size,answer\n" + "".join(f"7,{value}\n" for value in typed.split(","))
    assert read(content)["answer"].tolist() == meant


def test_a_header_one_cell_short_as_r_writes_it(read):
    shuffled = EXPECTED.set_axis([4, 9, 2, 7, 1, 3])
    table = read(shuffled.to_csv(sep="\t", index_label=False))
    assert table["column 1"].tolist() == [4, 9, 2, 7, 1, 3]
    pd.testing.assert_frame_equal(dt.prepare(table)[0], EXPECTED.drop(columns="bought"))
    with pytest.raises(TableError, match="Line 2 has 3 cells"):
        read("km,y\n" + "1,5,a\n2,5,b\n" * 4)


def test_a_survey_export_with_two_lines_under_the_names(read):
    extra = "Where?,How heavy?,Joined?,Bought?\nQID1,QID2,QID3,QID4"
    pd.testing.assert_frame_equal(read(f"{HEADER}\n{extra}\n{BODY}"), EXPECTED)


def test_a_cell_of_two_lines_is_no_empty_line(read, capsys):
    assert read('said,n\n"yes,\nplease",1\nno,2\n')["said"].tolist() == ["yes, please", "no"]
    assert "empty" not in capsys.readouterr().out


def test_blank_and_repeated_names(read):
    table = read(",a,a,y\n0,5,6,p\n1,7,8,q\n")
    assert table.columns.tolist() == ["column 1", "a", "a (column 3)", "y"]


def test_a_sheet_by_name_and_its_dates(read):
    book = workbook(Big=[["a", "b"]] + [[1, 2]] * 5, Small=[["on", "y"], [datetime(2024, 2, 1), 1]])
    assert read(book, sheet="small")["on"].tolist() == ["2024-02-01 00:00:00"]
    with pytest.raises(TableError, match='no sheet "Smal"'):
        read(book, sheet="Smal")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n,,\n", "is empty"),
        (HEADER, "no rows below"),
        ("a b\n1 2\n", "No line has two cells"),
        (CLEAN.replace("7,true", "7"), "Line 6 has 3 cells"),
        (CLEAN.replace("0.5,false", "0,5,false"), "Line 5 has 5 cells"),
        (CLEAN.replace("no", '"no', 1), "Line 3 has a quote mark"),
        (bytes(range(256)), "not text"),
        (b"PK\x03\x04 cut short", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0", "old or locked"),
        (",".join("a" * 2001), "limit of 2,000 columns"),
        ("\n" * 1_000_001 + CLEAN, "limit of 1,000,000 lines"),
    ],
    ids=range(12),
)
def test_a_bad_file_gets_its_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(TableError, match='no file "gone.csv"'):
        dt.read_table(tmp_path / "gone.csv")


def test_size_limits_also_hold_after_unzipping(read, monkeypatch):
    monkeypatch.setattr(files, "MOST_MEGABYTES", 1)
    with pytest.raises(TableError, match="limit of 1 MB"):
        read(CLEAN * 10_000)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sheet.xml", " " * 2_000_000)
    with pytest.raises(TableError, match="1 MB when unzipped"):
        read(data.getvalue())


@FUZZ
@given(
    rows=st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.sampled_from(["None", 'a 5" disk', "x, y; z", "R&D", "<=50K"]),
            st.sampled_from(["yes", "no"]),
        ),
        min_size=1,
        max_size=8,
    ),
    separator=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from(["", "Results\n\n"]),
)
def test_what_pandas_writes_comes_back(read, rows, separator, end, title):
    table = pd.DataFrame(rows, columns=["size", "kind", "label"])
    found = read(title + table.to_csv(index=False, sep=separator, lineterminator=end))
    assert found.columns.tolist() == table.columns.tolist()
    assert list(found.itertuples(index=False, name=None)) == rows


CELLS = st.sampled_from(
    ["", "", "a", "A", "b", "1", "2", "1.234", '"1,234"', "0,5", "NA", "-", "---", "?", "inf", '"']
    + ["Total", "# x", "true", "FALSE", "$", "5%", "(", "1e999", "2024-01-02", "é", "\0", "sep=;"]
)
GRIDS = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width).map(",".join))
)


@FUZZ
@given(GRIDS.map("\n".join) | st.text() | st.binary(), st.sampled_from([None, None, 0, 1, 2]))
def test_any_file_gives_a_tree_or_a_table_error(read, content, header_line):
    try:
        X, y = dt.prepare(read(content, header_line=header_line))
    except TableError as error:
        assert str(error).endswith(".")
    else:
        assert set(dt.DecisionTree().fit(X, y).predict(X)) <= set(y)


def test_a_notebook_shows_the_message_without_a_traceback(tmp_path):
    with pytest.raises(ValueError) as caught:
        dt.read_table(tmp_path / "absent.csv")
    assert caught.value._render_traceback_() == [f"TableError: {caught.value}"]
