description: A config of release 1.1 with inventions, and no bots of its own.
extends: hiding-places
token_effects: {shark: [hook_enemy, end_turn]}
tokens: {shark: 1, spin: 1}
win: {captures: 4}
