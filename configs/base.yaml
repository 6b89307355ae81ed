# Little Big Fish by the publisher's short rule summary, with every setting spelled out.
# A file without `extends` starts from this one. The boxed game is retail, which `lbf new NAME` starts from.
#
# A setting marked "per seat" takes one value, or one for each player: {first: 5, second: 4}.

version: 1
name: base
description: The game by the publisher's short rule summary.

# The board
board:
  # A square face, as the first player sees it: . sea, W wreck, B birth, P plankton, ? surprise, ^ > v < currents, and
  # the letters of invented spaces.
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
  # The tiles in play, top row first; the first player sits at the bottom. A tile may repeat. With rotate: false,
  # blue@90 is blue turned clockwise by 90 degrees.
  layout: |
    blue red
    yellow green
  # Further tiles to shuffle in; those left over sit out.
  spare: []
  # Each game deals the tiles to random places.
  shuffle: true
  # Each game gives every tile a random turn.
  rotate: true
  # The left and right edges of the board are joined.
  wrap: false
  # Tiles that keep their places in the shuffle.
  pinned: []
  turns:
    # red: [0, 180]  # the only turns that this tile may be dealt
  # The upper half is the lower half, turned round.
  mirror: false

# Invented spaces
spaces:
  # seaweed: {symbol: H, open_to: [small], shelter: true}
  birth:
    # The sizes that may stop there.
    open_to: [small, medium, big, huge]
    # A fish there cannot be captured.
    shelter: false
    # How often each such space works.
    #   unlimited: every time
    #   once_per_player: once for each player
    #   once: once in the game
    uses: unlimited
  plankton:
    # The sizes that may stop there.
    open_to: [small, medium, big, huge]
    # A fish there cannot be captured.
    shelter: false
  surprise:
    # The sizes that may stop there.
    open_to: [small, medium, big, huge]
    # A fish there cannot be captured.
    shelter: false
    # How often each such space works.
    #   unlimited: every time
    #   once_per_player: once for each player
    #   once: once in the game
    uses: unlimited

# The fish
fish:
  # The fish placed at set-up. Per seat.
  start: 3
  # Who places when.
  #   first_then_second: the first player places all, then the second
  #   second_then_first: the second player places all, then the first
  #   alternate: the players take turns
  placing: first_then_second
  supply:
    # Small figures owned, starting fish included. Per seat.
    small: 6
    # Medium figures owned. Per seat.
    medium: 4
    # Big figures owned. Per seat.
    big: 2
    # Figures of a fourth size, above big. Per seat.
    huge: 0
  # The sizes of the first fish placed; the rest are small. Per seat.
  start_as: []
  # The rows on each side used at set-up.
  home_rows: 1

# What each size can do
sizes:
  small:
    # The sizes that it captures.
    eats: [small]
    # Which way it steps.
    #   straight: along a row or column
    #   diagonal: diagonally
    #   any: to all eight neighbours
    moves: straight
    # Its straight steps pass through wrecks.
    wrecks: true
    # The steps that one of its moves uses up.
    cost: 1
    # The captures that it counts for.
    worth: 1
  medium:
    eats: [small, medium]
    moves: straight
    wrecks: false
    cost: 1
    worth: 1
  big:
    eats: [small, medium, big]
    moves: straight
    wrecks: false
    cost: 1
    worth: 1
  huge:
    eats: [small, medium, big, huge]
    moves: straight
    wrecks: false
    cost: 1
    worth: 1

# Marks on fish
marks:
  # netted: {stuck: true, lasts: turn}

# The pile
# How many of a token the pile holds.
tokens:
  fisherman: 2
  plankton: 2
  birth: 2
  spin: 2
  blank: 0

# What the tokens do
# What a token does, in order; see `lbf list`.
token_effects:
  fisherman: [hook_own, hook_enemy]
  plankton: [grow]
  birth: [birth]
  spin: [spin]
  blank: []

# A turn
turn:
  # The steps in a turn, shared among any fish. Per seat.
  steps: 2
  # The steps in the very first turn; null means as usual.
  opening_steps: null
  # A step may undo the step before it.
  backtrack: true
  # After turn 1 the second player may swap sides.
  pie: false

# Rule options
rules:
  # How often a plankton space feeds.
  #   unlimited: every time
  #   once_per_player: each space feeds each player once
  #   once: each space feeds once
  plankton: unlimited
  # Where a birth space puts the newborn.
  #   same_tile: on the same tile
  #   anywhere: on any tile
  birth: same_tile
  # How a fish swims through wrecks.
  #   any_direction: round corners too
  #   straight: only straight on
  wrecks: any_direction
  # What a draw from an empty pile does.
  #   nothing: nothing is drawn
  #   reshuffle: the discards become the pile
  empty_pile: nothing
  # Which fish hook_own removes.
  #   drawer: the fish that stepped
  #   choice: one that its owner chooses on the tile
  fisherman_takes: drawer
  # A hooked fish is a capture for its owner's opponent.
  fisherman_scores: false
  # Which tile a spin may turn.
  #   any_tile: any tile
  #   own_tile: the tile where it happens
  spin: any_tile
  # Whether a fish on plankton has to grow.
  #   forced: the fish must grow
  #   optional: the player may decline
  growth: forced
  # Where captured and hooked figures go.
  #   gone: out of the game
  #   return: back to their owner's supply
  lost_figures: gone
  # A fish captures any enemy that a friend is beside.
  ganging_up: false
  # Tokens that are kept, to use later.
  kept_tokens: []

# House rules
house_rules:
  # second_wind: {when: turn_start, if: {behind_by: 2}, do: [extra_step]}

# The end
win:
  # The captures that win. Per seat.
  captures: 5
  # With fewer on the board, a player loses.
  min_fish: 1
  # The turns of both players together.
  turn_limit: 200
  # The result when the turns run out.
  #   draw: a draw
  #   most_captures: the player with more captures wins
  at_limit: draw
  # So many turns in a row without a capture end the game.
  quiet_turns: null

# How the games are played
run:
  # The games to play; null leaves it to the command.
  games: null
  # The same seed gives the same games.
  seed: 1
  # The first player's bot, then the second's. Per seat.
  bots: club
  # How long one player's turn takes at the table. With it, reports give lengths in minutes too.
  seconds_per_turn: null

# Bots of your own
bots:
  # sloppy: {kind: tactician, mistakes: 0.05}
