# Question: is a token that hurts only the opponent too strong, even if it costs the rest of the turn?
# Try: lbf compare retail shark

name: shark
description: A new token eats an enemy fish on the tile and ends the turn.
extends: retail

# A new token needs its effects and a count.
token_effects:
  shark: [hook_enemy, end_turn]

tokens:
  shark: 2  # on top of the usual eight
