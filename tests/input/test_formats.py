"""Files as programs write them are read as what they hold, and a second reading is never silent."""

import re

import pytest

MATRIX = [[1, 0, 0, 1], [1, 1, 0, 0], [0, 1, 1, 1]]
BOARD = ["#..#", "##..", ".###"]
CLUES = ["??10", "2221", "001?"]
FLAGS = ["**??", "????", "???*"]


def table(cell=str, between=",", row="{}\n", rows=MATRIX):
    return "".join(row.format(between.join(map(cell, cells))) for cells in rows)


def labelled(head, names, between=","):
    return table(between=between, rows=[head] + [[a, *b] for a, b in zip(names, MATRIX)])


def market(kind, *lines):
    return "\n".join([f"%%MatrixMarket matrix {kind}", "% a comment", *lines, ""])


BOARD_FILES = {
    "CSV": table(row="{}\r\n"),
    "floats": table(lambda x: f"{x:.1f}"),
    "numpy.savetxt": table(lambda x: f"{x:.18e}", " "),
    "numpy print": "[[1. 0. 0.\n  1.]\n [1. 1. 0.\n  0.]\n [0. 1. 1.\n  1.]]",
    "numpy repr": f"array({MATRIX}, dtype=int8)",
    "numpy booleans": "[" + table(lambda x: f"{bool(x)!s:>5}", " ", " [{}]\n") + "]",
    "Python": f"A = {MATRIX}\n",
    "Python tuples": str([tuple(row) for row in MATRIX]),
    "Python strings": str(BOARD),
    "JSON strings": str(BOARD).replace("'", '"'),
    "Sage": table(between=" ", row="[{}]\n"),
    "Sage call": f"matrix(ZZ, {MATRIX})",
    "PARI": "%1 = [1, 0, 0, 1; 1, 1, 0, 0; 0, 1, 1, 1]",
    "PARI display": table(between=" ", row="\n[{}]\n"),
    "MATLAB": "A = [1 0 0 1\n     1 1 0 0\n     0 1 1 1];\n",
    "MATLAB display": "A =\n\n  3×4 logical array\n\n" + table(between="   ", row="   {}\n"),
    "MATLAB blocks": "ans =\n\n  Columns 1 through 3\n\n  1  0  0\n  1  1  0\n  0  1  1\n\n"
    "  Column 4\n\n  1\n  0\n  1\n",
    "Mathematica": "Out[1]= " + str(MATRIX).replace("[", "{").replace("]", "}"),
    "IPython": f"Out[3]: array({MATRIX})",
    "size line": "3 4\n" + table(between=" "),
    "size as a product": "4x3\n" + table(between=""),
    "MATLAB lines and semicolons": "A = [1 0 0 1\n1 1 0 0;\n0 1 1 1;\n];",
    "PARI wrapped": "[1, 0,\n0, 1; 1, 1, 0\n, 0; 0, 1, 1, 1]",
    "MatrixForm": "Out[2]//MatrixForm= " + table(between=" "),
    "R print": labelled([" ", *(f"[,{j}]" for j in "1234")], ["[1,]", "[2,]", "[3,]"], " "),
    "R print with names": labelled([" ", *"abcd"], ["[1,]", "[2,]", "[3,]"], " "),
    "R blocks": "  [,1] [,2] [,3]\nx 1 0 0\ny 1 1 0\nz 0 1 1\n  [,4]\nx 1\ny 0\nz 1\n",
    "Markdown": "| Mon | Tue | Wed | Thu |\n|:--|---|---|--:|\n" + table(between="|", row="|{}|\n"),
    "Markdown with no header": "| | | | |\n|-|-|-|-|\n" + table(between=" | ", row="| {} |\n"),
    "Markdown from pandas": labelled(["|", 0, 1, 2, 3], [f"|{i}" for i in range(3)], "|")
    .replace("\n", "|\n")
    .replace("\n", "\n|--:|--:|\n", 1),
    "numbered under id": labelled(["id", *"ABCD"], [1, 2, 3]),
    "first row on the fence": "```" + table() + "```",
    "pandas": labelled(["", 0, 1, 2, 3], range(3)),
    "pandas print": labelled([" ", 0, 1, 2, 3], range(3), "  "),
    "R": labelled(['""', '"V1"', '"V2"', '"V3"', '"V4"'], ['"1"', '"2"', '"3"']),
    "numbers beside words": labelled(["", "Mon", "Tue", "Wed", "Thu"], [101, 205, 101]),
    "words beside numbers": labelled(["", 1, 0, 1, 1], ["Ann", "Bo", "Cy"]),
    "named corner": labelled(["Name", *"ABCD"], ["Ann Lee", "Bo", "Cy"], "\t"),
    "spreadsheet padding": labelled(["", *"ABCD"], "xyz").replace("\n", ",,\n") + ",,,,,,\n",
    "empty rows at the end": table(lambda x: f"{x:.0E}") + ",,,\n,,,\n",
    "fenced": "```csv\n" + table() + "```\n",
    "Matrix Market": market(
        "coordinate pattern general", "3 4 8", *"3 4,1 1,1 4,2 1,2 2,3 2,3 3,1 1".split(",")
    ),
    "Matrix Market array": market("array real general", "3 4", *"110011001101"),
}

# text: what `read` holds besides the grid
CLUE_FILES = {
    "3 4\n??10\n2221\n001?\n": {},
    "1\n3 4\n??10\n2221\n001?\n": {},
    "3 4 3\n- - 1 0\n2 2 2 1\n0 0 1 -\n": {"total_mines": 3},
    "4x3x3\nFF10\n2221\n001F\n": {"total_mines": 3, "known": FLAGS},
    "Mines: 3\nHH10\n2221\n001H\n": {"total_mines": 3},
    "Total mines = 3\n3 4\n**10\n2221\n001*\n": {"total_mines": 3, "known": FLAGS},
    "3 4\nMines: 3\n??10\n2221\n001?\n": {"total_mines": 3},
    "??10\n2221\n001?\nMines: 3\n": {"total_mines": 3},
    "Mines: 3\n[[-1, -1, 1, 0], [2, 2, 2, 1], [0, 0, 1, -1]]": {"total_mines": 3},
    "https://example.org/p?mines_play/4/3/h102221001": {},
    "|a|b|c|d|\n|--|--|--|--|\n| | |1|0|\n|2|2|2|1|\n|0|0|1|-|\n": {},
    "[[nan nan  1.  0.]\n [ 2.  2.  2.  1.]\n [ 0.  0.  1. nan]]": {},
    "[[None, -1, 1, 0], [2, 2, 2, 1], [0, 0, 1, -1.0]]": {},
    "https://example.org/p?mines/4/3/h102221001": {},
    "http://example.org/p.html?type=player&mines/4/3/h102221001": {},
    "example.org/p?mines/4/3/g.102221001g/": dict.fromkeys(
        ["known", "given"], ["?.??", "????", "????"]
    ),
}


def read(server, path, text, query=""):
    """What is read, which must not depend on whether the text is the body, a string or lines."""
    url = f"{path}?solve=false&{query}"
    field = "grid" if path == "/mine" else "board"
    as_body, in_json = server.post(url, text).json, server.post(url, {field: text}).json
    as_lines = server.post(url, {field: re.sub("```[a-z]*", "", text).splitlines()}).json
    assert as_body["read"] == in_json["read"] == as_lines["read"]
    return in_json


@pytest.mark.parametrize("name", BOARD_FILES)
def test_a_board_as_programs_write_it(server, name):
    answer = read(server, "/chessboard", BOARD_FILES[name])
    assert answer["read"]["board"] == BOARD and "notes" not in answer


@pytest.mark.parametrize("text", CLUE_FILES)
def test_clues_as_programs_write_them(server, text):
    expected = {"grid": CLUES, "rule": "minesweeper", **CLUE_FILES[text]}
    assert read(server, "/mine", text, "rule=minesweeper") == {"read": expected}


@pytest.mark.parametrize("text", ["2:4a3a", "2x2h0:4a3a", "www.example.org/m#2x2%3A4a3a"])
def test_mosaic_ids(server, text):
    assert read(server, "/mine", text) == {"read": {"grid": ["4?", "3?"], "rule": "square"}}


@pytest.mark.parametrize(
    "query, text",
    [
        ("legend=.=zero,x=hidden", "xx1.\n2221\n..1x\n"),
        ("legend=space=hidden", "  10\n2221\n001\n"),
        ("legend=space=hidden&header=true", "3 4\n  10\n2221\n001\n"),
        ("legend=9=hidden", "9910\n2221\n0019\n"),
        ("legend=10=hidden", "10,10.0,1,0\n2,2,2,1\n0,0,1,10\n"),
        ("legend=%E2%96%A0=hidden", "■■10\n2221\n001■\n"),
        ("legend=,=hidden", ",,10\n2221\n001,\n"),
        ("header=true", "a,b,c,d\n,,1,0\n2,2,2,1\n0,0,1,\n"),
        ("header=true", "0,1,2,3\n,,1,0\n2,2,2,1\n0,0,1,\n"),
    ],
)
def test_fields_settle_what_tools_disagree_on(server, query, text):
    expected = {"grid": CLUES, "rule": "square"}
    assert read(server, "/mine", text, f"rule=mosaic&{query}") == {"read": expected}


@pytest.mark.parametrize(
    "path, query, text, rows, says",
    [
        ("/mine", "legend=space=hidden", "2 4\n  10\n222\n", ["??10", "222?"], "as the size"),
        ("/mine", "legend=x=hidden", "5x1x1\nxx1xx\n", ["??1??"], "as the size"),
        ("/mine", "legend=10=hidden", "10\n1\n", ["?", "1"], None),
        ("/mine", "legend=.=zero", "1.\n2.\n", ["10", "20"], None),
        ("/mine", "", "2 2\n11\n11\n", ["11", "11"], None),
        ("/mine", "", "02\n11\n11\n", ["02", "11", "11"], None),
        ("/mine", "", "0\n", ["0"], None),
        ("/mine", "", "1\n1\n", ["1", "1"], "size line"),
        ("/mine", "", "Remaining mines: 3\n2 2\n11\n11\n", ["11", "11"], "title"),
        ("/mine", "", "Level 2, total mines = 3\n11\n11\n", ["11", "11"], "rest of its text"),
        ("/mine", "", "\n11\n11\n\n", ["11", "11"], None),
        ("/mine", "header=true", "2x2x1\n1 2\n1 1\n", ["12", "11"], None),
        ("/chessboard", "", "1\n0\n\n", ["#", "."], "size line"),
        ("/chessboard", "header=true", "3 600\n011\n110\n111\n", [".##", "##.", "###"], None),
        ("/chessboard", "", "My board\n2x1\n10\n", ["#."], "title"),
        ("/chessboard", "", "My board\n,Mon,Tue\nAnn,1,0\n", ["#."], "title"),
        ("/chessboard", "", "1 - A = [1 0]", ["#."], "title"),
        ("/chessboard", "header=true", "1\n#\n", ["#"], None),
        ("/mine", "", "Level one\n11\n11\n", ["11", "11"], "title"),
        ("/mine", "", "Level\n1,2,,\n1,1,1,1\n0,0,0,0\n", ["12??", "1111", "0000"], "title"),
        ("/mine", "header=true", "1 2 3\n111\n000\n", ["111", "000"], None),
        ("/chessboard", "header=true", "2\n101\n110\n", ["#.#", "##."], None),
        ("/chessboard", "", "Seats\n1\n0\n", ["."], "as the size"),
        ("/chessboard", "", "1.0\n0.0\n", ["#..", "..."], "one column"),
        ("/chessboard", "", "# a b\n1 0\n", ["#."], "title"),
        ("/chessboard", "", ">> A\nA =\n\n     1     0\n", ["#."], "title"),
        ("/chessboard", "", ">>> a\narray([[1, 0]])\n", ["#."], "title"),
    ],
)
def test_a_note_comes_only_with_a_choice(server, path, query, text, rows, says):
    query += "&rule=cross" * (path == "/mine")
    for body in (text, {"grid" if path == "/mine" else "board": text}):
        answer = server.post(f"{path}?solve=false&{query}", body).json
        assert rows in answer["read"].values()
        assert (says in answer["notes"][0]) if says else ("notes" not in answer)


def test_joiners_stay_in_the_names_of_a_table(server):
    names = ["علی\u200cرضا", "Riru 👩\u200d🔬"]
    answer = read(server, "/chessboard", ",Mon\n" + "".join(f"{name},1\n" for name in names))
    assert answer["read"]["row_names"] == names


def test_names_are_kept_whole(server):
    text = ',"Lee, Ann","say ""Bo"""\nCy,1,0\n'
    names = {"row_names": ["Cy"], "col_names": ["Lee, Ann", 'say "Bo"']}
    assert read(server, "/chessboard", text)["read"] == {"board": ["#."], **names}


@pytest.mark.parametrize(
    "text, weights",
    [
        ("2,-1\n3.0,9007199254740991\n0,1e3\n", [[2, -1], [3, 2**53 - 1], [0, 1000]]),
        (market("coordinate integer symmetric", "2 2 2", "1 1 5", "2 1 -3"), [[5, -3], [-3, 0]]),
        (market("array real symmetric", "2 2", "5", "3", "7"), [[5, 3], [3, 7]]),
        (market("array real skew-symmetric", "2 2", "4"), [[0, -4], [4, 0]]),
    ],
)
def test_weights(server, text, weights):
    assert read(server, "/chessboard", text, "weighted=true")["read"] == {
        "board": weights,
        "weighted": True,
    }


@pytest.mark.parametrize(
    "text",
    [
        "0.5 1e-300\n.25 2\n",
        "0,5;1E-300\n0,25;2\n",
        "0,5\t1,0e-300\n,25\t2,0\n",
        '"0,5","1e-300"\n"0,25",2\n',
        "array([[5.0e-001, 1.0e-300],\n       [2.5e-001, 2.0e+000]])",
        "A =\n\n   0.5000   1e-300\n   0.2500   2.0000\n",
        market("array real general", "2 2", "0.5", "0.25", "1e-300", "2"),
        market("coordinate real general", "2 2 4", "2 2 2", "1 1 .5", "2 1 .25", "1 2 1e-300"),
    ],
)
def test_real_weights(server, text):
    expected = {"board": [[0.5, 1e-300], [0.25, 2]], "real": True}
    assert read(server, "/chessboard", text, "real=true") == {"read": expected}


def test_real_weights_in_a_column_and_in_a_list(server):
    cells = {"n": 2, "m": 1, "cells": [[1, 0, 0.1 + 0.2], [0, 0]]}
    for body in ("1\n0.30000000000000004\n", cells):
        answer = server.post("/chessboard?real=true&header=false&solve=false", body).json
        assert answer["read"]["board"] == [[1], [0.1 + 0.2]]


def test_cells_and_holes_are_the_board(server):
    places = {mark: [] for mark in "#."}
    for row in reversed(range(3)):
        for col in range(4):
            places[BOARD[row][col]].append([row, col])
    expected = server.post("/chessboard?echo=true", {"board": BOARD}).json
    for field in ({"cells": places["#"]}, {"holes": places["."]}):
        assert server.post("/chessboard?echo=true&n=3&m=4", field).json == expected


def test_a_large_list_is_sorted_and_echoed_as_a_list(server):
    cells = [[i * 7919 % 70000, i * 104729 % 70000] for i in range(1000)]
    answer = server.post("/chessboard", {"n": 70000, "cells": cells, "solve": False}).json
    assert answer == {"read": {"n": 70000, "m": 70000, "cells": sorted(cells)}}


@pytest.mark.parametrize(
    "path, body, says",
    [
        ("/mine", {"grid": ["1?"]}, 'cross was used.*"rule": "minesweeper"'),
        ("/mine?rule=cross", " 2\n 1\n", r"margin.*\?legend=space=hidden"),
        ("/mine?rule=cross", {"grid": "  \n11\n"}, "margin"),
        ("/mine?rule=cross", "0,1,2\n1,1,1\n", r"column numbers.*\?header=true"),
        ("/mine?rule=cross", "01234\n11111\n", "column numbers"),
        ("/mine?rule=cross", "1 1 1\n     \n1 1 1\n", "margin"),
        ("/mine?rule=cross", {"grid": ["1,", "2,2", "4,2", "2,1"]}, "could be a size line"),
        ("/mine?rule=cross", ",0,1\n0,1,1\n1,1,1\n", "column numbers"),
        ("/mine?rule=cross", {"grid": "2 2\n1 1\n1 1"}, "size line"),
        ("/mine?rule=cross&echo=true", "2 2\n1 1\n1 1\n", r"as the size.*\?header=false"),
        ("/mine?rule=cross&echo=true", "1,3,\n1,1,1\n", "as the size"),
        ("/mine?rule=cross", "1 2\n1 1\n0 0\n", "starts as a contest file"),
        ("/mine?rule=cross&echo=true", "2x2x1\n1 2\n1 1\n", r"under the title.*\?header=true"),
        ("/mine?rule=cross", "\n2\n1\n", "Empty lines"),
        ("/mine?rule=cross", "2\n\n1\n", "Empty lines"),
        ("/mine?rule=cross", {"grid": "2\r\n1\r\n\r\n"}, "Empty lines"),
        ("/chessboard", {"board": ["1", "#"]}, "could be a size line"),
        ("/chessboard", "#.\n.#\n\n##\n##\n", "blank line"),
        ("/chessboard", "[[1], [1]]\n[[1], [1]]", "Several matrices"),
        ("/chessboard", "[1 1]\n[1 1]\n\n[1 0]\n[1 1]\n", "Several matrices"),
        ("/chessboard?echo=true", "2 600\n##\n##\n", "contest header"),
        ("/chessboard", "Mon,Tue,Wed\n12,1,0\n15,0,1\n", "first column was read as the names"),
        ("/chessboard", "| 1 | 0 |\n|---|---|\n| 0 | 1 |\n", "header could be cells"),
        ("/chessboard", ",a,b\nJörg,1,0\nBo,0,1\n".encode("cp1252"), "not UTF-8"),
        ("/chessboard?weighted=true", "[[1.23456789e+09 1]]", "rounded"),
        ("/chessboard?weighted=true", "Who,Mon\nAnn,3\nBo,1\nTotal,4\n", "totals"),
        ("/chessboard?weighted=true", "3 3 2\n1 1 1\n2 3 1\n", "coordinates"),
        ("/chessboard?weighted=true", "0,5\n1,7\n2,7\n3,2\n", "row numbers"),
        ("/chessboard?weighted=true&header=true", "Week,Mon\n1,5\n2,1\n", "row numbers"),
        ("/chessboard?real=true", "1,234;2\n", "thousands"),
        ("/chessboard", "Seating plan,,\n,,\n1,0,1\n", "title"),
        ("/chessboard?echo=true", "2 2\n##\n##\n", r"contest header.*\?header=true"),
        ("/chessboard?weighted=true", "12\n34\n", "Each character"),
        ("/chessboard", market("coordinate real general", "1 1 1", "1 1 .5"), "not 1"),
    ],
)
def test_a_second_reading_is_noted(server, path, body, says):
    assert re.search(says, server.post(path, body).json["notes"][0])


@pytest.mark.parametrize(
    "query, body, answer",
    [
        ("", "0 1\n0 1\n", {"rook_numbers": ["1", "2", "0"]}),
        ("", "2 3\n###\n###\n", {"rook_numbers": ["1", "6", "6"]}),
        ("k=1", "2 2\n##\n##\n", {"count": "4"}),
        ("header=true", "2 2\n##\n##\n", {"rook_numbers": ["1", "4", "2"]}),
        ("count=true", "2 1\n##\n##\n", {"count": "4"}),
        ("", {"board": "2 2\n##\n##\n-1 -1"}, {"count": "2"}),
        ("k=max", "\033[0;35m\n[1 0]\n\n[1 0]\n\033[0m\n", {"k": 1, "count": "2"}),
        ("k=1", '```json\n{"board": ["##"], "k": "1"}\n```', {"count": "2"}),
    ],
)
def test_a_first_line_is_a_row_a_size_or_a_contest_header(server, query, body, answer):
    assert server.post(f"/chessboard?{query}", body).json == answer


@pytest.mark.parametrize(
    "text, says",
    [("2 1\n##\n##\n", ""), ("Sample\n2 1\n##\n##\n", "title"), ("2 2\n##\n##\n", "the size")],
)
def test_a_contest_answer_has_its_notes_in_a_header(server, text, says):
    note = server.post("/chessboard", text).headers.get("Gridsolve-Note", "")
    assert says in note and bool(says) == bool(note)


def test_a_contest_case_keeps_its_total_and_its_flags(server):
    for text in ["Mines: 2\n1 5\n?1?1?\n", "1 5\nF1?1?\n"]:
        assert server.post("/mine?rule=minesweeper", text).body == b"Case 1:\n*...*\n"


def test_a_last_row_of_zeros_is_not_a_count_of_cases(server):
    assert server.post("/mine?rule=minesweeper", "HHH\n000\n").json["mines"] == ["...", "..."]
