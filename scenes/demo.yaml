# The showpiece: dusk over a river of lava. Drag the hero, or any tentacle.
tendril_scene: 1
size: [1280, 720]
seed: 7
background: &ink "#0b0714"
physics: { wind: [-30, 0] }
bloom: { threshold: 0.8, strength: 0.55, radius: 34 }

textures:
  far: { generate: ridges, size: [1280, 230], detail: 1.1, seed: 4, colors: ["#5c3060", "#b05c5c"] }
  middle: { generate: ridges, size: [1280, 210], seed: 9, colors: ["#281640", "#642c50"] }
  near: { generate: ridges, size: [1280, 200], detail: 0.8, seed: 2, colors: ["#120a22", "#30122c"] }
  clouds: { generate: clouds, size: [1280, 170], seed: 5 }
  lava: { generate: lava, size: [768, 128], seed: 3 }

# Shared settings, which objects take in with <<.
define:
  - &weed { kind: tentacle, color: *ink, stiffness: 1.4, sway: 16, collide: false }
  - &limb { kind: tentacle, to: hero, joint: elastic, links: 14, mass: 1, ends: round, eye: hero, sway: 45 }
  - &embers { kind: particles, path: M 60 640 Q 240 590 600 632 T 1240 650, angle: -96, spread: 50, gravity: [-9, -10], blend: add,
      gradient: { 0: "#ffe890", 0.3: "#ffb428", 0.75: "#ff7010e0", 1: "#e0400800" } }

objects:
  # The distance. Nearer layers are darker and sharper, and move faster.
  - { kind: sky, to: [0, 450], gradient: { 0: "#0e0c2c", 0.32: "#35245c", 0.66: "#9c4a6c", 1: "#e08c64" } }
  - { kind: parallax, id: stars, texture: stars, at: [0, -40], opacity: 0.8 }
  - { kind: sprite, id: halo, at: [690, 370], size: [760, 520], tint: "#b8782870", blend: add, depth: 0 }
  - { kind: shape, id: sun, at: [690, 345], radius: 112, gradient: ["#f0c890", "#ec8050"], depth: 0, blur: 2 }
  - { kind: parallax, id: clouds, texture: clouds, at: [0, 140], speed: 5, opacity: 0.7 }
  - { kind: parallax, id: far, texture: far, at: [0, 315], speed: 3, depth: 0.1, blur: 3.6 }
  - { kind: parallax, id: middle, texture: middle, at: [0, 385], speed: 7, depth: 0.2, blur: 1.6 }
  - { kind: parallax, id: near, texture: near, at: [0, 450], speed: 14, depth: 0.4 }
  - { kind: sky, id: heat, from: [0, 440], to: [0, 580], gradient: ["#f2480c00", "#f2480c14", "#f2480c58"], blend: add }

  - kind: shape
    id: ground
    path: M -20 540 Q 160 520 330 534 T 660 560 T 1000 566 T 1300 530 V 740 H -20 Z
    color: "#0d0716"
    rough: 4
  - kind: river
    id: lava
    path: M -160 660 Q 240 570 600 632 T 1440 600
    width: [70, 88, 96]
    texture: lava
    flow: 30
    banks: true
    glow: { color: "#f2480c", pulse: 0.5, strength: 0.62, inside: 0.1 }
  - { <<: *embers, id: embers, rate: 52, life: [1.5, 5.5], speed: [25, 85], wander: 30, size: [8.5, 3.5], vary: 0.6, softness: 0.5,
      twinkle: 0.4, twinkle_rate: 3 }

  # A rope by each technique, and two tentacles that hold the hero up.
  - { kind: tentacle, id: rope, from: [868, 20], to: lantern, joint: rope, links: 8, width: 12,
      texture: rope, period: 28, technique: canvas }
  - { kind: body, id: lantern, at: [850, 140], drag: 0.2, path: M -8 -4 H 8 L 14 8 9 30 H -9 L -14 8 Z,
      gradient: ["#fffbe0", "#ffc050", "#f2600c"], radial: true, stroke: { color: *ink, width: 3 } }
  - { kind: sprite, id: lamplight, follow: lantern, at: [0, 14], size: [150, 150], tint: "#ff902060", blend: add }
  - { kind: tentacle, id: swag, from: [392, 60], to: [760, 0], length: 420, links: 14, width: 11,
      texture: rope, collide: false }
  - <<: *limb
    id: vine
    length: 424
    from: [318, 128]
    width: [66, 40, 26, 17, 13, 14, 20]
    gradient: [*ink, *ink, "#2a1530", "#7a2f52"]
  - <<: *limb
    id: creeper
    length: 388
    from: [1040, 162]
    width: [58, 36, 24, 16, 12, 13, 18]
    gradient: [*ink, *ink, "#2a1530", "#7a2f52"]
    technique: canvas
  - { kind: body, id: hero, at: [690, 300], radius: 30, color: *ink, drag: 0.6, eye: { iris: "#19b8c4" } }

  # The cave's mouth.
  - kind: body
    id: roof
    static: true
    color: *ink
    rough: 5
    path: >
      M -20 -20 H 1300 V 330 L 1268 286 1256 350 1238 240 1214 212 1200 262 1182 186 Q 1130 170 1100 176
      Q 1040 110 1010 118 L 984 84 968 132 950 68 Q 900 40 850 36 L 838 66 824 28 Q 700 4 560 18 L 528 26
      514 74 498 34 Q 440 46 410 66 L 396 112 378 80 Q 320 90 282 134 Q 230 140 196 168 L 178 246 160 190
      Q 120 206 100 240 L 80 338 60 268 36 310 22 396 -20 350 Z
  - kind: body
    id: rocks
    static: true
    color: *ink
    rough: 5
    rim: { color: "#8c2410", offset: [0, -2] }
    path: >
      M -20 740 V 500 L 24 516 52 570 96 590 132 648 204 668 250 700 Q 400 694 520 722 H 800 Q 920 690 1010 694
      L 1064 650 1130 636 1176 580 1222 566 1256 500 1300 478 V 740 Z
  - { <<: *weed, id: curl, from: [1150, 680], angle: -108, curl: [50, -400], length: 400, links: 24,
      width: [62, 40, 26, 16, 9, 2] }
  - { <<: *weed, from: [1066, 700], angle: -120, curl: [20, 330], length: 170, links: 12, width: [26, 13, 2] }
  - { <<: *weed, from: [110, 650], angle: -72, curl: [-50, 400], length: 290, links: 18, width: [44, 26, 14, 2] }
  - { <<: *weed, from: [200, 700], angle: -55, curl: [-20, -300], length: 140, links: 10, width: [22, 11, 2] }
  - { <<: *weed, from: [222, 130], curl: [20, -300], length: 190, links: 12, width: [18, 9, 2] }
  - { <<: *weed, from: [1140, 160], curl: [-20, 280], length: 150, links: 10, width: [16, 8, 2] }

  # So near that they are out of focus.
  - { <<: *embers, id: cinders, offset: [0, 110], rate: 2.5, life: [4, 7], speed: [50, 100], wander: 50, size: [26, 14], vary: 0.5,
      softness: 0.7, opacity: 0.5 }

tests:
  - name: pull
    input:
      - { tick: 0, pointer: down, at: [690, 300] }
      - { tick: 1, pointer: move, at: [668, 312], over: 20 }
    snapshots: [60]
    expect:
      - { tick: 60, path: hero.at, near: [668, 312], within: 5 }
