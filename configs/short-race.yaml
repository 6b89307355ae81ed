# Question: how much shorter is a race to three, and can the player who falls behind still come back?
# Try: lbf compare retail short-race

name: short-race
description: Three captures win.
extends: retail

win:
  captures: 3
