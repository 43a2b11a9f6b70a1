# An open boat, bow to the east. It has no hold, and its one short mast cannot be climbed.
legend:
  r: {terrain: rail}
  d: {terrain: deck}
grid: |
  rrrrr~
  rddddr
  rrrrr~
