"""Run by `sage -python`: times rook_vector() on each board of the JSON list on standard input."""

import json
import sys
import time

from sage.all import ZZ, matrix

for board in json.load(sys.stdin):
    cells = matrix(ZZ, [[int(cell == "#") for cell in row] for row in board])
    start = time.perf_counter()
    counts = cells.rook_vector()
    print(json.dumps([time.perf_counter() - start, [str(count) for count in counts]]))
