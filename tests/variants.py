"""Random valid variants that between them use every option."""

from sim.config import EFFECTS, ConfigError, change, load

_BASE = load("base")
_CHOICES = {
    "fish.placing": ("first_then_second", "second_then_first", "alternate"),
    "turn.opening_steps": (None, None, 1, 3, 20),
    "turn.backtrack": (True, False),
    "rules.plankton": ("unlimited", "once_per_player"),
    "rules.birth": ("same_tile", "anywhere"),
    "rules.wrecks": ("any_direction", "straight"),
    "rules.empty_pile": ("nothing", "reshuffle"),
    "rules.fisherman_takes": ("drawer", "choice"),
    "rules.fisherman_scores": (True, False),
    "rules.spin": ("any_tile", "own_tile"),
    "win.turn_limit": (1, 2, 15, 15, 40, 40, 60, 60, 200),
    "win.at_limit": ("draw", "most_captures"),
}
_INVENTED = ("shark", "tide", "maré", *(f"token-{number}" for number in range(8)))
# Plain, crowded with wrecks, full of surprises, and nearly empty.
_SPACE_MIXES = ("...WWBP?", "..WWWWWBP?", "..WBP????", "........WBP?")


def random_variant(rng):
    board = _board(rng)
    for most_fish in (26, 6, 3, 2, 1):
        try:
            return change(_BASE, board | _tokens(rng) | _rules(rng, most_fish), name="random")
        except ConfigError as error:
            if not all("home row" in problem.cause for problem in error.problems):
                raise
    return random_variant(rng)


def _board(rng):
    kind = rng.random()
    if kind < 0.25:
        size, columns, rows = 3, *rng.choice(((2, 2), (2, 2), (3, 3), (3, 2), (2, 1), (1, 2), (4, 4)))
        faces = {}
    else:
        size = rng.choice((1, 2, 2, 13, 26)) if kind > 0.96 else rng.randint(1, 6)
        sides = (26, 26) if kind > 0.96 else (rng.randint(2, 14), rng.randint(2, 14))
        columns, rows = (max(1, side // size) for side in sides)
        mix = rng.choice(_SPACE_MIXES)
        faces = {name: _face(rng, size, mix) for name in (*_BASE.board.tiles, "récif", "5", "6", "7")}
    names = list(faces or _BASE.board.tiles)
    shuffle, rotate = rng.random() < 0.6, rng.random() < 0.6

    def entry():
        return rng.choice(names) + ("" if rotate else f"@{rng.choice((0, 90, 180, 270))}")

    layout = [[entry() for _ in range(columns)] for _ in range(rows)]
    if size == 1:
        # One-space tiles have no corners of sea, so a shuffle would nearly always fill a home row.
        shuffle = shuffle and rng.random() < 0.3
        faces["blue"] = "."
        for column in rng.sample(range(columns), rng.randint(1, columns)):
            layout[0][column] = layout[-1][column] = "blue"
    spare = [entry() for _ in range(rng.choice((0, 0, 1, 3)))] if shuffle else []
    return {"board": {"tiles": faces, "layout": layout, "spare": spare, "shuffle": shuffle, "rotate": rotate}}


def _face(rng, size, mix):
    rows = [[rng.choice(mix) for _ in range(size)] for _ in range(size)]
    if size > 1:
        rows[0][0] = rows[-1][-1] = "."  # so that every edge has some sea
    return "/".join(map("".join, rows))


def _tokens(rng):
    invented = _INVENTED[: rng.choice((0, 1, 2, 3, 3, len(_INVENTED)))]
    effects = {name: rng.choices(EFFECTS, k=rng.choice((0, 1, 2, 2, 3, 4, 8))) for name in invented}
    if rng.random() < 0.1:
        effects["blank"] = rng.choices(EFFECTS, k=2)
    counts = rng.choice(((0,), (0, 0, 0, 1), (0, 1, 2, 99), *[(0, 1, 2, 3, 4)] * 9))
    return {"token_effects": effects, "tokens": {name: rng.choice(counts) for name in (*_BASE.tokens, *invented)}}


def _rules(rng, most_fish):
    def per_seat(*values):
        first = rng.choice(values)
        return {"first": first, "second": rng.choice(values) if rng.random() < 0.4 else first}

    start = per_seat(*(min(count, most_fish) for count in (1, 2, 3, 3, 4, 5, 8, 20)))
    extra = per_seat(0, 1, 3, 3, 5, 99)
    return {key: rng.choice(values) for key, values in _CHOICES.items()} | {
        "fish.start": start,
        "fish.supply.small": {seat: min(99, start[seat] + extra[seat]) for seat in start},
        "fish.supply.medium": per_seat(0, 1, 2, 4, 4, 99),
        "fish.supply.big": per_seat(0, 1, 2, 2, 99),
        "turn.steps": per_seat(1, 1, 2, 2, 2, 2, 2, 3, 3, 5, 19, 20),
        "win.captures": per_seat(1, 2, 3, 4, 5, 5, 8, 999),
        "win.min_fish": min(rng.choice((1, 1, 2, 3)), *start.values()),
    }
