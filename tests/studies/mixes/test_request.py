"""Which piles `lbf mixes` is asked about."""

import math

import pytest

from sim.config import ConfigError, load
from sim.studies.mixes.request import MixesRequest

NEW_KINDS = ["token_effects.storm=[spin_all]", "token_effects.feast=[grow, grow]"]


def piles_of(size, kinds):
    return math.comb(size + kinds - 1, kinds - 1)


@pytest.mark.parametrize(
    ("asked", "count"),
    [
        ({}, piles_of(8, 4)),
        ({"size": 10}, piles_of(10, 4)),
        ({"size": " 2 .. 3"}, piles_of(2, 4) + piles_of(3, 4)),
        ({"size": range(2, 4)}, piles_of(2, 4) + piles_of(3, 4)),
        ({"token_bounds": {"fisherman": "2"}}, piles_of(6, 3)),
        ({"token_bounds": ["blank=..8"]}, piles_of(8, 5)),
        ({"sets": NEW_KINDS, "one_of": "Storm, feast"}, 2 * piles_of(8, 5) - piles_of(8, 4)),
        ({"sets": NEW_KINDS, "one_of": "storm,feast", "token_bounds": ["storm=1", "feast=1"]}, 2 * piles_of(7, 4)),
    ],
)
def test_every_pile_is_listed_once(asked, count):
    request = MixesRequest("retail", **asked)
    assert request.check() == []
    assert len(set(request.piles)) == len(request.piles) == count


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"size": 0}, "--size 0"),
        ({"size": 2.5}, "--size 2.5"),
        ({"size": "9..4"}, "Write 4..9"),
        ({"size": "4.."}, "how large"),
        ({"size": 400}, "piles of 0 to 396"),
        ({"size": "1..300"}, "past the limit"),
        ({"token_bounds": ["spin=5..", "birth=4.."]}, "piles of 9 to"),
        ({"token_bounds": ["spin=8"]}, "Only one pile"),
        ({"one_of": "spin,"}, "name is missing"),
        ({"budget": 100}, "--budget"),
        ({"goals": ["turns=..10", "turns=20.."]}, "cannot both"),
        ({"sets": ["tokens={spin: 0, birth: 0, plankton: 0, fisherman: 0}"]}, "has no tokens"),
    ],
)
def test_what_cannot_be_mapped_is_refused(asked, cause):
    with pytest.raises(ConfigError, match=cause):
        MixesRequest("retail", **asked).check()


def test_the_lines_offered_for_an_unknown_kind_define_it(tmp_path):
    with pytest.raises(ConfigError, match="no token 'storm'") as refusal:
        MixesRequest("retail", one_of="storm").check()
    lines = str(refusal.value).splitlines()[-2:]
    (tmp_path / "mine.yaml").write_text("\n".join(["extends: retail", *lines]), "utf-8")
    assert len(MixesRequest(load(tmp_path / "mine.yaml"), one_of="storm").piles) == piles_of(8, 5)
