"""Trains the brains that ship in the package anew: python -m sim.runner.training.remake [FILE...]

Training is exact, so the weights come out the same on any machine until the recipe changes.
"""

import sys

from sim.runner.training.cache import SHIPPED, cached_path, save_ensemble, shipped_schedules
from sim.runner.training.trainer import Trainer


def main(names: list[str]) -> None:
    for name, schedule in shipped_schedules().items():
        if name in names or not names:
            notes = cached_path(schedule).with_suffix(".unfinished")
            notes.parent.mkdir(parents=True, exist_ok=True)
            ensemble = Trainer(print).train(schedule, notes)
            save_ensemble(SHIPPED / name, ensemble)
            notes.unlink()
            scores = (f"{(exam.wins + exam.draws / 2) / exam.games:.0%}" for exam in ensemble.exams)
            print(f"{name}: {ensemble.digest}; against tactician, round by round: {' '.join(scores)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
