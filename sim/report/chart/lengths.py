"""The chart of a single game: its main figures, and then who wins after how many turns."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sim.report.chart.canvas import BLUE, GREY, INK, LINE, ORANGE, SMALL, SOFT, WHITE, Canvas, Key
from sim.report.chart.forest import Forest
from sim.report.chart.scale import Scale, round_step
from sim.report.results import Results
from sim.report.verdicts import side_names

_COLOURS = {"first": BLUE, "second": ORANGE, "draw": GREY}
_HEIGHT, _AXIS = 150, 36
_BAR_ROOM, _TICK_ROOM = 14, 70
_USUAL_GAMES = 0.99  # the longer ones share the last bar


@dataclass(frozen=True, eq=False)
class WinsByLength:
    results: Results
    games: pd.DataFrame
    bots: tuple[str, str]
    median: float

    def draw(self, canvas: Canvas) -> None:
        Forest(self.results).draw(canvas)
        canvas.y += 10
        canvas.paragraph("Who wins, and after how many turns", SMALL + 1, bold=True)
        left, width, top = canvas.left + _AXIS, canvas.right - canvas.left - _AXIS - 12, canvas.y + 18
        turns = self.games["turns"].to_numpy()
        longest = int(np.quantile(turns, _USUAL_GAMES, method="higher"))
        # An even number of turns to a bar, since a player mostly wins in their own turn.
        step = 2 * math.ceil(round_step(max(longest / (width / _BAR_ROOM), 1)) / 2)
        bars = np.maximum(np.minimum(turns, longest) - 1, 0) // step
        count = int(bars.max()) + 1
        shares = {
            winner: np.bincount(bars[(self.games["winner"] == winner).to_numpy()], minlength=count) / len(turns)
            for winner in _COLOURS
        }
        up, across = Scale(0, float(np.sum(list(shares.values()), axis=0).max())), Scale(0, count * step)
        bottom = top + _HEIGHT
        for tick in up.ticks(percent=True, most=4):
            y = bottom - _HEIGHT * tick.at / 100
            canvas.line(left, y, left + width, y, LINE)
            canvas.text(left - 6, y + 4, tick.label, SMALL - 1, SOFT, anchor="end")
        for bar in range(count):
            y = bottom
            for winner, colour in _COLOURS.items():
                if height := _HEIGHT * shares[winner][bar] / up.high:
                    y -= height
                    canvas.add(
                        "rect",
                        x=left + width * bar / count,
                        y=y,
                        width=width / count,
                        height=height,
                        fill=colour,
                        stroke=WHITE,
                        stroke_width=0.5,
                    )
        for tick in across.ticks(least_step=1, most=int(width // _TICK_ROOM)):
            canvas.text(left + width * tick.at / 100, bottom + 15, tick.label, SMALL - 1, SOFT, anchor="middle")
        x = left + width * across.at(self.median) / 100
        canvas.line(x, top - 4, x, bottom, INK, stroke_dasharray="4 3")
        canvas.text(x, top - 8, f"median {self.median:g}", anchor="end" if x > left + width - 40 else "middle")
        tail = "; the last bar has all longer games" * bool(turns.max() > count * step)
        canvas.y = bottom + 20
        canvas.paragraph(f"Share of games by their length in turns{tail}.", SMALL, SOFT)
        meanings = {seat: f"{side} wins" for seat, side in side_names(self.bots).items()} | {"draw": "a draw"}
        canvas.legend(Key("square", _COLOURS[winner], meanings[winner]) for winner in _COLOURS if shares[winner].any())
