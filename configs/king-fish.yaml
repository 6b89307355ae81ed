# Question: does one fish that must not be lost make the game sharper?
# Try: lbf sweep king-fish --vary marks.king.worth=1..4

name: king-fish
description: Each player crowns one fish, and whoever captures the other's king wins.
extends: retail

marks:
  king: {worth: 4}  # with the 1 of its size, the five captures that win

house_rules:
  crown:
    when: game_start
    do: [{mark: {as: king, whose: own}}]
  # A fisherman can take a king, and nobody scores for that.
  heir:
    when: turn_start
    if: {count: {whose: own, marked: king, at_most: 0}}
    do: [{mark: {as: king, whose: own}}]
