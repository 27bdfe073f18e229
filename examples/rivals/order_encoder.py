"""An order encoding: a variable says that a row's queen is in this column or further right.

nqueens bench 8..10 --encoder 'order=python3 order_encoder.py {size}'
"""

import itertools
import sys

size = int(sys.argv[1])


def at_least(row: int, column: int) -> int:
    return row * size + column + 1


def queen(row: int, column: int) -> list[int]:
    """The literals that all hold when the row's queen is in this column."""
    if column == size - 1:
        return [at_least(row, column)]
    return [at_least(row, column), -at_least(row, column + 1)]


lines = range(size)
clauses = [[at_least(row, 0)] for row in lines]
for row, column in itertools.product(lines, lines[1:]):
    clauses.append([-at_least(row, column), at_least(row, column - 1)])
for (upper, lower), column in itertools.product(
    itertools.combinations(lines, 2), lines
):
    for attacked in (column - (lower - upper), column, column + (lower - upper)):
        if attacked in lines:
            both = queen(upper, column) + queen(lower, attacked)
            clauses.append([-literal for literal in both])

for row, column in itertools.product(lines, lines):
    print("c cell", *queen(row, column), row, column)
print("p cnf", size * size, len(clauses))
for clause in clauses:
    print(*clause, 0)
