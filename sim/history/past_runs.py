"""Every run in a folder: what was asked, of which rules, the answer, and whether those rules have changed since."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sim.config import Config, ConfigError, from_dict, load, rules_dict
from sim.config.export import rules_key
from sim.disk import is_inside
from sim.history.folder_index import FolderIndex, ListedVariant
from sim.history.identities import Owner
from sim.report.grammar import counted
from sim.run_file import ANSWER_FILE, RUN_FILE, VERDICTS, RunFile, Unreadable, read_run_file
from sim.studies.registry import STUDIES

REPORT = "report.html"
_STATES = {"same": "unchanged since", "changed": "changed since", "gone": "no longer here"}


class AskedRules(NamedTuple):
    config: Config  # as it was played
    ref: str | None = None  # the config that it came from, if that is still there
    state: Literal["same", "changed", "gone"] = "gone"
    variant_id: str | None = None  # of that config, even if it is deleted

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
    games: str = ""  # how many were asked for, in words
    games_each: int = 0  # of the first variant
    request: Mapping[str, Any] = field(default_factory=dict)
    verdicts: Mapping[str, str] = field(default_factory=dict)  # by `rules_key`
    sets: Sequence[str] = ()
    asked: Sequence[AskedRules] = ()
    files: Sequence[str] = ()
    id: str = ""  # for an earlier answer, the name of its folder follows after a space

    @property
    def headline(self) -> str:
        return self.answer[0] if self.answer else self.trouble

    def is_about(self, variant_id: str) -> bool:
        return any(each.variant_id == variant_id for each in self.asked)


class LastVerdict(NamedTuple):
    run: PastRun
    headline: str
    is_outdated: bool


def past_runs(index: FolderIndex) -> list[PastRun]:
    """One for each question that was asked, the latest first."""
    runs = (run for folder in index.run_folders for run in _questions(index, folder))
    return sorted(runs, key=lambda run: -run.when)


def past_run(index: FolderIndex, folder: Path) -> PastRun | None:
    """In a run's folder, or in that of one of its earlier answers."""
    if folder in index.run_folders:
        return _past_run(index, folder, RUN_FILE)
    if folder.parent.parent in index.run_folders and folder in index.earlier_answers(folder.parent.parent):
        return _past_run(index, folder, ANSWER_FILE)
    return None


def _questions(index: FolderIndex, folder: Path) -> list[PastRun]:
    """An earlier answer is left out once its question has been asked again, of as many games."""
    found = [_past_run(index, folder, RUN_FILE)]
    earlier = (_past_run(index, each, ANSWER_FILE) for each in index.earlier_answers(folder))
    for run in sorted(earlier, key=lambda run: -run.when):
        if run.answer and not any(_supersedes(later, run) for later in found):
            found.append(run)
    return found


def _supersedes(later: PastRun, earlier: PastRun) -> bool:
    def question(run: PastRun) -> tuple[object, ...]:
        return run.id.partition(" ")[0], run.request.get("goals"), run.request.get("tolerance")

    def amount(run: PastRun) -> int:
        return run.request.get("budget") or run.games_each

    return bool(later.answer) and question(later) == question(earlier) and amount(later) >= amount(earlier)


def _past_run(index: FolderIndex, folder: Path, file: str) -> PastRun:
    manifest, page = (_modified(folder / name, index) for name in (file, REPORT))
    run = _stored(folder / file, index.relative(folder), manifest, page)
    files = [name for name in run.files if Path(name).name == name and _modified(folder / name, index)]
    return replace(run, asked=[_identified(each, run, index) for each in run.asked], files=files)


def last_verdict(variant: ListedVariant, runs: Sequence[PastRun]) -> LastVerdict | None:
    """The latest on its very rules, whichever study played them; or else on the rules that it had before."""
    key = rules_key(variant.config) if variant.config else ""
    for run in runs:
        if key in run.verdicts:
            return LastVerdict(run, run.verdicts[key], is_outdated=False)
    for run in runs:
        for each in () if run.sets else run.asked:
            if each.variant_id == variant.id and (verdict := run.verdicts.get(rules_key(each.config))):
                return LastVerdict(run, verdict, is_outdated=True)
    return None


def record_owners(index: FolderIndex) -> None:
    """Before a file is made, renamed or deleted, while each run's paths still tell whose it is."""
    for run in past_runs(index):
        for each in run.asked:
            index.identities.set_owner(run.id, each.name, Owner(each.variant_id or "", run.when))


def _modified(path: Path, index: FolderIndex) -> int:
    try:
        return path.stat().st_mtime_ns if is_inside(path, index.folder) else 0
    except (OSError, ValueError):
        return 0


@lru_cache(maxsize=2_000)
def _stored(file: Path, ref: str, manifest_time: int, page_time: int) -> PastRun:
    """Read again only when a file has changed."""
    when = manifest_time / 1e9
    try:
        data = read_run_file(file.parent, file.name)
        asked = _asked(data)
    except Unreadable as error:
        return PastRun(ref, when, "A run that cannot be opened", trouble=f"Its {RUN_FILE} {error.cause}. {error.mend}")
    except ConfigError:
        return PastRun(ref, when, "A run that cannot be opened", trouble="Its rules are not valid for this lbf.")
    command = data["command"]
    run = PastRun(
        ref,
        when,
        STUDIES[command].question if command in STUDIES else f"lbf {command}",
        id=data["id"] if file.name == RUN_FILE else f"{data['id']} {file.parent.name}",
        command=command,
        command_line=data["command_line"],
        games=_games_asked(data),
        games_each=data["variants"][0]["games"] if data["variants"] else 0,
        request=data["request"],
        sets=data["request"]["sets"],
        asked=asked,
        files=list(map(str, data["files"])),
    )
    if not data["finished"]:
        return replace(run, trouble="It is not finished. Asking again goes on with it, and no game is lost.")
    if not (page_time and data["answer"]):
        return replace(run, trouble="Its report is missing. `lbf report` writes it again.")
    # Earlier releases stored no verdicts. Of their answers, only that of `lbf run` is one.
    own_answer = {rules_key(each.config): data["answer"][0] for each in asked if command == "run"}
    verdicts = data["details"].get(VERDICTS, own_answer)
    return replace(run, when=page_time / 1e9, question=data["question"], answer=data["answer"], verdicts=verdicts)


def _games_asked(data: RunFile) -> str:
    """Those that the answer rests on. The store may hold more, from an earlier question."""
    variants = data["variants"]
    if not (data["finished"] and variants):
        return f"{counted(data['games_done'], 'game')} so far"
    if data["command"] == "playtests":
        return f"{counted(sum(len(group['winner']) for group in data['details']['people'].values()), 'game')} of yours"
    if data["command"] in ("run", "compare"):
        return counted(variants[0]["games"], "game") + " of each" * (data["command"] == "compare")
    most = {each["store"]: each["games"] for each in sorted(variants, key=lambda each: each["games"])}
    return counted(sum(most.values()), "game")


def _asked(data: RunFile) -> list[AskedRules]:
    """As they were first played, each with the path that it had then."""
    first = {variant["config"]["name"]: variant for variant in reversed(data["variants"])}
    played = [(first[each["name"]], each["path"]) for each in data["configs"] if each["name"] in first]
    return [AskedRules(replace(from_dict(each["config"]), builtin=each["builtin"]), path) for each, path in played]


def _identified(asked: AskedRules, run: PastRun, index: FolderIndex) -> AskedRules:
    """A run stays with its variant, unless the one that now has its place and its very rules has asked for it again."""
    traced, owner = _traced(asked, run.sets, index), index.identities.owner(run.id, asked.name)
    is_in_place = traced.ref == asked.ref and traced.state == "same"
    if owner is None or (is_in_place and owner.run_time != run.when):
        ref = traced.ref or asked.ref
        return traced._replace(variant_id=ref and index.id_of(ref))
    if ref := traced.ref if traced.ref and index.id_of(traced.ref) == owner.id else index.ref_with(owner.id):
        with suppress(ConfigError):
            if _rules_with(index.load(ref), run.sets) == rules_dict(asked.config):
                return AskedRules(asked.config, ref, "same", owner.id)
        return AskedRules(asked.config, ref, "changed", owner.id)
    # Another program may have renamed the file.
    if traced.ref and traced.state == "same" and not index.identities.is_retired(owner.id):
        return traced._replace(variant_id=index.id_of(traced.ref))
    return AskedRules(asked.config, variant_id=owner.id or None)


def _traced(asked: AskedRules, sets: Sequence[str], index: FolderIndex) -> AskedRules:
    """The config at its path, or else one of its name. One that was renamed is known by its rules."""
    played, rules = asked.config, rules_dict(asked.config)
    listed = {each.ref: each.config for each in index.variants}
    namesakes: list[tuple[str, Config | None]]
    namesakes = [(ref, config) for ref, config in listed.items() if config and config.name == played.name]
    if asked.ref:
        with suppress(ConfigError):
            source = index.source(asked.ref)
            ref = index.ref_of(source)
            found = listed[ref] if ref in listed else index.load(ref)  # what lies in a run's folder is not listed
            # A built-in with other rules was not meant: a file had taken its name.
            if not source.builtin or _rules_with(found, sets) == rules:
                namesakes.insert(0, (ref, found))
    for ref, config in namesakes:
        return AskedRules(played, ref, "same" if _rules_with(config, sets) == rules else "changed")
    alike = (each.ref for each in index.variants if not each.is_builtin and _rules_with(each.config, sets) == rules)
    return next((AskedRules(played, ref, "same") for ref in alike), AskedRules(played))


def _rules_with(config: Config | None, sets: Sequence[str]) -> dict[str, Any] | None:
    try:
        return rules_dict(load(config, sets=sets) if sets else config) if config else None
    except ConfigError:
        return None
