# From above: a lava river that forks round an island, a lake, and a road that crosses on a bridge.
size: [960, 540]
seed: 5

textures:
  basalt: { generate: rock, size: [384, 384], colors: ["#07040d", "#30223e", "#5c4668"], detail: 1.5 }
  pool: { generate: water, size: [384, 192], colors: ["#06303c", "#0c6470", "#22a8a0", "#8cf0d0", "#f0fff0"] }
  paving: { generate: cobbles, size: [256, 64], detail: 0.6 }

objects:
  - { kind: parallax, id: ground, texture: basalt, repeat: both }

  # A closed path. Its texture drifts.
  - kind: lake
    path: M 690 420 C 680 350 760 340 810 352 S 920 370 912 430 S 830 506 770 494 S 696 470 690 420 Z
    texture: pool
    period: 260
    shore: 70
    banks: true
    glow: { color: "#14b4a8", pulse: 0.2, strength: 0.6 }

  # The texture flows towards the path's end. A branch that ends inside another channel joins it.
  - kind: river
    id: lava
    path: M -60 130 C 120 60 200 250 340 200 S 560 60 700 130 S 880 220 1020 130
    width: [64, 76, 60, 90]
    texture: lava
    flow: 36
    banks: true
    glow: { color: "#f2500c", pulse: 0.5, strength: 0.7, inside: 0.1 }
    branches:
      - { path: M 190 174 C 260 240 280 390 420 380 S 600 250 690 140, width: 48, flow: 24 }
      - { path: M 390 378 C 330 390 330 500 200 480 S 60 520 40 600, width: [36, 26], flow: 16 }

  # A road is a river that does not flow. The wider one beneath it is its kerb.
  - { kind: river, id: kerb, path: M 560 580 C 650 440 590 330 720 270 S 850 120 820 -40, width: 56,
      color: "#0b0714" }
  - { kind: river, id: road, path: M 560 580 C 650 440 590 330 720 270 S 850 120 820 -40, width: 46,
      texture: paving, flow: 0 }

  - { kind: shape, id: vignette, at: [480, 270], radius: 640, radial: true,
      gradient: ["#0b071400", "#0b071400", "#0b071430", "#0b0714e0"] }

tests:
  - { name: flow, snapshots: [30] }
