# Its golden image is exact, so a correction to the renderer must be accepted with --upgrade.
tendril_scene: 1
size: [96, 64]
objects:
  - { kind: sky, to: [0, 50] }
  - { kind: sprite, texture: rope, at: [24.4, 30.3], size: [30, 20], angle: 10 }
  - { kind: shape, id: gem, at: [70, 30], radius: 12, color: teal }
