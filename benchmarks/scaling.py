"""The cases that `oracle fuzz` runs with two workers, against one."""

import json
import subprocess
import sys
from pathlib import Path

SOLUTION = Path(__file__).parent.parent / "examples/iceberg/right/bfs.py"
SECONDS = 30


def cases(workers: int, *solution: Path) -> int:
    words = ["fuzz", *solution, "-n", workers, "--time", SECONDS, "--seed", 1, "--json"]
    command = [sys.executable, "-m", "oracle", *map(str, words)]
    printed = subprocess.check_output(command)
    return sum(json.loads(line)["cases"] for line in printed.splitlines())


if __name__ == "__main__":
    for name, solution in (("references", []), ("Python iceberg", [SOLUTION])):
        one, two = cases(1, *solution), cases(2, *solution)
        print(f"{name}: {one:,} cases with 1 worker, {two:,} with 2: {two / one:.2f}x")
