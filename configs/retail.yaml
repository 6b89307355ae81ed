# The box has two rules that the short summary omits.

name: retail
description: The game as sold in the box.
extends: base

rules:
  plankton: once_per_player  # each plankton space feeds each player once

win:
  min_fish: 2  # a player who is down to one fish loses
