# A broad, shallow boat, bow to the east, with a hold amidships and no rigging to climb.
legend:
  r: {terrain: rail}
  d: {terrain: deck}
  h: {terrain: deck, hold: 10}
  H: {terrain: hatch, hold: 10}
grid: |
  rrrrrrr~
  rdhHhddr
  rdhhhddr
  rrrrrrr~
