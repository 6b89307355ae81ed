"""An empty workbook for recording games."""

import io

from sim.playtest_sheets.columns import REASONS

COLUMN_HELP = {
    "game": "Your own number for the game.",
    "variant": "The name of the config that was played. Not needed if all games are of one variant.",
    "first": "The name of the player who took the first turn.",
    "second": "The name of the other player.",
    "winner": "A player's name, or first, second or draw. This is the only column that is needed.",
    "turns": "The turns of both players together: 12 turns each is 24.",
    "minutes": "From the first turn to the end, as 12, 12.5 or 12:30.",
    "first_captures": "The first player's captures at the end.",
    "second_captures": "The second player's captures at the end.",
    "reason": f"How the game ended: {', '.join(REASONS)}.",
    "layout": "The deal, top row first, as blue@90 red@0/yellow@180 green@270.",
    "notes": "Whatever you like. It is not read.",
}
_WIDTHS = {"game": 7, "layout": 42, "notes": 42}
_NUMBERS = ("game", "turns", "first_captures", "second_captures")


def template_bytes() -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        games, guide = book.add_worksheet("games"), book.add_worksheet("how to fill it in")
        bold, text = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "@"})
        games.freeze_panes(1, 0)
        guide.set_column(0, 0, 110)
        guide.write(0, 0, "Type a row for each game. Leave blank what you do not know.", bold)
        for index, (column, help_text) in enumerate(COLUMN_HELP.items()):
            # As text, a name stays a name, and 12:30 does not become a time of day.
            games.set_column(index, index, _WIDTHS.get(column, 16), None if column in _NUMBERS else text)
            games.write(0, index, column, bold)
            choices = {"validate": "list", "source": list(REASONS)} if column == "reason" else {"validate": "any"}
            games.data_validation(1, index, 1000, index, {"input_message": help_text, **choices})
            guide.write(index + 2, 0, f"{column}: {help_text}")
    return file.getvalue()
