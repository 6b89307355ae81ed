"""What holds in every position of any play, with no reference to compare with."""

from collections import Counter

import sim
from sim.config.limits import MAX_STEPS
from sim.engine.events import MOST_EVENTS
from tests.reference.board import SEATS, SIZES, other


def figures(game):
    """Those on the board and in the supplies."""
    supplies = {(seat, size): count for seat, supply in game.supplies.items() for size, count in supply.items()}
    assert min(supplies.values()) >= 0
    return Counter(supplies) + Counter(game.fish.values())


def play_checked(config, seed, choose):
    """A whole game, in which `choose(game)` decides."""
    game = sim.Game(config, seed)
    terrain, discards = Counter(game.spaces.values()), Counter()
    owned = +Counter(
        {(seat, size): getattr(getattr(config.fish.supply, size), seat) for seat in SEATS for size in SIZES}
    )
    # A turn has 20 steps, each with a list for its space, its token and every house rule; and as many tokens in hand.
    most_actions = (
        sum(config.fish.start) + 1 + config.win.turn_limit * (MAX_STEPS + 1) * 20 * (2 + len(config.house_rules))
    )
    for _ in range(most_actions):
        turn = game.turn
        game.play(choose(game))
        events = game.events
        for event in events:
            if event.kind in ("captured", "hooked", "removed", "eaten") and config.rules.lost_figures == "gone":
                owned[event.seat, event.size] -= 1
            elif event.kind == "used" or (event.kind == "drew" and event.name not in config.rules.kept_tokens):
                discards[event.name] += 1
            elif event.kind == "reshuffled":
                discards.clear()
            elif (event.kind, event.name) == ("pie", "swap"):
                owned = Counter({(other(seat), size): count for (seat, size), count in owned.items()})
        if len(events) == MOST_EVENTS:
            owned &= figures(game)  # the events that were left out may have taken fish
        assert figures(game) == owned
        assert sum(map(Counter, game.hands.values()), Counter(game.pile) + discards) == Counter(config.tokens)
        spaces = game.spaces
        assert Counter(spaces.values()) == terrain
        assert all(spaces[space] != "wreck" for space in game.fish)
        assert set(game.expiring_marks) <= set(game.marks) <= set(game.fish)
        assert set(game.currents) == {space for space, kind in spaces.items() if kind == "current"}
        assert min(*game.captures.values(), *game.steps_owed.values()) >= 0
        assert 0 <= game.steps_left <= MAX_STEPS
        assert turn <= game.turn <= config.win.turn_limit
        if game.outcome:
            break
    assert (game.outcome is not None, game.to_move, game.legal_actions()) == (True, None, [])
