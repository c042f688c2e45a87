size: [160, 96]
objects:
  - { kind: sky }
  - { kind: shape, at: [30, 40], radius: 28, texture: lava, blend: multiply, opacity: 0.7 }
  - { kind: sprite, at: [70, 40], size: [90, 90], tint: "#40ff80", blend: screen }
  - { kind: sprite, at: [110, 50], size: [70, 70], tint: "#ff4020", blend: add }
  - { kind: text, text: Hi, at: [10, 90], color: "#ffffff80" }
  - { kind: tentacle, id: rope, from: [140, 0], to: weight, texture: chain, width: 12 }
  - { kind: body, id: weight, at: [140, 60], radius: 10, mass: 2, eye: true }
