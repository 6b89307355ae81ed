"""Which tokens should go in the box?"""

from collections.abc import Iterator
from dataclasses import replace

from sim.analysis.goals import Goal
from sim.analysis.metrics import HEADLINE, METRICS
from sim.report.document import Report, Section, Step, Table
from sim.report.flaws import passed_over_sentences
from sim.report.formatting import bots_phrase, figure, with_interval
from sim.report.grammar import capital, counted, listed
from sim.report.next_steps import on_the_same_game, print_and_play
from sim.report.remarks import title
from sim.report.results import MODELLED, Results
from sim.report.studies.mixes.chart import PileChart
from sim.report.studies.mixes.mixer import mixer_for
from sim.report.studies.mixes.piles import WISHES, pile_words, role, swapped
from sim.report.studies.mixes.tokens import amount, token_section, token_sentences
from sim.report.variants import Variant, played_variant, table_metrics, variants_table
from sim.report.verdicts import goals_phrase, label, no_verdict_sentences, repeats
from sim.studies.findings.finalists import BEST_FILE
from sim.studies.findings.measured import Measured
from sim.studies.mixes.study import MIXES_FILE, MixesFindings

_MOST_RUNNERS_UP = 2
_MOST_RESULTS = 200  # rows; mixes.csv has all


def tell(found: MixesFindings) -> Report:
    finals, results = found.finals, _results(found)
    is_kept = finals.best is finals.present
    chart = PileChart(found, results)
    return Report(
        question=f"Which tokens should go in the box of {title(found)}?",
        answer=[_headline(found), _evidence(found), *token_sentences(found), *_other_piles(found)],
        results=results,
        chart=chart,
        mixer=mixer_for(found, chart),
        cautions=[*no_verdict_sentences({each.name: each.fairness for each in finals.order}, "pile"), *_refused(found)],
        next_steps=list(_next_steps(found)),
        notes=list(_method(found)),
        sections=[*token_section(found), _check_section(found)],
        featured=finals.best.series,
        baseline=None if is_kept else finals.present.series,
    )


def _headline(found: MixesFindings) -> str:
    finals, best = found.finals, found.finals.best
    if repeats(best.fairness):
        return f"No verdict on the piles of {title(found)}: the same few games repeat."
    is_about_seats = bool(finals.wishes) and len(set(best.series.bots)) == 1
    meets, meet = ("is fair", "be fair") if is_about_seats else ("meets the goal", "meet the goal")
    ranges = [goal for goal in finals.goals if not goal.direction]
    if best is finals.present:
        status, pile = best.status(*ranges), "the present pile"
        if finals.passed_over and len(finals.passed_over) == len(finals.order) - 1 and status != "met":
            return "No new pile can be recommended: each finalist has a drawback."
        if len(ranges) < len(finals.goals) and status != "failed":
            return "Keep the present pile: no finalist does better by the goal."
        verb = "Keep"
    else:
        status, pile, verb = best.status(*finals.goals), pile_words(found, best), "Print"
    if status == "met":
        return f"{verb} {pile}: it {meets}."
    if status == "failed":
        return f"No finalist {meets}; {pile} comes nearest."
    if finals.miss(best):
        return f"{capital(pile)} comes nearest, but is not shown to {meet}."
    return f"{verb} {pile}: it seems to {meet}, though that is not certain."


def _evidence(found: MixesFindings) -> str:
    finals, best = found.finals, found.finals.best

    def told(metric: str) -> str:
        now = f", against {figure(metric, finals.present.estimates[metric].value)} now" * (best is not finals.present)
        return f"{label(metric, best.series.bots)} {with_interval(metric, best.estimates[metric])}{now}"

    metrics = dict.fromkeys([*(goal.metric for goal in finals.goals if goal.metric in best.estimates), HEADLINE])
    doubt = " That gain may be luck." * (finals.present in finals.tied and found.piles.present in found.piles.rows)
    return f"{capital('; '.join(map(told, metrics)))}.{doubt}"


def _other_piles(found: MixesFindings) -> Iterator[str]:
    finals = found.finals

    def named(pile: Measured) -> str:
        return "that same pile" if pile is finals.best else pile.name

    by_pile: dict[Measured, list[str]] = {}
    for wish in finals.wishes:
        if wish.pile:
            by_pile.setdefault(wish.pile, []).append(WISHES[wish.goal.metric])
    if by_pile:
        told = "; ".join(f"for {listed(wishes)}, {named(pile)}" for pile, wishes in by_pile.items())
        is_fair = not any(map(finals.miss, by_pile))
        yield f"{capital(told)}." if is_fair else f"With seats about as fair as now: {told}."
    if lacking := [WISHES[wish.goal.metric] for wish in finals.wishes if not wish.pile]:
        yield f"No finalist gives {listed(lacking, 'or')} without a drawback."
    left_out = {finals.best.name, finals.present.name, *finals.passed_over, *(pile.name for pile in by_pile)}
    others = [each for each in finals.order if each.name not in left_out]
    if others := [each for each in others if not (finals.wishes and finals.miss(each))]:  # those were tried for a wish
        names = (each.name + " (tied)" * (each in finals.tied) for each in others[:_MOST_RUNNERS_UP])
        yield f"Runner{'s' * (len(others) > 1)}-up: {'; '.join(names)}."


def _next_steps(found: MixesFindings) -> Iterator[Step]:
    finals = found.finals
    if finals.wishes and finals.miss(finals.best):
        yield from on_the_same_game(found, "Tokens may not be enough; look for a rule:", "review", "--ask", "seat")
    elif finals.best is not finals.present:
        yield print_and_play(found, BEST_FILE)
    yield Step(f"Try any pile in the page's mixer, or see {MIXES_FILE}.")


def _refused(found: MixesFindings) -> Iterator[str]:
    """A pile that was tried for a wish is expected to change the game, so its limits are no news."""
    finals = found.finals
    yield from passed_over_sentences(finals.flawed)
    for name, metric in () if finals.wishes else finals.spoiled.items():
        change = amount(metric, finals.differences[name][metric].change.value)
        yield f"Not recommended: {name}, for {change}; a --goal for {metric} would allow that."


def _results(found: MixesFindings) -> Results:
    finals, piles, present = found.finals, found.piles, found.finals.present.series
    shown = table_metrics(finals.goals, found.metrics)

    def played(each: Measured) -> Variant:
        row = played_variant(each, present, finals.differences.get(each.name), finals.goals)
        standing = "" if each is finals.present and each is not finals.best else role(found, each)
        return replace(row, standing=standing, changes=swapped(piles, piles.of(each.series.config)))

    def modelled(row: int) -> Variant:
        config, games = piles.variant(piles.all[row]), found.pooled_games.get(row, 0)
        return Variant(
            name=config.name,
            config=config,
            bots=present.bots,
            games=games,
            estimates={name: found.figures[name].at(row, games) for name in shown if name in found.figures},
            source=MODELLED,
            standing=MODELLED,
            changes=swapped(piles, piles.all[row]),
        )

    others = [row for row in found.order[:_MOST_RESULTS] if row not in found.confirmed]
    rows = [*map(played, finals.order), *map(modelled, others)]
    return variants_table(rows, present.name, finals.goals, found.run.manifest.tolerance, found.metrics)


def _method(found: MixesFindings) -> Iterator[str]:
    finals, present = found.finals, found.finals.present.series
    games = found.pooled_games
    yield (
        f"There are {counted(len(found.piles.all), 'pile')}, all in {MIXES_FILE}. {len(games):,} of them played "
        f"{counted(sum(games.values()), 'game')}, with {bots_phrase(present.bots)}, and one smooth model for each "
        f"figure was fitted to those. The present pile and {counted(len(finals.order) - 1, 'finalist')} then played "
        f"{counted(present.games, 'fresh game')} each. Only their figures are played; all others are modelled."
    )
    limits = [_rounded(limit) for limit in finals.aims[0].limits]
    yield (
        f"The goal: {goals_phrase(finals.goals, present.bots)}. The pile must also keep the game much as it is: "
        f"{goals_phrase(limits, present.bots)}. A --goal for one of those lifts its limit. Of piles that serve equally "
        "well, the one that changes the fewest tokens comes first."
    )
    if any(present.schedules):
        yield (
            "Each finalist had a club that learned its pile alone. The other piles shared a few clubs, so their "
            "intervals are widened by how far the model was from the finalists."
        )


def _rounded(limit: Goal) -> Goal:
    low, high = (end and round(end, 3 if METRICS[limit.metric].is_rate else 1) for end in (limit.low, limit.high))
    return Goal(limit.metric, low, high)


def _check_section(found: MixesFindings) -> Section:
    rows = [
        (
            label(metric, found.finals.present.series.bots, opening=True),
            f"{check.inside} of {check.piles}",
            *(figure(metric, each, is_change=True).lstrip("+") for each in (check.typical_miss, check.typical_luck)),
        )
        for metric, check in found.held_out.items()
    ]
    told = (
        "Each played pile was left out in turn, and its figures were foretold from the others. Even a perfect model "
        "would miss by the luck of that pile's few games. What it misses beyond that is added to every modelled "
        "interval. Rates are in percentage points."
    )
    return Section(
        "How good is the model?", [told, Table(("", "Inside the interval", "Typical miss", "By luck"), rows)]
    )
