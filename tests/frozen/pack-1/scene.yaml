# What scene.tendril was packed from.
size: [160, 96]
textures: { tile: tile.png }
objects:
  - { kind: parallax, texture: tile, scale: 4 }
  - { kind: text, text: Pack, at: [4, 90], size: 20 }
  - { kind: hydra, shape: leaf.svg, library: [A], at: [130, 30], size: 40 }
  - kind: group
    id: posts
    at: [20, 0]
    copies: { count: 2, step: [50, 0] }
    set: { weight.color: teal }
    objects:
      - { kind: tentacle, id: rope, from: [0, 0], to: weight, width: 5, color: white }
      - { kind: body, id: weight, at: [0, 50], radius: { random: [6, 9] } }
