# Free the prisoner: swipe across the red rope. The stone rolls down the bridge into the bucket, which
# hauls up the cage.
size: [1280, 720]
seed: 5

textures:
  far: { generate: ridges, size: [1280, 300], seed: 17, colors: ["#b8687c", "#f8c08c"] }
  near: { generate: ridges, size: [1280, 240], seed: 6, detail: 0.8, colors: ["#5c3060", "#b06878"] }
  clouds: { generate: clouds, size: [1280, 170], seed: 2, colors: ["#8c6094", "#e89088", "#ffe0b0"] }
  hemp: { generate: rope, colors: ["#6c4428", "#d8a868"] }
  red: { generate: rope, colors: ["#901820", "#ff6a50"] }

define:
  - &ink "#140a1c"
  - &edge { color: "#ffb070", offset: [1, -2] }
  - &wheel { kind: body, static: true, radius: 30, friction: 0, gradient: ["#8c5c48", "#3c2030"], radial: true,
      stroke: { color: *ink, width: 5 } }

objects:
  - { kind: sky, gradient: ["#2c2458", "#8c4c84", "#f0907c", "#ffe0a8"], to: [0, 540] }
  - { kind: sprite, at: [520, 430], size: [760, 600], tint: "#ff904838", blend: add }
  - { kind: shape, id: sun, at: [520, 440], radius: 92, gradient: [white, "#fffbd8"] }
  - { kind: parallax, texture: clouds, at: [0, 130], speed: 4, opacity: 0.7 }
  - { kind: parallax, texture: far, at: [0, 410], speed: 1 }
  - { kind: parallax, texture: near, at: [0, 510], speed: 3 }
  - { kind: shape, id: timbers, stroke: { color: *ink, width: 14 },
      path: M 64 300 V 60 H 200 M 64 130 L 134 60 M 1210 600 V 96 H 724 M 1210 200 L 1106 96 M 640 720 V 386 }

  - { kind: tentacle, id: tether, from: [170, 60], to: stone, joint: rope, width: 10, texture: red, cuttable: true }
  - { kind: body, id: stone, at: [170, 200], radius: 28, mass: 40, bounce: 0, gradient: ["#b8a0a8", "#3c2c48"], gradient_angle: 60, stroke: { color: *ink, width: 4 } }
  - { kind: tentacle, id: bridge, from: [92, 262], to: [640, 380], length: 563, links: 30, mass: 2, width: 13, thickness: 13,
      texture: hemp, period: 24, friction: 1 }

  # `via` threads the rope over the wheels.
  - { <<: *wheel, at: [754, 96] }
  - { <<: *wheel, at: [1014, 96] }
  - { kind: shape, color: *ink, path: M 754 89 a 7 7 0 1 0 0.1 0 M 1014 89 a 7 7 0 1 0 0.1 0 }
  - { kind: tentacle, id: hoist, from: { body: bucket, at: [0, -96] }, to: { body: cage, at: [0, -78] }, links: 70, width: 8,
      thickness: 8, texture: hemp, via: M 720 96 A 34 34 0 0 1 754 62 H 1014 A 34 34 0 0 1 1048 96 }
  - { kind: shape, follow: bucket, stroke: { color: *ink, width: 3 }, path: M -56 0 L 0 -96 L 58 -66 }
  - { kind: body, id: bucket, at: [720, 420], mass: 4, drag: 6, turns: false, bounce: 0, gradient: ["#a06844", "#50283c"],
      stroke: { color: *ink, width: 4 }, path: M -62 0 H -52 L -42 62 H 42 L 54 -70 H 64 L 52 74 H -52 Z }

  - { kind: body, id: prisoner, at: [1048, 572], radius: 27, color: *ink, rim: *edge, eye: { watch: stone, iris: "#19b8c4" } }
  - { kind: shape, follow: cage, stroke: { color: *ink, width: 4 }, path: M -32 -64 V 58 M 0 -72 V 58 M 32 -64 V 58 M -60 40 H 60 M -60 -22 H 60 }
  - { kind: body, id: cage, at: [1048, 540], mass: 14, drag: 2, turns: false, color: *ink, rim: *edge,
      path: M -64 60 V -20 Q -62 -76 0 -80 Q 62 -76 64 -20 V 60 H 57 V -20 Q 55 -68 0 -72 Q -55 -68 -57 -20 V 60 Z }

  - kind: body
    id: cliffs
    static: true
    color: *ink
    rough: 4
    rim: *edge
    path: >
      M -20 740 V 264 L 92 270 104 320 70 400 96 480 60 560 130 650 300 690 H 860 L 900 640 930 600 H 1300 V 740 Z

tests:
  - name: solve
    input:
      - { tick: 20, pointer: down, at: [120, 110] }
      - { tick: 21, pointer: up, at: [230, 130], over: 6 }
    snapshots: [100, 420]
    expect:
      - { tick: 20, path: tether.pieces, count: 1 }
      - { tick: 30, path: tether.pieces, count: 2 }
      - { tick: 420, path: cage.at, near: [1048, 345], within: 10 }
