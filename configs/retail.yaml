# The boxed game, which every command plays unless another is named. `lbf print` writes out its rules.

name: retail
description: The game as sold in the box.
extends: base

rules:
  plankton: once_per_player  # each plankton space feeds each player once

win:
  min_fish: 2  # a player who is down to one fish loses
