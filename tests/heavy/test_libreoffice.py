"""Files that LibreOffice really wrote."""

import subprocess

import pytest

from explorer import MDP, World
from explorer.files.rows import read_rows
from explorer.model import limits

ROWS = [["cool, calm", "go", "家", 0.25, 1], ["cool, calm", "go", None, 0.75, -2], ["家", "rest", "家", 1, 0]]
SHEETS = {
    "exits": [["Exam grid"], [None, None, 0.5], [None, "#", -1], ["X"]],
    "words": [["empty", "goal"], ["wall", "empty"], ["empty", "hole"]],
    "steps": [[-0.04, -0.04, 1], [-0.04, "#", -0.04]],
    "column": [["X"], [None], [None], [2.5]],
    "rows": [["State", "Action", "Next state", "Probability", "Reward"], *ROWS],
}
# The separator's and the quote's character codes, UTF-8, and lastly whether all text is quoted.
FILTERS = {"commas": "44,34,76", "semicolons": "59,34,76,1,,0,true", "tabs": "9,34,76"}


def flat_sheet(rows, language):
    def cell(value):
        if isinstance(value, int | float):
            return f'<t:table-cell t:style-name="cell" o:value-type="float" o:value="{value}"/>'
        return (
            f'<t:table-cell o:value-type="string"><x:p>{value}</x:p></t:table-cell>'
            if value
            else "<t:table-cell/>"
        )

    spaces = {"office": "office", "t": "table", "x": "text", "s": "style", "n": "datastyle"}
    names = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in spaces.items()
    )
    body = "".join(f"<t:table-row>{''.join(map(cell, row))}</t:table-row>" for row in rows)
    return (
        f"""<?xml version="1.0" encoding="UTF-8"?>
    <office:document {names} office:version="1.2"
      office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
    <o:automatic-styles>
    <n:number-style s:name="local" n:language="{language[:2]}" n:country="{language[3:]}">
    <n:number n:decimal-places="2" n:min-integer-digits="1"/></n:number-style>
    <s:style s:name="cell" s:family="table-cell" s:data-style-name="local"/>
    </o:automatic-styles>
    <o:body><o:spreadsheet><t:table>{body}</t:table></o:spreadsheet></o:body></office:document>
    """.replace("<o:", "<office:")
        .replace("</o:", "</office:")
        .replace(" o:", " office:")
    )


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")

    def save(kind, language="en-US"):
        folder = tmp_path_factory.mktemp("sheets")
        for name, rows in SHEETS.items():
            (folder / f"{name}.fods").write_text(flat_sheet(rows, language), encoding="utf-8")
        command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", kind]
        subprocess.run([*command, *folder.iterdir()], cwd=folder, check=True, capture_output=True)
        return folder

    return save


@pytest.mark.parametrize(("language", "half"), [("en-US", "0.50"), ("de-DE", "0,50")])
@pytest.mark.parametrize("separator", FILTERS)
def test_csv(saved, separator, language, half):
    folder = saved(f"csv:Text - txt - csv (StarCalc):{FILTERS[separator]}", language)
    assert half in limits.text_of(folder / "exits.csv")
    exits, words, steps, column = (World.from_file(folder / f"{name}.csv") for name in list(SHEETS)[:4])
    assert (exits.rows, exits.rewards) == (("..G", ".#H", "X.."), {(0, 2): 0.5, (1, 2): -1})
    assert words.rows == (".G", "#.", ".H")
    assert (steps.rows, steps.rules.r_step) == (("..G", ".#."), -0.04)
    assert (column.rows, column.rewards) == (tuple("X..G"), {(3, 0): 2.5})
    rows = read_rows(limits.text_of(folder / "rows.csv"))
    assert MDP.from_rows(rows, 0.9).rows == MDP.from_rows(ROWS, 0.9).rows


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_a_workbook_is_told_how_to_become_a_map(saved, kind):
    with pytest.raises(ValueError, match="Save the sheet as “CSV UTF-8”"):
        World.from_file(saved(kind) / f"exits.{kind}")
