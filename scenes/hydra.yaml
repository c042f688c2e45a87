# Drag a line through a limb, then click the piece that it cuts off. A double click starts again.
# Left alone, it plays by itself.
size: [960, 540]
seed: 3

textures:
  far: { generate: ridges, size: [960, 170], seed: 5, colors: ["#b85c78", "#f09a7c"] }
  near: { generate: ridges, size: [960, 130], seed: 11, detail: 0.8, colors: ["#5c3468", "#9c4c74"] }
  stars: { generate: stars, size: [480, 200] }

define:
  - &ink "#0b0714"

objects:
  - { kind: sky, gradient: ["#2c2458", "#7c4880", "#dc7880", "#ffc088"], to: [0, 440] }
  - { kind: parallax, id: stars, texture: stars, at: [0, -40], opacity: 0.6 }
  - { kind: sprite, id: halo, at: [480, 270], size: [900, 900], tint: "#ff904878", blend: add }
  - { kind: shape, id: sun, at: [480, 270], radius: 225, gradient: ["#fff3c8", "#ffd08c", "#ff9c68"] }
  - { kind: parallax, id: far, texture: far, at: [0, 370], speed: 2 }
  - { kind: parallax, id: near, texture: near, at: [0, 430], speed: 5 }

  - kind: hydra
    id: hydra
    shape: hydra
    at: [490, 340]
    size: 290
    sprout_size: 190
    color: *ink
    highlight: "#d8302c"
    line: "#1c7cf0"
    seams: "#f2600c"
    auto: { generations: 7 }

  - { kind: shape, id: crag, color: *ink, rough: 3,
      path: M -20 560 V 505 Q 150 530 290 506 L 380 482 H 590 L 690 508 Q 840 528 980 496 V 560 Z }
  - { kind: text, text: DRAG TO CUT · CLICK TO REGROW · DOUBLE CLICK TO START AGAIN, at: [480, 530],
      size: 11, spacing: 1.5, align: centre, color: "#c88c8c" }

tests:
  - name: auto
    snapshots: [1080]
