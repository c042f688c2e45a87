# A kraken in the deep. Its arms follow the pointer, and a swipe cuts them.
size: [1280, 720]
seed: 11
physics: { gravity: [0, 160] }

textures:
  arm: { generate: suckers, colors: ["#2c0e38", "#a23058", "#f08c78", "#ffe8cc"] }
  far: { generate: ridges, size: [1280, 260], seed: 3, colors: ["#124a6c", "#1c6c84"] }
  near: { generate: ridges, size: [1280, 190], seed: 14, detail: 0.7, colors: ["#0a2844", "#0e3c58"] }
  motes: { generate: stars, size: [520, 380], detail: 0.7, colors: ["#bff8ff", "#7fd8e8"] }

define:
  - &ink "#040a18"
  - &arm { kind: tentacle, texture: arm, taper_texture: true, ends: round, width: [62, 52, 38, 25, 14, 3],
      length: 440, links: 30, stiffness: 1.2, damping: 0.55, sway: 13, sway_rate: 0.22, collide: false, cuttable: true,
      gradient: ["#d8b0d0", white, "#ffe8d8"], rim: { color: "#58c8d8", offset: [0, -2] } }
  - &back { <<: *arm, width: [48, 40, 29, 19, 10, 2], length: 380, gradient: ["#50406c", "#7888b0"], rim: false }
  - &kelp { kind: tentacle, color: *ink, stiffness: 1, sway: 20, collide: false, links: 14, depth: 1.1 }
  - &eye { kind: body, static: true, radius: 27, color: "#3c0e34" }

objects:
  - { kind: sky, gradient: ["#2a94a8", "#14587c", "#0b2c50", "#081c38"], to: [0, 720] }
  - { kind: shape, id: rays, gradient: ["#d8fff030", "#d8fff000"], blend: add, opacity: { sine: [0.55, 1], rate: 0.15 },
      path: M 760 0 H 880 L 640 640 H 400 Z M 930 0 H 970 L 830 640 H 730 Z M 520 0 H 580 L 240 640 H 110 Z }
  - { kind: parallax, texture: far, at: [0, 440], speed: 2, opacity: 0.7 }
  - { kind: parallax, texture: near, at: [0, 540], speed: 4 }
  - { kind: parallax, texture: motes, repeat: both, speed: 9, angle: 100, opacity: 0.45 }

  # Each arm grows from a place on the head, and turns with it.
  - { <<: *back, from: { body: head, at: [-46, 30] }, angle: 178, curl: [40, 380] }
  - { <<: *back, from: { body: head, at: [46, 30] }, angle: 2, curl: [-40, -380], mirror: true, reach: { for: wisp, within: 430 } }
  - { <<: *back, from: { body: head, at: [-14, 50] }, angle: 104, curl: [-50, 400], length: 330 }
  - { <<: *back, from: { body: head, at: [14, 50] }, angle: 80, curl: [30, -420], length: 300, mirror: true }
  - { <<: *arm, id: outer-left, from: { body: head, at: [-50, 46] }, angle: 140, curl: [70, 360], mirror: true, reach: { for: pointer, within: 520 } }
  - { <<: *arm, id: outer-right, from: { body: head, at: [50, 46] }, angle: 40, curl: [-70, -360], reach: { for: pointer, within: 520 } }
  - { <<: *arm, id: inner-left, from: { body: head, at: [-22, 58] }, angle: 104, curl: [50, 400], mirror: true, length: 400, reach: { for: pointer, within: 380 } }
  - { <<: *arm, id: inner-right, from: { body: head, at: [22, 58] }, angle: 76, curl: [-50, -400], length: 400, reach: { for: pointer, within: 380 } }

  - kind: body
    id: head
    static: true
    at: [{ sine: [610, 650], rate: 0.07 }, { sine: [262, 290], rate: 0.19 }]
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

  - { kind: trail, follow: wisp, seconds: 1.2, width: [16, 0], gradient: ["#c8fff0c0", "#30c0ff00"], blend: add }
  - { kind: sprite, id: wisp, size: [110, 110], tint: "#90f8ff", blend: add,
      at: [{ sine: [900, 1180], rate: 0.09 }, { sine: [110, 330], rate: 0.14, phase: 200 }] }
  - { kind: shape, follow: wisp, radius: 5, color: white }

  - { <<: *kelp, from: [1080, 676], angle: -104, curl: [0, 300], length: 150, depth: 1, width: [9, 5, 2], color: "#a8fff0",
      glow: { color: "#20a0c0", spread: 6, pulse: 0.3 } }
  - { kind: body, id: floor, static: true, color: *ink, rough: 4, rim: { color: "#14506c", offset: [0, -2] },
      path: M -20 740 V 610 Q 110 620 220 680 T 620 702 T 1040 684 Q 1150 600 1300 596 V 740 Z }
  - { <<: *kelp, from: [40, 640], angle: -84, curl: [-20, 240], length: 300, width: [30, 17, 2] }
  - { <<: *kelp, from: [128, 670], angle: -76, curl: [20, -280], length: 180, width: [20, 11, 2] }
  - { <<: *kelp, id: frond, from: [1200, 630], angle: -98, curl: [24, -200], length: 250, width: [22, 12, 2] }
  - { <<: *kelp, from: { tentacle: frond, along: 0.35 }, angle: -40, curl: [-30, -200], length: 100, links: 8, width: [11, 6, 1], mass: 0.05 }

tests:
  - name: follow
    input:
      - { tick: 100, pointer: move, at: [280, 330] }
    snapshots: [90, 260]
    expect:
      - { tick: 260, path: outer-left.points.-1, near: [280, 330], within: 10 }
