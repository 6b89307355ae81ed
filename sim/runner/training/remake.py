"""Trains the networks that ship in the package anew: python -m sim.runner.training.remake [FILE...]

Training is exact, so the weights come out the same on any machine until the recipe changes.
"""

import sys
from dataclasses import replace

import numpy as np

from sim.bots.network.training_loop import TrainingJob, all_inputs, blank_weights, train_member
from sim.bots.network.weights import Ensemble
from sim.runner.match import digest
from sim.runner.training.cache import SHIPPED, save_ensemble, shipped_schedules
from sim.runner.training.schedule import RECIPE, Schedule
from sim.runner.training.trainer import Trainer

_SAMPLE_POSITIONS = 200_000


def signature(schedule: Schedule) -> str:
    """It changes with the schedule, with those before it, and with whatever a moment of such training gives."""
    inputs = all_inputs(schedule.variants)
    first, rates, discount = blank_weights(len(inputs), schedule.seed, 0), schedule.rates, schedule.quiet_discount
    sample = train_member(TrainingJob(schedule.variants, first, np.uint64(1), _SAMPLE_POSITIONS, rates, discount))
    before = signature(schedule.parent) if schedule.parent else None
    return digest([RECIPE, schedule.id, schedule.positions, Ensemble.of(inputs, sample).digest, before])[:16]


def main(names: list[str]) -> None:
    for name, schedule in shipped_schedules().items():
        if name in names or not names:
            ensemble = Trainer(print).train(schedule)
            save_ensemble(SHIPPED / name, replace(ensemble, signature=signature(schedule)))
            scores = (f"{(exam.wins + exam.draws / 2) / exam.games:.0%}" for exam in ensemble.exams)
            print(f"{name}: {ensemble.digest}; against tactician, round by round: {' '.join(scores)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
