# Three kinds of joint, and a tip that takes hold. Drag anything; click the red tentacle to make it
# let go, and drag its tip back onto the pearl.
size: [960, 540]
seed: 4

textures:
  reef: { generate: ridges, size: [960, 220], seed: 6, colors: ["#1d6f80", "#35a09a"] }
  shelf: { generate: ridges, size: [960, 180], seed: 12, detail: 0.7, colors: ["#0d3b52", "#145566"] }
  motes: { generate: stars, size: [400, 300], detail: 0.8, colors: ["#d8fff0"] }

define:
  - &ink "#06101c"
  - &arm { kind: tentacle, width: [54, 32, 21, 15, 13, 17], ends: round, color: *ink, eye: true }
  - &pearl { kind: body, radius: 22, gradient: ["#fffbe8", "#ffd98a", "#e8904a"], radial: true }
  - &label { kind: text, size: 15, spacing: 2, align: centre, color: "#c8f4e4" }

objects:
  - { kind: sky, gradient: ["#0b2c4a", "#16688a", "#4fc0b0", "#c4f0c0"], to: [0, 470] }
  - { kind: parallax, texture: reef, at: [0, 290], speed: 2 }
  - { kind: parallax, texture: shelf, at: [0, 370], speed: 5 }
  - { kind: parallax, texture: motes, repeat: both, speed: 10, angle: 100, opacity: 0.5 }
  - { kind: shape, id: rays, gradient: ["#d8fff028", "#d8fff000"], blend: add, opacity: { sine: [0.5, 1], rate: 0.2 },
      path: M 560 0 H 640 L 470 480 H 300 Z M 680 0 H 710 L 610 480 H 540 Z M 380 0 H 420 L 170 480 H 80 Z }
  - { kind: shape, color: *ink, rough: 4, path: M -20 -20 H 980 V 70 Q 800 30 620 52 T 300 50 T -20 74 Z }

  # A hinge keeps its length, a rope can also go slack, and an elastic stretches.
  - { <<: *arm, id: hinge, from: [130, 64], to: a, joint: hinge }
  - { <<: *arm, id: rope, from: [310, 66], to: b, joint: rope, length: 250 }
  - { <<: *arm, id: elastic, from: [490, 70], to: c, joint: elastic, stiffness: 0.8, damping: 0.1 }
  - { <<: *pearl, id: a, at: [50, 270] }
  - { <<: *pearl, id: b, at: [350, 190] }
  - { <<: *pearl, id: c, at: [490, 220] }

  # Without `to` the tip is free. Stiffness holds the pose that `angle` and `curl` give it.
  - <<: *arm
    id: grabber
    from: [850, 70]
    angle: 75
    curl: [40, 150]
    length: 340
    links: 22
    stiffness: 1.5
    sway: 12
    width: [70, 44, 30, 21, 15, 11]
    color: "#8c1c44"
    eye: { watch: prize, iris: "#19b8c4" }
    grab: { body: prize, within: 220, break_at: 90 }
  - { <<: *pearl, id: prize, at: [690, 330], radius: 26, drag: 3, mass: 0.3 }

  - { kind: body, id: floor, static: true, color: *ink, rough: 4,
      path: M -20 560 V 470 Q 140 500 330 492 T 600 470 Q 630 400 690 404 T 780 462 Q 880 490 980 450 V 560 Z }
  - { kind: group, id: weeds, file: parts/weed.yaml, copies: { count: 5, along: M 30 500 H 890 },
      scale: { random: [0.5, 0.9] }, mirror: { random: [true, false] }, set: { "*.color": *ink } }
  - { <<: *label, text: HINGE, at: [130, 526] }
  - { <<: *label, text: ROPE, at: [310, 526] }
  - { <<: *label, text: ELASTIC, at: [490, 526] }
  - { <<: *label, text: GRAB, at: [760, 526] }

tests:
  - name: reach
    snapshots: [100]
    expect:
      - { tick: 100, path: grabber.holding, equals: prize }
