"""What a small board costs in a batch, against the same board alone on a kept connection."""

import json

from bench.measure import best_of, report
from support import boards


def run(server):
    bodies = [json.dumps({"board": boards.dense(8, 8, seed), "k": 4}) for seed in range(2000)]
    with server.connect() as client:

        def ask(path, body):
            return client.exchange("POST", path, body).body

        alone, answers = best_of(3, lambda: [ask("/chessboard", body) for body in bodies])
        batch = "\n".join(bodies).encode()
        together, lines = best_of(9, lambda: ask("/chessboard?batch=true", batch))
    assert lines == b"".join(answers)
    each = [f"{seconds / len(bodies) * 1e6:.3g} us" for seconds in (together, alone)]
    work = "8x8 board in a batch of 2000"
    report(work, each[0], f"alone {each[1]}", alone / together, at_least=5, aim=20)
