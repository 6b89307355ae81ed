# Question: does a place worth holding draw the players into the middle?
# Try: lbf sweep pearl --vary house_rules.treasure.if.every=1..3

name: pearl
description: A fish that holds the pearl in the middle of the board scores on every second turn.
extends: retail

# The space does nothing by itself. The house rule gives it its meaning.
spaces:
  pearl: {symbol: X}

house_rules:
  treasure:
    when: turn_start
    if: {holds: pearl, every: 2}
    do: [score]

# Red is always dealt to the top right, as drawn. That puts the pearl on d4, a row nearer to the
# second player, to make up for moving second. A spin can still carry it away.
board:
  tiles:
    red: |
      . P .
      W B W
      X ? .
  pinned: [red]
  turns: {red: [0]}
