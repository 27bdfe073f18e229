"""OR-Tools CP-SAT as a rival. It needs `pip install ortools`.

nqueens bench 8..10 --rival 'cp-sat=python3 cpsat.py count {puzzle.json}'
nqueens bench 50 --task solve --rival 'cp-sat=python3 cpsat.py solve {puzzle.json} {seed}'
"""

import argparse
import json
from pathlib import Path

from ortools.sat.python import cp_model


class Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["count", "solve"])
    parser.add_argument("puzzle", type=Path)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    arguments = parser.parse_args()
    puzzle = json.loads(arguments.puzzle.read_text())
    lines = range(puzzle["n"])
    blocked = {(row, column) for row, column in puzzle["blocks"]}

    # A Boolean for each free square.
    model = cp_model.CpModel()
    queens = {
        (row, column): model.new_bool_var("")
        for row in lines
        for column in lines
        if (row, column) not in blocked
    }

    def on(squares: list[tuple[int, int]]) -> list[cp_model.IntVar]:
        return [queens[square] for square in squares if square in queens]

    for line in lines:
        model.add_exactly_one(on([(line, column) for column in lines]))
        model.add_exactly_one(on([(row, line) for row in lines]))
    for offset in range(2 * len(lines) - 1):
        model.add_at_most_one(on([(row, offset - row) for row in lines]))
        model.add_at_most_one(on([(row, offset + row - lines[-1]) for row in lines]))

    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = arguments.seed % 2**31
    solver.parameters.enumerate_all_solutions = arguments.task == "count"
    # The linear relaxation costs more than it prunes here.
    solver.parameters.linearization_level = 0
    status = solver.solve(model, counter)

    if status == cp_model.INFEASIBLE:
        print("s UNSATISFIABLE")
    elif status != cp_model.OPTIMAL:
        print("s UNKNOWN")
    elif arguments.task == "count":
        print(counter.count)
    else:
        print("s SATISFIABLE")
        print([column for (_, column), queen in queens.items() if solver.value(queen)])
    print("conflicts:", solver.num_conflicts)
    print("solve_seconds:", solver.wall_time)


if __name__ == "__main__":
    main()
