"""A variant's card: its tiles, pile and rules, with what differs from a baseline marked."""

from collections import Counter
from typing import NamedTuple

from sim.config import BUILTIN_BOTS, Config, Dealing, layout_text, normalise
from sim.config.bots import LATER_FIELDS, LEARNED_KINDS
from sim.report.document import Cell, Row, Table
from sim.report.grammar import capital
from sim.report.html.boards import Drawing, draw_face
from sim.report.rulebook import (
    Chapter,
    Rule,
    RuleChange,
    all_rules,
    invented_rules,
    rule_changes,
    rulebook,
    token_meaning,
)
from sim.runner.store.manifest import Manifest, Series


class TileCard(NamedTuple):
    name: str
    copies: int
    drawing: Drawing
    change: str  # "new", "changed" or nothing
    changed_spaces: list[tuple[int, int]]


class Card(NamedTuple):
    title: str
    config: Config
    layout: str
    tiles: list[TileCard]
    pile: Table
    own_rules: list[Rule]
    chapters: list[Chapter]
    changes: Table
    new_sentences: set[str]  # those that the baseline's rulebook lacks


def card(title: str, config: Config, baseline: Config | None = None) -> Card:
    changes = rule_changes(config, baseline) if baseline else []
    copies = Counter(placed.tile for placed in config.board.pool)
    return Card(
        title=title,
        config=config,
        layout=plainest_deal(config),
        tiles=[_tile(name, count, config, baseline or config) for name, count in copies.items()],
        pile=_pile(config, changes, baseline or config),
        own_rules=invented_rules(config),
        chapters=rulebook(config),
        changes=_changes_table(changes, baseline.name if baseline else ""),
        new_sentences=_sentences(config) - _sentences(baseline) if baseline else set(),
    )


def _changes_table(changes: list[RuleChange], baseline: str) -> Table:
    rows = [(capital(change.subject), change.was or "not there", change.now or "gone") for change in changes]
    return Table(("What", f"In {baseline}", "Here"), rows)


def bot_characters(shown: list[Series], manifest: Manifest) -> dict[str, str]:
    """What each bot that played is like."""
    names = manifest.bots if len({series.bots for series in shown}) > 1 else shown[0].bots
    return {name: _character(name, shown[0].config, manifest) for name in names}


def _character(name: str, config: Config, manifest: Manifest) -> str:
    if "plugin" in manifest.bots.get(name, {}):
        return "A Python bot from a plugin."
    if name in config.bots or name not in BUILTIN_BOTS:
        defined = manifest.bots.get(name, {})
        if defined.get("kind") not in LEARNED_KINDS:
            return "A bot that the config defines."
        usual = BUILTIN_BOTS[defined["kind"]]
        keys = ("mistakes", "nodes", *LATER_FIELDS)
        own = {key: defined[key] for key in keys if key in defined and defined[key] != getattr(usual, key)}
        told = (f"{key}: {', '.join(each) if isinstance(each, list) else f'{each:.12g}'}" for key, each in own.items())
        return usual.description + f" It differs from the usual one in its {'; '.join(told)}." * bool(own)
    return BUILTIN_BOTS[name].description


def _sentences(config: Config) -> set[str]:
    return {rule.text for rule in all_rules(config)}


def plainest_deal(config: Config) -> str:
    """The layout as it is written, as far as a mirror and the tiles' allowed turns let it be dealt."""
    dealing, dealt = Dealing(config.board), []
    for placed in dealing.box[: dealing.places]:
        turns = dealing.turns(placed)
        dealt.append(placed if placed.degrees in turns else placed._replace(degrees=turns[0]))
    return layout_text(dealing.complete(dealt))


def _tile(name: str, copies: int, config: Config, baseline: Config) -> TileCard:
    face = config.board.tiles[name]
    drawing = draw_face(config, face)
    old = {normalise(tile): baseline.board.tiles[tile] for tile, _ in baseline.board.pool}.get(normalise(name))
    if old is None or len(old) != len(face):
        return TileCard(name, copies, drawing, "changed" if old else "new", [])
    now, was = _spaces(config, face), _spaces(baseline, old)
    changed = [place for place in now if now[place] != was[place]]
    return TileCard(name, copies, drawing, "changed" if changed else "", changed)


def _spaces(config: Config, face: tuple[str, ...]) -> dict[tuple[int, int], str]:
    """An invented space goes by its name, since two variants may give it different letters."""
    names = {space.symbol: normalise(name) for name, space in config.spaces.items()}
    return {(x, y): names.get(symbol, symbol) for y, row in enumerate(face) for x, symbol in enumerate(row)}


def _pile(config: Config, changes: list[RuleChange], baseline: Config) -> Table:
    meanings = {normalise(name): token_meaning(baseline, name) for name in baseline.tokens}
    changed = {normalise(change.key): change for change in changes}
    rows: list[Row] = []
    marked = []
    for name, count in config.tokens.items():
        number = changed.pop(normalise(f"tokens.{name}"), None)
        if count or number:
            marked += [len(rows)] * bool(number or token_meaning(config, name) != meanings.get(normalise(name)))
            amount = Cell(f"{count} (was {number.was})" if number else str(count), count)
            rows.append((name, amount, token_meaning(config, name)))
    for key, gone in changed.items():
        if key.startswith("tokens."):
            marked.append(len(rows))
            rows.append((gone.key.removeprefix("tokens."), Cell(f"0 (was {gone.was})", 0), ""))
    return Table(("Token", "Count", "What happens"), rows, marked=marked)
