"""An encoder of one's own: at most one queen on a line, by halving the line again and again.

nqueens bench 8..10 --encoder 'halving=python3 encoder.py {puzzle.json}'
"""

import itertools
import json
import sys
from pathlib import Path

puzzle = json.loads(Path(sys.argv[1]).read_text())
size: int = puzzle["n"]
blocked = {(row, column) for row, column in puzzle["blocks"]}
fresh = itertools.count(size * size + 1)
# The square (row, column) must be this variable, so a blocked one is set false.
clauses = [[-(row * size + column + 1)] for row, column in sorted(blocked)]


def free(squares: list[tuple[int, int]]) -> list[int]:
    return [
        row * size + column + 1
        for row, column in squares
        if 0 <= column < size and (row, column) not in blocked
    ]


def at_most_one(variables: list[int]) -> int:
    """Returns a variable that is true exactly if one of these is."""
    if len(variables) == 1:
        return variables[0]
    middle = len(variables) // 2
    left, right = at_most_one(variables[:middle]), at_most_one(variables[middle:])
    either = next(fresh)
    clauses.extend([[-left, -right], [-left, either], [-right, either]])
    clauses.append([-either, left, right])
    return either


lines = range(size)
rows = [free([(row, column) for column in lines]) for row in lines]
columns = [free([(row, column) for row in lines]) for column in lines]
diagonals = [
    free([(row, start + step * row) for row in lines])
    for start in range(-size, 2 * size)
    for step in (1, -1)
]
clauses.extend(rows + columns)
for line in filter(None, rows + columns + diagonals):
    at_most_one(line)

print("p cnf", next(fresh) - 1, len(clauses))
for clause in clauses:
    print(*clause, 0)
