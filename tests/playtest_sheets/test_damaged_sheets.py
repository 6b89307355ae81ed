"""Good sheets, damaged as people damage them. Each figure is right, or is pointed out, or the sheet is refused."""

import io
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest
import xlsxwriter

from sim.config import ConfigError, load
from sim.playtest_sheets import parse_sheet
from sim.playtest_sheets.contradictions import checked

FIGURES = ("turns", "minutes", "first_captures", "second_captures")
NAMES = ("Orange", "Pink", "Count Teal", "Sum", "Zoë", "NA", "Average Green")
SEAT = {"first": 0, "second": 1}


def made_up(dice):
    winner, pair = dice.choices(["first", "second", "draw"], [5, 4, 1])[0], dice.sample(NAMES, 2)
    captures = [5 if seat == winner else dice.randrange(5) for seat in SEAT]
    figures = dice.randint(12, 60), dice.randint(10, 80) / 2, *captures
    return dict(zip(("winner", "first", "second", *FIGURES), (winner, *pair, *figures), strict=True))


@dataclass
class Draft:
    dice: random.Random
    columns: list
    rows: list  # a dict for each game
    headings: dict = field(default_factory=dict)
    above: list = field(default_factory=list)
    below: list = field(default_factory=list)


def names_for_winners(draft):
    if "first" in draft.columns:
        for row in draft.rows:
            row["winner"] = row.get(row["winner"], row["winner"])


def codes_for_winners(draft):
    codes = draft.dice.choice(
        [(1, 2, 0), (1, -1, 0), (1, 0, 0.5), ("1-0", "0-1", "½-½"), ("P1", "P2", "tie"), (1, "", "")]
    )
    if "" not in codes or "turns" in draft.columns:  # else the losses leave no trace
        for row in draft.rows:
            row["winner"] = dict(zip((*SEAT, "draw"), codes, strict=True)).get(row["winner"], row["winner"])


def numbers_for_people(draft):
    if "first" in draft.columns and all(row["winner"] in SEAT for row in draft.rows):
        for row in draft.rows:
            row["first"], row["second"] = draft.dice.sample(NAMES[:2], 2)
            row["winner"] = 1 + NAMES.index(row[row["winner"]])
        if draft.dice.random() < 0.5:
            draft.headings["winner"] = "winner (1=Orange 2=Pink)"
        else:
            draft.above.append({draft.columns[0]: "1 = Orange and 2 = Pink"})


def other_headings(draft):
    draft.headings = {"winner": "Result", "first": "Player 1", "second": "Player 2"} | draft.headings


def title(draft):
    draft.above += [{draft.columns[0]: "Playtests in May"}, {}]


def totals(draft):
    sums = {column: sum(row[column] for row in draft.rows) for column in ("turns", "first_captures", "second_captures")}
    label = draft.dice.choice(["Total", "Grand total", "Sum:", "All games", "Insgesamt", ""])
    winner = draft.dice.choice(["", "first", len(draft.rows)]) if "turns" in draft.columns else ""
    draft.below.append(sums | {"winner": winner} | ({draft.columns[0]: label} if label else {}))


def tally(draft):
    wins, after = Counter(row["truth"] for row in draft.rows), draft.columns[draft.columns.index("winner") + 1 :]
    if after and not draft.below:
        draft.below += [{}] * draft.dice.randrange(2) + [{"winner": seat, after[0]: wins[seat]} for seat in SEAT]


def filled_down(draft):
    if {"first_captures", "turns"} & {*draft.columns} and not draft.below:
        cells = {"winner": draft.dice.choice(["draw", "second", "#N/A"]), "minutes": draft.dice.choice(["", 0])}
        draft.below += [cells | {"game": len(draft.rows) + number} for number in range(1, draft.dice.randint(4, 20))]


def unplayed_rows(draft):
    draft.below += [{"game": 100 + number, "first": "Orange", "second": "Pink"} for number in range(3)]


def dittos(draft):
    column = draft.dice.choice(draft.columns)
    for over, row in reversed(list(zip(draft.rows, draft.rows[1:], strict=False))):
        if row[column] == over[column] != "" and column not in FIGURES:
            row[column] = '"'


def stray_quotes(draft):
    for row in draft.dice.sample(draft.rows, 2):
        row["notes"] = draft.dice.choice(['"unfair start', 'a 12" board', 'so they said"', '"'])


def a_slip(draft):
    row = draft.dice.choice(draft.rows)
    column, value = draft.dice.choice([("first_captures", 55), ("turns", 2424), ("winner", "frist"), ("winner", "")])
    if (value or "turns" in draft.columns) and not draft.below:
        row[column] = value


def clock_times(draft):
    write = draft.dice.choice(["{m}:{s:02}", "{m}:{s:02}:00", "0:{m:02}:{s:02}", "{day:.9f}", "{m}m {s}s", "{m},{t}"])
    for row in draft.rows:
        whole, rest = divmod(row["minutes"], 1)
        row["minutes"] = write.format(m=int(whole), s=int(60 * rest), t=int(10 * rest), day=row["minutes"] / 1440)


def a_row_for_each_player(draft):
    if {"game", "turns"} & {*draft.columns} and not draft.below:
        draft.rows = [dict(row) for row in draft.rows for _ in SEAT]


DAMAGES = [
    *(numbers_for_people, names_for_winners, codes_for_winners, other_headings, title, a_row_for_each_player, a_slip),
    *(clock_times, stray_quotes, dittos, tally, filled_down, totals, unplayed_rows),
]


def saved(draft):
    header = {column: draft.headings.get(column, column) for column in draft.columns}
    grid = [
        [row.get(column, "") for column in draft.columns] for row in (*draft.above, header, *draft.rows, *draft.below)
    ]
    if draft.dice.random() < 0.15:
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for number, cells in enumerate(grid):
                sheet.write_row(number, 0, cells)
        return file.getvalue()
    delimiter, end = draft.dice.choice(",;\t"), draft.dice.choice(["\n", "\r\n"])
    text = "".join(delimiter.join(map(str, cells)) + end for cells in grid)
    return text.encode(draft.dice.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def outcome(seed, config):
    dice = random.Random(seed)
    games = [made_up(dice) for _ in range(dice.randint(4, 14))]
    parts = [["game"], [*SEAT], ["winner"], ["turns"], ["minutes"], [*FIGURES[2:]], ["notes"]]
    parts = [part for part in parts if part == ["winner"] or dice.random() < 0.6]
    columns = [column for part in (parts if dice.random() < 0.5 else dice.sample(parts, len(parts))) for column in part]
    rows = [game | {"game": number, "notes": "", "truth": game["winner"]} for number, game in enumerate(games, 1)]
    draft, damages = Draft(dice, columns, rows), sorted(dice.sample(DAMAGES, dice.randint(0, 3)), key=DAMAGES.index)
    for damage in damages:
        damage(draft)
    data = saved(draft)
    try:
        sheet = parse_sheet(data, "sheet")
    except ConfigError:
        assert damages, data
        return "refused"
    entries, remarks = checked(sheet.entries, config)
    assert len(entries) == len(games), (seed, damages, data)
    told = {remark.place for remark in (*sheet.remarks, *remarks)}
    for entry, game in zip(entries, games, strict=True):
        for column in {"winner", *FIGURES} & {*columns}:
            value = getattr(entry, column)
            assert value == game[column] or (value is None and entry.place in told), (seed, damages, data)
    return "read"


@pytest.mark.parametrize("first_seed", [0, 300])
def test_no_damage_gives_a_wrong_figure_in_silence(first_seed):
    config = load("retail")
    outcomes = Counter(outcome(seed, config) for seed in range(first_seed, first_seed + 300))
    assert outcomes["read"] > outcomes["refused"] > 0, "refusing every sheet would be no achievement"
