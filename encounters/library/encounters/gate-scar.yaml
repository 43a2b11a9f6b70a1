# Andrus: the deep Reach. Fissures vent, pull and wake, ash slows and blinds, and the Echo-Touched carry Murin.
name: The gate scar
ruleset: andrus
built_in: [Gate Hulk, Ash Hound, Cinder Shade]
scene:
  environment: reach-deep
  wake: {E6: 2}
map:
  legend:
    a: active-fissure
    f: dormant-fissure
    X: consuming-fissure
    s: shallow-ash
    S: deep-ash
    c: ash-cloud
  grid: |
    ss...a...cc#.
    s....a...cc..
    ..#..........
    .......X.....
    ..........#..
    s...f...ss...
    ss..f..sSSs..
groups:
  - name: Patrol
    side: heroes
    members:
      - {is: Reach Warden, id: warden, count: 2, at: [D3, C5]}
      - {is: Wavecaller, id: wavecaller, at: B4}
  - name: Echoes
    side: foes
    members:
      - {is: Gate Hulk, id: hulk, at: K3}
      - {is: Ash Hound, id: hound, count: 2, at: [L6, M5]}
      - {is: Cinder Shade, id: shade, count: 2, at: [J2, K1]}
