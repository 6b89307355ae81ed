"""Which parts of a composed variant the review does without."""

from sim.config import change, load
from sim.config.possibilities import Possibilities
from sim.studies.review.questions.worth import checks

GAME = load(
    "king-fish",
    {
        "marks": {"tag": {}, "unused": {"safe": True}},
        "spaces": {"birth": {"shelter": True}, "hill": {"symbol": "H"}},
        "board.tiles.red": ".P./HBW/.?.",
        "house_rules.claim": {"when": "action", "do": [{"mark": {"as": "tag", "on": "hill"}}]},
    },
)


def test_each_part_with_powers_is_taken_away_alone():
    """The tag and the hill matter through the rule that names them, and no fish gains the other mark."""
    tried = (each for each in checks(GAME) if each.kind not in ("avoided", "token"))
    without = {each.subject: change(GAME, each.matchups[1].changes) for each in tried}
    rules = {f"house rule {name}": name for name in ("claim", "crown", "heir")}
    assert set(without) == {*rules, "mark king", "options of birth"}
    assert without["mark king"] == change(GAME, {"marks.king.worth": 0})
    assert without["options of birth"] == change(GAME, {"spaces.birth.shelter": False})
    for subject, name in rules.items():
        assert Possibilities(without[subject]).rules() == [
            rule for each, rule in GAME.house_rules.items() if each != name
        ]
