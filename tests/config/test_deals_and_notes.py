import random
from itertools import permutations, product

import pytest

from sim.config import Board, Placed, board_rows, layout_text, load, notes, parse_layout, turned
from sim.config.dealing import Dealing
from sim.config.frozen import FrozenMap

TURNS = (0, 90, 180, 270)


def test_turns_are_clockwise():
    assert [turned(("WB", ".P"), degrees) for degrees in TURNS] == [
        ("WB", ".P"),
        (".W", "PB"),
        ("P.", "BW"),
        ("BP", "W."),
    ]


def test_a_deal_as_text_and_as_a_board():
    layout = parse_layout("blue@90 red/yellow@180 green@0")
    assert layout_text(layout) == "blue@90 red@0/yellow@180 green@0"
    assert board_rows(load().board, layout) == (".B..P.", "WW?WBW", ".P..?.", ".W..W.", "?PBBPW", ".W..?.")


def every_deal(board):
    columns, places = len(board.layout[0]), len(board.layout) * len(board.layout[0])
    for order in permutations(board.pool, places) if board.shuffle else [board.pool]:
        for turns in product(*(TURNS if board.rotate else [placed.degrees] for placed in order)):
            dealt = tuple(Placed(placed.tile, degrees) for placed, degrees in zip(order, turns, strict=True))
            yield tuple(dealt[start : start + columns] for start in range(0, places, columns))


@pytest.mark.parametrize("seed", range(40))
def test_the_worst_deal_is_the_worst_of_all_deals(seed):
    rng = random.Random(seed)
    shuffle, rotate = seed % 2 == 0, seed % 4 < 2
    columns, rows = rng.choice([(2, 1), (1, 2), (3, 1), (1, 1), (1, 3) if rotate else (2, 2)])
    tiles = FrozenMap((name, tuple("".join(rng.choices("...W", k=3)) for _ in range(3))) for name in "abcd")

    def entries(count):
        return tuple(Placed(rng.choice("abcd"), 0 if rotate else rng.choice(TURNS)) for _ in range(count))

    board = Board(tiles, tuple(entries(columns) for _ in range(rows)), entries(int(shuffle)), shuffle, rotate)
    boards = {deal: board_rows(board, deal) for deal in every_deal(board)}
    for seat, edge in (("first", -1), ("second", 0)):
        worst = Dealing(board).poorest(seat, 1)
        assert worst.sea == boards[worst.layout][edge].count(".") == min(b[edge].count(".") for b in boards.values())


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"board.tiles.extra": "."}, "never dealt: extra"),
        ({"token_effects.shark": ["score"]}, "not in the pile: shark"),
        ({"board.tiles": dict.fromkeys(("blue", "red", "yellow", "green"), ".../.B./...")}, "surprise space"),
        ({"win.captures.first": 13}, "at most 12"),
        ({"win.captures.second": 7, "fish.supply.medium.first": 0}, "at most 6"),
    ],
)
def test_notes(overrides, words):
    (note,) = notes(load("base", overrides))
    assert words in note


def test_tokens_that_score_can_put_a_goal_in_reach():
    overrides = {"token_effects.blank": ["score"], "tokens.blank": 1}
    assert notes(load("base", overrides | {"win.captures": 13})) == []
    assert notes(load("base", overrides | {"win.captures": 99, "rules.empty_pile": "reshuffle"})) == []
