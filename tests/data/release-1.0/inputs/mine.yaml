description: A config in format 1 that uses most of its keys.
version: 1
extends: retail
board:
  tiles: {Récif: ".?./BPW/..."}
  spare: [Récif]
fish: {start: {first: 3, second: 2}, placing: alternate}
token_effects: {shark: [hook_enemy, end_turn], gust: [spin, extra_step]}
tokens: {shark: 1, gust: 1, spin: 0}
turn: {opening_steps: 1, backtrack: false}
win: {captures: {first: 4}, at_limit: most_captures}
bots:
  wary: {kind: tactician, weights: {threat: 60}, mistakes: 0.05, nodes: 500}
run: {seed: 7, bots: [wary, greedy]}
