"""The commands that play games."""

from typing import Annotated

from typer import Argument, Option

from sim.cli.flags import (
    Budget,
    ConfigName,
    Games,
    Goals,
    LineupFlags,
    OutputFlags,
    StudyFlags,
    Vary,
    optional_whole,
    with_flag_groups,
)
from sim.config import ConfigError, parse_vary
from sim.config.limits import MAX_COUNT, MAX_GAMES, MAX_TOKEN_KINDS

_DEFAULT_BUDGET = 150_000
_SMALLEST_BUDGET = 100


@with_flag_groups
def run(config: ConfigName = "base", *, lineup: LineupFlags, flags: StudyFlags, output: OutputFlags) -> None:
    """Is this game balanced?

    \b
    Example: lbf run retail --games 2000
    """
    game = flags.config(config)
    from sim.cli.conducting import carry_out, read_options
    from sim.studies.run import plan

    options = read_options(flags, lineup)
    carry_out(plan(game, options), options, flags, output)


@with_flag_groups
def compare(
    baseline: Annotated[str, Argument(metavar="BASELINE", help="The config to compare against.")],
    variants: Annotated[list[str], Argument(metavar="VARIANT", help="The configs to compare with it.")],
    *,
    lineup: LineupFlags,
    flags: StudyFlags,
    output: OutputFlags,
) -> None:
    """What does each variant change?

    All play the same game numbers with the baseline's bots. --set changes the baseline and the variants alike.

    \b
    Example: lbf compare retail short-race more-fishermen
    """
    games = [flags.config(name) for name in (baseline, *variants)]
    from sim.cli.conducting import carry_out, read_options
    from sim.studies.compare import plan

    options = read_options(flags, lineup)
    carry_out(plan(games, options), options, flags, output)


@with_flag_groups
def sweep(
    config: ConfigName = "base",
    vary: Vary = None,
    token_mixes: Annotated[str | None, Option(metavar="N", help="Try every pile of N tokens.")] = None,
    token_bounds: Annotated[
        list[str] | None, Option(metavar="KIND=LOW..HIGH", help="Limit a kind of token in the mixes. Repeatable.")
    ] = None,
    singly: Annotated[bool, Option("--singly", help="Change one setting at a time, not every combination.")] = False,
    goals: Goals = None,
    *,
    lineup: LineupFlags,
    flags: StudyFlags,
    output: OutputFlags,
) -> None:
    """What does each setting do, and which variant is best?

    \b
    Example: lbf sweep retail --vary win.captures=3..6 --vary rules.birth=same_tile,anywhere
    Example: lbf sweep retail --token-mixes 8 --token-bounds fisherman=1..3
    """
    game = flags.config(config)
    axes = parse_vary(vary or [], game, whole_grid=not singly)
    size = optional_whole(token_mixes, "--token-mixes", 1, MAX_COUNT * MAX_TOKEN_KINDS)
    if size is None and token_bounds:
        raise ConfigError("--token-bounds limits the piles of --token-mixes N. Add that, or use --vary tokens.KIND=...")
    if size is None and not axes:
        raise ConfigError("Say what to try: --vary KEY=VALUES, or --token-mixes N.")
    if size and singly:
        raise ConfigError("--singly changes one setting at a time, and a token mix changes several. Use one of them.")
    from sim.cli.conducting import carry_out, read_goals, read_options
    from sim.studies import grid
    from sim.studies.sweep import plan

    options = read_options(flags, lineup)
    mixes = [{}] if size is None else grid.token_mixes(game, size, token_bounds or [])
    points = grid.single_changes(game, axes) if singly else grid.grid_points(axes, mixes)
    carry_out(plan(game, axes, points, read_goals(goals, options), options), options, flags, output)


_GamesEach = Annotated[str | None, Option("--games", metavar="N", help="The most games for any one variant or deal.")]


@with_flag_groups
def tune(
    config: ConfigName = "base",
    vary: Vary = None,
    goals: Goals = None,
    budget: Budget = None,
    games: _GamesEach = None,
    *,
    flags: StudyFlags,
    output: OutputFlags,
) -> None:
    """What is the smallest change that meets my goals?

    Writes the answer as tuned.yaml, or exits with 1 if nothing could be shown to meet the goals.

    \b
    Example: lbf tune retail --vary win.captures=2..6 --vary turn.steps=1..3 --goal turns=15..25
    """
    game = flags.config(config)
    if not (axes := parse_vary(vary or [], game, whole_grid=False)):
        raise ConfigError("Say which settings may move, as in --vary win.captures=3..6.")
    from sim.cli.conducting import carry_out, read_goals, read_options
    from sim.studies.tune import plan

    options = read_options(flags, LineupFlags(games))
    carry_out(plan(game, axes, read_goals(goals, options), _budget(budget), options), options, flags, output)


@with_flag_groups
def layouts(
    config: ConfigName = "base",
    budget: Budget = None,
    games: _GamesEach = None,
    *,
    flags: StudyFlags,
    output: OutputFlags,
) -> None:
    """Which deals of the tiles are unfair?

    Writes the fairest deal found as fairest.yaml. `lbf new --layout` saves any other.

    \b
    Example: lbf layouts retail
    """
    game = flags.config(config)
    from sim.cli.conducting import carry_out, read_options
    from sim.studies.layouts import plan

    options = read_options(flags, LineupFlags(games))
    carry_out(plan(game, _budget(budget), options), options, flags, output)


@with_flag_groups
def ladder(config: ConfigName = "base", games: Games = None, *, flags: StudyFlags, output: OutputFlags) -> None:
    """How much does skill matter?

    Each bot plays each other and itself from both seats: by default random, greedy, tactician and expert.

    \b
    Example: lbf ladder retail --bots greedy,child,tactician
    """
    game = flags.config(config)
    from sim.cli.conducting import carry_out, read_options
    from sim.studies.ladder import plan

    options = read_options(flags, LineupFlags(games))
    carry_out(plan(game, options), options, flags, output)


def _budget(text: str | None) -> int:
    return optional_whole(text, "--budget", _SMALLEST_BUDGET, MAX_GAMES) or _DEFAULT_BUDGET
