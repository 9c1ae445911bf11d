"""Bad or ambiguous input is refused with its cause and its place."""

import gzip
import re

import pytest

from support import loads

# body, what the detail must say, the members that point at the spot
BAD_MINES = [
    ({"grid": ["11", "16"]}, "row 2, column 2: '6'.*0 to 5", {"field": "grid", "row": 1, "col": 1}),
    ({"grid": ["9"], "rule": "minesweeper"}, "0 to 8", {"col": 0}),
    ({"grid": ["1é"]}, "'é' is not a clue", {"col": 1}),
    ({"grid": [[1, 1.5]]}, "'1.5'", {"col": 1}),
    ({"grid": [[1, True]]}, "'true'", {"col": 1}),
    ({"grid": [[[1]]]}, "not a clue", {"row": 0}),
    ({"grid": [11, 11]}, "row must be a string", {"row": 0}),
    ({"grid": ["11", "1"]}, "row 2: has 1 cell, but the first row has 2", {"row": 1}),
    ({"grid": []}, "empty", {"field": "grid"}),
    ({"grid": [[]]}, "empty", {"field": "grid"}),
    ({"grid": None}, "missing", {"field": "grid"}),
    ({"grid": ["1."]}, r"Write 0 or \?", {"col": 1}),
    ({"grid": [" 12", "12 "]}, r"indentation.*Write \?", {"row": 1}),
    ({"grid": ["2 1", "12 "]}, r"inner spaces.*Write \?", {"row": 0}),
    ({"grid": ["1 21", "12 1"]}, r"'21'.*Write \?", {"row": 0, "col": 1}),
    ({"grid": ["1   1 1", "1 1   1"]}, r"line up.*Write \?", {"row": 1}),
    ({"grid": [" 1 1", "1 1 "]}, r"line up.*Write \?", {"row": 1}),
    ({"grid": "1,2,\n2,1,"}, "ends with a separator", {}),
    ({"grid": ";1;2\n;2;1"}, "starts with a separator", {"legend": "empty=hidden"}),
    ({"grid": "1 2;2 1"}, "mixes ;", {"row": 0}),
    ({"grid": ["1", "", "1"]}, "row 2: the string is empty", {"row": 1}),
    ({"grid": "2x2:1a"}, "declares 2x2 but describes 2", {"field": "grid"}),
    ({"grid": "4294967296x4294967296:"}, "describes 0", {}),
    ({"grid": "1x1:!"}, "breaks at '!'", {}),
    ({"grid": "1x1:1", "rule": "cross"}, "game ID says square", {"field": "rule"}),
    ({"grid": ["1"], "rule": "tri"}, "cross, square, minesweeper.*not 'tri'", {"field": "rule"}),
    ({"grid": ["1"], "rule": 1}, "must be cross", {"field": "rule"}),
    ({"grid": ["11"], "known": ["?"]}, "1 by 1, but grid is 1 by 2", {"field": "known"}),
    ({"grid": ["11"], "known": ["?x"]}, "not a mark", {"field": "known", "col": 1}),
    ({"grid": ["1"], "total_mines": -1}, "whole number", {"field": "total_mines"}),
    ({"grid": ["1"], "explain": "yes"}, "true or false", {"field": "explain"}),
    ({"grid": ["11"], "n": 1}, "square", {"field": "n"}),
    ({"grid": ["11"], "m": 3}, "columns, which is 2", {"field": "m"}),
    (" \n", "empty", {}),
    ("2\n1 1\n1\n", "after 1 of its 2 cases", {"line": 3}),
    ("1\n1 1\n1\n1 1\n0\n", "'1 1' follows the last declared case", {"line": 4}),
    ("1 3\n1,1,1\n,,\n", "row of empty cells", {"line": 3}),
    ('Request:\n{"grid": ["1"]}\n', "If this is JSON", {}),
    ("1\n2 2\n11\n\n1x\n", "line 5, row 2, column 2", {"line": 5, "row": 1, "col": 1}),
    ("1\n0 5\n", "empty", {"line": 2}),
    ("99999999999 99999999999\n1\n", "size of 99999999999 by", {"line": 1}),
    ("1 99999999999\n1\n", "under it are 1 by 1", {"line": 1}),
    ("11 11", "--data-binary", {"line": 1}),
    ("3 4\n??10\n2x21\n001?\n", "'x' is not a clue", {"line": 3, "legend": "x=hidden"}),
    ("x12\n111\n", "'x' is not a clue", {"row": 0}),
    ("xxo1\n1111\n", "'x' is not a clue", {"row": 0}),
    ("a,b,c\n1,1,1\n", r"\?header=true", {"row": 0}),
    ("17\n11\n", r"\?rule=minesweeper", {"col": 1}),
    ("10 1 1\n1 1 10\n", "'10' is not a clue", {"col": 0}),
    ("2 3 2\n3 x 3\n2 3 2\n", "row 2, column 2", {"row": 1}),
    ({"grid": ["1", "11"]}, "row 2: has 2 cells", {"row": 1}),
    ("1\ufe0f\u20e3\n1\ufe0f\u20e3\n", "keycap emoji", {"row": 0}),
    ({"grid": ["x."], "legend": "x=hidden"}, '"legend": "x=hidden,.=zero"', {"col": 1}),
    ({"grid": ["1"], "legend": "x=usable"}, "zero, hidden, mine or safe", {"field": "legend"}),
    ({"grid": ["1"], "legend": "x"}, "no meaning", {"field": "legend"}),
    ({"grid": ["1"], "legend": "x=mine,x=safe"}, "two meanings", {"field": "legend"}),
    ({"grid": ["1"], "legend": ["x"]}, "must be an object", {"field": "legend"}),
    ({"grid": ["F1"], "known": [".?"]}, "grid marks this cell as a mine", {"col": 0}),
    ({"grid": "1 2 1\n?1", "total_mines": 2}, "declares 1 mines", {"field": "total_mines"}),
    ({"grid": "Mines: 2\n2x1x1\n?1"}, "title says 2", {"line": 2}),
    ({"grid": "3x2\n11\n11\n11"}, "size of 2 by 3", {"line": 1}),
    ({"grid": "3 4\n1111\n1111", "header": True}, "size of 3 by 4", {"line": 1}),
    ({"grid": "Level\n3 4\n1111\n1111"}, "size of 3 by 4", {"line": 2}),
    ({"grid": "111\n111\nMade by hand"}, "'Made'.*move it to the top", {"row": 2}),
    ({"grid": "https://example.org/js/lightup.html#3x3:a1g"}, "another puzzle", {}),
    ({"grid": "2\n1 1\n1\n1 1\n0\n"}, "2 cases.*not inside JSON", {"cases": 2}),
    ({"grid": "9x9n10:4,4,m0a1"}, "Mines game ID", {}),
    ({"grid": "5x5#123"}, "random seed", {}),
    ({"grid": "https://example.org/p?nurikabe/3/3/g"}, "link", {}),
    ({"grid": "https://example.org/p?mines/1/1/11"}, "describes more", {}),
    ({"grid": "https://example.org/p?mines/1/1/c"}, "breaks at 'c'", {}),
    ({"grid": ["1"], "seed": 2**53}, r"below 2\^53", {"field": "seed"}),
    ("%%MatrixMarket matrix array real general\n1 1\n1\n", "only as a board", {"line": 1}),
    ("grid=11%0A11", "form upload", {}),
]

MARKET = "%%MatrixMarket matrix coordinate pattern general\n"
BAD_BOARDS = [
    ({"k": 1}, "missing", {"field": "board"}),
    ({"board": {}}, "wrong type", {"field": "board"}),
    ({"board": ["#"], "rooks": 1}, "rooks: unknown field.*board, .*k", {"field": "rooks"}),
    ('{"board": ["#"], "k": null, "K": 1}', "repeated", {"field": "k"}),
    ('{"board": ["#"], "k": 1e999}', "whole number", {"field": "k"}),
    ({"board": ["#"], "k": 0.5}, "whole number", {"field": "k"}),
    ({"board": ["#"], "k": "two"}, "whole number", {"field": "k"}),
    ({"board": ["#"], "example": True}, "Add k", {"field": "example"}),
    ({"board": [[1, 2]]}, "row 1, column 2", {"col": 1}),
    ({"board": "#,,#"}, "cell is empty", {"col": 1}),
    ({"board": [" #", "# "]}, r"space may stand.*Write \.", {"row": 1}),
    ({"board": ["#…"]}, "ellipsis", {"col": 1}),
    ({"board": ["#\0#"]}, "NUL", {"line": 1}),
    ("3 1\n…#…\n###\n###\n", "more than one ellipsis", {"line": 2}),
    ("1 1\n#…\n", "full without its ellipsis", {"line": 2}),
    ("3 1\n###\n###\n-1 -1\n", "declares 3 rows, but 2 follow", {"line": 1}),
    ("1 1\n#\n#\n", "header of case 2", {"line": 3}),
    ("1 1\n#\n-1 -1\n1 1\n#\n", "follows the closing", {"line": 4}),
    ("#.\n2 1\n#.\n.#\n", "'2' is not a board cell", {"line": 2}),
    ("Sample\nInput\n", "not a board cell", {"line": 1}),
    ("3 4\n#..#\n####\n#.x#\n", "'x' is not a board cell", {"line": 4}),
    ("3 3\n111\n111\n", "size of 3 by 3", {"line": 1}),
    ("3\n1 0 1\n1 1 1\n", "size of 3 by 3", {"line": 1}),
    ("| 1 | 0 |\n| 1 |\n", "has 1 cell", {"line": 2}),
    ("101,\n110,\n", "every row ends with ','", {"line": 1}),
    ("3 3 3\n1 1\n2 2\n3 3\n", "banner is missing", {"line": 1}),
    ("1 1\n2 3\n3 2\n", "coordinates", {"line": 2}),
    ("Mon,Tue\nAnn,1,0\nBo,0,1\n", "no corner cell", {"line": 1}),
    (",A,B\nAnn,1,1\nBo,1,0\nTotal,2,1\n", r"last row .* totals, remove it\.$", {"line": 4}),
    (",A,B,Sum\nAnn,1,1,2\nBo,1,0,1\n", r"last column .* totals, remove it\.$", {"col": 2}),
    ({"board": "0.5,,1", "real": True}, "is empty. Write a number", {"col": 1}),
    ("Ann,1,0\nBo,0,1\n", "each row starts with a name", {"line": 1}),
    ("np.diag([1, 1, 1])", r"np.diag\(...\)' is code", {"line": 1}),
    ("np.eye(3)", "is code", {"line": 1}),
    ("m <- matrix(c(1, 0, 1, 1), nrow=2)", "is code", {"line": 1}),
    ("matrix([1, 0, 1, 1], nrows=2)", "print its result", {"line": 1}),
    ("array([1, 0, 0, 1], dtype=int).reshape(2, 2)", "print its result", {"line": 1}),
    ("['#.', x '.#']", "breaks at 'x", {"line": 1}),
    ("A =\n\n   1.0e+03 *\n\n    1.0000    0.0020\n", "scale factor", {"line": 3}),
    ("   1.0e+03 *\n    1.0000    0.0020\n", "scale factor", {"line": 1}),
    ("A =\n\n  Columns 3 through 4\n\n  1  0\n", "Copy it whole", {"line": 1}),
    ("     [,1] [,2]\n[5,]    1    0\n[6,]    0    1\n", "Copy it whole", {"line": 1}),
    ({"board": "1/2 1", "weighted": True}, "fraction", {"col": 0}),
    ({"board": "1 2j", "weighted": True}, "complex", {"col": 1}),
    ({"board": "0.5 1", "weighted": True}, "whole number.*real", {"col": 0}),
    ({"board": "0.5\n0.2", "weighted": True}, "whole number.*real", {"row": 0}),
    ({"board": "2,500\t1", "weighted": True}, "'2,500'.*thousands", {"col": 0}),
    ({"board": "2,500 1", "weighted": True}, "thousands", {"row": 0}),
    ({"board": "1,234\t0.5", "real": True}, "thousands", {"field": "board"}),
    ({"board": [[0.5, -0.5]], "real": True}, "negative", {"col": 1}),
    ({"board": "1 1e-400", "real": True}, "out of range", {"col": 1}),
    ({"board": "1 1e400", "real": True}, "out of range", {"col": 1}),
    ({"n": 1, "cells": [[0, 0, 5e-324]], "real": True}, "out of range", {"field": "cells"}),
    ('{"board": [["\\"", 1e-400]], "real": true}', "1e-400 is out of range", {"line": 1}),
    ({"board": ["#"], "batch": True}, "in the query", {"field": "batch"}),
    ({"board": ["#"], "encoding": "gbk"}, "in the query", {"field": "encoding"}),
    ("0,1,2\n1,1,0\n", r"column numbers, add \?header=true", {"col": 2}),
    (",0,1\n0,1,0\n1,0,1\n", r"cell is empty.*\?header=true", {"row": 0}),
    ("1,7\n1,1\n", r"\?weighted=true", {"col": 1}),
    ("#,x\n#,#\n", r"\?legend=x=usable", {"legend": "x=usable"}),
    ("[[1 0 ... 1]\n ...\n [0 1 ... 1]]", "left out in printing", {"line": 2}),
    ("[[1, 0], [0, 1]", "ends early", {"line": 1}),
    ("[[[1]]]", "breaks at", {"line": 1}),
    ("[1 0; 0 1]'", "print its result", {"line": 1}),
    ("5x5:y", "holds a grid of clues", {}),
    (MARKET + "2 2 2\n1 1\n", "after 1 of its 2 entries", {"line": 3}),
    (MARKET + "2 2 1\n0 1\n", "outside the matrix", {"line": 3}),
    (MARKET + "2 2 1\n1 1\n2 2\n", "follows the last entry", {"line": 4}),
    ({"cells": [[0, 0]]}, "Add n", {"field": "cells"}),
    ({"n": 2, "cells": [[0, 0], [2, 0]]}, "item 2.*outside", {"field": "cells"}),
    ({"n": 2, "cells": [[0, 0, 5]]}, '"weighted": true', {"field": "cells"}),
    ({"n": 2, "cells": [[0, 1, 5]] * 2, "weighted": True}, "twice", {"row": 0, "col": 1}),
    ({"n": 2, "holes": [1]}, "item 1 is not a cell", {"field": "holes"}),
    ({"n": 1, "cells": [], "board": ["#"]}, "only one", {}),
    ({"board": [[1, 0.5]], "weighted": True}, "whole number", {"col": 1}),
    ({"board": [[2**53]], "weighted": True}, r"below 2\^53", {"col": 0}),
    ({"board": ["#"], "tolerance": 2}, "between 0 and 1", {"field": "tolerance"}),
    ('--x\r\nContent-Disposition: form-data; name="f"\r\n\r\n#\r\n--x--', "form upload", {}),
    (b"PK\3\4\0\0", "Save the sheet as CSV", {}),
    (b"2 1\n#\x85\n##\n", r"'\\x85'.*UTF-8", {"line": 2}),
    ("1 1\n#\n".encode("utf-16-le"), "NUL.*byte-order mark", {"line": 1}),
]


@pytest.mark.parametrize(
    "path, body, says, spot",
    [("/mine", *case) for case in BAD_MINES] + [("/chessboard", *case) for case in BAD_BOARDS],
)
def test_an_invalid_request_names_its_cause_and_place(server, path, body, says, spot):
    reply = server.post(path, body)
    assert reply.problem == "invalid-request"
    assert re.search(says, reply.json["detail"])
    assert spot.items() <= reply.json.items()


@pytest.mark.parametrize(
    "body, says",
    [
        ('{"board": ["#"', "line 1, column 15: the JSON ends early"),
        ('{\r\n"board": ["#"],\r\n"k" 1}', "line 3, column 5.*near '1}'"),
        ('{"board": ["#"],}', "no comma before"),
        ('{"board": ["#"]} x', "column 18"),
        ('{"board": ["#\\uZZZZ"]}', "column 14.*hexadecimal"),
        ('{"board": ["#\\u12', "hexadecimal"),
        ('{"board": ["\\ud800"]}', "line 1"),
        (b'{"board": ["#\xff"]}', "column 14.*UTF-8"),
        (b'{"board": ["\xed\xa0\x80"]}', "UTF-8"),
        (b'{"board": ["#\x00#"]}', "column 14.*NUL"),
        ('{"board": ' + "[" * 5000, "nested too deeply"),
    ],
)
def test_broken_json_names_its_line_and_column(server, body, says):
    reply = server.post("/chessboard?memory_mb=1", body)
    assert reply.problem == "invalid-json"
    assert re.search(says, reply.json["detail"])


@pytest.mark.parametrize(
    "url, field",
    [
        ("/mine?timeout_ms=soon", "timeout_ms"),
        ("/mine?timeout_ms=0", "timeout_ms"),
        ("/mine?timeout_ms=5%00", "timeout_ms"),
        ("/mine?memory_mb", "memory_mb"),
        ("/mine?memory_mb=1&MEMORY_MB=2", "memory_mb"),
        ("/mine?k=1", "k"),
        ("/mine?grid=1", "grid"),
        ("/mine?hint=maybe", "hint"),
        ("/mine?n=1&N=1", "n"),
        ("/mine?legend=x%00", "legend"),
        ("/mine?legend=" + "x" * 500, "legend"),
        ("/mine?encoding=klingon", "encoding"),
        ("/mine?encoding=ascii//IGNORE", "encoding"),
        ("/mine?encoding=utf-32", "encoding"),
        ("/mine?rule=", "rule"),
        ("/mine?rule=square", "rule"),
        ("/chessboard?rule=cross", "rule"),
    ],
)
def test_a_bad_query_parameter_is_named(server, url, field):
    reply = server.post(url, {"grid": ["1"], "rule": "cross"})
    assert (reply.problem, reply.json["field"]) == ("invalid-request", field)


def test_quoted_input_is_cut_short_and_made_printable(server):
    reply = server.post("/mine", {'"\\\x1b\n' + "é" * 1000: 1})
    assert re.match(r'"\\\\x1B\\x0Aé+\.\.\.: unknown field', reply.json["detail"])


def test_noise_is_refused_and_costs_no_worker(serve):
    server = serve()
    for seed in range(100):
        assert server.post("/mine", loads.noise(200, seed)).status == 400
    assert server.metric("worker_restarts_total") == 0


def test_fields_are_refused_for_several_contest_cases(server):
    reply = server.post("/mine?explain=true", "2\n1 1\n1\n1 1\n0\n")
    assert (reply.problem, reply.json["cases"]) == ("invalid-request", 2)


@pytest.mark.parametrize("headers", [{"Content-Encoding": "gzip"}, {}])
def test_a_compressed_body_is_named(server, headers):
    with server.connect() as client:
        reply = client.start("POST", "/mine", gzip.compress(b"11\n11\n"), headers).finish()
    assert (reply.status, reply.problem) == (415, "unsupported-encoding")


@pytest.mark.parametrize(
    "path, body",
    [
        ("/chessboard", {"n": 2 * 10**9, "holes": []}),
        ("/chessboard", {"n": 10**5, "holes": []}),
        ("/chessboard", {"n": 10**30, "m": 1, "cells": []}),
        ("/chessboard", MARKET + "2000000000 2000000000 0\n"),
        ("/mine", "https://example.org/p?mines/100000/100000/"),
        ("/mine?legend=space=hidden", "1" * 10**5 + "\n" * 10**5),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_size_far_beyond_the_limits_is_refused_unread(server, path, body):
    reply = server.post(path, body)
    assert reply.problem == "memory-limit" and "A size of" in reply.json["detail"]
