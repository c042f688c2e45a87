size: [64, 48]
objects:
- {kind: tentacle, from: [10, 2], length: 30, links: 4, technique: canvas, texture: a.png, grab: a}
- {kind: body, id: a, at: [20, 30], radius: 4}
