"""A report as one screen of the terminal. What does not fit is on the page."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from sim.config import Config
from sim.report.document import Report, Step
from sim.report.formatting import changes_phrase, introduction, value_words, with_reach
from sim.report.grammar import counted
from sim.report.results import CHANGE_MARK, Figure, Results, Shown, Value
from sim.report.rulebook import rule_changes

MOST_WORDS = 199
_MOST_IN_A_SENTENCE, _MOST_IN_A_CELL = 60, 12
_FIRST_SENTENCES = 2  # after the headline; that is where warnings stand
_HEADING_WIDTH = 12  # about that of a figure, so that the table fits 80 columns
_MOST_INTRODUCED = 2
_LEAST_ROWS, _USUAL_ROWS, _MOST_ROWS = 2, 4, 10
_FOR_WHAT_IS_LEFT_OUT = 14  # words


class Screen(NamedTuple):
    """In the order in which it is printed."""

    headline: str
    sentences: list[str]
    cautions: list[str]
    table: list[list[str]]  # the headings first
    key: str
    steps: list[Step]
    files: str


class _Budget:
    def __init__(self, words: int) -> None:
        self.words = words

    def spend(self, *texts: str) -> None:
        self.words -= _words(texts)

    def afford(self, *texts: str) -> bool:
        """Spends, if there is enough left."""
        if fits := _words(texts) <= self.words:
            self.spend(*texts)
        return fits


def screen_of(report: Report, files: str, requirements: Sequence[str] = ()) -> Screen:
    """Words go to the headline, two rows, a next step, the first sentences, the cautions, and then to the rest."""
    results, budget = report.results, _Budget(MOST_WORDS - _FOR_WHAT_IS_LEFT_OUT)
    table, key = _table(results, _LEAST_ROWS), _key(report)
    budget.spend(key, files, *_cells(table))
    headline = clipped(report.answer[0], max(min(_MOST_IN_A_SENTENCE, budget.words), _MOST_IN_A_CELL))
    budget.spend(headline)
    rest = [clipped(each, _MOST_IN_A_SENTENCE) for each in report.answer[1:]]
    steps = [step for step in report.next_steps[:1] if budget.afford("Next:", *step)]
    warnings = [clipped(each, _MOST_IN_A_SENTENCE) for each in (*requirements, *report.cautions)]
    told = [each for each in warnings[: len(requirements)] if budget.afford(each)]
    sentences = [each for each in rest[:_FIRST_SENTENCES] if budget.afford(each)]
    told += [each for each in warnings[len(requirements) :] if budget.afford(each)]
    table = _grown(table, results, _USUAL_ROWS, budget)
    # A later sentence may lean on the one before it.
    sentences += takewhile(budget.afford, rest[_FIRST_SENTENCES:] if sentences == rest[:_FIRST_SENTENCES] else ())
    table = _grown(table, results, _MOST_ROWS, budget)
    steps += [step for step in report.next_steps[1:] if steps and budget.afford(step.advice, step.command)]
    if untold := len(warnings) - len(told):
        told.append(f"The report has {counted(untold, 'more caution')}.")
    if hidden := len(results) - len(table) + 1:
        key = f"results.csv has {counted(hidden, 'more row')}. {key}"
    return Screen(headline, sentences, told, table, key, steps, files)


def introductions(configs: Sequence[Config], baseline: Config) -> list[str]:
    """What is about to be played. Many configs get a line each, so that they leave the answer its screen."""
    if len(configs) <= _MOST_INTRODUCED:
        return [introduction(config, baseline) for config in configs]
    others = (config for config in configs if config is not baseline)
    return [_introduction_line(config, baseline) for config in others]


def _introduction_line(config: Config, baseline: Config) -> str:
    """Where the changes cannot all be told, they are named, so that a long one does not hide the rest."""
    line = f"{config.name} changes: {changes_phrase(config, baseline)}."
    if len(line.split()) > _MOST_IN_A_CELL:
        line = f"{config.name} changes: {'; '.join(change.brief for change in rule_changes(config, baseline))}."
    return clipped(line, 2 * _MOST_IN_A_CELL)


def clipped(text: str, most: int) -> str:
    words = text.split()
    return text if len(words) <= most else f"{' '.join(words[:most]).rstrip(',;:')}..."


def _words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _cells(table: list[list[str]]) -> list[str]:
    return [cell for row in table for cell in row]


def _table(results: Results, most: int) -> list[list[str]]:
    columns, rows = results.columns_for(Shown.SCREEN), results.quoted_rows(most)
    headings = [
        textwrap.fill(clipped(column.heading, _MOST_IN_A_CELL), _HEADING_WIDTH, break_long_words=False)
        for column in columns
    ]
    return [headings, *([_text(column.cells[row]) for column in columns] for row in rows)]


def _grown(table: list[list[str]], results: Results, most: int, budget: _Budget) -> list[list[str]]:
    """With as many more rows as there are words for."""
    budget.words += _words(_cells(table))
    larger = (_table(results, rows) for rows in range(most, len(table) - 1, -1))
    table = next((each for each in larger if _words(_cells(each)) <= budget.words), table)
    budget.spend(*_cells(table))
    return table


def _text(cell: Value) -> str:
    if isinstance(cell, Figure):
        return with_reach(cell.metric, cell.estimate) + CHANGE_MARK * cell.is_change
    return clipped(value_words(cell), _MOST_IN_A_CELL)


def _key(report: Report) -> str:
    has_marks = any(each.is_change for column in report.results.columns_for(Shown.SCREEN) for each in column.figures)
    marks = f" {CHANGE_MARK}Clearly differs from the baseline." * has_marks
    return f"±: 95% interval.{marks} {clipped(report.players, _MOST_IN_A_CELL)}"
