"""Reading a list of effects, each a name or a name with its arguments."""

from typing import Any, NamedTuple

from sim.config.effects import EFFECTS, WHICH, Trait
from sim.config.errors import Invalid, quoted
from sim.config.limits import MAX_EFFECTS
from sim.config.model import EffectCall, EffectEntry, Effects, FishFilter
from sim.config.reading.readers import (
    KindName,
    ListReader,
    MarkName,
    OneOf,
    Reader,
    SizeList,
    Switch,
    at_most,
    is_null,
    known_words,
    listed,
    single,
    unpacked,
)
from sim.config.reading.tree import Items, Node, Pairs, Text
from sim.config.schema.unsupported import synonym
from sim.config.spelling import nearest, normalise, visible
from sim.config.wording import aimed_meanings, effect_meanings


class Argument(NamedTuple):
    read: Reader
    label: str
    help: str


_WHOSE = {"own": "yours", "enemy": "your opponent's", "any": "either player's"}
_WHERE = {"tile": "on the tile", "beside": "straight beside the fish", "board": "anywhere"}
_ROWS = {"home": "its owner's outermost row", "far": "its opponent's outermost row", "edge": "the board's edge"}
ARGUMENTS = {
    "whose": Argument(OneOf(_WHOSE), "Whose", "Only fish of this owner."),
    "size": Argument(SizeList(), "Size", "Only fish that now have one of these sizes."),
    "on": Argument(KindName(), "On", "Only fish on this kind of space."),
    "marked": Argument(MarkName(), "Marked", "Only fish with this mark."),
    "where": Argument(OneOf(_WHERE), "Where", "Only fish on the tile, or beside the fish."),
    "row": Argument(OneOf(_ROWS), "Row", "Only fish on this row."),
    "flanked": Argument(Switch(), "Flanked", "Only fish with an opponent's fish on two opposite sides."),
    "all": Argument(Switch(), "All", "It acts on every fish that matches, and asks nothing."),
    "as": Argument(MarkName(), "Mark", "The mark that is gained or lost."),
    "for": Argument(OneOf({"own": "you", "enemy": "your opponent"}), "For", "The player that it applies to."),
}
_LIST = "Write a list such as [hook_enemy, end_turn] or [{shrink: {whose: enemy}}], or [] for no effect."


class EffectList(ListReader):
    type = "effects"

    def read(self, node: Node) -> Effects:
        node = unpacked(node)
        items = node.items if isinstance(node, Items) else [Text(word, node.where) for word in listed(node, _LIST)]
        typed = [_name_and_arguments(unpacked(item)) for item in items]
        names = at_most([name for name, _ in typed], MAX_EFFECTS, "effects")
        if counted := [name for name in names if any(map(str.isdigit, name))]:
            raise _takes_no_number(counted[0])
        known = known_words(names, EFFECTS, "effect")
        return tuple(_entry(name, given, item) for name, (_, given), item in zip(known, typed, items, strict=True))

    def plain(self, value: Effects) -> list[Any]:
        return [EffectCall.of(entry).plain() for entry in value]

    def form_field(self) -> dict[str, Any]:
        arguments = {
            key: {"key": key, "label": label, "help": help_, **read.form_field()}
            for key, (read, label, help_) in ARGUMENTS.items()
        }
        aimed = {name: {"takes": EFFECTS[name].arguments, **words} for name, words in aimed_meanings().items()}
        return super().form_field() | {
            "choices": effect_meanings(),
            "most": MAX_EFFECTS,
            "aimed": aimed,
            "arguments": arguments,
        }


def _takes_no_number(typed: str) -> Invalid:
    return Invalid(f"{quoted(typed)} is no effect: none takes a number.", "Repeat it: [score, score].")


def _name_and_arguments(node: Node) -> tuple[str, Node | None]:
    if not isinstance(node, Pairs):
        return single(node, _LIST), None
    if len(node.pairs) != 1:
        mend = "Give each effect its own entry, with its arguments inside it, as in {mark: {as: king, whose: own}}."
        raise Invalid(f"an entry of the list has {len(node.pairs)} keys, and not one effect.", mend, node.where.line)
    return single(node.pairs[0][0], _LIST), node.pairs[0][1]


def _entry(name: str, given: Node | None, item: Node) -> EffectEntry:
    try:
        arguments = _arguments(name, given)
        which = {key: value for key, value in arguments.items() if key in WHICH}
        call = EffectCall(
            name,
            FishFilter(**which) if which else None,
            arguments.get("all", False),
            arguments.get("as"),
            arguments.get("for") == "enemy",
        )
        _refuse_incomplete(call)
    except Invalid as invalid:
        raise Invalid(invalid.cause, invalid.mend, invalid.line or item.where.line) from None
    return name if call == EffectCall(name) else call


def _arguments(name: str, node: Node | None) -> dict[str, Any]:
    if node is None or is_null(node) or (isinstance(node, Text) and not visible(node.text)):
        return {}
    if isinstance(node, Text) and visible(node.text).isdigit():
        raise _takes_no_number(f"{name}: {node.text}")
    takes = EFFECTS[name].arguments
    if not takes:
        if isinstance(node, Pairs) and not node.pairs:
            return {}
        others = ", ".join(each for each, effect in EFFECTS.items() if effect.arguments)
        raise Invalid(f"{name} takes no arguments.", f"Write its name alone. These take some: {others}.")
    if not isinstance(node, Pairs):
        example = "as: king" if "as" in takes else "for: enemy" if "for" in takes else "whose: enemy"
        raise Invalid(f"the arguments of {name} are keys with values.", f"Write them as in {{{name}: {{{example}}}}}.")
    found: dict[str, Any] = {}
    for label, value in node.pairs:
        typed = single(label, _LIST)
        if (key := normalise(typed)) not in takes:
            raise _no_such_argument(name, typed, label.where.line)
        if key in found:
            raise Invalid(f"{name} is given '{key}' twice.", "Keep one.", label.where.line)
        try:
            found[key] = ARGUMENTS[key].read(value)
        except Invalid as invalid:
            raise Invalid(f"in '{key}' of {name}, {invalid.cause}", invalid.mend, label.where.line) from None
    return found


def _no_such_argument(name: str, typed: str, line: int | None) -> Invalid:
    takes = EFFECTS[name].arguments
    close = synonym(("arguments",), normalise(typed)) or nearest(typed, takes, cutoff=0.7)
    guess = f"Did you mean '{close}'? " if close in takes else ""
    return Invalid(f"{name} takes no {quoted(typed)}.", f"{guess}It takes: {', '.join(takes)}.", line)


def _refuse_incomplete(call: EffectCall) -> None:
    name, effect = call.name, EFFECTS[call.name]
    if "as" in effect.arguments and not call.mark:
        raise Invalid(f"{name} does not say which mark.", f"Write {{{name}: {{as: NAME}}}}, and define it under marks.")
    if not call.which and (call.all or Trait.SWAPS in effect.traits):
        mend = f"Add 'whose: own', 'whose: any' or another of: {', '.join(WHICH)}."
        raise Invalid(f"{name}{' with all' * call.all} does not say which fish.", mend)
