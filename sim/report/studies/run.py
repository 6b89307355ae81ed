"""Is this game balanced?"""

from sim.analysis.metrics import DEAL_SPREAD
from sim.report.chart.lengths import WinsByLength
from sim.report.document import Report, Step
from sim.report.formatting import figure, with_unit
from sim.report.next_steps import on_the_same_game
from sim.report.remarks import title
from sim.report.variants import played_variant, variants_table
from sim.report.verdicts import INVENTED_ENDINGS, fairness_sentences
from sim.studies.run.study import RunFindings


def tell(found: RunFindings) -> Report:
    game, name = found.game, title(found)
    also = [
        *({DEAL_SPREAD} & game.estimates.keys()),
        *(each for each in INVENTED_ENDINGS if game.estimates[each].value),
    ]
    results = variants_table([played_variant(game, game.series)], game.name, (), game.fairness.tolerance, also)
    median = game.estimates["turns_p50"].value
    length = f"The median game takes {with_unit('turns_p50', figure('turns_p50', median))}"
    verdict, *evidence = fairness_sentences(name, game.series, game.fairness)
    return Report(
        question=f"Is {name} balanced?",
        answer=[f"{verdict.removesuffix('.')}; {length[0].lower()}{length[1:]}.", *evidence],
        results=results,
        chart=WinsByLength(results, found.run.games(game.series), game.series.bots, median),
        next_steps=_next_steps(found),
        featured=game.series,
    )


def _next_steps(found: RunFindings) -> list[Step]:
    fairness = found.game.fairness
    if fairness.balance == "undecided" and fairness.games_needed:
        return [Step(f"Repeat the command with --games {fairness.games_needed}; the games so far are kept.")]
    if fairness.verdict.startswith("favours"):
        return on_the_same_game(
            found, "See whether a shorter first turn evens it:", "tune", "--vary", "turn.opening_steps=1,2"
        )
    return on_the_same_game(found, "Look for other flaws:", "review")
