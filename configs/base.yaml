# Little Big Fish by the publisher's short rule summary, with every setting spelled out.
# All other configs start from this one and hold only what they change. `lbf new NAME` writes one for you.
#
# A setting marked "per seat" takes one number, or one for each player: {first: 5, second: 4}.

version: 1
name: base
description: The game by the publisher's short rule summary.

board:
  # Square faces, all of one size, as the first player sees them.
  #   . sea    W wreck    B birth    P plankton    ? surprise
  tiles:
    blue: |
      . ? .
      B W P
      . W .
    red: |
      . P .
      W B W
      . ? .
    yellow: |
      . W .
      B P ?
      . W .
    green: |
      . W .
      B P W
      . ? .
  # The tiles in play and the shape of the board. The first player sits at the bottom. A tile may repeat.
  # With rotate: false, blue@90 is blue turned clockwise by 90 degrees (or 0, 180, 270).
  layout: |
    blue red
    yellow green
  spare: []       # further tiles to shuffle in; those left over sit the game out
  shuffle: true   # deal the tiles to random places for each game
  rotate: true    # give each tile a random turn for each game

fish:
  start: 3                    # small fish placed on the home row (per seat)
  placing: first_then_second  # or second_then_first, or alternate
  supply:                     # the figures that a player owns, starting fish included (each per seat)
    small: 6
    medium: 4
    big: 2

# The pile that surprise spaces draw from: how many of each token.
tokens:
  fisherman: 2
  plankton: 2
  birth: 2
  spin: 2
  blank: 0

# What each token does, in order. To invent one, add it here and give it a count above.
#   grow, shrink   the fish that drew it changes size
#   birth          a new small fish on this tile
#   hook_own       the mover loses a fish on this tile
#   hook_enemy     the mover removes an enemy fish on this tile
#   spin           the mover gives a tile a quarter turn
#   score          counts as one capture
#   extra_step     one more step in this turn
#   end_turn       no more steps in this turn
token_effects:
  fisherman: [hook_own, hook_enemy]
  plankton: [grow]
  birth: [birth]
  spin: [spin]
  blank: []

turn:
  steps: 2             # steps in a turn, shared among any fish (per seat)
  opening_steps: null  # steps in the very first turn; null means as many as usual
  backtrack: true      # false forbids undoing the previous step of the turn

rules:
  plankton: unlimited      # or once_per_player: each plankton space feeds each player once
  birth: same_tile         # or anywhere: where a birth space puts the newborn
  wrecks: any_direction    # or straight: whether a small fish may turn inside wrecks
  empty_pile: nothing      # or reshuffle: the discards become the pile again
  fisherman_takes: drawer  # or choice: which of the mover's fish hook_own removes
  fisherman_scores: false  # true makes a hooked fish a capture for its owner's opponent
  spin: any_tile           # or own_tile: only the tile where the token was drawn

win:
  captures: 5      # captures that win (per seat)
  min_fish: 1      # a player with fewer fish than this on the board loses
  turn_limit: 200  # the turns of both players together
  at_limit: draw   # or most_captures

# How the games are played. The flags --games, --seed and --bots override these.
run:
  # games: 10000  # when unset: 10000, or 2000 for each variant of a sweep
  seed: 1
  bots: [tactician, tactician]  # the first player's, then the second's

# Bots of your own, for use in run.bots. Each starts from a built-in one; `lbf list` shows those.
# bots:
#   sloppy: {kind: tactician, mistakes: 0.05}
