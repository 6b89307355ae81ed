# Question: what head start gives a child an even game against an adult?
# Try: lbf sweep child-handicap --vary win.captures.second=1..5

name: child-handicap
description: The child plays second, starts with four fish and needs only three captures.
extends: retail

# The first player is not named, and so keeps the usual values.
fish:
  start: {second: 4}

win:
  captures: {second: 3}

run:
  bots: [tactician, child]
