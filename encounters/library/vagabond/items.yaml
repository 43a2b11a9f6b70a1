# Items for the Use Action. $choice is how many the Hero carries.

Alchemist's Fire:
  actions:
    - {attack: ranged, damage: 2d6, type: fire, properties: [item, thrown], difficulty: $throw, recharge: $choice/Day,
       riders: [{do: {status: burning, for: Cd6, bites: true, type: fire}}]}
Antitoxin:
  actions:
    - {attack: other, at: allies, range: close, properties: [item], recharge: $choice/Day, worth: 0.1,
       riders: [{do: cure sickened}]}
Basic Acid:
  actions:
    - {attack: ranged, damage: d6, type: acid, properties: [item, thrown], difficulty: $throw, recharge: $choice/Day,
       riders: [{do: {status: burning, for: Cd4, bites: true, type: acid}}]}
Healing Potion:
  actions: [{attack: other, heal: d6+1, range: close, properties: [item], recharge: $choice/Day}]
Healing Potion II:
  actions: [{attack: other, heal: 2d6+2, range: close, properties: [item], recharge: $choice/Day}]
Healing Potion III:
  actions: [{attack: other, heal: 3d6+3, range: close, properties: [item], recharge: $choice/Day}]
Lantern:
  knacks: [sheds-light]
Tanglefoot Bag:
  actions:
    - {attack: ranged, properties: [item, thrown], difficulty: $throw, recharge: $choice/Day,
       riders: [{do: {status: restrained, for: Cd4}}]}
Torch:
  knacks: [sheds-light]
