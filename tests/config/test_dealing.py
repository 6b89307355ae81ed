import random
from collections import Counter
from itertools import permutations, product

import pytest

from sim.config import (
    Board,
    ConfigError,
    Placed,
    board_rows,
    check_deal,
    layout_text,
    load,
    notes,
    parse_layout,
    turned,
    with_deal,
)
from sim.config.dealing import Dealing, home_sea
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
    assert board_rows(load("base").board, layout) == (".B..P.", "WW?WBW", ".P..?.", ".W..W.", "?PBBPW", ".W..?.")


def small_board(rng):
    """Few enough deals to try them all, with any mix of the ways of dealing."""
    shuffle, rotate = rng.random() < 0.7, rng.random() < 0.7
    columns, rows = rng.choice([(2, 1), (1, 2), (1, 2), (3, 1), (1, 1), (1, 3), (2, 2), (1, 4)])
    mirror = rows % 2 == 0 and rng.random() < 0.4
    tiles = FrozenMap((name, tuple("".join(rng.choices("..W", k=3)) for _ in range(3))) for name in "abcd")
    most_turns = 2 if columns * rows > 2 else 4
    turns = FrozenMap((name, tuple(sorted(rng.sample(TURNS, rng.randint(1, most_turns))))) for name in tiles)
    pinned = () if mirror else tuple(name for name in tiles if rng.random() < 0.2)

    def entries(count):
        return tuple(Placed(rng.choice("abcd"), 0 if rotate else rng.choice(TURNS)) for _ in range(count))

    layout, spare = tuple(entries(columns) for _ in range(rows)), entries(rng.randint(0, int(shuffle)))
    return Board(tiles, layout, spare, shuffle, rotate, pinned=pinned, turns=turns, mirror=mirror)


def every_deal(board):
    """Each deal and its probability, by shuffling the whole box in every way, as the rules tell it."""
    columns, places = len(board.layout[0]), len(board.layout) * len(board.layout[0])
    pinned = [place for place in range(places) if board.pool[place].tile in board.pinned]
    orders = permutations(range(len(board.pool))) if board.shuffle else [range(places)]
    orders = [order for order in orders if all(order[place] == place for place in pinned)]
    deals = Counter()
    for order in orders:
        tiles = [board.pool[index] for index in order[places // 2 if board.mirror else 0 : places]]
        ways = list(product(*(board.turns[each.tile] if board.rotate else [each.degrees] for each in tiles)))
        for turns in ways:
            dealt = [Placed(each.tile, degrees) for each, degrees in zip(tiles, turns, strict=True)]
            upper = [Placed(tile, (degrees + 180) % 360) for tile, degrees in dealt[::-1]] if board.mirror else []
            layout = tuple(tuple((upper + dealt)[start : start + columns]) for start in range(0, places, columns))
            deals[layout] += 1 / len(orders) / len(ways)
    return deals


def dealt_by_chances(dealing, dealt=(), chance=1):
    if not (chances := dealing.chances(dealt)):
        yield dealing.complete(dealt), chance
    for placed, each in chances.items():
        yield from dealt_by_chances(dealing, (*dealt, placed), chance * each)


@pytest.mark.parametrize("seed", range(80))
def test_dealing_agrees_with_trying_every_deal(seed):
    board = small_board(random.Random(seed))
    dealing, deals = Dealing(board), every_deal(board)
    texts = set(map(layout_text, deals))
    assert dict(dealt_by_chances(dealing)) == pytest.approx(deals)
    assert set(dealing.sample(20, seed)) <= texts
    if listed := dealing.every(len(deals)):
        assert sorted(listed) == sorted(texts)
        assert max(deals.values()) == pytest.approx(min(deals.values()))
    else:
        assert board.spare or board.mirror  # only when tiles are left out can some deals be likelier
    assert dealing.every(len(deals) - 1) is None

    boards = {deal: board_rows(board, deal) for deal in deals}
    for home_rows, seat in product(range(1, board.height // 2 + 1), ("first", "second")):
        zone = slice(-home_rows, None) if seat == "first" else slice(home_rows)
        seas = {deal: "".join(rows[zone]).count(".") for deal, rows in boards.items()}
        worst_deal = dealing.worst_deal(seat, home_rows)
        assert worst_deal.sea == seas[worst_deal.layout] == min(seas.values())
        assert all(home_sea(board, deal, seat, home_rows) == sea for deal, sea in seas.items())


def test_a_given_deal_needs_room_too():
    config = load("base", {"board.tiles.cliff": ".../.../WW."})
    check_deal(config, parse_layout("blue red/cliff green"))
    check_deal(config, parse_layout("cliff cliff/blue green"))
    with pytest.raises(ConfigError, match=r"second player starts with 3 fish, .* only 2 sea"):
        check_deal(config, parse_layout("cliff@180 cliff@180/blue green"))


def test_fixing_a_deal_ends_every_way_of_dealing():
    config = load("base", {"board": {"mirror": True, "turns.red": [0]}})
    deal = "blue@90 red@90/green@0 green@0"
    assert Dealing(with_deal(config, deal).board).every(9) == [deal]
    assert notes(with_deal(load("pearl"), "blue red@90/yellow green")) == []
