# Spends its life for a kill, and shields its leader.
wounds: 1
kills: 2
skin: 0.25
withdraws_below: 0%
surrenders: false
rearguard: true
skirmishes: false
flanks: true
focuses: true
formations: [line, screen, guard]
plans: true
knows: roles
friendly_fire: true
