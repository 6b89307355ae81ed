# Question: does a more dangerous pile add swings, or only luck?
# Try: lbf compare retail more-fishermen

name: more-fishermen
description: Two more fishermen take the place of the spin tokens.
extends: retail

# The pile still holds eight: the plankton and birth tokens are inherited.
tokens:
  fisherman: 4
  spin: 0
