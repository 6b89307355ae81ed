# Question: does help for the player who is behind make more comebacks, without making a lead pointless?
# Try: lbf sweep catch-up --vary house_rules.second_wind.if.behind_by=1..3

name: catch-up
description: A player who is two captures behind gets a third step.
extends: retail

# A house rule says when it is judged, what must hold, and what then happens.
house_rules:
  second_wind:
    when: turn_start
    if: {behind_by: 2}
    do: [extra_step]
