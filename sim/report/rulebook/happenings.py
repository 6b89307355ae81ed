"""The rules of spaces, tokens and house rules: all that sets effects off."""

from collections.abc import Iterator

from sim.config import Config, load
from sim.config.effects import CONDITIONS
from sim.config.limits import MAX_STEPS
from sim.report.grammar import capital, counted, listed
from sim.report.rulebook.clauses import (
    all_effects,
    conditions_clause,
    effects_clause,
    kinds_on_tiles,
    passes_wrecks,
    sizes_words,
)
from sim.report.rulebook.statements import Fact, Rule, option

_PLAIN = "it does nothing by itself"
_USES = {
    "unlimited": "",
    "once_per_player": "each such space works once for each player",
    "once": "each such space works once in the game",
}


def space_meaning(config: Config, kind: str) -> str:
    """What a kind of space does, as a clause."""
    rules = config.rules
    match kind:
        case "sea":
            return "nothing happens"
        case "wreck":
            passing = sizes_words(config, [name for name, size in config.sizes.items() if passes_wrecks(size)])
            return f"no fish stops here, and only {passing} fish pass through" if passing else "no fish enters"
        case "birth":
            return f"you place a new small fish on free sea of {'any' if rules.birth == 'anywhere' else 'the'} tile"
        case "plankton":
            grows = "the fish may grow one size" if rules.growth == "optional" else "the fish grows one size"
            return grows + "; each such space feeds each player once" * (rules.plankton == "once_per_player")
        case "surprise":
            return "you draw a token" if any(config.tokens.values()) else "nothing happens, since there are no tokens"
        case "current":
            return "the fish drifts one space along the arrow if it can stop there, and on along any further current"
    return _invented_meaning(config, kind)


def space_sentence(config: Config, kind: str) -> str:
    letter = f" ({config.spaces[kind].symbol})" if kind in config.spaces else ""
    meaning = space_meaning(config, kind)
    if meaning == _PLAIN and (asking := _house_rules_about(config, kind)):
        meaning = f"it counts for the house rule{'s' * (len(asking) > 1)} {listed(asking)}"
    return f"{capital(kind)}{letter}: {meaning}."


def token_sentence(config: Config, name: str) -> str:
    return f"{capital(name)} token: {token_meaning(config, name)}."


def token_meaning(config: Config, name: str) -> str:
    effects = effects_clause(config.token_effects[name])
    return f"you keep it, and when you use it, {effects}" if name in config.rules.kept_tokens else effects


def house_rule_sentence(config: Config, name: str) -> str:
    return f"House rule {name}: {house_rule_meaning(config, name)}."


def house_rule_meaning(config: Config, name: str) -> str:
    rule = config.house_rules[name]
    after_step, conditions = rule.when == "step", conditions_clause(rule.conditions)
    moment = "after each of your steps" if after_step else "at the start of your turn"
    return f"{moment}, {f'if {conditions}, ' if conditions else ''}{effects_clause(rule.do, has_tile=after_step)}"


def space_rules(config: Config) -> Iterator[Rule]:
    rules, present = config.rules, kinds_on_tiles(config)
    once, is_optional = rules.plankton == "once_per_player", rules.growth == "optional"

    def told(kind: str) -> str:
        return space_sentence(config, kind) if kind in present else ""

    yield Rule(told("wreck"))
    yield Rule(
        told("plankton"), [Fact("rules.plankton", "plankton feeds", "each player once" if once else "every time")]
    )
    yield option(
        is_optional,
        "You choose whether a fish grows on plankton. Saying no does not use the plankton up.",
        Fact("rules.growth", "growing on plankton", "optional" if is_optional else "forced"),
    )
    where = "on any tile" if rules.birth == "anywhere" else "on the same tile"
    yield Rule(told("birth"), [Fact("rules.birth", "a birth space gives a fish", where)])
    yield Rule(told("surprise"))
    yield option(
        "current" in present,
        f"{told('current')} It never drifts onto another fish or twice onto one space, "
        "and only the space where it comes to rest has its effect.",
    )
    for kind in config.spaces:
        text = space_sentence(config, kind) + " No tile in play has one." * (kind not in present)
        yield Rule(text, [Fact(f"spaces.{kind}", f"space {kind}", space_meaning(config, kind))], is_invented=True)


def token_rules(config: Config) -> Iterator[Rule]:
    rules, size, boxed = config.rules, sum(config.tokens.values()), load("base").token_effects
    reshuffles = rules.empty_pile == "reshuffle"
    at_the_end = "the discarded tokens are shuffled back first" if reshuffles else "nothing happens"
    yield Rule(
        f"The pile has {counted(size, 'token')}, face down. A drawn token takes effect and is discarded. "
        f"If the pile is empty when one is to be drawn, {at_the_end}."
        if size
        else "There are no tokens.",
        [Fact("rules.empty_pile", "an empty pile", "is reshuffled" if reshuffles else "stays empty")],
    )
    for name, count in config.tokens.items():
        effects = config.token_effects[name]
        yield Rule(
            f"{capital(name)} token ({count} in the pile): {token_meaning(config, name)}." if count else "",
            [
                Fact(f"tokens.{name}", f"{name} tokens", str(count or "none"), absent="none"),
                *[Fact(f"token_effects.{name}", f"effect of {name} tokens", effects_clause(effects))] * bool(count),
            ],
            is_invented=effects != boxed.get(name) or name in rules.kept_tokens,
        )
    kept = [name for name in config.tokens if name in rules.kept_tokens]
    yield option(
        any(config.tokens[name] for name in kept),
        "A token that you keep lies face up. Before any of your steps you may use it on any of your fish, "
        "as if that fish had just drawn it. That costs no step, and the token is then discarded.",
        Fact("rules.kept_tokens", "tokens kept in hand", ", ".join(kept) or "none"),
    )


def house_rules(config: Config) -> Iterator[Rule]:
    for name in config.house_rules:
        fact = Fact(f"house_rules.{name}", f"house rule {name}", house_rule_meaning(config, name))
        yield Rule(house_rule_sentence(config, name), [fact], is_invented=True)
    moments = [rule.when for rule in config.house_rules.values()]
    if len(set(moments)) < len(moments):
        yield Rule("House rules of the same moment are taken in this order.")


def effect_rules(config: Config) -> Iterator[Rule]:
    """The settings that say how an effect works. Each is told if the variant has that effect."""
    rules, used = config.rules, all_effects(config)
    if used:
        yield Rule(
            '"The fish" is the one that stepped, and "the tile" the one that it stood on. Effects are compulsory; '
            "one that has nothing to act on does nothing. A fish that an effect moves captures nothing."
        )
    if any(space.shelter for space in config.spaces.values()):
        yield Rule("A shelter keeps a fish from being captured by a step, but effects still reach it.")
    if "extra_step" in used:
        yield Rule(f"No turn has more than {MAX_STEPS} steps in all.")
    whose = "a fish of your choice" if rules.fisherman_takes == "choice" else "the fish that stepped"
    yield Rule(
        f"When an effect costs you a fish after a step, it is {whose}." * ("hook_own" in used),
        [Fact("rules.fisherman_takes", "the fisherman takes", whose)],
    )
    scores = "counts as captured" if rules.fisherman_scores else "does not count as captured"
    yield Rule(
        f"A fish that an effect removes {scores} by its owner's opponent." * bool(used & {"hook_own", "hook_enemy"}),
        [Fact("rules.fisherman_scores", "a hooked fish", scores)],
    )
    which = "any tile" if rules.spin == "any_tile" else "the fish's own tile"
    yield Rule(
        f"When you turn a tile after a step, it is {which}, to the left or the right. Its fish ride along."
        * ("spin" in used),
        [Fact("rules.spin", "a spin turns", which)],
    )


def _house_rules_about(config: Config, kind: str) -> list[str]:
    return [
        name
        for name, rule in config.house_rules.items()
        if any(CONDITIONS[each].takes == "kind" and value == kind for each, value in rule.conditions.items())
    ]


def _invented_meaning(config: Config, kind: str) -> str:
    space = config.spaces[kind]
    welcome = sizes_words(config, space.open_to)
    if not welcome:
        return "no fish may stop here"
    clauses = [
        f"only {welcome} fish may stop here" * (welcome != sizes_words(config, config.sizes)),
        "a fish here cannot be captured" * space.shelter,
        f"when your step ends here, {effects_clause(space.effects)}" * bool(space.effects),
        _USES[space.uses],
    ]
    return "; ".join(filter(None, clauses)) or _PLAIN
