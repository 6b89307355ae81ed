"""A reader who knows only what a kit prints. It sees no config, and takes each clause at its word."""

import re

from sim.config import load

SEATS, SIZES = ("first", "second"), ("small", "medium", "big", "huge")
_SYMBOLS = {"sea": ".", "wreck": "W", "birth": "B", "plankton": "P", "surprise": "?"}
_SYMBOLS |= {"current up": "^", "current right": ">", "current down": "v", "current left": "<"}
_FISH = "the fish(?: that drew it)?"
_SIZE_LIST = "(?:of no size|sizeless|(?:small|medium|big|huge)(?:(?:, | or )(?:small|medium|big|huge))*)"
_NEXT = "(?:$|(?:,| and) (?:the|you|a roll) )"  # what ends a condition
# A clause, the effect that does just that, and the settings under which it does. TILE is where the list acts.
_EFFECTS = [
    ("you place a small fish from your supply on any free sea space of TILE", "birth", {}),
    (f"you lose {_FISH}", "hook_own", {"rules.fisherman_takes": "drawer"}),
    ("you lose one of your fish on TILE, which you choose", "hook_own", {"rules.fisherman_takes": "choice"}),
    ("you remove an enemy fish of your choice from TILE", "hook_enemy", {}),
    ("you give any one tile a quarter turn, left or right", "spin", {"rules.spin": "any_tile"}),
    ("you give TILE a quarter turn, left or right", "spin", {"rules.spin": "own_tile"}),
    ("you count one capture", "score", {}),
    ("you get one more step this turn", "extra_step", {}),
    ("you lose the steps that this turn has left", "end_turn", {}),
    ("you shrink an enemy fish of your choice on TILE by one size", "shrink_enemy", {}),
    (f"{_FISH} jumps to any free sea space of TILE", "jump", {}),
    (f"{_FISH} moves to any free space of the kind that it stands on", "teleport", {}),
    ("you draw a token", "draw", {}),
    ("you count one capture fewer", "lose_score", {}),
    ("your opponent's next turn has one step fewer", "slow_enemy", {}),
    ("every tile makes a quarter turn clockwise", "spin_all", {}),
    ("you win the game", "win", {}),
    ("your opponent counts one capture", {"score": {"for": "enemy"}}, {}),
    ("your opponent counts one capture fewer", {"lose_score": {"for": "enemy"}}, {}),
    ("your opponent wins the game", {"win": {"for": "enemy"}}, {}),
]
# What follows the words that say which fish.
_AIMED = {
    "grow": "grows one size",
    "shrink": "shrinks one size",
    "remove": "is lost, and nobody scores",
    "eat": "is eaten, and counts as captured by (?P<captor>.*)",
    "swap": "changes places with the fish",
    "mark": r"gains the mark (?P<as>\S+)",
    "unmark": r"loses the mark (?P<as>\S+)",
}
_PLACES = {
    "on the tile": ("where", "tile"),
    "straight beside the fish": ("where", "beside"),
    "on its owner's outermost row": ("row", "home"),
    "on its opponent's outermost row": ("row", "far"),
    "at the board's edge": ("row", "edge"),
}
_MOMENTS = {
    "after each of your steps": "step",
    "at the start of your turn": "turn_start",
    "at the end of your turn": "turn_end",
    "once after set-up": "game_start",
    "in place of a step": "action",
}
_USES = {"once in each turn": "once_per_turn", "once for each player": "once_per_player", "once in the game": "once"}
_CONDITIONS = {
    "seat": (r"you are the (\w+) player", str),
    "behind_by": (r"behind on captures by (\d+) or more", int),
    "ahead_by": (r"ahead on captures by (\d+) or more", int),
    "fish_at_most": (r"you have at most (\d+) fish on the board", int),
    "from_turn": (r"it is turn (\d+) or later", int),
    "every": (r"it is your own (\d+)", int),
    "holds": (r"one of your fish is on an? (\S+) space", str),
    "captured": (r"the step captured (a|no) fish(?! marked)", "a".__eq__),
    "size": (rf"the fish (?:was|is) ({_SIZE_LIST})", lambda words: _sizes(words)),
    "on": (r"the fish is on an? (\S+) space", str),
    "far_row": (r"the fish is (not |)on your opponent's outermost row", "".__eq__),
    "count": (rf"the board has ((?:no|exactly|at) .*?){_NEXT}", lambda words: _count(words)),
    "marked": (r"the fish has the mark ([^\s,]+)", str),
    "victim": (
        rf"the step captured an? ({_SIZE_LIST} fish(?: marked [^\s,]+)?|fish marked [^\s,]+)",
        lambda words: _which(words),
    ),
    "lost": (r"you lost (\d+) or more fish in your opponent's last turn", int),
    "die": (r"the die shows (.*)", lambda words: re.findall(r"\d", words)),
}
_PHRASES = {
    "a row's two ends are beside each other": ("board.wrap", True),
    "The second player places all of theirs, and then the first": ("fish.placing", "second_then_first"),
    "They take turns to place one": ("fish.placing", "alternate"),
    "may not be the exact reverse": ("turn.backtrack", False),
    "the second player may swap sides": ("turn.pie", True),
    "keeps straight on to the first space beyond": ("rules.wrecks", "straight"),
    "may capture an enemy of any size if another": ("rules.ganging_up", True),
    "captured or removed goes back to its owner's supply": ("rules.lost_figures", "return"),
    "each such space feeds each player once": ("rules.plankton", "once_per_player"),
    "each such space feeds one fish in the game": ("rules.plankton", "once"),
    "Plankton: if you wish": ("rules.growth", "optional"),
    "Birth: you place a small fish from your supply on any free sea space of the board": ("rules.birth", "anywhere"),
    "the discarded tokens are shuffled back": ("rules.empty_pile", "reshuffle"),
    "goes to whoever has more captures": ("win.at_limit", "most_captures"),
}
_NUMBERS = {
    "fish.home_rows": r"may set up in the (\d+) rows",
    "turn.opening_steps": r"The very first turn has (\d+) step",
    "win.min_fish": r"the opponent has fewer than (\d+) fish",
    "win.turn_limit": r"the game stops after turn (\d+)",
    "win.quiet_turns": r"After (\d+) turns? in a row",
}


def read_rules(text, layout):
    """The game that these paragraphs, one on a line, describe on this deal."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    found = dict(setting for phrase, setting in _PHRASES.items() if phrase in text)
    found |= {key: int(match[1]) for key, pattern in _NUMBERS.items() if (match := re.search(pattern, text))}
    found |= {"board.layout": layout, "board.shuffle": False, "board.rotate": False}
    found["fish.start"] = _per_seat(text, r"places (\d+) fish", int)
    found["turn.steps"] = _per_seat(text, r"takes (\d+) steps? a turn", int)
    found["win.captures"] = _per_seat(text, r"needs (\d+) captures? to win", int)
    for seat, supply in _per_seat(text, r"has (\d+ small[^;.]*) fish", _figures).items():
        found |= {f"fish.supply.{size}.{seat}": supply.count(size) for size in SIZES}
    if "These fish are small." not in text:
        found["fish.start_as"] = _per_seat(text, r"sets up ([^;.]*) fish", _figures)
    for read in (_read_sizes, _read_marks, _read_tokens, _read_board, _read_house_rules):
        read(text, found)
    return load("base", found)


def _per_seat(text, pattern, read):
    if both := re.search(f"Each player {pattern}", text):
        return dict.fromkeys(SEATS, read(both[1]))
    apart = re.search(f"The first player {pattern}; the second {pattern}", text)
    return dict(zip(SEATS, map(read, apart.groups()), strict=True))


def _sizes(words):
    return [size for size in SIZES if size in words]


def _figures(words):
    return [size for count, size in re.findall(r"(\d+) (\w+)", words) for _ in range(int(count))]


def _read_sizes(text, found):
    for size, moves, rest in re.findall(r"^A (\w+) fish steps (up|only|straight)(.*)", text, re.M):
        cost, worth = re.search(r"uses up (\d+)", rest), re.search(r"it counts (\d+)", rest)
        found[f"sizes.{size}"] = {
            "moves": {"up": "straight", "only": "diagonal", "straight": "any"}[moves],
            "eats": _sizes(re.search(r"captures (nothing|[^.]*? fish)", rest)[1]),
            "wrecks": "passes through wrecks" in rest,
            "cost": int(cost[1]) if cost else 1,
            "worth": int(worth[1]) if worth else 1,
        }


def _read_marks(text, found):
    for name, does in re.findall(r"^Mark (\S+): (.*)\.", text, re.M):
        worth = re.search(r"is worth (\d+) captures? more", does)
        found[f"marks.{name}"] = {
            "stuck": "cannot step" in does,
            "safe": "safe from capture" in does,
            "worth": int(worth[1]) if worth else 0,
            "lasts": "turn" if "comes off at the end of the next turn" in does else "game",
        }


def _read_tokens(text, found):
    found |= {f"tokens.{name}": 0 for name in ("fisherman", "plankton", "birth", "spin")} | {"rules.kept_tokens": []}
    for name, count, does in re.findall(r"^(\S+) token \((\d+) in the pile\): (.*)\.", text, re.M):
        at_once = does.removeprefix("you keep it, and when you use it on one of your fish, ")
        found["rules.kept_tokens"] += [name.lower()] * (at_once != does)
        found[f"tokens.{name.lower()}"], found[f"token_effects.{name.lower()}"] = int(count), _effects(at_once, found)


def _read_board(text, found):
    symbols = dict(_SYMBOLS)
    for name, letter, does in re.findall(r"^(\S+) \((\w)\): ([^.]*)\.", text, re.M):
        symbols[name.lower()] = letter
        effects = re.search("step ends here, ([^;]*)", does)
        found[f"spaces.{name.lower()}"] = _space_options(does) | {
            "symbol": letter,
            "effects": _effects(effects[1], found) if effects else [],
            "home": "counts as sea for set-up" in does,
        }
    for name, does in re.findall(r"^(Birth|Plankton|Surprise): ([^.]*)\.", text, re.M):
        found[f"spaces.{name.lower()}"] = _space_options(does)
    for name, face in re.findall(r"^The tile (\S+), row by row from the top: (.*)\.", text, re.M):
        rows = ("".join(symbols[kind.lower()] for kind in row.split(", ")) for row in face.split(" / "))
        found[f"board.tiles.{name}"] = "/".join(rows)


def _space_options(does):
    only, once = re.search("only ([^;]*) fish may step", does), re.search("does this (once[^;]*)", does)
    return {
        "open_to": [] if "no fish enters" in does else _sizes(only[1]) if only else list(SIZES),
        "shelter": "cannot be captured" in does,
    } | ({"uses": _USES[once[1]]} if once else {})


def _read_house_rules(text, found):
    for number, sentence in enumerate(re.findall(r"^House rule (\S+: .*)\.", text, re.M)):
        name, _, sentence = sentence.partition(": ")
        sentence, _, uses = sentence.partition("; this rule works ")
        moment, _, rest = sentence.partition(", ")
        rule = {"when": _MOMENTS[moment], "uses": _USES[uses] if uses else "unlimited"}
        if rule["when"] == "action":
            rule["cost"], asked, does = re.fullmatch(
                r"you may spend (\d+) steps? on a fish of yours(.*?): (.*)", rest
            ).groups()
        else:
            asked, does = _asked_and_done(rest)
            name = f"printed-{number:02}"  # so that they come in the order in which they are printed
        assert ("the fish is still on the board" in asked) == (rule["when"] == "step")
        matches = {name: (re.search(words, asked), read) for name, (words, read) in _CONDITIONS.items()}
        rule["if"] = {name: read(match[1]) for name, (match, read) in matches.items() if match}
        rule["do"] = _effects(does, found, has_fish=rule["when"] in ("step", "action"))
        found[f"house_rules.{name}"] = rule


def _asked_and_done(words):
    if not words.startswith("if "):
        return "", words
    plain = "|".join(clause for clause, _, _ in _EFFECTS).replace("TILE", r"the \w+")
    verbs = "|".join(each.split("(")[0] for each in _AIMED.values())
    aimed = rf"(?:{_FISH}|one [^,]*\(you choose\)|every [^,]*) (?:{verbs})"
    return re.fullmatch(rf"(.*?), ((?:{plain}|{aimed}|nothing happens).*)", words).groups()


def _which(words):
    sizes, enemy, own, mark, places = re.fullmatch(
        rf"(?:({_SIZE_LIST}) )?(enemy )?fish( of yours)?(?: marked (\S+))? ?(.*)", words
    ).groups()
    which = {"whose": "enemy"} if enemy else {"whose": "own"} if own else {}
    which |= ({"size": _sizes(sizes)} if sizes else {}) | ({"marked": mark} if mark else {})
    opponents = "of your" if enemy else "enemy" if own else "of its opponent's"
    for place in filter(None, places.split(" and ")):
        if kind := re.fullmatch(r"on an? (\S+) space", place):
            which["on"] = kind[1]
        elif place.removeprefix("not ") == f"between two {opponents} fish":
            which["flanked"] = not place.startswith("not ")
        else:
            which.update([_PLACES[place]])
    return which


def _count(words):
    pattern = r"(?:(no) |exactly (\d+) |(?:at least (\d+) (?:and )?)?(?:at most (\d+) )?)(.*)"
    none, exactly, least, most, which = re.fullmatch(pattern, words).groups()
    bounds = {"at_least": exactly or least, "at_most": "0" if none else exactly or most}
    return _which(which) | {key: int(bound) for key, bound in bounds.items() if bound}


def _aimed(clause):
    """The entry for an effect on a fish, or None."""
    for name, does in _AIMED.items():
        if match := re.fullmatch(rf"(?:{_FISH}|one (?P<one>.*) \(you choose\)|every (?P<all>.*)) {does}", clause):
            told = match.groupdict()
            arguments = {"whose": "any"} | _which(words) if (words := told["one"] or told["all"]) else {}
            captors = {"own": "your opponent", "enemy": "you", "any": "its owner's opponent"}
            assert name != "eat" or told["captor"] == captors[arguments.get("whose", "own")]
            return {
                name: arguments | ({"all": True} if told["all"] else {}) | ({"as": told["as"]} if "as" in told else {})
            }
    return None


def _effects(words, found, has_fish=True):
    effects = []
    for whole in [] if words == "nothing happens" else words.split(", then "):
        parts = r"(.*?)( \(it counts as captured by your?(?: opponent)?\))?(?: \((twice|\d)(?: times)?\))?"
        clause, scores, times = re.fullmatch(parts, whole).groups()
        times = 2 if times == "twice" else int(times or 1)
        if aimed := _aimed(clause):
            effects += [aimed] * times
            continue
        tile = "the tile" if has_fish else "the board"
        effect, settings = next(each[1:] for each in _EFFECTS if re.fullmatch(each[0].replace("TILE", tile), clause))
        if not has_fish:  # then these settings have no say, and the words must be those of a free choice
            assert set(settings.values()) <= {"choice", "any_tile"}
            settings = {}
        if effect in ("hook_own", "hook_enemy"):
            assert not scores or ("opponent" in scores) == (effect == "hook_own")
            settings = settings | {"rules.fisherman_scores": bool(scores)}
        for key, value in settings.items():
            assert found.setdefault(key, value) == value, f"two sentences disagree on {key}"
        effects += [effect] * times
    return effects
