# Question: can the players even out a lopsided deal themselves? One cuts the pie, and the other chooses.
# Try: lbf compare retail pie-rule

name: pie-rule
description: After the first turn, the second player may swap sides.
extends: retail

# An opening that is too good gets taken over, so the first player has to offer an even game.
turn:
  pie: true
