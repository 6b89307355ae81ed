# Question: does holding a fish still make it easier to catch?
# Try: lbf sweep nets --vary marks.netted.lasts=turn,game

name: nets
description: A fish that reaches a net throws it over an enemy on that tile, which then misses a turn.
extends: retail

marks:
  netted: {stuck: true, lasts: turn}

spaces:
  net:
    symbol: N
    uses: once_per_player  # or a fish could step off and on, and hold an enemy for ever
    effects: [{mark: {as: netted, whose: enemy, where: tile}}]

# On red and green, a net takes the place of a wreck.
board:
  tiles:
    red: |
      . P .
      N B W
      . ? .
    green: |
      . N .
      B P W
      . ? .
