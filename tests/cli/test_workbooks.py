"""What a spreadsheet shows, hides or gets wrong is read as it stands, or refused."""

import json

import pytest

from tests.writing import open_document, workbook

LAYOUT = ["KD", "2H", "9C", "AD", "TS", "8D", "3H"]
ERROR = b'<c t="e"><v>#REF!</v></c>'
TALLY = ("tally", "--game", "clock")


@pytest.fixture
def read(run, tmp_path):
    def result(command, data, *flags):
        (tmp_path / "book").write_bytes(data)
        return run(*command, tmp_path / "book", "--json", *flags)

    return result


def counts(result):
    line = json.loads(result.stdout)
    return line["wins"], line["games"]


def results(won, lost):
    return [["result"], *[["won"]] * won, *[["lost"]] * lost]


def ods_row(row="", cell="", text="won"):
    return (
        f'<table:table-row {row}><table:table-cell office:value-type="string" {cell}>'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    ).encode()


ODS_ERROR = ods_row(cell='office:string-value="" calcext:value-type="error"', text="#N/A")
ODS_GAP = b'<table:table-row table:number-rows-repeated="%d"><table:table-cell/></table:table-row>'
ODS_HIDDEN = b'<table:table-column table:visibility="collapse"/>'
HIDDEN_B_TO_D = '<col min="2" max="4" hidden="1"/>'
REFUSED = {
    "the column C is hidden": workbook(columns=HIDDEN_B_TO_D, a=[["won", "", "lost"]]),
    "the column A is hidden": open_document(ODS_HIDDEN, "won"),
    "line 2: '#REF!' is a spreadsheet's error": workbook(a=[["won"], [ERROR], ["lost"]]),
    "line 1: '#REF!'": workbook(a=[[ERROR], ["lost"]]),
    "line 2: '#N/A'": open_document("won", ODS_ERROR),
    "line 2: a formula has no value": workbook(a=[["won"], [b"<c><f>B1</f><v/></c>"]]),
    "line 3: a merged cell": workbook(merged="A2:A9", a=results(1, 0)),
    "line 2: a merged cell": open_document(ods_row(cell='table:number-rows-spanned="3"')),
    "line 1: a merged cell": workbook(merged="B1:D1", a=[["Ana", "lost"], ["Ben", "won"]]),
    "line 2: the row is hidden": workbook(a=[["won"], b'<row hidden="1"><c><v>3</v></c></row>']),
    "line 1: the row is hidden": open_document(ods_row('table:visibility="filter"')),
    "the cell XFD1048576 lies far": workbook(
        a=[["won"], b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>']
    ),
    "the cell A1048576 lies far": open_document("won", ODS_GAP % 1_048_574, "lost"),
    "'all' could sum up": workbook(a=results(1, 2), b=results(0, 2), all=results(1, 4)),
    "'sums' could sum up": workbook(a=results(1, 2), sums=[["games", "wins"], [3, 1]]),
    "sheet 'b' line 2: 'lsot'": workbook(a=results(1, 2), b=[["won"], ["lsot"]]),
    "damaged": workbook(a=[[b"<c>"]]),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_could_change_a_count_is_refused_with_its_place(read, words):
    result = read(TALLY, REFUSED[words])
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in " ".join(result.stderr.split())


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_log_with_error_cells_is_refused_as_its_csv_is(read, place):
    rows = [LAYOUT, LAYOUT]
    book = read(["audit"], workbook(a=[*rows[:place], [ERROR] * 7, *rows[place:]]))
    rows.insert(place, ["#REF!"] * 7)
    text = read(["audit"], "\n".join(map(",".join, rows)).encode())
    assert (book.exit_code, book.stderr) == (2, text.stderr)
    assert f"line {place + 1}: '#REF!'" in book.stderr


def test_a_hidden_sheet_is_read_only_by_name(read):
    data = workbook(hidden=["old"], old=results(5, 0), today=results(0, 3))
    assert counts(result := read(TALLY, data)) == (0, 3)
    assert "without the hidden 'old'" in result.stderr
    assert counts(read(TALLY, data, "--sheet", "old")) == (5, 5)
    log = workbook(hidden=["old"], old=[LAYOUT] * 3, today=[LAYOUT])
    assert json.loads(read(["audit"], log).stdout)["layouts"] == 1


def test_a_hidden_column_is_harmless_if_it_is_empty_or_others_are_named(read):
    assert counts(read(TALLY, workbook(columns=HIDDEN_B_TO_D, a=results(1, 2)))) == (1, 3)
    data = workbook(columns=HIDDEN_B_TO_D, a=[["result", "result"], ["lost", "won"]])
    assert counts(read(TALLY, data, "--column", "A")) == (0, 1)


def test_a_sheet_for_each_pupil_is_pooled(read):
    data = workbook(
        Ana=results(1, 3), Ben=results(0, 4), Empty=[], Notes=[["Hi"]], Cy=results(2, 3)
    )
    assert counts(read(TALLY, data)) == (3, 13)
    assert counts(read(TALLY, data, "--sheet", "ana, cy")) == (3, 9)


def test_merged_titles_and_names_and_trailing_empty_rows_are_harmless(read):
    assert counts(read(TALLY, workbook(merged="A1:F1", a=[["Class"], *results(1, 2)]))) == (1, 3)
    rows = [["name", "result"], ["Ana", "won"], ["", "lost"]]
    assert counts(read(TALLY, workbook(merged="A2:A3", a=rows))) == (1, 2)
    assert counts(read(TALLY, open_document("won", "lost", ODS_GAP % 1_048_574))) == (1, 2)
