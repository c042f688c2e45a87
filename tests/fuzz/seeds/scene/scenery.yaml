# Anchors, block style and animation.
size: [64, 48]
define:
  - &look
    opacity: {sine: [0.4, 1], rate: 2}
    Colour: "#f80"
textures: {t: {generate: rope, size: [8, 4]}, u: {file: a.png, rect: [0, 40, 9, 9]}}
objects:
- {kind: sky, to: [0, 40]}
- {kind: parallax, texture: t, speed: {keys: {0: 1, 2: 9}, loop: true}}
- {kind: sprite, id: a, texture: u, at: [9, 9]}
- {kind: shape, id: b, <<: *look, radius: 9, follow: a, stroke: {dashes: [2, 1]}}
- {kind: text, text: 'Hé', size: 12, at: [4, 30]}
