# Question: do currents bring the fish together sooner, or only favour whoever lives upstream?
# Try: lbf compare retail currents

name: currents
description: Arrows on the tiles sweep a fish along, and turn when their tile does.
extends: retail

# A fish that steps on ^ > v or < drifts that way, for free, until something stops it.
# These are the usual tiles, with currents in place of five of the wrecks.
board:
  tiles:
    blue: |
      . ? .
      B > P
      . W .
    red: |
      . P .
      ^ B v
      . ? .
    yellow: |
      . > .
      B P ?
      . W .
    green: |
      . W .
      B P v
      . ? .
