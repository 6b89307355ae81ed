"""Random valid variants that between them use every option."""

import re

from sim.config import ConfigError, change, load
from sim.config.effects import CONDITIONS, EFFECTS, MOMENTS
from tests.reference import SEATS, SIZES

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
_INVENTED_CHOICES = {
    "rules.growth": ("forced", "optional"),
    "rules.lost_figures": ("gone", "return"),
    "rules.ganging_up": (False, False, True),
    "win.quiet_turns": (None, None, None, 1, 6, 12, 15),
}
_LONG_GAME = {"win.turn_limit": 40, "win.captures": 9, "win.min_fish": 1, "win.quiet_turns": 25}
BOXED_EFFECTS = ("grow", "shrink", "birth", "hook_own", "hook_enemy", "spin", "score", "extra_step", "end_turn")
PLAIN_EFFECTS = tuple(EFFECTS)[: list(EFFECTS).index("remove")]  # those that came before effects had arguments
PLAIN_CONDITIONS = tuple(CONDITIONS)[: list(CONDITIONS).index("count")]
_MARKS = ("crown", "Netted", "véu", "tag-4")
_BOXED_KINDS = ("sea", "wreck", "birth", "plankton", "surprise", "current")
_SPACES = {"weed": "H", "Pool": "O", "pérola": "x", "den": "A", "ice": "I", "kelp": "K", "net": "N", "rock": "R"}
_RULE_NAMES = ("gale", "Ebb", "flood", "calm", "Tide", *(f"rule-{number}" for number in range(11)))
_TOKENS = ("shark", "tide", "maré", *(f"token-{number}" for number in range(8)))
# Plain, crowded with wrecks, full of surprises, and nearly empty.
_SPACE_MIXES = ("...WWBP?", "..WWWWWBP?", "..WBP????", "........WBP?")


def random_variant(rng):
    return (plain_variant if rng.random() < 0.3 else invented_variant)(rng)


def any_variant(rng):
    return (random_variant if rng.random() < 0.4 else composed_variant)(rng)


def plain_variant(rng):
    """One that invents nothing but tokens of the boxed game's effects."""
    board = _board(rng)
    variant = _roomy(lambda most_fish: board | _tokens(rng, BOXED_EFFECTS) | _rules(rng, most_fish))
    return variant or plain_variant(rng)


def invented_variant(rng):
    spaces = _spaces(rng)
    symbols = "".join(space["symbol"] for space in spaces.values())
    board = _board(rng, symbols * (2 if len(symbols) < 4 else 1) + rng.choice(("", "^>v<", "^>v<", "^>v<" * 4, ">>>>")))
    board["board"] |= _dealing(rng, board["board"])
    height = len(board["board"]["layout"]) * len(board["board"]["tiles"].get("blue", "//").split("/"))

    def overrides(most_fish):
        tokens, has_pie = _tokens(rng, _effect_mix(rng)), rng.random() < 0.3
        rules = _rules(rng, most_fish, handicaps=not has_pie)
        if rng.random() < 0.7:
            rules["turn.steps"] = {seat: max(steps, 3) for seat, steps in rules["turn.steps"].items()}
        return {
            **board,
            **tokens,
            **rules,
            **{key: rng.choice(values) for key, values in _INVENTED_CHOICES.items()},
            **_fish(rng, rules, has_pie),
            **(_LONG_GAME if rng.random() < 0.6 else {}),
            "spaces": spaces,
            "house_rules": _house_rules(rng, [*_BOXED_KINDS, *spaces, *spaces], has_pie),
            "rules.kept_tokens": _some(rng, tokens["tokens"], rng.choice((0, 0.3, 1))),
            "fish.home_rows": min(rng.choice((1, 1, 2, 3, 13)), max(1, height // 2)),
            "turn.pie": has_pie,
        }

    return _roomy(overrides) or invented_variant(rng)


def _roomy(overrides):
    """With fewer fish each time, until the set-up fits and a step is possible. Any other refusal is a fault."""
    for most_fish in (26, 6, 3, 2, 1):
        try:
            return change(_BASE, overrides(most_fish), name="random")
        except ConfigError as error:
            if not all(re.search("home (row|zone)|no step is possible", problem.cause) for problem in error.problems):
                raise
    return None


def _some(rng, items, share):
    return [item for item in items if rng.random() < share]


def _board(rng, more_symbols=""):
    kind = rng.random()
    if kind < (0.05 if more_symbols else 0.25):
        size, columns, rows = 3, *rng.choice(((2, 2), (2, 2), (3, 3), (3, 2), (2, 1), (1, 2), (4, 4)))
        faces = {}
    else:
        size = rng.choice((1, 2, 2, 13, 26)) if kind > 0.96 else rng.randint(1, 6)
        sides = (26, 26) if kind > 0.96 else (rng.randint(2, 14), rng.randint(2, 14))
        columns, rows = (max(1, side // size) for side in sides)
        mix = rng.choice(_SPACE_MIXES) + more_symbols + "." * (len(more_symbols) // 3)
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


def _tokens(rng, mix):
    invented = _TOKENS[: rng.choice((0, 1, 2, 3, 3, len(_TOKENS)))]
    mix = [effect for effect in mix if effect != "draw"]
    effects = {name: rng.choices(mix, k=rng.choice((0, 1, 2, 2, 3, 4, 8))) for name in invented}
    if rng.random() < 0.1:
        effects["blank"] = rng.choices(mix, k=2)
    counts = rng.choice(((0,), (0, 0, 0, 1), (0, 1, 2, 99), *[(0, 1, 2, 3, 4)] * 9))
    return {"token_effects": effects, "tokens": {name: rng.choice(counts) for name in (*_BASE.tokens, *invented)}}


def _rules(rng, most_fish, handicaps=True):
    def per_seat(*values):
        first = rng.choice(values)
        return {"first": first, "second": rng.choice(values) if rng.random() < 0.4 and handicaps else first}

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


def _effect_mix(rng):
    """Most games leave out what ends them at once, so that they run long enough for the rest to meet."""
    abrupt = _some(rng, ("win", "hook_own", "score", "end_turn"), 0.5) + ["win"] * (rng.random() < 0.5)
    return [effect for effect in PLAIN_EFFECTS if effect not in abrupt]


def _effects(rng, has_fish=True):
    mix = [effect for effect in _effect_mix(rng) if effect != "draw" and (has_fish or not EFFECTS[effect].needs_fish)]
    effects = rng.choices(mix, k=rng.choice((1, 1, 1, 2, 2, 3, 8)))
    return [*effects[:-1], "draw"] if has_fish and rng.random() < 0.2 else effects


def _spaces(rng):
    return {
        name: {
            "symbol": _SPACES[name],
            "open_to": _some(rng, SIZES, rng.choice((1, 1, 1, 0.5, 0))),
            "shelter": rng.random() < 0.3,
            "effects": _effects(rng) if rng.random() < 0.8 else [],
            "uses": rng.choice(("unlimited", "once_per_player", "once")),
        }
        for name in list(_SPACES)[: rng.choice((0, 1, 2, 2, 3, len(_SPACES)))]
    }


def _dealing(rng, board):
    layout = board["layout"]
    names = sorted({entry.partition("@")[0] for row in layout for entry in row})
    width = len(layout[0]) * len(board["tiles"].get("blue", "//").split("/"))
    mirror = len(layout) % 2 == 0 and rng.random() < 0.3
    limited = _some(rng, names, 0.3 * board["rotate"])
    return {
        "wrap": width >= 3 and rng.random() < 0.4,
        "mirror": mirror,
        "pinned": _some(rng, names, 0.2 * (board["shuffle"] and not mirror)),
        "turns": {name: sorted(rng.sample((0, 90, 180, 270), rng.randint(1, 3))) for name in limited},
    }


def _fish(rng, rules, is_even):
    """The sizes, and who starts as which."""
    settings = {"fish.supply.huge": dict.fromkeys(SEATS, rng.choice((0, 1, 2, 99)))}
    for size in SIZES:
        traits = {
            "eats": _some(rng, SIZES, 0.6),
            "moves": rng.choice(("diagonal", "any")),
            "wrecks": size != "small",
            "cost": rng.choice((2, 2, 2, 2, 2, 3, 20)),
            "worth": rng.choice((0, 2, 3, 9)),
        }
        settings |= {f"sizes.{size}.{trait}": traits[trait] for trait in _some(rng, traits, 0.2)}
    start_as = {}
    for seat in SEATS:
        figures = [size for size in SIZES for _ in range(min(2, (rules | settings)[f"fish.supply.{size}"][seat]))]
        start_as[seat] = rng.sample(figures, min(len(figures), rules["fish.start"][seat], rng.choice((0, 0, 2, 4))))
    return settings | {"fish.start_as": start_as["first"] if is_even else start_as}


def _plain_values(rng, kinds):
    return {
        "seat": lambda: rng.choice(SEATS),
        "count": lambda: rng.choice((1, 1, 2, 2, 3, 4)),
        "kind": lambda: rng.choice(kinds),
        "switch": lambda: rng.random() < 0.6,
        "sizes": lambda: rng.sample(SIZES, rng.randint(1, 3)),
    }


def _house_rules(rng, kinds, has_pie):
    def rule():
        is_step = rng.random() < 0.6
        values = _plain_values(rng, kinds)
        names = [name for name in PLAIN_CONDITIONS if is_step or "turn_start" in CONDITIONS[name].moments]
        names = rng.sample([name for name in names if name != "seat" or not has_pie], rng.choice((0, 1, 1, 1, 2, 2, 3)))
        return {
            "when": "step" if is_step else "turn_start",
            "if": {name: values[CONDITIONS[name].takes]() for name in names},
            "do": _effects(rng, has_fish=is_step),
        }

    return {name: rule() for name in _RULE_NAMES[: rng.choice((0, 1, 1, 2, 2, 3, 5, len(_RULE_NAMES)))]}


def composed_variant(rng):
    """An invented one with marks, effects that take arguments, and house rules of every moment laid over it."""
    config = invented_variant(rng)
    parts = _Parts(rng, config)
    overrides = {f"marks.{name}": parts.mark() for name in parts.marks}
    overrides |= {f"token_effects.{name}": parts.effects() for name in _some(rng, config.tokens, 0.4)}
    overrides |= {f"spaces.{name}.effects": parts.effects(may_draw=True) for name in _some(rng, config.spaces, 0.5)}
    overrides |= {
        f"spaces.{name}.home": rng.random() < 0.5 for name, space in config.spaces.items() if space.open_to == SIZES
    }
    for kind in _some(rng, ("birth", "plankton", "surprise"), 0.3):
        overrides[f"spaces.{kind}"] = {"shelter": rng.random() < 0.5, "open_to": _some(rng, SIZES, 0.8)}
        uses = "rules.plankton" if kind == "plankton" else f"spaces.{kind}.uses"
        overrides[uses] = rng.choice(("unlimited", "once_per_player", "once"))
    names = _RULE_NAMES[: rng.choice((0, 1, 2, 3, 4, 6, len(_RULE_NAMES)))]
    overrides |= {f"house_rules.{name}": parts.rule() for name in names}
    if parts.marks and len(names) > 1 and rng.random() < 0.2:  # or a player would hardly ever have to pass
        overrides[f"marks.{parts.marks[0]}"] |= {"stuck": True, "lasts": "turn"}
        freeze = {"mark": {"as": parts.marks[0], "whose": "enemy", "all": True}}
        overrides[f"house_rules.{names[0]}"] = {"when": "turn_end", "if": {"every": 2}, "do": [freeze]}
        overrides[f"house_rules.{names[1]}"] = {"when": "action", "do": parts.effects()}
    try:
        without_them = change(config, {f"house_rules.{name}": None for name in names if name in config.house_rules})
        return change(without_them, overrides)
    except ConfigError as error:
        if "no step is possible" not in str(error):
            raise
        return composed_variant(rng)


class _Parts:
    def __init__(self, rng, config):
        self.rng, self.has_pie = rng, config.turn.pie
        self.marks = _MARKS[: rng.choice((0, 1, 1, 2, 2, 4))]
        self.kinds = [*_BOXED_KINDS, "sea", "sea", *config.spaces]

    def mark(self):
        rng = self.rng
        return {
            "stuck": rng.random() < 0.35,
            "safe": rng.random() < 0.35,
            "worth": rng.choice((0, 0, 1, 9)),
            "lasts": rng.choice(("game", "turn")),
        }

    def which(self, keys=("whose", "whose", "size", "on", "marked", "where", "where", "row", "flanked")):
        rng = self.rng
        values = {
            "whose": ("own", "enemy", "any"),
            "size": [rng.sample(SIZES, rng.randint(1, 3))],
            "on": self.kinds,
            "marked": self.marks,
            "where": ("tile", "beside", "board"),
            "row": ("home", "far", "edge"),
            "flanked": (True, False),
        }
        asked = rng.choices([key for key in keys if values[key]], k=rng.choice((1, 1, 2, 3)))
        return {key: rng.choice(values[key]) for key in asked}

    def effect(self, moment):
        rng = self.rng
        aimed = [
            "grow",
            "shrink",
            "swap",
            "swap",
            "remove",
            "eat",
            *["mark", "mark", "mark", "unmark"] * bool(self.marks),
        ]
        name = rng.choice(aimed if rng.random() < 0.6 else [each for each in _effect_mix(rng) if each != "draw"])
        takes, arguments = EFFECTS[name].arguments, {}
        lacks_fish = EFFECTS[name].needs_fish and not moment.has_fish
        if (lacks_fish and "all" not in takes) or (EFFECTS[name].needs_turn and not moment.has_turn):
            return self.effect(moment)
        if "whose" in takes and (lacks_fish or name == "swap" or rng.random() < 0.7):
            arguments = self.which() | ({"all": True} if name != "swap" and rng.random() < 0.3 else {})
        arguments |= {"as": rng.choice(self.marks)} if "as" in takes else {}
        arguments |= {"for": "enemy"} if "for" in takes and rng.random() < 0.5 else {}
        return {name: arguments} if arguments else name

    def effects(self, moment=MOMENTS["step"], may_draw=False):
        effects = [self.effect(moment) for _ in range(self.rng.choice((1, 1, 1, 2, 2, 3, 7)))]
        return effects + ["draw"] * (may_draw and self.rng.random() < 0.15)

    def rule(self):
        rng = self.rng
        when = rng.choice([*MOMENTS, "step", "action"])
        values = _plain_values(rng, self.kinds) | {
            "mark": lambda: rng.choice(self.marks) if self.marks else None,
            "faces": lambda: rng.sample(range(1, 7), rng.randint(1, 5)),
            "fish": lambda: self.which(("size", "marked")),
            "fish_count": lambda: (
                self.which() | rng.choice(({"at_least": 1}, {"at_most": 1}, {"at_least": 2, "at_most": 3}))
            ),
        }
        names = [
            name for name, each in CONDITIONS.items() if when in each.moments and (name != "seat" or not self.has_pie)
        ]
        names = rng.choices(
            names + [name for name in names if name not in PLAIN_CONDITIONS] * 2, k=rng.choice((0, 1, 1, 2))
        )
        if when == "step" and rng.random() < 0.3:  # few steps capture, so it takes many such rules
            names = ["victim"]
        return {
            "when": when,
            "if": {name: values[CONDITIONS[name].takes]() for name in names},
            "do": self.effects(MOMENTS[when], may_draw=MOMENTS[when].has_fish),
            "cost": rng.choice((1, 1, 2, 3)) if when == "action" else 1,
            "uses": rng.choice(("unlimited", "unlimited", "once_per_turn", "once_per_player", "once")),
        }
