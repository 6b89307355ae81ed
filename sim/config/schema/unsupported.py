"""Keys that are no slip of the pen: they ask for an idea that is said another way, or not supported at all."""

import re
from typing import NamedTuple

from sim.config.errors import Invalid, quoted
from sim.config.model import SIZES


class Idea(NamedTuple):
    words: str  # a pattern for whole words of the normalised key
    nearby: str
    lacking: str = ""  # what is not supported; empty if the idea only has another name


_IDEAS = (
    Idea(
        r"(\w+_)?players|player_(count|number)|third|fourth|teams?|solo|solitaire|co_?op(erative)?|seats",
        "The two seats can be given different values, as in win.captures: {first: 5, second: 4}.",
        "A game for more or fewer than two players",
    ),
    Idea(
        r"neutrals?|npcs?|monsters?|predators?|unowned|wild_fish|kraken|roaming|wandering",
        "A danger that belongs to nobody can be a space with 'effects: [hook_own]', a token, or a house rule.",
        "A neutral fish or other piece that no player owns",
    ),
    Idea(
        r"secrets?|secretly|hidden|face_?down|fog|bluff(ing)?|private|concealed",
        "Both players see everything. Tokens can be held face up (rules.kept_tokens), and a space can be a shelter.",
        "Secret information",
    ),
    Idea(
        r"draft(s|ing|ed)?|(choose|pick|place)_tiles|tile_(choice|placement|placing|laying)|auction|bid(ding)?",
        "The deal can be shaped with board.pinned, board.turns and board.mirror; turn.pie lets a player choose sides.",
        "Drafting or bidding, for tiles or anything else,",
    ),
    Idea(r"dice|die|rolls?|random_steps", "A die is rolled by a house rule with 'if: {die: [5, 6]}'."),
    Idea(
        r"leap(s|ing)?|hop(s|ping)?|jump(s|ing)?_over",
        "An action with 'do: [jump]' moves a fish within its tile, and swap exchanges two fish.",
        "Leaping over fish",
    ),
    Idea(
        r"(exchange|swap|move|slide)_tiles?|tile_(exchange|swap)",
        "Tiles keep their places. The effects spin and spin_all turn them.",
        "Exchanging tiles",
    ),
    Idea(
        r"face_?up|open_pile|market",
        "The pile is face down. Drawn tokens can be held face up, with rules.kept_tokens.",
        "A face-up pile",
    ),
    Idea(
        r"simultaneous(ly)?|real_?time|timer|clock|time_limit",
        "Players take turns. win.turn_limit and win.quiet_turns keep a game short.",
        "Playing at once, or against a clock,",
    ),
    Idea(r"hex(es|agons?|agonal)?", "sizes.SIZE.moves: any gives a fish eight neighbours.", "A board of hexagons"),
    Idea(
        r"(can_|may_|allow_)?pass(ing)?|skip",
        "A player who can step must step or act. A house rule {when: action, do: [end_turn]} lets them stop early.",
    ),
    Idea(
        r"capture|capturing|eat|eating|attack|combat",
        "Captures are shaped by sizes.SIZE.eats, sizes.SIZE.worth, rules.ganging_up and spaces with a shelter.",
        "Another way of capturing",
    ),
    Idea(r"diagonals?|diagonally|movement", "How a fish moves is set by size, as in sizes.small.moves: any."),
    Idea(r"speed|range|slow|fast", "sizes.SIZE.cost makes a size slower; turn.steps and extra_step give more steps."),
    Idea(r"currents?|arrows?", "Currents are drawn on the faces under board.tiles, as ^ > v and <."),
    Idea(r"hands?|keep_tokens|hold_tokens", "Tokens are held in hand with rules.kept_tokens: [spin]."),
    Idea(r"swap(_sides)?|pie_rule", "The second player may swap sides with turn.pie: true."),
    Idea(
        r"catch_?up|comeback|handicap",
        "Write a house rule with 'if: {behind_by: 2}', or give the seats their own values.",
    ),
    Idea(r"wrap_?around|torus|toroidal", "board.wrap: true joins the left and right edges; top and bottom stay apart."),
    Idea(r"width|height|board_size|^size$", "The board's size follows from board.layout and the size of the tiles."),
)

_OF_FISH = {"who owner side": "whose", "mark": "marked", "space": "on"}
# Other words for a key, in the one section where they can mean nothing else.
_SYNONYMS: dict[tuple[str, ...], dict[str, str]] = {
    ("house_rules", "*"): {"then effect effects action": "do", "condition conditions": "if", "trigger on": "when"},
    ("house_rules", "*", "if"): {
        "capture captures eats": "captured",
        "player": "seat",
        "space lands_on": "on",
        "turn after_turn": "from_turn",
        "dice roll": "die",
        "mark has_mark": "marked",
    },
    ("house_rules", "*", "if", "count"): _OF_FISH | {"min minimum": "at_least", "max maximum": "at_most"},
    ("house_rules", "*", "if", "victim"): {"mark": "marked"},
    ("arguments",): _OF_FISH | {"name with": "as", "each every": "all", "to player": "for"},  # of an effect
    ("marks", "*"): {"frozen immobile held": "stuck", "shelter protected": "safe", "points value": "worth"},
    ("spaces", "*"): {"do effect action": "effects", "letter char icon": "symbol", "safe hide hidden": "shelter"},
    **{("sizes", size): {"points value score": "worth", "captures prey": "eats"} for size in SIZES},
    ("turn",): {"moves actions": "steps"},
    ("win",): {"turns max_turns": "turn_limit"},
}


def synonym(section: tuple[str, ...], name: str) -> str | None:
    return next((key for words, key in _SYNONYMS.get(section, {}).items() if name in words.split()), None)


def other_idea(typed: str, name: str) -> Invalid | None:
    """What to tell someone whose key asks for one of these ideas. `name` is the key, normalised."""
    for idea in _IDEAS:
        if re.search(rf"(^|_)({idea.words})(_|$)", name[:100]):
            lacking = f" {idea.lacking} is not supported." if idea.lacking else ""
            return Invalid(f"there is no key {quoted(typed)}.{lacking}", idea.nearby)
    return None
