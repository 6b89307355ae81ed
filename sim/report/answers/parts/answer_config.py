"""A study's answer, as a config file."""

from dataclasses import replace

from sim.config import BUILTIN_BOTS, Config, to_yaml


def answer_config(config: Config, bots: tuple[str, str], name: str, description: str) -> str:
    """An answer holds for the bots that it was found with, so the file seats them, unless they need a plugin."""
    if all(bot in BUILTIN_BOTS or bot in config.bots for bot in bots):
        seated = replace(config.run, bots=bots)
        return to_yaml(replace(config, run=seated), name=name, description=description)
    hint = f"# Found with a plugin's bots. To seat them, add: --plugin FILE --bots {','.join(bots)}\n"
    return hint + to_yaml(config, name=name, description=description)
