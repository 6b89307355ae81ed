"""A yardstick for speed: OpenSpiel's breakthrough on 6 x 6, with the game, its bots and the game loop all in C++.

python benchmarks/breakthrough.py
"""

import time

import pyspiel


def actions_per_second(seconds: float) -> float:
    """Whole games of uniformly random moves for about `seconds`. Python only starts each game and reads its length."""
    game = pyspiel.load_game("breakthrough", {"rows": 6, "columns": 6})
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(2)]
    actions, start = 0, time.perf_counter()
    while True:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, 1)  # the seed is for chance nodes, and this game has none
        actions += int(state.move_number())
        if (elapsed := time.perf_counter() - start) >= seconds:
            return actions / elapsed


if __name__ == "__main__":
    print(f"{actions_per_second(3):,.0f} actions a second")
