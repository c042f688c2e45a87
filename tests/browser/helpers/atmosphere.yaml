# One of everything that light and air have.
size: [480, 270]
background: "#506078"
lighting: { ambient: "#505068" }
bloom: { threshold: 0.7, strength: 1.2, radius: 14 }
objects:
  - { kind: shape, id: moon, at: [400, 50], radius: 24, color: "#e8f0ff", lit: false }
  - { kind: parallax, id: hills, at: [0, 70], scale: 0.5, blur: 3 }
  - { kind: light, id: torch, at: [150, 110], radius: 260, color: "#ffd9a0", size: 10, haze: 0.25,
      strength: { noise: [1, 1.3], rate: 3 } }
  - { kind: light, id: beam, at: [460, 10], radius: 320, color: "#60c0ff", angle: 135, cone: 40, size: 0 }
  - { kind: shape, id: crate, rect: [200, 100, 30, 40], color: "#c08050", casts: true }
  - { kind: shape, id: ball, at: [360, 100], radius: 14, color: "#80c080", casts: true }
  - { kind: tentacle, id: vine, from: [90, 0], length: 120, sway: 20, casts: true, glow: "#30c0ff" }
  - { kind: text, id: sign, text: Hi, at: [270, 70], size: 40, opacity: 0.8,
      shadow: { color: black, blur: 2, offset: [5, 5] } }
  - { kind: particles, id: embers, from: [150, 170], rate: 60, speed: [40, 90], size: [6, 1], softness: 0.5,
      gradient: { 0: "#ffe080", 0.3: "#ff8020", 1: "#ff400000" }, wander: 8, blend: add }
  - { kind: particles, id: rain, path: M 250 0 H 480, angle: 100, spread: 0, speed: 300, life: 0.6, size: 2,
      streak: 0.05, color: "#c0d8ff" }
  - { kind: particles, id: leaves, from: [40, 150], rate: 4, texture: glow, size: 18, spin: 90, color: lime }
  - { kind: lake, id: pond, path: M 0 180 H 480 V 270 H 0 Z, color: "#204060", reflect: { strength: 0.6, ripple: 4 } }
  - { kind: shape, id: reed, rect: [20, 200, 12, 90], color: "#102010", blur: 1.5 }
