# Question: does the game hold up on 9 x 9 spaces, or do the players lose touch?
# Try: lbf compare retail big-board

name: big-board
description: Nine tiles dealt from ten, with a fourth starting fish.
extends: retail

board:
  # Two new tiles join two sets of the usual four.
  tiles:
    lagoon: |
      . . .
      P ? B
      . . .
    reef: |
      . W .
      ? W P
      . B .
  layout: |
    blue   red    yellow
    green  lagoon blue
    red    yellow green
  spare: [reef]  # shuffled in with the nine, so any one tile may sit out

fish:
  start: 4
  supply:
    small: 8
