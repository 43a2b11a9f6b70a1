# A fight for Foemind. Change it, then try:
#   foemind check FILE    how it was understood
#   foemind plan FILE     the foes' next turn
#   foemind rate FILE     how deadly it is
name: My fight
ruleset: vagabond

# More creatures and heroes: Foundry files, folders, a zip, or pasted stat blocks in a .txt file.
# What you have brought in with "foemind import" needs no line here.
# import: [monsters.zip, my-hero.json]

scene: {light: dim}  # sun, dim or dark

# A1 is the top left, and a square is 5 ft.   . floor   # wall   : difficult   ~ water
# For a Universal VTT map, write "file: cave.dd2vtt" in place of the grid.
# With no map at all, "at" names a spot, such as "the door".
map:
  grid: |
    ....#.....~~
    ....#......~
    ......::....
    ......::..#.
    ..........#.

# Your own stat blocks.
creatures:
  Mire Hound:
    hp: 13
    armor: 1
    speed: 40
    morale: 9        # leave it out for a creature that never flees
    zone: frontline  # or midline, backline
    actions:
      - {name: Bite, attack: melee, damage: d6}

groups:
  - name: Party
    side: heroes
    members:
      # A class and a Level give a ready-made hero. With no "at", Foemind finds a place.
      - {is: Fighter 1, id: bram, at: B3}
      - {is: Hunter 1, id: sela, at: A4}
      - {is: Wizard 1, id: orrin, at: A2}
  - name: Raiders
    side: foes
    doctrine: cunning  # how they fight: beast, coward, cunning, mindless, pack, soldier or zealot
    members:
      - {is: Mire Hound, id: hound, count: 2, at: [I2, I4]}
      - {is: Goblin Archer, id: archer, at: L4}  # also: hp, conditions, locked

turn: Raiders  # who is about to act. Leave it out to follow the rules
