"""The commands about configs. None of them loads Numba."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from sim.analysis.metrics import METRICS
from sim.bots.plugins import load_plugins
from sim.cli.flags import Plugins, Sets
from sim.cli.screen import BAD_INPUT, emit, say, show_table, tell
from sim.config import (
    BUILTIN_BOTS,
    CURRENTS,
    SPACES,
    Config,
    ConfigError,
    builtin_names,
    load,
    load_builtin,
    notes,
    starter,
    to_dict,
    to_yaml,
    with_deal,
)
from sim.config.limits import DEFAULT_GAME
from sim.config.wording import condition_meanings, effect_meanings
from sim.disk import NOT_ON_WINDOWS, WriteError, typed_path, write_text
from sim.history.folder_index import FolderIndex, ListedVariant
from sim.history.past_runs import PastRun, last_verdict, past_runs
from sim.report.formatting import introduction
from sim.report.rulebook import token_meaning
from sim.studies.request.form import for_shell

_LINE_WIDTH = 76


def check(
    configs: Annotated[list[str], Argument(metavar="CONFIG", help="YAML files, built-in configs or run folders.")],
    as_json: Annotated[bool, Option("--json", help="Print the resolved config; for several, a list.")] = False,
    sets: Sets = None,
    plugins: Plugins = None,
) -> None:
    """Is this config valid?

    Draws its tiles and lists what differs from retail, the boxed game.

    \b
    Example: lbf check shark --set tokens.shark=2
    """
    bots, valid = load_plugins(plugins or []), []
    for name in configs:
        try:
            valid.append(load(name, sets=sets or [], plugin_bots=bots))
        except ConfigError as error:
            tell(f"Error: {error}")
    for number, config in enumerate(valid):
        if not as_json:
            say("\n" * bool(number) + f"{config.name} is valid.", style="bold")
            _describe(config)
        for note in notes(config):
            tell(f"Note: {note}")
    if len(valid) < len(configs):
        raise typer.Exit(BAD_INPUT)
    if as_json:
        emit(json.dumps([to_dict(config) for config in valid] if len(valid) > 1 else to_dict(valid[0]), indent=2))


def _describe(config: Config) -> None:
    board, data = config.board, to_dict(config)["board"]
    if config.description:
        say(config.description)
    say(introduction(config))
    if tokens := [name for name, count in config.tokens.items() if count]:
        say("\nTokens:")
        say("\n".join(f"  {name}: {token_meaning(config, name)}" for name in tokens))
    dealing = f"{'shuffled' if board.shuffle else 'as laid out'}{' and turned at random' * board.rotate}"
    say(f"\nBoard: {board.width} x {board.height} spaces, tiles {dealing}{', then mirrored' * board.mirror}.")
    say("\n".join(f"  {row}" for row in data["layout"].splitlines()), wrap=False)
    if board.spare:
        say(f"Spare: {', '.join(data['spare'])}")
    names = list(dict.fromkeys(placed.tile for placed in board.pool))
    width = max(2 * board.tile_size, *map(len, names)) + 3
    across = max(_LINE_WIDTH // width, 1)
    for start in range(0, len(names), across):
        columns = [[name, *(" ".join(row) for row in board.tiles[name])] for name in names[start : start + across]]
        lines = ("  " + "".join(text.ljust(width) for text in line).rstrip() for line in zip(*columns, strict=True))
        say("\n" + "\n".join(lines), wrap=False)
    legend = dict(SPACES)
    if any(symbol in row for name in names for row in board.tiles[name] for symbol in CURRENTS):
        legend[" ".join(CURRENTS)] = "currents"
    legend |= {space.symbol: name for name, space in config.spaces.items()}
    say("\n  " + "   ".join(f"{symbol} {kind}" for symbol, kind in legend.items()))


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The variant's name; NAME.yaml is written.")],
    extends: Annotated[str, Option(metavar="CONFIG", help="The config to start from.")] = DEFAULT_GAME,
    layout: Annotated[
        str | None, Option(metavar="DEAL", help="Fix the board to this deal, written as in layouts.csv.")
    ] = None,
) -> None:
    """Write a commented starter config.

    \b
    Example: lbf new my-variant
    """
    path = typed_path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    if not name.strip() or name.endswith(("/", os.sep)):
        raise ConfigError("Give the variant a name, as in: lbf new my-variant")
    for part in path.parts[bool(path.anchor) :]:
        if NOT_ON_WINDOWS.search(part):
            raise ConfigError(
                f"{path} cannot be a file's name on Windows, which reserves names such as NUL, CON and COM1, "
                'and the marks < > : " | ? *. Choose another name.'
            )
    if layout is None:
        text = starter(path.stem, extends, path.parent)
    else:
        text = to_yaml(with_deal(load(extends), layout), name=path.stem, description="One fixed deal.")
    try:
        write_text(path, text, new=True)
    except FileExistsError:
        raise ConfigError(f"{path} exists already, and is left as it is. Choose another name.") from None
    except WriteError as error:
        raise ConfigError(str(error)) from None
    say(f"Wrote {path}. Edit it, then try: lbf run {for_shell(str(path))}")


def list_everything() -> None:
    """Show the built-in configs, effects, conditions, bots and metrics, and your own configs and runs.

    \b
    Example: lbf list
    """
    show_table(("Config", ""), [(name, load_builtin(name).description) for name in builtin_names()])
    say()
    show_table(("Effect", ""), list(effect_meanings().items()))
    say()
    show_table(("Condition", ""), list(condition_meanings().items()))
    say()
    show_table(("Bot", ""), [(name, spec.description) for name, spec in BUILTIN_BOTS.items()])
    say()
    show_table(("Metric", ""), [(name, metric.definition) for name, metric in METRICS.items()])
    _list_own(FolderIndex(Path()))


def _list_own(index: FolderIndex) -> None:
    """Last, so that it is what stays on the screen."""
    runs = past_runs(index)
    if files := [variant for variant in index.variants if not variant.is_builtin]:
        say()
        show_table(("Your config", "Extends", "Last answer"), [_config_row(variant, runs) for variant in files])
    if runs:
        say()
        show_table(("Your run", "When", "Question and answer", "Rules"), list(map(_run_row, runs)))


def _config_row(variant: ListedVariant, runs: list[PastRun]) -> tuple[str, str, str]:
    if variant.config is None:
        return variant.ref, variant.parent or "", "It has mistakes: see lbf check."
    verdict = last_verdict(variant, runs)
    told = f"{verdict.headline}{' (The rules have changed since.)' * verdict.is_outdated}" if verdict else "No run yet."
    return variant.ref, variant.parent or "", told


def _run_row(run: PastRun) -> tuple[str, str, str, str]:
    when = datetime.fromtimestamp(run.when).strftime("%Y-%m-%d %H:%M")
    rules = "\n".join(f"{each.name}: {each.words}" for each in run.asked)
    return run.ref, when, f"{run.question}\n{run.headline}".strip(), rules
