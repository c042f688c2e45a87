# Layers at different depths, seen by a camera that follows a balloon. There is no physics here, so
# any tick renders at once: try `--tick 155520000`, a month from now.
size: [960, 540]
seed: 8
view: { slack: 0.3 } # a wider window shows more
camera:
  follow: balloon
  offset: [170, 70]
  zoom: { sine: [1, 1.12], rate: 0.05, phase: -90 }

textures:
  clouds: { generate: clouds, size: [1200, 200], seed: 5, detail: 1.3, colors: ["#d8848c", "#ffc4a0", "#fff8e0"] }
  peaks: { generate: ridges, size: [1200, 300], seed: 4, colors: ["#b8748c", "#ffc898"] }
  hills: { generate: ridges, size: [1200, 240], seed: 9, colors: ["#7c4c7c", "#dc8c88"] }
  crags: { generate: ridges, size: [1200, 220], seed: 2, detail: 0.8, colors: ["#3c2850", "#84507c"] }
  brink: { generate: ridges, size: [1400, 240], seed: 7, detail: 0.6, colors: ["#140c22"] }

objects:
  - { kind: sky, gradient: ["#40548c", "#c88c9c", "#ffd8a0"], to: [0, 330] }
  - { kind: sprite, at: [130, 200], size: [620, 620], tint: "#ffa04058", blend: add, depth: 0 }
  - { kind: shape, id: sun, at: [130, 200], radius: 58, color: "#fff8dc", depth: 0 }

  # `speed` scrolls a layer by itself; `depth` is its share of the camera's movement.
  - { kind: parallax, id: clouds, texture: clouds, at: [300, 20], speed: 6, depth: 0.03 }
  - { kind: parallax, id: peaks, texture: peaks, at: [0, 170], speed: 5, depth: 0.1 }
  - { kind: parallax, id: hills, texture: hills, at: [0, 280], speed: 12, depth: 0.25 }
  - { kind: parallax, id: mist, texture: clouds, at: [0, 300], speed: 22, depth: 0.35, tint: "#ffd8d8", opacity: 0.5 }
  - { kind: parallax, id: crags, texture: crags, at: [0, 360], speed: 28, depth: 0.5 }

  - { kind: shape, follow: balloon, color: "#140c22", stroke: { color: "#140c22", width: 1.5 },
      path: M -13 62 L -9 82 M 13 62 L 9 82 M -11 82 H 11 L 9 96 H -9 Z }
  - kind: shape
    id: balloon
    at: [{ sine: [160, 460], rate: 0.03 }, { sine: [185, 215], rate: 0.11 }]
    path: M -13 62 C -24 40 -52 26 -52 -8 A 52 52 0 0 1 52 -8 C 52 26 24 40 13 62 Z
    gradient: ["#ff9850", "#d8403c", "#7c1c44"]
    gradient_angle: 0
  - { kind: shape, follow: balloon, gradient: ["#fff0c8", "#e8a890"], gradient_angle: 0,
      path: M -4 62 C -26 10 -26 -46 0 -60 C 26 -46 26 10 4 62 Z }

  - { kind: parallax, id: brink, texture: brink, at: [0, 410], speed: 70, depth: 1 }

tests:
  - { name: drift, snapshots: [240] }
