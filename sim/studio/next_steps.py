"""What to ask next, as a study and the values of its form."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from sim.config import Config, ConfigError, rules_dict, to_yaml
from sim.config.limits import DEFAULT_GAME, MAX_GAMES
from sim.disk import write_text
from sim.history.past_runs import AskedRules, PastRun
from sim.run_file import is_run
from sim.runner.match import digest
from sim.runner.store.claim import file_stem
from sim.studies.registry import STUDIES
from sim.studio.queue.orders import checked_request, is_offered
from sim.studio.workspace import Workspace

_MORE_GAMES = 4  # times as many, which halves an interval
_NOT_FOR_MORE_GAMES = ("playtests", "train")


class Suggestion(NamedTuple):
    study: str
    values: dict[str, Any]


def testing(ref: str, workspace: Workspace) -> Suggestion:
    """A variant against its parent. Alone, if it is the boxed game, or has no parent that differs and is valid."""
    listed = {each.ref: each for each in workspace.index().variants}
    variant = listed.get(ref)
    parent = listed.get(variant.parent or "") if variant and ref != DEFAULT_GAME else None
    if variant and variant.config and parent and parent.config and not _alike(variant.config, parent.config):
        return Suggestion("compare", {"baseline": parent.ref, "variants": [ref]})
    return Suggestion("run", {"config": ref})


def can_play_more(run: PastRun) -> bool:
    is_unchanged = bool(run.asked) and all(each.state == "same" for each in run.asked)
    is_offered_here = (
        run.command in STUDIES and run.command not in _NOT_FOR_MORE_GAMES and not run.request.get("plugins")
    )
    return is_unchanged and is_offered_here


def playing_more(run: PastRun, workspace: Workspace) -> Suggestion:
    """The same question, so the games so far are kept. A run that is not finished only goes on."""
    if not can_play_more(run):
        raise ConfigError("This study cannot go on here: its rules have changed, or it needs the command line.")
    fields = [field for field in STUDIES[run.command].fields() if is_offered(field.flag) and field.name != "require"]
    values = {field.name: run.request[field.name] for field in fields if field.name in run.request}
    refs = [each.ref for each in run.asked]
    for field in fields:
        if field.flag.kind == "config":
            values[field.name] = refs if field.flag.many else refs.pop(0)
    # A run stores the bots and the seed that it came to. The form names them only where they are not the usual ones.
    usual = checked_request(run.command, values | {"bots": None, "seed": None}, workspace).as_used()
    values |= {name: None for name in ("bots", "seed") if values.get(name) == usual[name]}
    if run.answer:
        amount = "budget" if "budget" in usual else "games"
        values[amount] = min(_MORE_GAMES * (usual[amount] or run.games_each), MAX_GAMES)
    return Suggestion(run.command, checked_request(run.command, values, workspace).values())


def against_today(run: PastRun, place: int, workspace: Workspace) -> Suggestion:
    """One of the run's configs as it was played, against that variant as it is now."""
    if not (today := _asked(run, place).ref):
        raise ConfigError("That variant is no longer here.")
    return Suggestion("compare", {"baseline": _as_played(run, place, workspace), "variants": [today]})


def against_each_other(older: tuple[PastRun, int], newer: tuple[PastRun, int], workspace: Workspace) -> Suggestion:
    return Suggestion(
        "compare", {"baseline": _as_played(*older, workspace), "variants": [_as_played(*newer, workspace)]}
    )


def differing_places(older: Sequence[AskedRules], newer: Sequence[AskedRules]) -> list[tuple[int, int]]:
    """Pairs of configs, one of each run, that cover all the rules which only one of the runs had.

    Two states of one variant are a pair. A config with no counterpart is set against the other run's first.
    """
    old, new = (
        [place for place, each in enumerate(ours) if not any(_alike(each.config, other.config) for other in theirs)]
        for ours, theirs in ((older, newer), (newer, older))
    )
    pairs = []
    for place in list(old):
        if (match := next((other for other in new if _is_one_variant(older[place], newer[other])), None)) is not None:
            pairs.append((place, match))
            old.remove(place)
            new.remove(match)
    return [*pairs, *zip_longest(old, new, fillvalue=0)]


def _is_one_variant(one: AskedRules, other: AskedRules) -> bool:
    return one.variant_id == other.variant_id if one.variant_id and other.variant_id else one.name == other.name


def _alike(one: Config, other: Config) -> bool:
    return rules_dict(one) == rules_dict(other)


def _asked(run: PastRun, place: int) -> AskedRules:
    if not 0 <= place < len(run.asked):
        raise ConfigError(f"{run.ref} has no such rules.")
    return run.asked[place]


def _as_played(run: PastRun, place: int, workspace: Workspace) -> str:
    """A ref with those very rules. A run's folder stands only for its first config, so another may need a file."""
    asked = _asked(run, place)
    if asked.ref and asked.state == "same" and not run.sets:
        return asked.ref
    if place == 0 and is_run(workspace.path(run.ref)):
        return run.ref
    text = to_yaml(asked.config, name=f"{asked.name} (run {run.id[:8]})")
    path = workspace.own("rules", f"{file_stem(asked.name)}-{digest(text)[:8]}.yaml")
    write_text(path, text)
    return workspace.index().relative(path)
