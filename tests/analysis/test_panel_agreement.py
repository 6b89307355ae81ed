from sim.studies.findings.panel import agreement


def test_conclusions_hold_flip_or_stay_open():
    verdicts = {
        "greedy": {"length": "higher", "seat": "fair", "margin": "same", "draws": "no_verdict", "births": "lower"},
        "expert": {"length": "higher", "seat": "favours_first", "margin": "undecided", "draws": "no_verdict"},
        "child": {"length": "higher", "seat": "undecided", "margin": "same", "draws": "no_verdict"},
    }
    assert agreement(verdicts) == {
        "length": "holds",
        "seat": "flips",
        "margin": "open",
        "draws": "open",
        "births": "open",
    }
