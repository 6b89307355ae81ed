"""The rules of spaces, tokens and house rules: all that sets effects off."""

from collections.abc import Iterator
from typing import Any

from sim.config import Config
from sim.config.effects import CONDITIONS, EFFECTS, MOMENTS
from sim.config.model import BOXED_SPACES, EffectCall, FishCount, FishFilter, HouseRule
from sim.config.possibilities import Movement, Possibilities, effect_lists, fish_filters, space_uses
from sim.config.wording import THE_FISH, count_phrase, effect_note, effects_clause, fish_phrase
from sim.report.grammar import capital, counted, listed, ordinal, with_article
from sim.report.rulebook.rule import Fact, Rule, boxed_game, kinds_on_tiles, option, sizes_words

_PLAIN = "it does nothing by itself"
_USES = {
    "unlimited": "",
    "once_per_player": "each such space does this once for each player",
    "once": "each such space does this once in the game",
}
_RULE_USES = {
    "unlimited": "",
    "once_per_turn": "; this rule works once in each turn",
    "once_per_player": "; this rule works once for each player",
    "once": "; this rule works once in the game",
}
# The words that follow "plankton feeds", those in the space's own sentence, and when it is used up.
_FEEDING = {
    "unlimited": ("every time", "", ""),
    "once_per_player": ("each player once", "each such space feeds each player once", "only for its own player"),
    "once": ("once in the game", "each such space feeds one fish in the game", "then for both players"),
}
_MOMENT_NOTES = {
    "game_start": "The house rules for after set-up come before turn 1: all of them for the first player, and then "
    "all for the second.",
    "turn_start": "A house rule for the start of a turn applies even if you have no step to take in it.",
    "action": "A house rule that you choose in place of a step is an action. The steps that it takes must be left. "
    "If you can step, you must step or act. If you can only act, you may pass, which ends your turn.",
    "turn_end": "Your turn ends when you have no step or action left to take, or pass. The house rules for its end "
    "come before any limit on turns stops the game.",
}
_CONDITION_NOTES = {
    "die": "The die has six sides. Roll it only when all else that a house rule asks for holds. "
    "One roll serves all your house rules of that moment.",
    "lost": "A fish counts as lost however it left the board. In turn 1, nobody has lost any.",
}


def space_meaning(config: Config, kind: str) -> str:
    """What a kind of space does, as a clause."""
    if kind in config.all_spaces and not sizes_words(config, config.all_spaces[kind].open_to):
        return "no fish enters"
    clauses = _usual_meaning(config, kind), _boxed_options(config, kind) if kind in BOXED_SPACES else ""
    return "; ".join(filter(None, clauses))


def _usual_meaning(config: Config, kind: str) -> str:
    rules = config.rules
    match kind:
        case "sea":
            return "nothing happens"
        case "wreck":
            passing = sizes_words(config, [size for size in config.sizes if Movement.of(config, size).through_wrecks])
            return f"no fish stops here, and only {passing} fish pass through" if passing else "no fish enters"
        case "birth":
            return effects_clause(["birth"], rules, None if rules.birth == "anywhere" else THE_FISH)
        case "plankton":
            grows = "if you wish, " * (rules.growth == "optional") + effects_clause(["grow"], rules)
            return "; ".join(filter(None, (grows, _FEEDING[rules.plankton][1])))
        case "surprise":
            draws = effects_clause(["draw"], rules)
            return draws if any(config.tokens.values()) else "nothing happens, since there are no tokens"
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
    effects = config.token_effects[name]
    if name in config.rules.kept_tokens:
        return f"you keep it, and when you use it on one of your fish, {effects_clause(effects, config.rules)}"
    return effects_clause(effects, config.rules, "the fish that drew it")


def house_rule_sentence(config: Config, name: str) -> str:
    return f"House rule {name}: {house_rule_meaning(config, name)}."


def house_rule_meaning(config: Config, name: str) -> str:
    rule = config.house_rules[name]
    moment, fish = MOMENTS[rule.when].words, THE_FISH if MOMENTS[rule.when].has_fish else None
    conditions = ["the fish is still on the board"] * (rule.when == "step") + _conditions(rule, fish)
    asked = f"if {listed(conditions)}" if conditions else ""
    effects = effects_clause(rule.do, config.rules, fish) + _RULE_USES[rule.uses]
    if rule.when == "action":
        choice = f"you may spend {counted(rule.cost, 'step')} on a fish of yours"
        return f"{', '.join(filter(None, (moment, choice, asked)))}: {effects}"
    return ", ".join(filter(None, (moment, asked, effects)))


def mark_sentence(config: Config, name: str) -> str:
    return f"Mark {name}: {_mark_meaning(config, name)}."


def space_rules(config: Config) -> Iterator[Rule]:
    rules, present = config.rules, kinds_on_tiles(config)
    (feeds, _, for_whom), is_optional = _FEEDING[rules.plankton], rules.growth == "optional"

    def told(kind: str) -> str:
        return space_sentence(config, kind) if kind in present else ""

    def boxed(kind: str, *facts: Fact) -> Rule:
        options = _boxed_options(config, kind)
        fact = Fact(f"spaces.{kind}", f"{kind} spaces", options, absent="as usual")
        return Rule(told(kind), [*facts, *[fact] * bool(options)], is_invented=bool(options))

    yield Rule(told("wreck"))
    yield boxed("plankton", Fact("rules.plankton", "plankton feeds", feeds))
    if for_whom and "plankton" in present:
        yield Rule(f"Only a fish that grows on a plankton space uses it up, and {for_whom}.")
    yield option(
        is_optional and "plankton" in present,
        "You choose whether a fish grows on a plankton space. Other growth is compulsory.",
        Fact("rules.growth", "growing on plankton", "optional" if is_optional else "forced"),
    )
    where = "on any tile" if rules.birth == "anywhere" else "on the same tile"
    yield boxed("birth", Fact("rules.birth", "a birth space gives a fish", where))
    yield boxed("surprise")
    yield option(
        "current" in present,
        f"{told('current')} That costs no step. It never drifts off the board, onto another fish, or back onto a "
        "current that it has been on since the step ended. Only the space where it comes to rest has its effect.",
    )
    for kind, space in config.spaces.items():
        text = space_sentence(config, kind) + " No tile in play has one." * (kind not in present)
        fact = Fact(f"spaces.{kind}", f"space {kind}", space_meaning(config, kind), source=space)
        yield Rule(text, [fact], is_invented=True)
    if limited := [kind for kind in space_uses(config) if kind != "plankton"]:
        yield Rule(f"Arriving on {listed(limited, 'or')} uses that space up, even if its effects do nothing.")


def mark_rules(config: Config) -> Iterator[Rule]:
    for name, mark in config.marks.items():
        fact = Fact(f"marks.{name}", f"mark {name}", _mark_meaning(config, name), source=mark)
        yield Rule(mark_sentence(config, name), [fact], is_invented=True)
    marks = config.marks.values()
    if marks:
        yield Rule("A mark stays with its fish wherever it goes and whatever its size, and is lost with it.")
    if any(mark.stuck for mark in marks):
        yield Rule("A mark that stops a fish from stepping stops nothing else: it can still be moved, or be chosen.")
    if any(mark.safe for mark in marks):
        yield Rule("Effects still reach a fish that a mark makes safe.")
    if any(mark.lasts == "turn" for mark in marks):
        yield Rule(
            "For a mark, the next turn is the next of that player's to begin, and the mark comes off last of all in "
            "it. If the fish gains the mark again, its time starts anew."
        )


def token_rules(config: Config) -> Iterator[Rule]:
    rules, size, boxed = config.rules, sum(config.tokens.values()), boxed_game().token_effects
    reshuffles = rules.empty_pile == "reshuffle"
    at_the_end = "the discarded tokens are shuffled back first" if reshuffles else "nothing happens"
    kept = [name for name in config.tokens if name in rules.kept_tokens]
    keeps = any(config.tokens[name] for name in kept)
    yield Rule(
        f"The pile has {counted(size, 'token')}, shuffled and face down. "
        f"A drawn token{' that you do not keep' * keeps} takes effect at once and is discarded face up. "
        f"If the pile is empty when one is to be drawn, {at_the_end}."
        if size
        else "There are no tokens.",
        [Fact("rules.empty_pile", "an empty pile", "is reshuffled" if reshuffles else "stays empty")],
        is_invented=keeps,
    )
    for name, count in config.tokens.items():
        effects = config.token_effects[name]
        does = Fact(f"token_effects.{name}", f"effect of {name} tokens", effects_clause(effects, rules), source=effects)
        yield Rule(
            f"{capital(name)} token ({count} in the pile): {token_meaning(config, name)}." if count else "",
            [Fact(f"tokens.{name}", f"{name} tokens", str(count or "none"), absent="none"), *[does] * bool(count)],
            is_invented=effects != boxed.get(name) or name in rules.kept_tokens,
        )
    yield option(
        keeps,
        "A token that you keep lies face up. Whenever you have a step left and can take it, you may first use such "
        "tokens, each on any of your fish, as if that fish had just drawn it. That costs no step"
        f"{', no house rule follows it' * bool(config.house_rules)}, and the token is then discarded.",
        Fact("rules.kept_tokens", "tokens kept in hand", ", ".join(kept) or "none"),
    )


def house_rules(config: Config) -> Iterator[Rule]:
    for name, rule in config.house_rules.items():
        fact = Fact(f"house_rules.{name}", f"house rule {name}", house_rule_meaning(config, name), source=rule)
        yield Rule(house_rule_sentence(config, name), [fact], is_invented=True)
    moments = [rule.when for rule in config.house_rules.values()]
    asked = {name for rule in config.house_rules.values() for name in rule.conditions}
    yield from (Rule(note) for moment, note in _MOMENT_NOTES.items() if moment in moments)
    if "action" in moments and ("step" in moments or not config.turn.backtrack):
        yield Rule("An action is no step: no house rule for steps follows it, and it lifts no ban on stepping back.")
    yield from (Rule(note) for name, note in _CONDITION_NOTES.items() if name in asked)
    if any(rule.uses != "unlimited" for rule in config.house_rules.values()):
        yield Rule("A house rule that works once is used up when it applies, even if its effects do nothing.")
    moments = [moment for moment in moments if moment != "action"]  # those are chosen, in any order
    if len(set(moments)) < len(moments):
        yield Rule("House rules of the same moment are taken in this order, each judged when those before it are done.")


def effect_rules(config: Config) -> Iterator[Rule]:
    rules, possible = config.rules, Possibilities(config).effects
    has_step_rule = any(MOMENTS[rule.when].has_fish for rule in config.house_rules.values())
    if possible:
        yield Rule(
            f'"The fish" is the one that stepped{", or that you chose for an action" * bool(config.actions)}. '
            '"The tile" is the one where it arrived, not the one that it came '
            "from, and remains so for all the effects of that space and its token, even if the fish is moved or lost."
            + " For a house rule, it is the one that the fish is on when that rule begins."
            * has_step_rule
        )
        yield Rule(
            "Effects are compulsory and come in their order. One that has nothing to act on does nothing, "
            "and the rest go on."
        )
    yield from map(Rule, _target_notes(config))
    if any(space.shelter for space in config.all_spaces.values()):
        yield Rule("A fish that cannot be captured where it stands is in a shelter. Effects still reach it.")
    notes = dict.fromkeys(effect_note(name, rules) for name in EFFECTS if name in possible)
    yield from map(Rule, notes)
    # These settings show in the words of the effects that they bear on.
    whose = "a fish of your choice" if rules.fisherman_takes == "choice" else "the fish that stepped"
    scores = "counts as captured" if rules.fisherman_scores else "does not count as captured"
    facts = [
        Fact("rules.fisherman_takes", "the fisherman takes", whose),
        Fact("rules.fisherman_scores", "a hooked fish", scores),
        Fact("rules.spin", "a spin turns", "any tile" if rules.spin == "any_tile" else "the fish's own tile"),
    ]
    yield Rule("", facts)


def _target_notes(config: Config) -> Iterator[str]:
    calls = [EffectCall.of(entry) for _, effects in effect_lists(config) for entry in effects]
    filters = fish_filters(config)
    if any(call.which and not call.all for call in calls):
        yield (
            "Where you choose a fish for an effect, you may choose one that it will not change. "
            'It does not become "the fish".'
        )
    if any(call.all for call in calls):
        yield (
            "An effect on every fish of a kind takes those that are so when it begins, one at a time: "
            "from the bottom row up, and each row from the left."
        )
    if any(each.flanked is not None for each in filters):
        yield "A fish is between two others if they are straight beside it, on opposite sides."
    if any(each.row == "edge" for each in filters):
        yield "A space is at the board's edge if it lacks a neighbour on some side."


def _mark_meaning(config: Config, name: str) -> str:
    mark = config.marks[name]
    powers = ["cannot step"] * mark.stuck + ["is safe from capture by a step"] * mark.safe
    powers += [f"is worth {counted(mark.worth, 'capture')} more"] * bool(mark.worth)
    ending = "; it comes off at the end of the next turn of that fish's owner" * (mark.lasts == "turn")
    return (f"a fish that has it {listed(powers)}" if powers else _PLAIN) + ending


def _conditions(rule: HouseRule, fish: str | None) -> list[str]:
    asked = rule.conditions
    return [_condition(name, asked[name], fish, rule.when == "action") for name in CONDITIONS if name in asked]


def _condition(name: str, value: Any, fish: str | None, is_action: bool) -> str:
    condition = CONDITIONS[name]
    if isinstance(value, FishFilter):
        which = count_phrase(value, fish) if isinstance(value, FishCount) else with_article(fish_phrase(value))
        return condition.words.format(value=which)
    if condition.takes == "faces":
        return condition.words.format(value=listed([str(face) for face in value], "or"))
    if condition.takes == "switch":
        return condition.words if value else condition.unless
    if condition.series:
        return condition.series.format(multiples=", ".join(ordinal(value * times) for times in (1, 2, 3)) + " ...")
    told = str(value) if condition.takes != "sizes" else listed(value, "or") if value else "of no size"
    words = (is_action and condition.of_action) or condition.words
    return words.replace(" a {value}", " {a_value}").format(value=told, a_value=with_article(told))


def _house_rules_about(config: Config, kind: str) -> list[str]:
    return [
        name
        for name, rule in config.house_rules.items()
        if any(CONDITIONS[each].takes == "kind" and value == kind for each, value in rule.conditions.items())
    ]


def _entry_clauses(config: Config, kind: str) -> list[str]:
    space = config.all_spaces[kind]
    welcome = sizes_words(config, space.open_to)
    only = f"only {welcome} fish may step onto it" if welcome else "no fish enters"
    return [only * (welcome != sizes_words(config, config.sizes)), "a fish here cannot be captured" * space.shelter]


def _boxed_options(config: Config, kind: str) -> str:
    uses = "" if kind == "plankton" else _USES[config.boxed_spaces[kind].uses]
    return "; ".join(filter(None, (*_entry_clauses(config, kind), uses)))


def _invented_meaning(config: Config, kind: str) -> str:
    space = config.spaces[kind]
    clauses = [
        *_entry_clauses(config, kind),
        "it counts as sea for set-up, births and jumps" * space.home,
        f"when your step ends here, {effects_clause(space.effects, config.rules)}" * bool(space.effects),
        _USES[space.uses] * bool(space.effects),
    ]
    return "; ".join(filter(None, clauses)) or _PLAIN
