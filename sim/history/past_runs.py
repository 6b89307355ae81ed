"""Every run in a folder: what was asked, of which rules, the answer, and whether those rules have changed since."""

import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sim.config import Config, ConfigError, from_dict, load, rules_dict
from sim.config.reading.stored_rules import MANIFEST
from sim.disk import is_inside
from sim.history.page_answer import question_and_answer
from sim.history.survey import ListedVariant, Survey
from sim.studies.registry import STUDIES

REPORT = "report.html"
_STATES = {"same": "unchanged since", "changed": "changed since", "gone": "no longer here"}


class AskedRules(NamedTuple):
    config: Config  # as it was played
    ref: str | None = None  # the config that it came from, if that is still there
    state: Literal["same", "changed", "gone"] = "gone"

    @property
    def name(self) -> str:
        return self.config.name

    @property
    def words(self) -> str:
        return _STATES[self.state]


@dataclass(frozen=True)
class PastRun:
    ref: str  # its folder
    when: float
    question: str
    answer: Sequence[str] = ()
    trouble: str = ""  # why there is no answer
    command: str = ""
    command_line: str = ""
    games: int = 0
    sets: Sequence[str] = ()
    asked: Sequence[AskedRules] = ()
    files: Sequence[str] = ()

    @property
    def headline(self) -> str:
        return self.answer[0] if self.answer else self.trouble


class LastVerdict(NamedTuple):
    run: PastRun
    headline: str
    is_outdated: bool


def past_runs(survey: Survey) -> list[PastRun]:
    """The latest first."""
    runs = (past_run(survey, folder) for folder in survey.run_folders)
    return sorted(runs, key=lambda run: -run.when)


def past_run(survey: Survey, folder: Path) -> PastRun:
    manifest, page = (_modified(folder / name, survey) for name in (MANIFEST, REPORT))
    run = _stored(folder, survey.relative(folder), manifest, page)
    files = [name for name in run.files if Path(name).name == name and _modified(folder / name, survey)]
    return replace(run, asked=[_traced(each.config, run, survey) for each in run.asked], files=files)


def last_verdict(variant: ListedVariant, runs: Sequence[PastRun]) -> LastVerdict | None:
    """From the latest run that was about this config alone, as it stands in its file; or else one that compared it."""
    answered = [run for run in runs if run.answer and not run.sets]
    alone = [(run, run.asked[0]) for run in answered if len(run.asked) == 1]
    compared = [(run, run.asked[1]) for run in answered if len(run.asked) == 2]
    for run, each in (*alone, *compared):
        if each.ref == variant.ref:
            return LastVerdict(run, run.headline, each.state != "same")
    return None


def _modified(path: Path, survey: Survey) -> int:
    try:
        return path.stat().st_mtime_ns if is_inside(path, survey.folder) else 0
    except (OSError, ValueError):
        return 0


@lru_cache(maxsize=2_000)
def _stored(folder: Path, ref: str, manifest_time: int, page_time: int) -> PastRun:
    """Read again only when a file has changed."""
    when = manifest_time / 1e9
    try:
        data = json.loads((folder / MANIFEST).read_text("utf-8-sig"))
        command = str(data["command"])
        run = PastRun(
            ref,
            when,
            STUDIES[command].question if command in STUDIES else f"lbf {command}",
            command=command,
            command_line=str(data["command_line"]),
            games=int(data["games_done"]),
            sets=_after("--set", _words(str(data["command_line"]))) or list(map(str, data["details"].get("sets", ()))),
            asked=[AskedRules(config) for config in _asked_configs(command, data["variants"])],
            files=list(map(str, data["files"])),
        )
        if not data["finished"]:
            return replace(run, trouble="It is not finished. The same command goes on with it, and no game is lost.")
    except (OSError, ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return PastRun(ref, when, "A damaged run", trouble=f"Its {MANIFEST} cannot be read.")
    if told := question_and_answer(folder / REPORT) if page_time else []:
        return replace(run, when=page_time / 1e9, question=told[0], answer=told[1:])
    return replace(run, trouble="Its report is missing. `lbf report` writes it again.")


def _asked_configs(command: str, variants: Sequence[Any]) -> list[Config]:
    """A study that takes several configs played each of them; any other played the one that it was given first."""
    blanks = STUDIES[command].blanks() if command in STUDIES else ()
    takes_several = any(blank.flag.kind == "config" and blank.flag.many for blank in blanks)
    by_name: dict[str, Any] = {}
    for variant in variants if takes_several else variants[:1]:
        if variant["stage"] == variants[0]["stage"]:
            by_name.setdefault(variant["config"]["name"], variant)
    return [replace(from_dict(each["config"]), builtin=each["builtin"]) for each in by_name.values()]


def _traced(played: Config, run: PastRun, survey: Survey) -> AskedRules:
    """The config of that name, best the one that the command named. One that was renamed is known by its rules."""
    words, rules = set(_words(run.command_line)), rules_dict(played)
    present = [(each.ref, each.config, each.is_builtin) for each in survey.variants if each.config]
    listed = {each.ref for each in survey.variants}
    runs = set(map(survey.relative, survey.run_folders))
    for word in sorted(word for word in words - listed if "/" in word or word in runs):
        with suppress(ConfigError):  # a run's folder, or a config that a run wrote
            present.append((word, survey.load(word), False))
    namesakes = [(ref, config) for ref, config, _ in present if config.name == played.name]
    typed = [(ref, config) for ref, config in namesakes if {ref, f"./{ref}", ref.rpartition(".")[0]} & words]
    for ref, config in typed or namesakes:
        return AskedRules(played, ref, "same" if _rules_with(config, run.sets) == rules else "changed")
    if broken := [each.ref for each in survey.variants if not each.config and each.ref in words]:
        return AskedRules(played, broken[0], "changed")
    alike = (ref for ref, config, is_builtin in present if not is_builtin and _rules_with(config, run.sets) == rules)
    return next((AskedRules(played, ref, "same") for ref in alike), AskedRules(played))


def _rules_with(config: Config, sets: Sequence[str]) -> dict[str, Any] | None:
    try:
        return rules_dict(load(config, sets=sets) if sets else config)
    except ConfigError:
        return None


def _words(command_line: str) -> list[str]:
    try:
        return shlex.split(command_line)
    except ValueError:
        return command_line.split()


def _after(flag: str, words: Sequence[str]) -> list[str]:
    return [word for before, word in pairwise(words) if before == flag]
