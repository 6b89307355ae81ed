"""Figures and settings as people read them."""

import math
from collections.abc import Sequence

from sim.analysis.metrics import METRICS
from sim.analysis.stats.estimate import Estimate
from sim.config import Config
from sim.report.grammar import counted, listed
from sim.report.rulebook import BOX, boxed_game, invented_rules, rule_changes

BLANK = "-"
_MOST_LISTED = 3


def figure(metric: str | None, value: float, is_change: bool = False) -> str:
    """`51.2%`, `34.6`; as a change, `+1.2` (in percentage points, for a rate)."""
    if math.isnan(value):
        return BLANK
    sign = "+" if is_change else ""
    is_rate = metric is not None and METRICS[metric].is_rate
    return f"{value * (100 if is_rate else 1):{sign}z.{decimals(metric, value)}f}" + "%" * (is_rate and not is_change)


def decimals(metric: str | None, value: float) -> int:
    """For a rate, those of its percentage."""
    if metric is None or (METRICS[metric].kind == "quantile" and float(value).is_integer()):
        return 0
    return 1 if METRICS[metric].is_rate or METRICS[metric].tolerance >= 1 else 2


def with_unit(metric: str, text: str) -> str:
    """`20 turns`; a rate has its unit in the figure already."""
    unit = METRICS[metric].unit.removesuffix("s" * (text == "1"))
    return f"{text} {unit}" if unit and text != BLANK else text


def interval(metric: str | None, estimate: Estimate, is_change: bool = False) -> str:
    """`50.2% to 52.2%`"""
    if math.isnan(estimate.low):
        return BLANK
    if math.isinf(estimate.low) and math.isinf(estimate.high):
        return "not bounded"
    if math.isinf(estimate.high):
        return f"at least {figure(metric, estimate.low, is_change)}"
    if math.isinf(estimate.low):
        return f"at most {figure(metric, estimate.high, is_change)}"
    return f"{figure(metric, estimate.low, is_change)} to {figure(metric, estimate.high, is_change)}"


def with_interval(metric: str | None, estimate: Estimate, is_change: bool = False) -> str:
    """`51.2% (50.2% to 52.2%)`, `+1.2 points (+0.2 to +2.2)`"""
    text = figure(metric, estimate.value, is_change)
    if is_change and metric and METRICS[metric].is_rate and text != BLANK:
        text += " points"
    return text if math.isnan(estimate.low) else f"{text} ({interval(metric, estimate, is_change)})"


def with_reach(metric: str | None, estimate: Estimate) -> str:
    """`51.2% ±1.0`, by the further end of the interval."""
    reach = max(estimate.value - estimate.low, estimate.high - estimate.value)
    if math.isinf(reach):
        return interval(metric, estimate)
    text = figure(metric, estimate.value)
    return text if math.isnan(reach) else f"{text} ±{figure(metric, reach, is_change=True).lstrip('+')}"


def value_words(value: str | float | None) -> str:
    """A cell that is no figure."""
    return "" if value is None else f"{value:,}" if type(value) is int else str(value)


def minutes(value: float) -> str:
    """A tenth of a minute matters only in a very short game."""
    return BLANK if math.isnan(value) else f"{value:.0f}" if value >= 9.95 else f"{value:.1f}"


def minutes_with_interval(estimate: Estimate) -> str:
    ends = "" if math.isnan(estimate.low) else f" ({minutes(estimate.low)} to {minutes(estimate.high)})"
    return minutes(estimate.value) + ends


def few(names: Sequence[str], noun: str) -> str:
    """The names, or their number if they are too many to read."""
    return listed(names) if len(names) <= _MOST_LISTED else counted(len(names), noun)


def bots_phrase(bots: tuple[str, str]) -> str:
    first, second = bots
    return f"{first} in both seats" if first == second else f"{first} first and {second} second"


def changes_phrase(config: Config, baseline: Config | None = None) -> str:
    """What differs from the baseline, by default the box: `captures to win 4 (was 5); shark tokens 2 (was none)`."""
    return "; ".join(change.phrase for change in rule_changes(config, baseline or boxed_game())) or "nothing"


def pile_phrase(config: Config) -> str:
    kinds = ", ".join(f"{count} {name}" for name, count in config.tokens.items() if count)
    return f"{counted(sum(config.tokens.values()), 'token')}{': ' if kinds else ''}{kinds}"


def introduction(config: Config, baseline: Config | None = None) -> str:
    """Merging can surprise, so this is shown before anything is played."""
    if baseline is None or baseline is config:
        baseline = boxed_game()
    invented = invented_rules(config)
    # A rule that the baseline lacks is told below, in full.
    fresh = {key for rule in invented for key in rule.keys} - {
        key for rule in invented_rules(baseline) for key in rule.keys
    }
    changes = rule_changes(config, baseline)
    phrases = [change.phrase for change in changes if change.key not in fresh]
    phrases += ["the invented rules below"] * (len(phrases) < len(changes))
    rules = f"differs from {baseline.name} in: {'; '.join(phrases)}" if phrases else f"has the rules of {baseline.name}"
    if not phrases and config.name == baseline.name == BOX:
        rules = "has the rules of the boxed game"
    lines = [f"{config.name} {rules}.", f"Its pile has {pile_phrase(config)}."]
    return "\n".join(lines + ["Its invented rules:"] * bool(invented) + [f"- {rule.text}" for rule in invented])
