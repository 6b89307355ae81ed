"""A sentence for each caution that a run has stored as a code."""

from sim.run_file import Caution

_OUT_OF_REACH = "Play stopped short of the precision of {precision:g}, which no practical number of games would reach"
_SENTENCES = {
    "games_before_precision": "--games {games} was reached before the precision of {precision:g}.",
    "repeats_limit_precision": _OUT_OF_REACH + ": the same few games repeat.",
    "members_limit_precision": (
        _OUT_OF_REACH + ": in {variant}, the club's members differ so much that {floor:.2g} or more is left."
    ),
    "text": "{text}",  # from format 1
}


def caution_sentence(caution: Caution) -> str:
    return _SENTENCES[caution["code"]].format_map(caution)
