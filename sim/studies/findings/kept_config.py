"""A study's answer as a config file for the designer to keep."""

from dataclasses import replace

from sim.bots.players import seat_names
from sim.config import BUILTIN_BOTS, Config, load_builtin, normalise, to_yaml
from sim.runner.store.folder import Run


def kept_config(run: Run, config: Config, original: Config, name: str, note: str, keeps_bots: bool = False) -> str:
    """`config`, which the study made from `original`, with the bots and the seed that the designer chose.

    The note on what it is is a comment, or the description where the designer wrote none. With `keeps_bots`, the
    config's bots are part of the answer.
    """
    is_described = original.description not in ("", load_builtin(original.builtin).description)
    comments, settings = [note] * is_described, replace(config.run, seed=run.manifest.seed)
    if not keeps_bots and (asked := run.manifest.request.get("bots")):
        known = {normalise(bot): bot for bot in (*BUILTIN_BOTS, *config.bots)}
        first, second = (known.get(normalise(bot)) for bot in seat_names(asked))
        if first and second:
            settings = replace(settings, bots=(first, second))
        else:
            comments.append(f"Found with a plugin's bots. To seat them, add: --plugin FILE --bots {','.join(asked)}")
    text = to_yaml(replace(config, run=settings), name=name, description=original.description if is_described else note)
    return "".join(f"# {_printable(line)}\n" for line in comments) + text


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else " " for char in line)
