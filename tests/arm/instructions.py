"""The instructions that the rook kernels take on Arm, and on x86 with and without AVX2.

Emulation gives no times, but qemu can log each block of code that it runs. Only our own code is
counted, which leaves out libc and GMP. See tests/arm/run."""

import random
import re
import subprocess
import sys
import tempfile
from collections import Counter

from bench.costs import GOALS
from bench.dense import weights
from support import boards

VECTOR = re.compile(r"\b(v\d+\.\d*[bhsd]|q\d+)\b")
SOFT_FLOAT = re.compile(r"__\w+tf\w*")  # libgcc's functions for long double, such as __multf3


def weighted(board):
    rng = random.Random(0)
    return [[rng.randint(1, 9) * (cell == "#") for cell in row] for row in board]


# A small board for each kernel; its k, or -1 for all; the goal; the samples.
CASES = {
    "sieve": (lambda: boards.dense(23, 23), 23, "count", 0),
    "minors": (lambda: boards.dense(20, 20), 20, "probabilities", 0),
    "heavy": (lambda: weights(17, 1000), 17, "count", 0),
    "heavy minors": (lambda: weights(14, 1000), 14, "probabilities", 0),
    "signs": (lambda: boards.dense(17, 17), -1, "count", 0),
    "gradient": (lambda: boards.dense(18, 18), 9, "probabilities", 0),
    "subsets": (lambda: boards.dense(13, 16), -1, "count", 0),
    "planar": (lambda: boards.dominoes(30, 30), 450, "count", 0),
    "sweep": (lambda: boards.band(70), -1, "count", 0),
    "weighted sweep": (lambda: weighted(boards.band(35)), -1, "count", 0),
    "sweep marginals": (lambda: boards.band(50), 25, "probabilities", 0),
    "kinds": (lambda: boards.kinds(4, 24, 50), -1, "count", 0),
    "kinds marginals": (lambda: boards.kinds(3, 24, 40), 18, "probabilities", 0),
    "few": (lambda: boards.dense(150, 150), 4, "count", 0),
    "particles": (lambda: boards.dense(36, 36), 36, "estimate", 0),
}


def request(board, k, goal, samples):
    cells = [
        f"{i} {j} {1 if cell == '#' else cell}"
        for i, row in enumerate(board)
        for j, cell in enumerate(row)
        if cell not in (".", 0)
    ]
    head = f"{GOALS.index(goal)} {k} {samples} {len(board)} {len(board[0])} {len(cells)}"
    return "\n".join([head, *cells])


def trace(command, given, what, read):
    """What `read` makes of the lines of qemu's log."""
    with tempfile.TemporaryFile("w+") as file:
        file.write(given)
        file.seek(0)
        streams = {"stdin": file, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen([command[0], "-d", what, *command[1:]], **streams) as qemu:
            result = read(qemu.stderr)
    assert qemu.returncode == 0, f"{command} failed"
    return result


def blocks_in(log):
    """For the address of each block, its instructions, and how many of those are NEON's."""
    blocks = {}
    for block in log.read().decode().split("IN:"):
        code = re.findall(r"^0x(\w+): +(?:[0-9a-f]{2,8} )+ +(\w.*)", block, re.MULTILINE)
        if code:
            vector = sum(bool(VECTOR.search(text)) for _, text in code)
            blocks[int(code[0][0], 16)] = len(code), vector
    return blocks


def profile(command, given):
    """The instructions that each of our functions ran, and those among them that are NEON's."""
    blocks = trace(command, given, "in_asm", blocks_in)
    every, vector = Counter(), Counter()
    for line, runs in trace(command, given, "exec,nochain", Counter).items():
        found = re.match(r"Trace.*?/(\w+)/.*\] (\w+)", line.decode())
        if found:
            counts = blocks.get(int(found[1], 16), (0, 0))
            every[found[2]] += runs * counts[0]
            vector[found[2]] += runs * counts[1]
    return every, vector


def main(arm, x86, *names):
    print(f"{'Millions':16} {'AVX2':>6} {'SSE2':>6} {'Arm':>6}  The longest on Arm, and its NEON")
    for name in names or CASES:
        make, *question = CASES[name]
        given = request(make(), *question)
        totals = [
            profile(["qemu-x86_64", "-cpu", cpu, x86], given)[0].total()
            for cpu in ("max", "qemu64")
        ]
        every, vector = profile(arm.split(), given)
        figures = " ".join(f"{total / 1e6:6.1f}" for total in [*totals, every.total()])
        longest = [
            f"{function} {count / every.total():.0%}, {vector[function] / count:.0%}"
            for function, count in every.most_common(2)
        ]
        print(f"{name:16} {figures}  {'; '.join(longest)}", flush=True)
        soft = sum(count for function, count in every.items() if SOFT_FLOAT.fullmatch(function))
        assert soft < every.total() / 100, f"{name} rests on a long double in software"


if __name__ == "__main__":
    main(*sys.argv[1:])
