"""Does each part earn its place? A player does without it, or the game does."""

from collections.abc import Iterator, Mapping
from functools import partial

from sim.analysis.columns import Columns, on_common_games
from sim.analysis.metrics import HEADLINE, METRICS
from sim.analysis.significance import tolerance_of
from sim.analysis.stats.estimate import BLANK, Estimate
from sim.analysis.stats.paired import difference
from sim.analysis.stats.sample import sample_of
from sim.config import SIZES, Config, ConfigError, change
from sim.config.limits import MAX_TURNS
from sim.config.possibilities import Possibilities, asked_about
from sim.studies.review.checks import USUAL_PLAY, Check, Duel, Matchup, Measurement, StageGames, typical_game
from sim.studies.review.players import avoider, kinds_dealt, things_to_avoid

# What a player would notice of a part that is gone.
NOTICEABLE_METRICS = (HEADLINE, "turns", "comeback_rate", "wipeout_rate", "margin", "drama")
_NOUNS = {"token": "token", "house_rule": "house rule", "space": "powers of", "mark": "mark", "options": "options of"}


def checks(config: Config) -> list[Check]:
    duels = {thing: Duel(avoider(thing), 3_000) for thing in things_to_avoid(config)}
    found = [Check("avoided", thing, duel.matchups, duel.score, thing) for thing, duel in duels.items()]
    for kind, name, changes in _removals(config):
        try:
            change(config, changes)
        except ConfigError:
            continue  # what is left is no game
        subject = f"{_NOUNS[kind]} {name}"
        matchup = Matchup(f"without {subject}", USUAL_PLAY.bots, 6_000, changes)
        found.append(Check(kind, subject, (USUAL_PLAY, matchup), partial(_largest_change, matchup, (kind, name)), name))
    return found


def _removals(config: Config) -> Iterator[tuple[str, str, Mapping[str, object]]]:
    yield from (("token", name, {f"tokens.{name}": 0}) for name, count in config.tokens.items() if count)
    # A rule is put off for ever and not deleted, which would also take away inputs that the club has learned to use.
    never = min(config.win.turn_limit + 1, MAX_TURNS)
    yield from (("house_rule", name, {f"house_rules.{name}.if.from_turn": never}) for name in config.house_rules)
    # To keep off even a useless space costs room to move, so an invented one is also stripped of what it does.
    named = asked_about(config).kinds
    plain = {"effects": [], "shelter": False, "open_to": list(SIZES), "uses": "unlimited"}
    for name in config.spaces:
        if name in kinds_dealt(config) and name not in named:
            yield "space", name, {f"spaces.{name}.{key}": value for key, value in plain.items()}
    for name, space in config.boxed_spaces.items():
        usual = {"shelter": False, "open_to": SIZES} | ({} if name == "plankton" else {"uses": "unlimited"})
        changes = {f"spaces.{name}.{key}": plain[key] for key, value in usual.items() if getattr(space, key) != value}
        if changes and name in kinds_dealt(config):
            yield "options", name, changes
    # A mark with no powers of its own matters only through the rules that ask for it, and those are tried above.
    gained, powerless = Possibilities(config).marks, {"stuck": False, "safe": False, "worth": 0}
    for name, mark in config.marks.items():
        if name in gained and (mark.stuck or mark.safe or mark.worth):
            yield "mark", name, {f"marks.{name}.{key}": value for key, value in powerless.items()}


def _largest_change(matchup: Matchup, part: tuple[str, str], stage_games: StageGames) -> Measurement:
    """In tolerances. The detail is the metric that moved most, and by how much."""
    without, usual = on_common_games(Columns(stage_games.games(matchup)), Columns(stage_games.games(USUAL_PLAY)))
    moved = {
        name: difference(sample_of(without, METRICS[name]), sample_of(usual, METRICS[name]))[0]
        for name in NOTICEABLE_METRICS
    }
    seat = stage_games.run.manifest.tolerance
    sizes = {name: _size(each, tolerance_of(name, seat)) for name, each in moved.items() if each.half_width >= 0}
    uses = stage_games.run.uses(stage_games.series(USUAL_PLAY))
    came = uses[part].to_numpy() > 0 if uses is not None and part in uses else None
    example = typical_game(stage_games, USUAL_PLAY, came)
    if not sizes:
        return Measurement(moved[HEADLINE] if moved[HEADLINE].is_of_repeats else BLANK, example)
    most = max(sizes, key=lambda name: sizes[name][0])
    value, low, high = map(max, zip(*sizes.values(), strict=True))
    return Measurement(Estimate(value, low, high, len(without)), example, (most, moved[most]))


def _size(moved: Estimate, tolerance: float) -> tuple[float, float, float]:
    nearest, farthest = max(moved.low, -moved.high, 0), max(moved.high, -moved.low)
    return abs(moved.value) / tolerance, nearest / tolerance, farthest / tolerance
