# A rope bridge under load, and lanterns in the wind. Drag the crate, the ball or any rope.
size: [960, 540]
seed: 2
physics: { wind: [160, 0] }

textures:
  far: { generate: ridges, size: [960, 240], seed: 21, colors: ["#1e2a66", "#6f7cb8"] }
  near: { generate: ridges, size: [960, 200], seed: 8, detail: 0.8, colors: ["#141a42", "#333f80"] }
  mist: { generate: clouds, size: [960, 150], colors: ["#5a68a8", "#b8c4f0"] }

define:
  - &ink "#070818"
  - &lantern { kind: body, path: M -9 -6 H 9 L 15 6 10 30 H -10 L -15 6 Z, mass: 0.4, drag: 0.5,
      gradient: ["#fffbe0", "#ffc050", "#f2600c"], radial: true, stroke: { color: *ink, width: 3 } }
  - &light { kind: sprite, at: [0, 12], size: [220, 220], tint: "#ff902070", blend: add, turn: true }

objects:
  - { kind: sky, gradient: ["#090c2a", "#232c68", "#8c98d8"], to: [0, 370] }
  - { kind: parallax, texture: stars }
  - { kind: sprite, at: [480, 190], size: [520, 520], tint: "#90a0ff60", blend: add }
  - { kind: shape, id: moon, at: [480, 190], radius: 84, gradient: ["#fffdf0", "#c4ccf4"] }
  - { kind: parallax, texture: far, at: [0, 240], speed: 2 }
  - { kind: parallax, texture: mist, at: [0, 330], speed: -9, opacity: 0.6 }
  - { kind: parallax, texture: near, at: [0, 370], speed: 5 }

  - { kind: group, id: bridge, file: parts/bridge.yaml, at: [160, 306] }
  - { kind: body, id: crate, at: [540, 320], angle: 10, mass: 2, path: M -28 -28 H 28 V 28 H -28 Z,
      gradient: ["#c08850", "#6c3c2c"], stroke: { color: *ink, width: 5 } }
  - { kind: shape, follow: crate, turn: true, stroke: { color: *ink, width: 3 },
      path: M -19 -19 H 19 V 19 H -19 Z M -19 -19 L 19 19 M 19 -19 L -19 19 }
  - { kind: body, id: hero, at: [400, 310], radius: 27, color: *ink, eye: { watch: right } }

  # A chain is a texture with holes in it.
  - { kind: tentacle, from: [262, 130], to: left, width: 11, texture: chain }
  - { kind: tentacle, from: [706, 104], to: right, width: 11, texture: chain }
  - { <<: *lantern, id: left, at: [280, 196] }
  - { <<: *lantern, id: right, at: [680, 186] }
  - { <<: *light, follow: left }
  - { <<: *light, follow: right }

  # Bodies may be any outline: this one path is both cliffs.
  - kind: body
    id: cliffs
    static: true
    color: *ink
    rough: 5
    rim: { color: "#7080c0", offset: [0, -2] }
    path: M -20 300 Q 80 316 176 318 L 190 350 150 400 166 450 120 500 130 560 H -20 Z
      M 980 290 V 560 H 850 L 860 490 806 440 816 390 772 346 786 318 Q 880 314 980 290 Z
  - { kind: shape, id: posts, stroke: { color: *ink, width: 13 },
      path: M 158 330 V 170 Q 162 116 262 126 M 802 330 V 150 Q 800 90 706 100 }

tests:
  - name: settle
    snapshots: [150]
    expect:
      - { tick: 150, path: hero.at, near: [460, 360], within: 40 }
