# Bow to the east: a hold aft with one hatch, and a mast with its yard.
legend:
  r: {terrain: rail}
  d: {terrain: deck}
  h: {terrain: deck, hold: 10}
  H: {terrain: hatch, hold: 10}
  m: {terrain: rigging, aloft: 15}
  y: {terrain: deck, aloft: 15}
grid: |
  ~rrrrrrrrr~~
  rdhhhhdyddr~
  rdhhHhdmdddr
  rdhhhhdyddr~
  ~rrrrrrrrr~~
