# Only a river and scrolling layers: as vertices, nothing changes but a few offsets.
size: [1280, 720]
objects:
  - { kind: sky, to: [0, 440] }
  - { kind: parallax, texture: clouds, at: [0, 100], speed: 5, opacity: 0.7 }
  - { kind: parallax, texture: ridges, at: [0, 260], speed: 7 }
  - { kind: parallax, texture: ridges, at: [0, 340], speed: 12, tint: "#906080" }
  - { kind: parallax, texture: ridges, at: [0, 420], speed: 23, tint: "#403050" }
  - kind: river
    path: M -60 650 Q 280 560 620 635 T 1340 610
    width: 90
    texture: lava
    flow: 40
    banks: true
    glow: { color: "#f2600c", pulse: 0.5 }
