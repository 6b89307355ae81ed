from sim.analysis.goals import Goal
from sim.studies.mixes.aims import Aim


def test_a_margin_halves_the_leeway_of_the_length_alone():
    seat = Goal("first_score", 0.44, 0.56)
    assert Aim([], [seat, Goal("turns", 20, 30)]).with_margin(25).limits == [seat, Goal("turns", 22.5, 27.5)]
