"""What the forms call the fields of a request. The command line has its flags; a form speaks of the game."""

import re

from sim.report.grammar import capital
from sim.studies.registry import STUDIES
from sim.studies.request.base import Request
from sim.studies.request.form import Field
from sim.studies.request.options import Formats

# A label and its help, by the field's name. Where the help is None, the flag's own says it well.
_WORDS: dict[str, tuple[str, str | None]] = {
    "config": ("Variant", ""),
    "baseline": ("Before", "The game to compare with."),
    "variants": ("Variants", ""),
    "compare.variants": ("After", "One changed game, or several."),
    "pairs": ("Try them in pairs", "Adds each to the game before, alone and two at a time, to see which interact."),
    "playtests.variants": ("Variants played", "Not needed if the sheet names built-in games."),
    "others": ("Compare with", "Further variants, if you like."),
    "goals": ("Your wish", ""),
    "mixes.goals": ("Your wish", "The seats stay about as fair as they are, or get fairer."),
    "vary": ("Settings to vary", "Each with the values to try."),
    "size": ("Tokens in the pile", "A number, or a range such as 6..10. Blank: as many as now."),
    "token_mixes": ("Try every pile of", "This many tokens."),
    "token_bounds": ("Limits on tokens", "The fewest and the most of each kind. Blank: any number."),
    "one_of": ("Add at most one new kind", "For a reprint with room for one more kind of token."),
    "singly": ("One setting at a time", "Instead of every combination."),
    "games": ("Games", "For each variant. More games give a surer answer."),
    "mixes.games": ("Games for one pile", "At most."),
    "review.games": ("Games", "At most, for any one match."),
    "ladder.games": ("Games", "For each pairing and seat."),
    "train.games": ("Games", "Against tactician, from each seat."),
    "playtests.games": ("Games", "That the bots play of each variant."),
    "budget": ("Games in all", "At most. More games give a surer answer."),
    "bots": ("Bots", "Who plays. The club first learns each variant."),
    "ladder.bots": ("Bots", "Each plays all the others."),
    "playtests.bots": ("Bots", "People are compared with the first."),
    "sets": ("Changes for this study", "The variant itself stays as it is."),
    "seed": ("Seed", "Another seed gives other games."),
    "tolerance": ("Still fair within", "How far from 0.5 the first player's score may be."),
    "precision": ("Play until known within", "Stop once the first player's score is this sure, such as 0.01."),
    "panel": ("Ask other bots too", "Shows whether the answer holds for other styles of play."),
    "panel_bots": ("Ask these bots too", "Instead of the usual other bots."),
    "spread": ("Measure the deals", "How much the deal of the tiles matters. It takes as many games again."),
    "ask": ("Ask only about", "Those questions get all the games."),
    "edits": ("Spaces that may change", "At most. A swap is 2."),
    "add": ("Spaces to add", None),
    "remove": ("Spaces to remove", None),
    "freeze": ("Tiles to leave alone", None),
    "twins": ("Allow twin tiles", None),
    "file": ("Sheet", "A row for each game."),
    "worksheets": ("Worksheets", "Those to read, where several hold games."),
    "columns": ("Columns", "Which heading of your sheet is which. Only the winner is needed."),
    "decimal_comma": ("Decimal comma", "For a spreadsheet program that writes 0,5."),
    "xlsx": ("Detailed workbook", "Add every table to the workbook."),
}
_FLAG = re.compile(r"""(--[a-z][a-z-]*)(?: [A-Z]+(?:[=,][A-Z.,]*[A-Z])?(?![\w=])| (\S+?)=("[^"]*"|[^\s:]*[^\s:,.]))?""")


def label_and_help(study: type[Request], field: Field) -> tuple[str, str]:
    usual = capital(field.name.replace("_", " ")), None
    label, help_text = _WORDS.get(f"{study.command}.{field.name}") or _WORDS.get(field.name, usual)
    return label, field.flag.help if help_text is None else help_text


def in_form_words(text: str, command: str) -> str:
    """A message that was worded for the command line, with the form's label in place of each of the study's flags."""
    if not (study := STUDIES.get(command)):
        return text
    labels = {field.flag.name: label_and_help(study, field)[0] for field in (*study.fields(), *Formats.fields())}

    def named(found: re.Match[str]) -> str:
        flag, key, value = found.groups()
        in_command = re.search(r"\blbf [^.]*$", found.string[: found.start()])
        if flag not in labels or in_command:
            return found[0]
        if flag == "--goal" and found.string[: found.start()].endswith(" a "):
            return "goal" + found[0].removeprefix(flag)
        return f"“{labels[flag]}”" + f" ({key}: {value})" * bool(key)

    return _FLAG.sub(named, text)
