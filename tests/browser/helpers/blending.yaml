# Everything that the vertex stream does with the stencil, with layers and with blending. Each
# shape covers more of the picture than the 3% that may differ.
size: [480, 320]
background: "#20408080"
objects:
  - { kind: shape, rect: [0, 0, 480, 100], gradient: [orange, teal, white], gradient_angle: 0 }
  - { kind: shape, at: [80, 90], radius: 70, color: "#c0c040", blend: multiply }
  - { kind: shape, at: [230, 90], radius: 70, color: "#803030", blend: screen }
  - { kind: shape, at: [390, 90], radius: 70, gradient: [red, "#0000ff80"], radial: true, blend: add }
  - kind: shape
    path: M 0 170 H 160 V 320 H 0 Z M 30 200 V 290 H 130 V 200 Z
    texture: lava
  - kind: shape
    rect: [170, 170, 150, 150]
    color: yellow
    stroke: { color: purple, width: 30 }
    opacity: 0.6
    clip: M 170 170 L 320 170 L 245 240 L 320 320 L 170 320 Z
  - kind: tentacle
    from: [400, 150]
    angle: 60
    length: 160
    width: 110
    texture: rope
    period: 160
    technique: canvas
    clip: M 330 150 H 480 V 270 H 330 Z
