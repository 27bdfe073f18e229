"""A log encoding: each row has a few bits, which spell the column of its queen.

nqueens bench 8..10 --encoder 'log=python3 log_encoder.py {size}'
"""

import itertools
import sys

size = int(sys.argv[1])
width = max(1, (size - 1).bit_length())


def queen(row: int, column: int) -> list[int]:
    """The literals that all hold when the row's queen is in this column."""
    bits = range(row * width + 1, (row + 1) * width + 1)
    return [bit if column >> place & 1 else -bit for place, bit in enumerate(bits)]


def never(literals: list[int]) -> list[int]:
    return [-literal for literal in literals]


lines = range(size)
# The bits must spell no number past the last column.
clauses = [never(queen(row, code)) for row in lines for code in range(size, 1 << width)]
for (upper, lower), column in itertools.product(
    itertools.combinations(lines, 2), lines
):
    for attacked in (column - (lower - upper), column, column + (lower - upper)):
        if attacked in lines:
            clauses.append(never(queen(upper, column) + queen(lower, attacked)))

for row, column in itertools.product(lines, lines):
    print("c cell", *queen(row, column), row, column)
print("p cnf", size * width, len(clauses))
for clause in clauses:
    print(*clause, 0)
