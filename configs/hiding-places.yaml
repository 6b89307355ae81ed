# Question: does a refuge for small fish keep a losing player in the game, or only drag it out?
# Try: lbf compare retail hiding-places

name: hiding-places
description: Small fish can hide in seaweed, where nothing eats them.
extends: retail

# An invented space needs a letter, and a place on a tile.
spaces:
  seaweed:
    symbol: H
    open_to: [small]  # larger fish cannot stop here
    shelter: true     # the fisherman still can reach a fish here

# On each tile, seaweed grows over one wreck.
board:
  tiles:
    blue: |
      . ? .
      B W P
      . H .
    red: |
      . P .
      H B W
      . ? .
    yellow: |
      . H .
      B P ?
      . W .
    green: |
      . W .
      B P H
      . ? .

# Two players who both hide would never finish. `lbf review hiding-places` shows the price: hiding with a lead pays.
win:
  quiet_turns: 30
  at_limit: most_captures
