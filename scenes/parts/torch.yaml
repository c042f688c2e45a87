# A torch on a wall, with its flame at [0, 0]. It lights a scene that has `lighting`.
size: [480, 400]
background: "#9c8c90"
lighting: { ambient: "#181828" }
camera: { at: [0, 0] }

objects:
  - { kind: shape, id: bracket, stroke: { color: "#1c1418", width: 4 }, path: M -11 26 H 11 M 0 44 Q 16 52 14 66 }
  - { kind: shape, id: stave, gradient: ["#50301c", "#201410"], path: M -8 6 H 8 L 3 60 H -3 Z }
  - { kind: shape, id: cup, color: "#1c1418", path: M -14 2 H 14 L 8 16 H -8 Z }
  - { kind: light, id: light, radius: 280, color: "#ffb060", size: 10, haze: 0.14, strength: { noise: [1.05, 1.45], rate: 3 },
      at: [{ noise: [-2, 2], rate: 2 }, -12] }
  - { kind: particles, id: flame, radius: 6, rate: 90, life: [0.35, 0.65], speed: [25, 55], spread: 24, gravity: [0, -130],
      wander: 3, wander_rate: 2, size: [24, 22, 5], softness: 0.9, blend: add, lit: false,
      gradient: ["#ffc86070", "#ff701880", "#c0200800"] }
  - { kind: particles, id: sparks, offset: [0, -12], rate: 5, life: [0.8, 1.8], speed: [40, 90], spread: 50, wander: 12,
      size: [3, 1], gradient: ["#fff0b0", "#ff8020", "#ff400000"], blend: add, lit: false }

tests:
  - { name: burn, snapshots: [0] }
