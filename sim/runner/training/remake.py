"""Trains the brains that ship in the package anew: python -m sim.runner.training.remake [FILE...]

Training is exact, so the weights come out the same on any machine until the recipe changes.
"""

import sys

from sim.runner.training.coach import Coach
from sim.runner.training.shelves import SHIPPED, cached_path, save_brains, shipped_courses


def main(names: list[str]) -> None:
    for name, course in shipped_courses().items():
        if name in names or not names:
            notes = cached_path(course).with_suffix(".unfinished")
            notes.parent.mkdir(parents=True, exist_ok=True)
            brains = Coach(print).train(course, notes)
            save_brains(SHIPPED / name, brains)
            notes.unlink()
            scores = (f"{(exam.wins + exam.draws / 2) / exam.games:.0%}" for exam in brains.exams)
            print(f"{name}: {brains.digest}; against tactician, round by round: {' '.join(scores)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
