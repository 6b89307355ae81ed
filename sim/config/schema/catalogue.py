"""Every setting, said once. A new one is an entry here and a field of the same name in the model."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

from sim.config import limits
from sim.config.bots import BUILTIN_BOTS, Weights
from sim.config.effects import CONDITIONS, MOMENTS
from sim.config.model import BOXED_SPACES, SEATS, SIZES, TURNS
from sim.config.reading.effects import ARGUMENTS, Argument, EffectList
from sim.config.reading.grids import FaceReader, LayoutReader, SpareTiles, Symbol, TurnList
from sim.config.reading.readers import (
    BotNames,
    DieFaces,
    FreeText,
    KindName,
    MarkName,
    ModuleNames,
    NameList,
    Number,
    OneOf,
    Parent,
    Reader,
    SizeList,
    Switch,
    Version,
    Whole,
)
from sim.config.wording import condition_meanings

Key = tuple[str, ...]
ANY_NAME = "*"  # in a key, the place of a name that the designer chooses


@dataclass(frozen=True)
class Setting:
    key: str
    read: Reader
    default: Any  # as the model holds it, for one seat; None also where there is no default
    label: str
    help: str
    per_seat: bool = False
    required: bool = False  # of each space or house rule
    # The keys of release 1.0 always count in a run's identity. Any other counts only when it is off its default,
    # so that a new key leaves stored runs as they are.
    original: bool = False
    rare: bool = False  # tables and stored configs leave it out while it is at its default

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    def is_default(self, value: Any) -> bool:
        return bool(value == ((self.default,) * 2 if self.per_seat else self.default))

    def form_field(self) -> dict[str, Any]:
        """All of the above as JSON: `type`, and where they apply `low`, `high`, `choices` and `most`."""
        return {
            "key": self.key,
            "section": self.section,
            "label": self.label,
            "help": self.help,
            "default": None if self.default is None else self.read.plain(self.default),
            "per_seat": self.per_seat,
            "required": self.required,
            **self.read.form_field(),
        }


SECTIONS = {
    "board": "The board",
    "spaces": "Invented spaces",
    "fish": "The fish",
    "sizes": "What each size can do",
    "marks": "Marks on fish",
    "tokens": "The pile",
    "token_effects": "What the tokens do",
    "turn": "A turn",
    "rules": "Rule options",
    "house_rules": "House rules",
    "win": "The end",
    "run": "How the games are played",
    "bots": "Bots of your own",
}

_original = partial(Setting, original=True)
_rare = partial(Setting, rare=True)
_COUNT, _STEPS = Whole(0, limits.MAX_COUNT), Whole(1, limits.MAX_STEPS)
_CONDITION_READERS: dict[str, Reader] = {
    "seat": OneOf({seat: f"the {seat} player" for seat in SEATS}, nullable=True),
    "count": Whole(1, limits.MAX_TURNS, nullable=True),
    "kind": KindName(nullable=True),
    "switch": Switch(nullable=True),
    "sizes": SizeList(nullable=True),
    "mark": MarkName(nullable=True),
    "faces": DieFaces(nullable=True),
}
_BOUND = Whole(0, 2 * len(SIZES) * limits.MAX_COUNT)
_CONDITION_KEYS = ARGUMENTS | {
    "at_least": Argument(_BOUND, "At least", "The fewest fish that must match."),
    "at_most": Argument(_BOUND, "At most", "The most fish that may match."),
}
_SPACE_USES = OneOf({"unlimited": "every time", "once_per_player": "once for each player", "once": "once in the game"})


def _size(rank: int, size: str) -> Iterator[Setting]:
    key, fish = f"sizes.{size}", f"{size.capitalize()} fish"
    ways = {"straight": "along a row or column", "diagonal": "diagonally", "any": "to all eight neighbours"}
    yield Setting(f"{key}.eats", SizeList(), SIZES[: rank + 1], f"{fish} eat", "The sizes that it captures.")
    yield Setting(f"{key}.moves", OneOf(ways), "straight", f"{fish} move", "Which way it steps.")
    yield Setting(
        f"{key}.wrecks", Switch(), rank == 0, f"{fish} pass wrecks", "Its straight steps pass through wrecks."
    )
    yield Setting(f"{key}.cost", _STEPS, 1, f"{fish}: cost of a move", "The steps that one of its moves uses up.")
    yield Setting(f"{key}.worth", Whole(0, limits.MAX_WORTH), 1, f"{fish}: worth", "The captures that it counts for.")


def _conditions() -> Iterator[Setting]:
    for name, condition in CONDITIONS.items():
        label = name.replace("_", " ").capitalize()
        key = f"house_rules.*.if.{name}"
        for part in condition.keys:
            read, part_label, help_ = _CONDITION_KEYS[part]
            yield _rare(f"{key}.{part}", replace(read, nullable=True), None, f"{label}: {part_label.lower()}", help_)
        if not condition.keys:
            yield Setting(key, _CONDITION_READERS[condition.takes], None, label, condition_meanings()[name])


def _boxed_space(kind: str) -> Iterator[Setting]:
    key, name = f"spaces.{kind}", f"{kind.capitalize()} spaces"
    yield _rare(f"{key}.open_to", SizeList(), SIZES, f"{name} are open to", "The sizes that may stop there.")
    yield _rare(f"{key}.shelter", Switch(), False, f"{name} shelter", "A fish there cannot be captured.")
    if kind != "plankton":  # which has rules.plankton
        yield _rare(f"{key}.uses", _SPACE_USES, "unlimited", f"{name} work", "How often each such space works.")


# fmt: off
CATALOGUE = (
    _original("name", FreeText(several_lines=False), None, "Name", "What reports call the variant."),
    _original("description", FreeText(several_lines=True), None, "Description", "The idea, in your own words."),
    _original("extends", Parent(), "base", "Starts from", "A built-in config or a file. Left out, it is base."),
    Setting("modules", ModuleNames(), (), "Modules", "Configs whose own changes are added to what it extends."),
    _original("version", Version(), 1, "Format", "The version of the file format."),

    _original("board.tiles.*", FaceReader(), None, "Tile",
              "A square face, as the first player sees it: . sea, W wreck, B birth, P plankton, ? surprise, "
              "^ > v < currents, and the letters of invented spaces."),
    _original("board.layout", LayoutReader(), None, "Layout",
              "The tiles in play, top row first; the first player sits at the bottom. A tile may repeat. "
              "With rotate: false, blue@90 is blue turned clockwise by 90 degrees."),
    _original("board.spare", SpareTiles(), (), "Spare tiles", "Further tiles to shuffle in; those left over sit out."),
    _original("board.shuffle", Switch(), True, "Shuffle the tiles", "Each game deals the tiles to random places."),
    _original("board.rotate", Switch(), True, "Turn the tiles", "Each game gives every tile a random turn."),
    Setting("board.wrap", Switch(), False, "Join the edges", "The left and right edges of the board are joined."),
    Setting("board.pinned", NameList("tile"), (), "Pinned tiles", "Tiles that keep their places in the shuffle."),
    Setting("board.turns.*", TurnList(nullable=True), TURNS, "Allowed turns", "The turns that this tile may be dealt."),
    Setting("board.mirror", Switch(), False, "Mirror the board", "The upper half is the lower half, turned round."),

    Setting("spaces.*.symbol", Symbol(), None, "Symbol", "Its letter on the tiles' faces.", required=True),
    Setting("spaces.*.open_to", SizeList(), SIZES, "Open to", "The sizes that may stop there."),
    Setting("spaces.*.shelter", Switch(), False, "Shelter", "A fish there cannot be captured."),
    Setting("spaces.*.effects", EffectList(), (), "Effects", "What happens when a step ends there."),
    Setting("spaces.*.uses", _SPACE_USES, "unlimited", "Works", "How often each such space has its effects."),
    _rare("spaces.*.home", Switch(), False, "Counts as sea", "Set-up, births and jumps may use it."),
    *(setting for kind in BOXED_SPACES for setting in _boxed_space(kind)),

    _original("fish.start", Whole(1, limits.MAX_COUNT), 3, "Starting fish", "The fish placed at set-up.", True),
    _original("fish.placing", OneOf({
        "first_then_second": "the first player places all, then the second",
        "second_then_first": "the second player places all, then the first",
        "alternate": "the players take turns",
    }), "first_then_second", "Order of placing", "Who places when."),
    _original("fish.supply.small", _COUNT, 6, "Small figures", "Small figures owned, starting fish included.", True),
    _original("fish.supply.medium", _COUNT, 4, "Medium figures", "Medium figures owned.", True),
    _original("fish.supply.big", _COUNT, 2, "Big figures", "Big figures owned.", True),
    Setting("fish.supply.huge", _COUNT, 0, "Huge figures", "Figures of a fourth size, above big.", True),
    Setting("fish.start_as", SizeList(in_order=True), (), "Starting sizes",
            "The sizes of the first fish placed; the rest are small.", True),
    Setting("fish.home_rows", Whole(1, limits.MAX_SIDE // 2), 1, "Home rows", "The rows on each side used at set-up."),

    *(setting for rank, size in enumerate(SIZES) for setting in _size(rank, size)),

    Setting("marks.*.stuck", Switch(), False, "Stuck", "A fish with this mark cannot step."),
    Setting("marks.*.safe", Switch(), False, "Safe", "No step can capture a fish with this mark."),
    Setting("marks.*.worth", Whole(0, limits.MAX_WORTH), 0, "Extra worth", "Captures added to the fish's worth."),
    # It always counts, so that a mark with every key at its default is still written down.
    _original("marks.*.lasts", OneOf({
        "game": "until an effect takes it off", "turn": "until its owner's next turn has ended",
    }), "game", "Lasts", "How long the fish keeps it."),

    _original("tokens.*", _COUNT, 0, "Tokens", "How many of a token the pile holds."),
    _original("token_effects.*", EffectList(), None, "Effects", "What a token does, in order; see `lbf list`."),

    _original("turn.steps", _STEPS, 2, "Steps a turn", "The steps in a turn, shared among any fish.", True),
    _original("turn.opening_steps", Whole(1, limits.MAX_STEPS, nullable=True), None, "Steps in turn 1",
              "The steps in the very first turn; null means as usual."),
    _original("turn.backtrack", Switch(), True, "Stepping back", "A step may undo the step before it."),
    Setting("turn.pie", Switch(), False, "Pie rule", "After turn 1 the second player may swap sides."),

    _original("rules.plankton", OneOf({
        "unlimited": "every time", "once_per_player": "each space feeds each player once",
        "once": "each space feeds once",
    }), "unlimited", "Plankton feeds", "How often a plankton space feeds."),
    _original("rules.birth", OneOf({
        "same_tile": "on the same tile", "anywhere": "on any tile",
    }), "same_tile", "Births", "Where a birth space puts the newborn."),
    _original("rules.wrecks", OneOf({
        "any_direction": "round corners too", "straight": "only straight on",
    }), "any_direction", "Through wrecks", "How a fish swims through wrecks."),
    _original("rules.empty_pile", OneOf({
        "nothing": "nothing is drawn", "reshuffle": "the discards become the pile",
    }), "nothing", "Empty pile", "What a draw from an empty pile does."),
    _original("rules.fisherman_takes", OneOf({
        "drawer": "the fish that stepped", "choice": "one that its owner chooses on the tile",
    }), "drawer", "The fisherman takes", "Which fish hook_own removes."),
    _original("rules.fisherman_scores", Switch(), False, "Hooked fish score",
              "A hooked fish is a capture for its owner's opponent."),
    _original("rules.spin", OneOf({
        "any_tile": "any tile", "own_tile": "the tile where it happens",
    }), "any_tile", "A spin turns", "Which tile a spin may turn."),
    Setting("rules.growth", OneOf({
        "forced": "the fish must grow", "optional": "the player may decline",
    }), "forced", "Growth", "Whether a fish on plankton has to grow."),
    Setting("rules.lost_figures", OneOf({
        "gone": "out of the game", "return": "back to their owner's supply",
    }), "gone", "Lost figures", "Where captured and hooked figures go."),
    Setting("rules.ganging_up", Switch(), False, "Ganging up", "A fish captures any enemy that a friend is beside."),
    Setting("rules.kept_tokens", NameList("token"), (), "Tokens kept in hand", "Tokens that are kept, to use later."),

    Setting("house_rules.*.when", OneOf(
        {name: moment.label for name, moment in MOMENTS.items()},
        "For a capture or a kind of space, add 'if: {captured: true}' or 'if: {on: KIND}' to 'when: step'."),
        None, "When", "The moment at which the rule is judged.", required=True),
    *_conditions(),
    Setting("house_rules.*.do", EffectList(), None, "Do", "What happens, in order.", required=True),
    _rare("house_rules.*.cost", _STEPS, 1, "Cost", "The steps that an action uses up."),
    _rare("house_rules.*.uses", OneOf({
        "unlimited": "every time", "once_per_turn": "once in each turn", "once_per_player": "once for each player",
        "once": "once in the game",
    }), "unlimited", "Fires", "How often the rule may fire."),

    _original("win.captures", Whole(1, limits.MAX_CAPTURES), 5, "Captures to win", "The captures that win.", True),
    _original("win.min_fish", Whole(1, limits.MAX_COUNT), 1, "Fewest fish", "With fewer on the board, a player loses."),
    _original("win.turn_limit", Whole(1, limits.MAX_TURNS), 200, "Turn limit", "The turns of both players together."),
    _original("win.at_limit", OneOf({
        "draw": "a draw", "most_captures": "the player with more captures wins",
    }), "draw", "At the limit", "The result when the turns run out."),
    Setting("win.quiet_turns", Whole(1, limits.MAX_TURNS, nullable=True), None, "Quiet turns",
            "So many turns in a row without a capture end the game."),

    _original("run.games", Whole(1, limits.MAX_GAMES, nullable=True), None, "Games",
              "The games to play; null leaves it to the command."),
    _original("run.seed", Whole(0, limits.MAX_SEED), 1, "Seed", "The same seed gives the same games."),
    _original("run.bots", BotNames(), "club", "Bots",
              "The first player's bot, then the second's.", True),
    Setting("run.seconds_per_turn", Number(*limits.SECONDS_PER_TURN, nullable=True), None, "Seconds a turn",
            "How long one player's turn takes at the table. With it, reports give lengths in minutes too."),

    _original("bots.*.kind", OneOf({name: spec.description for name, spec in BUILTIN_BOTS.items()}), "tactician",
              "Starts from", "The built-in bot that gives the other keys their values."),
    _original("bots.*.mistakes", Number(0, 1), None, "Mistakes", "The share of decisions taken at random."),
    _original("bots.*.nodes", Whole(1, limits.MAX_NODES), None, "Search", "The positions that a decision may search."),
    Setting("bots.*.avoids", NameList("thing"), None, "Avoids",
            "What it shuns where it can: kinds of space, wrecks, a size to grow to, or hand for using kept tokens."),
    Setting("bots.*.training_seed", Whole(0, limits.MAX_SEED), None, "Training seed",
            "For club and master: another seed trains other members."),
    Setting("bots.*.training", Number(0.1, limits.MAX_TRAINING), None, "Training",
            "For club and master: how long they study a variant, as a multiple of the usual."),
    Setting("bots.*.pressing", Number(0, 100), None, "Pressing",
            "For club and master: the most points of its chance to win that it risks when nobody captures for long."),
    *(_original(f"bots.*.weights.{weight.name}", Number(0, limits.MAX_WEIGHT), None, weight.name.capitalize(),
                "What the bot makes of this, in points.") for weight in fields(Weights)),
)
# fmt: on
