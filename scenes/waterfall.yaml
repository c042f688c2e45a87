# The ribbon that makes a river also makes a waterfall, a moving chain and a ghostly trail.
size: [960, 540]
seed: 11

textures:
  far: { generate: ridges, size: [960, 240], seed: 14, colors: ["#4c8496", "#c4e0c8"] }
  near: { generate: ridges, size: [960, 190], seed: 5, detail: 0.8, colors: ["#22505e", "#6aa8a0"] }
  clouds: { generate: clouds, seed: 5, colors: ["#78acb8", "#c8e8dc", "#fffbe0"] }
  fall: { generate: water, colors: ["#2a88b0", "#58c0d8", "#b0f0f0", "#ffffff", "#ffffff"] }
  pool: { generate: water, size: [512, 96], colors: ["#0a3446", "#14647a", "#38a4b0", "#a0e8e0", "#ffffff"] }
  iron: { generate: chain, colors: ["#081620", "#1c3a44", "#88b8b0"] }

define:
  - &ink "#081620"
  - &wheel { kind: shape, angle: { keys: { 0: 0, 5: 360 }, loop: true }, stroke: { color: *ink, width: 7 },
      path: M -27 0 H 27 M 0 -27 V 27 A 27 27 0 0 0 0 -27 A 27 27 0 0 0 0 27 }
  - &spray { kind: sprite, tint: "#e8ffffc0", scale: { sine: [0.9, 1.15], rate: 1.3 } }

objects:
  - { kind: sky, gradient: ["#2c6488", "#8cc4c0", "#fff0c0"], to: [0, 360] }
  - { kind: parallax, texture: far, at: [0, 170], speed: 2 }
  - { kind: parallax, texture: near, at: [0, 280], speed: 4 }
  - { kind: parallax, texture: clouds, at: [0, 20], speed: 4, opacity: 0.7 }
  - { kind: lake, id: pool, path: M -10 450 H 970 V 550 H -10 Z, texture: pool, flow: 24 }

  # A waterfall is a fast river that widens, and fades out at its foot.
  - kind: river
    id: fall
    path: M -20 124 L 150 130 C 250 132 276 220 287 505
    width: [26, 34, 62, 96]
    texture: fall
    period: 620
    flow: 300
    fade: [0, 45]
  - { <<: *spray, at: [286, 478], size: [300, 110] }
  - { <<: *spray, at: [290, 488], size: [220, 60] }
  - { <<: *spray, at: [300, 440], size: [170, 150], opacity: 0.6 }
  - { kind: shape, id: cliff, color: *ink, rough: 5,
      path: M -20 126 L 150 136 Q 216 142 236 214 L 206 262 214 320 170 380 190 470 230 560 H -20 Z }

  # A closed path is a loop, and holds a whole number of links.
  - { kind: shape, path: M 720 150 V 470 M 720 150 L 850 380 V 500, stroke: { color: *ink, width: 12 } }
  - { <<: *wheel, at: [720, 150] }
  - { <<: *wheel, at: [850, 380] }
  - kind: river
    id: chain
    path: M 751 132 L 881 362 A 36 36 0 0 1 819 398 L 689 168 A 36 36 0 0 1 751 132 Z
    width: 16
    texture: iron
    flow: 45
  - { kind: shape, id: shore, color: *ink, rough: 4, path: M 600 560 L 660 490 Q 720 440 800 462 T 980 420 V 560 Z }

  # Each coordinate is a sine, so the wisp flies in a figure of eight.
  - { kind: trail, follow: wisp, seconds: 1.6, width: [40, 26, 0], gradient: ["#fffbd0", "#ffc860c0", "#ff804000"] }
  - { kind: sprite, follow: wisp, size: [130, 130], tint: "#ffc860a0", blend: add }
  - { kind: shape, id: wisp, radius: 13, color: white,
      at: [{ sine: [370, 640], rate: 0.25 }, { sine: [170, 330], rate: 0.5 }] }

tests:
  - { name: flow, snapshots: [125] }
