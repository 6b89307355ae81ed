# Question: is there more skill in a surprise when the player picks its moment?
# Try: lbf compare retail pocket-tokens

name: pocket-tokens
description: Spins and a new turbo token are kept in hand, and played when their owner likes.
extends: retail

token_effects:
  turbo: [extra_step]

tokens:
  turbo: 2

# Such a token lies face up before its owner. Using it on one of their fish costs no step.
rules:
  kept_tokens: [spin, turbo]
