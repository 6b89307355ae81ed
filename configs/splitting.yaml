# Question: are two small fish ever worth more than one larger fish?
# Try: lbf sweep splitting --vary house_rules.split.cost=1,2

name: splitting
description: In place of a step, a fish that has grown may give up a size for a new small fish on its tile.
extends: retail

house_rules:
  split:
    when: action
    if: {size: [medium, big]}
    do: [shrink, birth]
