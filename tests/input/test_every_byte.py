"""No text is dropped in silence: an edit to a valid file shows in what is read, or is remarked."""

import csv
import io
import json
import random
import re

import pytest

# Text between « and » is free, as a comment is, or the name of a variable or of a corner.
BOARDS = [
    "1 0 1\n0 1 1\n",
    "#.#\n.##\n",
    "2 3\n101\n011\n",
    "3x2\n1;0;1\n0;1;1\n",
    "3 1\n#.#\n.##\n###\n-1 -1\n",
    "«Who»,Mon,Tue\nAnn,1,0\nBo,0,1\n",
    '«""»,"V1","V2"\n"Ann\nLee",1,0\n"Bo",0,1\n',
    "|« »| Mon | Tue |\n|---|---|---|\n| Ann | 1 | 0 |\n| Bo | 0 | 1 |\n",
    "     [,1] [,2]\n[1,]    1    0\n[2,]    0    1\n",
    "«A »= «np».array([[1, 0], [0, 1]], dtype=«int8»)",
    "matrix(ZZ, [[1, 0], [0, 1]])",
    "«A »= [1 0\n0 1; 1 1];",
    "[1 0]\n[0 1]\n",
    "['#.', '.#']",
    "«Out[1]»= {{1, 0}, {0, 1}}",
    "Out[«1]//Matrix»Form= 1 0\n 0 1\n",
    "«ans» =\n\n  Column«s» 1 through 2\n\n  1  0\n  0  1\n\n  Column 3\n\n  1\n  1\n",
    "```«csv»\n1,0\n0,1\n```\n",
    "%%MatrixMarket matrix coordinate pattern general\n%« note»\n2 2 2\n1 1\n2 2\n",
]
CLUES = [
    "1?1\n0?2\n",
    "Mines: 2\n2 3\n1?1\n0?2\n",
    "1 ? 1\n0 ? 2\nMines: 2\n",
    "«1»\n2 3\n1?1\n0?2\n",
    "3x2x2\n1H1\n0F2\n",
]


def edits(template):
    """Each text that has one insertion or has lost one letter or digit, outside the free text."""
    text = re.sub("[«»]", "", template)
    is_free = [False] * (len(text) + 1)
    for number, match in enumerate(re.finditer("«.*?»", template)):
        start, end = match.start() - 2 * number, match.end() - 2 * number - 1
        is_free[start:end] = [True] * (end - start)
    for at in (at for at, free in enumerate(is_free) if not free):
        before, after = text[:at], text[at:]
        yield from (before + added + after for added in ("7", "q", " word ", "\n7 7\n"))
        if after[:1].isalnum():
            yield before + after[1:]


@pytest.mark.parametrize(
    "path, template",
    [("/chessboard?", text) for text in BOARDS]
    + [("/chessboard?weighted=true&", text) for text in BOARDS]
    + [("/mine?rule=minesweeper&", text) for text in CLUES],
)
def test_an_edit_is_refused_noted_or_read(server, path, template):
    texts = [re.sub("[«»]", "", template), *edits(template)]
    reply = server.post(path + "solve=false&batch=true", "\n".join(map(json.dumps, texts)))
    clean, *answers = map(json.loads, reply.body.splitlines())
    assert list(clean) == ["read"] and len(answers) == len(texts) - 1
    unseen = [text for text, answer in zip(texts[1:], answers) if answer == clean]
    assert not unseen, repr(unseen)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_table_that_a_csv_writer_saves_is_read(server, delimiter):
    chance = random.Random(1)
    pieces = ['"', ",", ";", "\t", "\n", "\r\n", " ", "'", "|", "=", "[", "é", "1", "<b>"]

    def names(start):
        middles = ("".join(chance.choices(pieces, k=3)) for _ in range(chance.randint(1, 3)))
        return [f"{start}{i}{middle}z" for i, middle in enumerate(middles)]

    texts, expected = [], []
    for _ in range(100):
        rows, cols, text = names("Row"), names("Col"), io.StringIO()
        board = ["".join(chance.choices("#.", k=len(cols))) for _ in rows]
        quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
        writer.writerow([chance.choice(["", "Who"]), *cols])
        writer.writerows([name, *cells] for name, cells in zip(rows, board))
        texts.append(json.dumps(text.getvalue()))
        expected.append({"read": {"board": board, "row_names": rows, "col_names": cols}})
    reply = server.post("/chessboard?solve=false&batch=true", "\n".join(texts))
    for text, line, read in zip(texts, reply.body.splitlines(), expected, strict=True):
        assert json.loads(line) == read, text
