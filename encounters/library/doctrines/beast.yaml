# Hunts alone: takes easy prey close by, and leaves a fight that goes badly.
wounds: 1
kills: 1.5
skin: 1
withdraws_below: 25%
surrenders: false
rearguard: false
skirmishes: false
flanks: false
focuses: false
formations: []
plans: false
knows: plain
friendly_fire: false
