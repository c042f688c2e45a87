# A kraken in the deep. Its arms follow the pointer, and a swipe cuts them.
size: [1280, 720]
seed: 11
physics: { gravity: [0, 160] }

textures:
  far: { generate: ridges, size: [1280, 260], seed: 3, colors: ["#124a6c", "#1c6c84"] }
  near: { generate: ridges, size: [1280, 190], seed: 14, detail: 0.7, colors: ["#0a2844", "#0e3c58"] }
  motes: { generate: stars, size: [520, 380], detail: 0.7, colors: ["#bff8ff", "#7fd8e8"] }

define:
  - &ink "#040a18"

objects:
  - { kind: sky, gradient: ["#2a94a8", "#14587c", "#0b2c50", "#081c38"], to: [0, 720] }
  - { kind: shape, id: rays, blur: 9, gradient: ["#d8fff030", "#d8fff000"], blend: add, opacity: { sine: [0.55, 1], rate: 0.15 },
      path: M 760 0 H 880 L 640 640 H 400 Z M 930 0 H 970 L 830 640 H 730 Z M 520 0 H 580 L 240 640 H 110 Z }
  - { kind: parallax, texture: far, at: [0, 440], speed: 2, opacity: 0.7 }
  - { kind: group, id: calf, file: parts/kraken.yaml, at: [170, 200], scale: 0.3, angle: -14, mirror: true, opacity: 0.6, blur: 4,
      set: { "*.reach": false, "*.rim": false, "*.texture": null, "*.gradient": ["#3c3060", "#2c4068"],
        head.gradient: ["#6c6c9c", "#3c3060"], shape-1.opacity: 0, sprite-1.tint: "#70b0d050" } }
  - { kind: group, id: thicket, file: parts/weed.yaml, copies: { count: 10, in: [0, 610, 1280, 30] },
      scale: { random: [0.5, 0.9] }, mirror: { random: [true, false] }, set: { "*.color": "#0a2c48" } }
  - { kind: parallax, texture: near, at: [0, 540], speed: 4 }
  - { kind: parallax, texture: motes, repeat: both, speed: 9, angle: 100, opacity: 0.45 }

  - { kind: group, id: kraken, file: parts/kraken.yaml, at: [630, 276], set: { feeler.reach: { for: wisp, within: 430 } } }

  - { kind: trail, follow: wisp, seconds: 1.2, width: [16, 0], gradient: ["#c8fff0c0", "#30c0ff00"], blend: add }
  - { kind: sprite, id: wisp, size: [110, 110], tint: "#90f8ff", blend: add,
      at: [{ sine: [900, 1180], rate: 0.09 }, { sine: [110, 330], rate: 0.14, phase: 200 }] }
  - { kind: shape, follow: wisp, radius: 5, color: white }

  - { kind: tentacle, from: [1080, 676], angle: -104, curl: [0, 300], length: 150, stiffness: 1, sway: 20, collide: false,
      links: 14, width: [9, 5, 2], color: "#a8fff0", glow: { color: "#20a0c0", spread: 6, pulse: 0.3 } }
  - { kind: body, id: floor, static: true, color: *ink, rough: 4, rim: { color: "#14506c", offset: [0, -2] },
      path: M -20 740 V 610 Q 110 620 220 680 T 620 702 T 1040 684 Q 1150 600 1300 596 V 740 Z }
  - { kind: group, file: parts/weed.yaml, at: [40, 640], scale: 1.4, depth: 1.1 }
  - { kind: group, file: parts/weed.yaml, at: [138, 670], scale: 0.85, depth: 1.1, mirror: true }
  - { kind: group, file: parts/weed.yaml, at: [1200, 630], scale: 1.2, depth: 1.1, mirror: true }

tests:
  - name: follow
    input:
      - { tick: 100, pointer: move, at: [280, 330] }
    snapshots: [90, 260]
    expect:
      - { tick: 260, path: kraken/outer-left.points.-1, near: [280, 330], within: 10 }
