# Level 1, with no map: named spots and range bands, and heroes who may be surprised.
name: The roadside ambush
ruleset: vagabond
built_in: [Bandit Captain, Bandit, Bandit Archer]
rules: {surprised: true}
distances:
  - [the cart, the ridge, far]
groups:
  - name: Carters
    side: heroes
    members:
      - {is: Barbarian 1, id: hild, at: the road}
      - {is: Pugilist 1, id: corm, at: the road}
      - {is: Hunter 1, id: wren, at: the cart}
  - name: Bandits
    side: foes
    doctrine: cunning
    members:
      - {is: Bandit Captain, id: captain, at: the ditch}
      - {is: Bandit, id: bandit, count: 3, at: the ditch}
      - {is: Bandit Archer, id: archer, count: 2, at: the ridge}
