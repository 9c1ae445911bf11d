"""Every way to write a grid gives the answer of its clean form."""

import json

import pytest

CLUES = ["12?1", "2?32", "1232"]
MARKS = ["?.??", "????", "??*?"]
BOARD = ["#..#", "###.", "...#", ".##."]
BOARD_TEXT = "\n".join(["4 2", *BOARD, "-1 -1", ""])
MINE_TEXT = "\n".join(["1", "3 4", *CLUES, ""])


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text)


def separated(by):
    return lambda rows: [by.join(row) for row in rows]


GRID_FORMS = {
    "one string": "\n".join,
    "CRLF": lambda rows: "\r\n".join(rows) + "\r\n",
    "CR": "\r".join,
    "blank lines": lambda rows: "\n \n" + "\n\n".join(rows) + "\n  ",
    "arrays of cells": lambda rows: [list(row) for row in rows],
    "rows of both kinds": lambda rows: [list(rows[0]), ",".join(rows[1]), *rows[2:]],
    "rows that keep their line ends": lambda rows: [row + "\r\n" for row in rows],
    "empty strings at the ends": lambda rows: ["", *rows, ""],
    "indented": lambda rows: [f"  {row} " for row in rows],
    "indented by a tab": lambda rows: [f"\t{row}" for row in rows],
    "indented and spaced": lambda rows: ["\t" + " ".join(row) for row in rows],
    "trailing tab": lambda rows: [rows[0] + "\t", *rows[1:]],
    "full width": lambda rows: [full_width(",".join(row)) for row in rows],
    "quoted": lambda rows: ['"' + '","'.join(row) + '"' for row in rows],
    **{f"separated by {by!r}": separated(by) for by in [*" \t,;\xa0\u3000", "    ", ", ", " ; "]},
}

TEXT_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "UTF-16 LE": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "trailing spaces": lambda text: text.replace("\n", " \xa0\n"),
    "indented": lambda text: "".join("\xa0 " + line for line in text.splitlines(True)),
    "no last line end": str.rstrip,
    "end-of-file mark": lambda text: text + "\x1a",
}

CONTEST_FORMS = {
    "titles": lambda text: "[1321] Sample\n\n样例\n" + text,
    "title in an old encoding": lambda text: ("输入\n" + text).encode("gbk"),
    "full width": full_width,
    "one JSON string": json.dumps,
    "tab in the header": lambda text: text.replace(" ", "\t"),
    "header padded by a spreadsheet": lambda text: text.replace(" ", ",").replace("\n", ",,\n", 1),
}


def assert_same(server, path, body, clean):
    reply, expected = server.post(path, body), server.post(path, clean)
    assert reply.status == 200
    if reply.body != expected.body:
        remarks = dict.fromkeys(["notes", "assumed", "fixes"])
        assert reply.json | remarks == expected.json | remarks


@pytest.mark.parametrize("form", GRID_FORMS)
def test_forms_of_a_grid(server, form):
    write = GRID_FORMS[form]
    puzzle = {"grid": CLUES, "known": MARKS, "explain": True}
    assert_same(server, "/mine", puzzle | {"grid": write(CLUES), "known": write(MARKS)}, puzzle)
    assert_same(server, "/chessboard", {"board": write(BOARD)}, {"board": BOARD})


def as_hexagons(rows, gap, first=0):
    return [" " * (i % 2 != first) * (len(gap) // 2 + 1) + gap.join(x) for i, x in enumerate(rows)]


@pytest.mark.parametrize("gap", ["", " ", "   "])
def test_hexagons_may_be_drawn_with_every_second_row_indented(server, gap):
    clean = {"grid": CLUES, "known": MARKS, "rule": "hex", "echo": True}
    drawn = {"grid": "\n".join(as_hexagons(CLUES, gap)), "known": as_hexagons(MARKS, gap)}
    assert server.post("/mine", clean | drawn).body == server.post("/mine", clean).body
    game = {"picture": ["..*", "...", "*.."], "rule": "hex", "moves": [[1, 1]]}
    drawn_game = game | {"picture": as_hexagons(game["picture"], gap)}
    assert_same(server, "/mine/review", drawn_game, game)
    fixes = server.post("/mine", {"grid": drawn["grid"]}).json["fixes"]
    assert fixes[0]["set"] == {"rule": "hex"}
    mirrored = server.post("/mine", {"grid": as_hexagons(CLUES, gap, first=1), "rule": "hex"})
    assert "Mirror the board" in mirrored.json["detail"] and "fixes" not in mirrored.json


@pytest.mark.parametrize("names", ["Ann\nBo\nCy\n", "Ann\nBjörn\nChloë\n", "大卫\n小明\n安娜\n"])
def test_a_list_of_names_gets_no_legend_for_its_letters(server, names):
    refusal = server.post("/chessboard", names).json
    assert "people" in refusal["detail"] and "legend" not in refusal["detail"]


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_forms_of_a_json_file(server, form):
    clean = json.dumps({"board": BOARD}, indent=2) + "\n"
    assert_same(server, "/chessboard", TEXT_FORMS[form](clean), clean)


@pytest.mark.parametrize("form", TEXT_FORMS | CONTEST_FORMS)
def test_forms_of_a_contest_file(server, form):
    save = (TEXT_FORMS | CONTEST_FORMS)[form]
    assert_same(server, "/mine", save(MINE_TEXT), MINE_TEXT)
    assert_same(server, "/chessboard", save(BOARD_TEXT), BOARD_TEXT)


@pytest.mark.parametrize(
    "grid, clean",
    [
        (["-1", "1_"], ["?1", "1?"]),
        ([[1, None, -1], ["", "-", 1.0]], ["1??", "??1"]),
        ("1,,null\n-1,_,1", ["1??", "??1"]),
        ("1\t\n\t1", ["1?", "?1"]),
        ("\t-1\n1\t1", ["??", "11"]),
        ("1;1\n;\n0;0", ["11", "??", "00"]),
        (" 1 -1  1\n-1  1  0", ["1?1", "?10"]),
        ("1 -1 1\n-1 1 0", ["1?1", "?10"]),
        ("1\u2013\n\u22121", ["1?", "?1"]),
    ],
)
def test_ways_to_hide_a_clue(server, grid, clean):
    assert_same(server, "/mine", {"grid": grid, "explain": True}, {"grid": clean, "explain": True})


@pytest.mark.parametrize(
    "board",
    [["110", "001"], [[1, 1, 0], [False, False, True]], "TRUE;true;0\n0;False;1", "#,#,.,\n.,.,#,"],
)
def test_ways_to_write_a_board_cell(server, board):
    assert_same(server, "/chessboard", {"board": board}, {"board": ["##.", "..#"]})


def test_names_and_rules_ignore_case_and_numbers_may_be_strings(server):
    typed = {"GRID": ["?1?"], "Rule": "MineSweeper", "Total_Mines": " １", "N": "1", "M": 3}
    assert_same(server, "/mine", typed, {"grid": ["?1?"], "rule": "minesweeper", "total_mines": 1})


def test_a_game_id_is_a_square_grid(server):
    clean = {"grid": ["4" + "?" * 14, "?" * 13 + "20"], "rule": "square", "explain": True}
    assert_same(server, "/mine", {"grid": " 15x2:4za20\n", "explain": True}, clean)


def test_contest_text_may_leave_out_its_count_and_its_end_mark(server):
    assert_same(server, "/mine", MINE_TEXT.removeprefix("1\n"), MINE_TEXT)
    assert_same(server, "/chessboard", BOARD_TEXT.removesuffix("-1 -1\n"), BOARD_TEXT)


@pytest.mark.parametrize("row, clean", [("1,,1", "1?1"), ("\t1\t1", "?11"), ("-1;-1;", "???")])
def test_a_contest_row_with_empty_cells_is_not_a_header(server, row, clean):
    assert_same(server, "/mine", f"2 3\n1,1,1\n{row}\n", f"2 3\n111\n{clean}\n")


def test_an_ellipsis_fills_the_declared_width(server):
    typed = BOARD_TEXT.replace("...", "…").replace("..", "…")
    assert_same(server, "/chessboard", typed, BOARD_TEXT)


@pytest.mark.parametrize(
    "encoding, name",
    [("windows-1252", "Zoë €"), ("utf-16le", "Zoë"), ("utf-32", "🎁 Zoë"), ("shift_jis", "表" * 99)],
)
def test_a_body_in_a_named_character_set(server, encoding, name):
    request = {"row_names": [name], "col_names": ["Mon"]}
    for text in (f",Mon\n{name},1\n", json.dumps(request, ensure_ascii=False)):
        answer = server.post(f"/chessboard?solve=false&encoding={encoding}", text.encode(encoding))
        assert answer.json == {"read": {"board": ["#"], **request}}


def test_an_encoding_leaves_a_contest_file_its_answer(server):
    assert server.post("/chessboard?encoding=gbk", BOARD_TEXT).body == b"19\n"
