# Dusk over a lava river. Drag the hero, or any tentacle.
tendril_scene: 1
size: [1280, 720]
seed: 7
background: "#0b0714"

textures:
  far: { generate: ridges, size: [1280, 240], detail: 1.1, seed: 4, colors: ["#7d4680", "#e48a7c"] }
  middle: { generate: ridges, size: [1280, 220], seed: 9, colors: ["#452a60", "#96507a"] }
  near: { generate: ridges, size: [1280, 200], detail: 0.8, seed: 2, colors: ["#1d1234", "#3d2248"] }

objects:
  - { kind: sky, to: [0, 440] }
  - { kind: parallax, id: stars, texture: stars, opacity: 0.8 }
  - { kind: parallax, id: clouds, texture: clouds, at: [0, 150], speed: 5, opacity: 0.7 }
  - { kind: parallax, id: far, texture: far, at: [0, 290], speed: 3, depth: 0.1 }
  - { kind: parallax, id: middle, texture: middle, at: [0, 365], speed: 7, depth: 0.2 }
  - { kind: parallax, id: near, texture: near, at: [0, 440], speed: 14, depth: 0.4 }
  - { kind: shape, id: ground, path: M 0 580 Q 300 520 640 570 T 1280 540 V 720 H 0 Z, color: "#140b1e" }
  - kind: river
    id: lava
    path: M -60 650 Q 280 560 620 635 T 1340 610
    width: 90
    texture: lava
    banks: true
    glow: { color: "#f2600c", pulse: 0.5 }
  - kind: tentacle
    id: vine
    from: [400, 100]
    to: hero
    joint: elastic
    width: [58, 38, 25, 17, 13, 14, 20]
    ends: round
    gradient: ["#0b0714", "#2a1530", "#f4d9a6"]
    eye: hero
  - { kind: tentacle, id: rope, from: [900, 60], to: hero, joint: rope, length: 420, width: 14, texture: rope, technique: canvas }
  - { kind: tentacle, id: curl, from: [1150, 700], angle: -90, curl: [30, -330], length: 340, stiffness: 2, sway: 20, color: "#0b0714", width: [58, 36, 22, 12, 3] }
  - { kind: body, id: hero, at: [640, 330], radius: 28, color: "#0b0714", eye: true }
