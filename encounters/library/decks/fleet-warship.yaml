# Bow to the east: a long hold with two hatches, between two masts with their yards.
legend:
  r: {terrain: rail}
  d: {terrain: deck}
  h: {terrain: deck, hold: 10}
  H: {terrain: hatch, hold: 10}
  m: {terrain: rigging, aloft: 15}
  y: {terrain: deck, aloft: 15}
grid: |
  ~rrrrrrrrrrrrrr~~~
  rddydhhhhhhdyddrr~
  rddmdHhhhhhdmddddr
  rddydhhhhhHdyddddr
  rddydhhhhhhdyddrr~
  ~rrrrrrrrrrrrrr~~~
