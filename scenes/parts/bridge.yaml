# A rope bridge that spans 640 px from [0, 0], with a hand rail between two posts.
size: [720, 260]
background: "#5a68a8"
camera: { at: [320, 0] }

textures:
  hemp: { generate: rope, colors: ["#a8743c", "#e8c080"] }

objects:
  # Both ends are pinned. `length` is more than the gap, so it sags.
  - { kind: tentacle, id: deck, from: [0, 0], to: [640, 0], length: 664, links: 30, mass: 4,
      width: 16, thickness: 16, texture: hemp, period: 26, friction: 1 }
  - { kind: tentacle, id: rail, from: [0, -80], to: [640, -80], length: 652, joint: rope,
      width: 6, texture: hemp, collide: false }
  - { kind: shape, id: posts, stroke: { color: "#070818", width: 13 }, path: M -2 24 V -92 M 642 24 V -92 }

tests:
  - { name: hang, snapshots: [60] }
