# A frond of weed, rooted at [0, 0] and about 200 px tall. No two uses are alike.
size: [320, 320]
background: "#14587c"
camera: { at: [0, -130] }

define:
  - &frond { kind: tentacle, color: "#040a18", stiffness: 1, sway: 20, collide: false }

objects:
  - { <<: *frond, id: stem, from: [0, 0], angle: { random: [-102, -78] }, length: { random: [170, 240] }, links: 14,
      curl: [{ random: [-30, 0] }, { random: [190, 300] }], width: [22, 12, 2] }
  - { <<: *frond, id: leaf, from: { tentacle: stem, along: { random: [0.15, 0.4] } }, angle: { random: [-150, -125] },
      length: { random: [60, 105] }, links: 7, curl: [30, { random: [-260, -120] }], width: [11, 6, 1], mass: 0.05 }

tests:
  - { name: sway, snapshots: [60] }
