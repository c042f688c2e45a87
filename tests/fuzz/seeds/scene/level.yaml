size: [64, 48]
camera: {follow: a, confined: true}
tests: [{name: t, input: [{tick: 0, action: right, value: 1}, {tick: 1, key: down, code: Space}, {tick: 3, action: grab, value: 1}]}]
objects:
- {kind: level, diagram: a.png, corridor: a}
- {kind: level, diagram: a.png, corridor: b, cell: [40, 24], at: [0, 9]}
- {kind: player, id: a, at: [30, 30], size: [10, 30]}
- {kind: mover, id: b, route: M 60 30 H 9, radius: 5}
- {kind: trigger, rect: [36, 0, 20, 48], start: b, enter: b, send: [9, 9]}
- {kind: tentacle, id: c, from: [30, 0], length: 30, links: 3}
