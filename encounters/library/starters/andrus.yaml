# A fight for Foemind. Change it, then try:
#   foemind check FILE    how it was understood
#   foemind plan FILE     the foes' next turn
#   foemind rate FILE     how deadly it is
name: My fight
ruleset: andrus

# More creatures: YAML files, folders, or pasted stat blocks in a .txt file.
# What you have brought in with "foemind import" needs no line here.
# import: [threats.txt]

scene: {light: sun, sea: calm}  # sea: calm, moderate, heavy, storm or extreme

# A1 is the top left, and a square is 5 ft.   . floor   # wall   : difficult   ~ water
# For a Universal VTT map, write "file: quay.dd2vtt" in place of the grid.
# With no map at all, "at" names a spot, such as "the door".
map:
  legend: {t: {terrain: floor, height: 10}, d: deck}
  grid: |
    t...#....~~~
    t...#....ddd
    ......::.ddd
    ......::.~~~
    .........~~~

# Your own stat blocks. Heroes and foes have the same keys.
creatures:
  Wharf Rat:
    body: 2
    speed: 3
    wit: 1
    talents: {strike: 3, athletics: 1}
    health: 16
    armor: none  # or light, medium, heavy
    actions:
      - {name: Gaff, attack: melee, pool: speed+strike}

groups:
  - name: Party
    side: heroes
    members:
      # With no "at", Foemind finds a place. C4+30 is 30 ft above C4, for a flier.
      - {is: Tide Guard, id: bram, at: C3}
      - {is: Calri Scout, id: sela, at: B4}
  - name: Smugglers
    side: foes
    doctrine: cunning  # how they fight: beast, coward, cunning, mindless, pack, soldier or zealot
    members:
      - {is: Wharf Rat, id: rat, count: 3, at: [I2, I3, I4]}
      - {is: Corsair, id: mate, at: K3}  # also: hp, conditions, locked

turn: mate  # who is about to act. Leave it out to roll initiative
