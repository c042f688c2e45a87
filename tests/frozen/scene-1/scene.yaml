# One object of each kind. The tolerance leaves room for corrections to the renderer.
tendril_scene: 1
size: [320, 192]
seed: 2
background: "#0b0714"
physics: { gravity: [0, 900], wind: [20, 0] }
camera: { at: [160, 96] }
view: { slack: 0.1 }
actions:
  call: { keys: KeyC, pad: start }
textures:
  far: { generate: ridges, size: [320, 80], seed: 4 }
  tile: { file: level.png, rect: [76, 140, 8, 8] }
define:
  - &ink { color: "#0b0714" }

objects:
  - { kind: sky, to: [0, 150] }
  - { kind: parallax, texture: far, at: [0, 70], speed: 12, depth: 0.2 }
  - { kind: level, id: cave, diagram: level.png, corridor: cave, <<: *ink }
  - { kind: lake, id: pool, path: M 10 160 H 90 V 184 H 10 Z, color: "#14647a" }
  - { kind: river, id: lava, path: M 100 176 Q 200 150 330 176, width: 16, texture: lava, flow: 40, banks: true, glow: true }
  - { kind: hydra, id: hydra, shape: M 0 0 H 12 V 30 H 30 V 0 H 42 V 42 H 0 Z, at: [262, 26] }
  - { kind: tentacle, id: vine, from: [170, 0], to: ball, joint: elastic, width: [14, 5], gradient: ["#2a1530", "#f4d9a6"] }
  - { kind: tentacle, id: rope, from: [110, 0], length: 70, angle: 60, joint: rope, width: 6, texture: rope, technique: canvas }
  - { kind: trail, follow: ball, width: [10, 0] }
  - { kind: body, id: ball, at: [200, 70], radius: 10, <<: *ink, eye: true }
  - { kind: player, id: hero, at: [30, 120], size: [16, 36], speed: 90 }
  - { kind: mover, id: lift, route: M 240 120 H 300, speed: 60, path: M -20 -6 H 20 V 6 H -20 Z, color: white }
  - { kind: trigger, id: step, rect: [45, 90, 10, 54], start: lift }
  - { kind: shape, id: gem, at: [70, 60], radius: 8, color: { keys: { 0: cyan, 1: white } }, opacity: { sine: [0.5, 1] }, blend: add }
  - { kind: sprite, texture: tile, ui: bottom_right, at: [-14, -14], size: [16, 16], button: call }
  - { kind: text, text: Format 1, ui: top_left, at: [8, 22], size: 14 }

tests:
  - name: play
    input:
      - { tick: 0, action: right, value: 1 }
      - { tick: 2, pointer: down, at: [200, 70] }
      - { tick: 3, pointer: move, at: [230, 80], over: 10 }
      - { tick: 20, pointer: up }
      - { tick: 22, pointer: down, at: [250, 40] }
      - { tick: 23, pointer: move, at: [316, 40] }
      - { tick: 24, pointer: up }
      - { tick: 40, key: down, code: Space }
    snapshots: [0, 50]
    tolerance: { levels: 8, pixels: 60 }
    expect:
      - { tick: 19, path: ball.at, near: [230, 80], within: 8 }
      - { tick: 30, path: hero.supported, equals: true }
      - { tick: 30, path: hydra.pieces, count: 3 }
