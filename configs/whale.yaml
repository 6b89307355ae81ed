# Question: is a slow giant a weapon or a liability?
# Try: lbf sweep whale --vary sizes.huge.worth=1..3

name: whale
description: Each player has a slow whale that eats only small fish, and is a rich prize for a big one.
extends: retail

fish:
  start: 4
  start_as: [huge]  # the first fish placed is the whale; the other three are small
  supply: {huge: 1}

sizes:
  huge:
    eats: [small]
    moves: any  # diagonally too
    cost: 2     # moving it takes the whole turn
    worth: 3    # three of the five captures that win
  big:
    eats: [small, medium, big, huge]
