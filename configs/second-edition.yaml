# Question: what is the least that makes the boxed game fair, whatever the deal? docs/study.md has the evidence.
# Try: lbf compare retail second-edition --spread

name: second-edition
description: Both players get the same half of the board, and the very first turn has one step.
extends: retail

# Deal two tiles for the near half, and lay their twins opposite. It takes a second copy of each tile.
board:
  mirror: true

# On an even board, what is left of the first player's edge is worth about one step.
turn:
  opening_steps: 1
