# A kraken, with its head at [0, 0]. Its arms follow the pointer, and a swipe cuts them.
size: [840, 620]
seed: 11
background: "#14587c"
physics: { gravity: [0, 160] }
camera: { at: [0, 20] }

textures:
  arm: { generate: suckers, colors: ["#2c0e38", "#a23058", "#f08c78", "#ffe8cc"] }

define:
  - &arm { kind: tentacle, texture: arm, taper_texture: true, ends: round, width: [62, 52, 38, 25, 14, 3],
      length: 440, links: 30, stiffness: 1.2, damping: 0.55, sway: 13, sway_rate: 0.22, collide: false, cuttable: true,
      gradient: ["#d8b0d0", white, "#ffe8d8"], rim: { color: "#58c8d8", offset: [0, -2] } }
  - &back { <<: *arm, width: [48, 40, 29, 19, 10, 2], length: 380, gradient: ["#50406c", "#7888b0"], rim: false }

objects:
  # Each arm grows from a place on the head, and turns with it.
  - { <<: *back, from: { body: head, at: [-46, 30] }, angle: 178, curl: [40, 380] }
  - { <<: *back, id: feeler, from: { body: head, at: [46, 30] }, angle: 2, curl: [-40, -380], mirror: true }
  - { <<: *back, from: { body: head, at: [-14, 50] }, angle: 104, curl: [-50, 400], length: 330 }
  - { <<: *back, from: { body: head, at: [14, 50] }, angle: 80, curl: [30, -420], length: 300, mirror: true }
  - { <<: *arm, id: outer-left, from: { body: head, at: [-50, 46] }, angle: 140, curl: [70, 360], mirror: true, reach: { for: pointer, within: 520 } }
  - { <<: *arm, id: outer-right, from: { body: head, at: [50, 46] }, angle: 40, curl: [-70, -360], reach: { for: pointer, within: 520 } }
  - { <<: *arm, id: inner-left, from: { body: head, at: [-22, 58] }, angle: 104, curl: [50, 400], mirror: true, length: 400, reach: { for: pointer, within: 380 } }
  - { <<: *arm, id: inner-right, from: { body: head, at: [22, 58] }, angle: 76, curl: [-50, -400], length: 400, reach: { for: pointer, within: 380 } }

  - kind: body
    id: head
    static: true
    at: [{ sine: [-20, 20], rate: 0.07 }, { sine: [-14, 14], rate: 0.19 }]
    angle: { sine: [-6, 6], rate: 0.11 }
    path: >
      M 0 -226 C 84 -226 124 -160 114 -96 C 108 -56 84 -36 82 -18 C 100 -4 96 30 80 50 C 60 76 30 84 0 84
      C -30 84 -60 76 -80 50 C -96 30 -100 -4 -82 -18 C -84 -36 -108 -56 -114 -96 C -124 -160 -84 -226 0 -226 Z
    gradient: ["#c8527c", "#9c2c5c", "#741e50", "#6c1c4c"]
    rim: { color: "#78e0e8", offset: [1, -3] }
  - { kind: sprite, follow: head, turn: true, at: [30, -160], size: [150, 120], tint: "#ffb0b050", blend: add }
  - { kind: shape, follow: head, turn: true, color: "#5c164860",
      path: M -70 -130 a 11 15 0 1 0 0.1 0 M -40 -176 a 8 10 0 1 0 0.1 0 M -34 -110 a 7 9 0 1 0 0.1 0 M 76 -110 a 8 12 0 1 0 0.1 0
        M 44 -84 a 6 7 0 1 0 0.1 0 M -64 -76 a 5 7 0 1 0 0.1 0 M 4 -70 a 5 6 0 1 0 0.1 0 }
  # An eye belongs to a body or a tentacle, so each sits on a stub that does not show.
  - &stalk { kind: tentacle, from: { body: head, at: [-48, 10] }, length: 2, links: 1, width: 0, collide: false,
      eye: { watch: outer-right, radius: 27, iris: "#ffb020", open: { keys: { 0: 0.82, 4.6: 0.82, 4.7: 0, 4.85: 0.82, 6: 0.82 }, loop: true } } }
  - { <<: *stalk, from: { body: head, at: [48, 10] } }

tests:
  - { name: drift, snapshots: [30] }
