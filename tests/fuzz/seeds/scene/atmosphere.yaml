size: [64, 48]
background: gray
lighting: { ambient: "#303048" }
bloom: { threshold: 0.5, strength: 1, radius: 6 }
objects:
  - { kind: light, at: [10, 10], radius: 80, size: 3, cone: 200, haze: 0.2 }
  - { kind: body, id: b, at: [30, 14], radius: 4, casts: true, shadow: { blur: 1, offset: [2, 2] } }
  - { kind: shape, path: M 40 2 L 50 9 42 20 Z, gradient: { 0: red, 0.3: blue }, blur: 1, casts: true, lit: false }
  - { kind: particles, from: b, rate: 30, burst: 4, life: [0.2, 1], size: [3, 0], wander: 2, streak: 0.1 }
  - { kind: lake, path: M 0 30 H 64 V 48 H 0 Z, color: navy, reflect: { strength: 0.5, ripple: 2 } }
