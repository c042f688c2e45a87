size: [64, 48]
physics: {gravity: [0, 900], wind: [50, 0]}
camera: {follow: a, lag: 0.2}
tests: [{name: t, input: [{tick: 0, pointer: down, at: [30, 30]}, {tick: 1, pointer: move, at: [50, 9], over: 2}, {tick: 4, pointer: up}]}]
objects:
- {kind: body, id: a, at: [30, 30], radius: 6}
- {kind: body, id: b, static: true, path: M 0 40 H 60 V 48 L 30 44 0 48 Z}
- {kind: tentacle, id: c, from: [10, 2], to: a, links: 3}
- {kind: trail, follow: a}
