"""What the page shows of a run: what was asked, the answer, and what can be done with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sim.analysis.goals import parse_goal
from sim.config import ConfigError, rules_dict
from sim.config.reading.files import SUFFIXES
from sim.history.folder_index import FolderIndex
from sim.history.past_runs import REPORT, AskedRules, PastRun
from sim.report.chart.picture import PICTURE_FILE
from sim.report.grammar import capital, listed
from sim.report.results import RESULTS_FILE
from sim.report.rulebook import rule_changes
from sim.report.sheets.workbook import WORKBOOK_FILE
from sim.report.variants import setting_label
from sim.report.verdicts import goals_phrase
from sim.studies.registry import STUDIES
from sim.studio.next_steps import can_play_more
from sim.studio.queue.form_words import in_form_words, label_and_help

Data = dict[str, Any]
_HANDED_OVER = {WORKBOOK_FILE: "Download the sheet", PICTURE_FILE: "Download the picture", RESULTS_FILE: "Download CSV"}
# The configs that a run writes as its answer, and what each is called. A review's copies of its input are none.
_KEEP = {
    r"best|tuned|designed": "the best",
    r"nearest": "the nearest",
    r"runner-up-(\d)": r"runner-up \1",
    r"with-(.+)": r"the \1",
    r"fairest(-\d+)?": r"the fairest deal\1",
    r"fitted": "the fitted bot and pace",
}
_TOLD_ELSEWHERE = ("goals", "games", "budget", "seed", "bots", "panel_bots", "require")


def run_entry(run: PastRun, index: FolderIndex) -> Data:
    return {
        "ref": run.ref,
        "when": run.when,
        "question": run.question,
        "terms": [run.games, *_terms(run)] if run.games else [],
        "answer": [in_form_words(sentence, run.command) for sentence in run.answer],
        "trouble": run.trouble,
        "command_line": run.command_line,
        "asked": [_rules(each, index) for each in run.asked],
        "picture": PICTURE_FILE if PICTURE_FILE in run.files else None,
        "downloads": [(name, words) for name, words in _HANDED_OVER.items() if name in run.files],
        "tables": [name for name in run.files if name != REPORT],
        "configs": [found for name in run.files if name.endswith(SUFFIXES) and (found := _written(run, name, index))],
        "can_play_more": can_play_more(run),
        "has_changes": bool(run.sets),
    }


def _terms(run: PastRun) -> Iterator[str]:
    """What sets this question apart from others of its kind."""
    if run.command not in STUDIES:
        return
    study, request = STUDIES[run.command], run.request
    if bots := request.get("bots"):
        yield f"by {listed([*dict.fromkeys(bots)])}"
    with suppress(ConfigError):
        if goals := [*map(parse_goal, request.get("goals") or ())]:
            yield f"Wish: {goals_phrase(goals, ('', ''))}"
    for field in study.fields():
        value = request.get(field.name)
        if value and value != field.default and field.flag.kind != "config" and field.name not in _TOLD_ELSEWHERE:
            words = "; ".join(map(_assignment, value)) if isinstance(value, list) else value
            yield label_and_help(study, field)[0] + f": {words}" * (value is not True)
    if run.asked and request.get("seed") not in (None, run.asked[0].config.run.seed):
        yield f"Seed: {request['seed']}"


def _assignment(text: str) -> str:
    """`win.captures=2..4` as `Captures to win 2 to 4`"""
    key, _, value = text.partition("=")
    span = f"up to {value[2:]}" if value.startswith("..") else re.sub(r"\.\.$", " or more", value).replace("..", " to ")
    return f"{setting_label(key.strip())} {span}".strip()


def _rules(asked: AskedRules, index: FolderIndex) -> Data:
    """With the config to open in the editor, if it is a variant."""
    ref = asked.ref if any(each.ref == asked.ref for each in index.variants) else None
    return {"name": asked.name, "ref": ref, "state": asked.state, "words": asked.words}


def _written(run: PastRun, name: str, index: FolderIndex) -> Data | None:
    """A config that the run wrote as its answer, and the variant that has it already, if one does."""
    stem = name.rpartition(".")[0]
    words = next((found.expand(each) for pattern, each in _KEEP.items() if (found := re.fullmatch(pattern, stem))), "")
    if not words:
        return None
    try:
        config = index.load(f"{run.ref}/{name}")
    except ConfigError:
        return None
    changes = rule_changes(config, run.asked[0].config) if run.asked else []
    if not changes and stem != "fitted":
        return None
    told = [capital(change.phrase) for change in changes]
    if run.asked and config.run.bots != run.asked[0].config.run.bots:
        told.append(f"Its studies seat {listed([*dict.fromkeys(config.run.bots)])}")
    rules = rules_dict(config)
    same = (each for each in index.variants if each.config and not each.is_builtin and rules_dict(each.config) == rules)
    kept = next((each for each in same if each.config and each.config.bots == config.bots), None)
    return {
        "file": name,
        "words": words.replace("-", " "),
        "name": f"{run.asked[0].name} {stem}" if run.asked else "",
        "changes": told,
        "kept": kept and kept.config and {"ref": kept.ref, "name": kept.config.name},
    }
