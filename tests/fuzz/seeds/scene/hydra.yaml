size: [64, 48]
tests: [{name: t, input: [{tick: 0, pointer: down, at: [2, 15]}, {tick: 1, pointer: up, at: [62, 16]}, {tick: 2, pointer: down, at: [15, 8]}, {tick: 2, pointer: up}]}]
objects:
- {kind: hydra, shape: M 10 5 H 20 V 30 H 40 V 5 H 50 V 42 H 10 Z, speed: 40, library: [M 0 0 H 9 V 30 H 0 Z]}
