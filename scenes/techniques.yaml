# Every look by both techniques. `mesh` is triangles, as OpenGL would draw them. `canvas` uses only
# paths, gradients and clips, and shows what a Canvas 2D port of the game would look like.
size: [960, 540]

textures:
  hills: { generate: ridges, size: [960, 150], seed: 3, detail: 0.7, colors: ["#b85c78", "#e88c7c"] }

define:
  - &ink "#0b0714"
  - &arm { kind: tentacle, angle: -81, curl: [44, -430], length: 500, links: 30, stiffness: 1.5, sway: 8,
      width: [60, 44, 31, 21, 13, 6], ends: round, collide: false }
  - &solid { <<: *arm, color: *ink }
  - &gradient { <<: *arm, gradient: [*ink, "#6a1c58", "#e8503c", "#fff3b8"] }
  - &textured { <<: *arm, texture: rope, period: 38 }
  - &label { kind: text, align: centre, size: 20, spacing: 3, color: "#f4d9a6" }

objects:
  - { kind: sky, gradient: ["#241a50", "#6a3c7c", "#d87880", "#ffc490"], to: [0, 440] }
  - { kind: parallax, texture: stars, opacity: 0.7 }
  - { kind: parallax, texture: hills, at: [0, 350], speed: 3 }

  - &trio
    kind: group
    id: mesh
    at: [104, 490]
    objects: [{ <<: *solid, from: [0, 0] }, { <<: *gradient, from: [140, 0] }, { <<: *textured, from: [280, 0] }]
  - { <<: *trio, id: canvas, at: [584, 490], set: { "*.technique": canvas } }

  - { kind: shape, color: *ink, rough: 3, path: M -20 470 Q 240 450 480 474 T 980 466 V 560 H -20 Z }
  - { kind: shape, path: M 480 40 V 520, stroke: { color: "#f4d9a680", dashes: [2, 10] } }
  - { <<: *label, text: MESH, at: [240, 516] }
  - { <<: *label, text: CANVAS, at: [720, 516] }
