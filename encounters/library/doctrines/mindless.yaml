# Goes for whoever is nearest, and never stops.
wounds: 1
kills: 1
skin: 0
withdraws_below: 0%
surrenders: false
rearguard: false
skirmishes: false
flanks: false
focuses: false
formations: []
plans: false
knows: nearest
friendly_fire: true
