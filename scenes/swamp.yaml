# A swamp by moonlight. Something under the water wants the lantern: drag either.
size: [1280, 720]
seed: 11
background: &ink "#02080c"
physics: { wind: [-14, 0] }
bloom: { threshold: 0.8, strength: 0.5, radius: 30 }

textures:
  mist: { generate: clouds, size: [1280, 130], seed: 3, colors: ["#5ca8a0", "#84c4b4", "#b4e4cc"] }

define:
  # A bald cypress, 440 px tall, and then its four crowns.
  - &cypress
    kind: shape
    path: >
      M -58 4 Q -20 -16 -15 -110 Q -10 -170 -14 -224 Q -50 -240 -84 -282 L -76 -284 Q -46 -254 -13 -244 Q -8 -330 -18 -410 H -8
      Q 0 -360 1 -318 Q 36 -326 60 -356 H 68 Q 44 -314 3 -300 Q 4 -240 6 -200 Q 50 -206 84 -236 H 94 Q 56 -194 8 -182 Q 10 -24 62 4 Z
      M -150 -282 q 10 -20 44 -20 q 30 -14 58 2 q 20 4 24 18 l -12 3 -3 22 -5 -21 -13 2 -3 44 -6 -44 -18 -1 -5 16 -5 -15 -19 1 -5 62 -5 -62 -14 -2 -3 24 -5 -25 z
      M -96 -404 q 14 -24 50 -24 q 34 -20 70 0 q 30 4 38 22 l -16 4 -4 18 -5 -17 -30 3 -40 0 -4 40 -6 -40 -18 -1 -4 66 -6 -67 -12 -1 -3 16 -4 -17 z
      M 22 -352 q 12 -20 42 -18 q 26 -10 50 2 q 18 4 22 16 l -10 3 -4 54 -5 -53 -14 1 -3 20 -5 -19 -16 1 -4 36 -5 -36 -30 -1 z
      M 50 -234 q 10 -16 34 -15 q 22 -9 42 2 q 16 3 20 13 l -9 3 -3 26 -5 -25 -12 1 -4 60 -5 -60 -16 0 -3 20 -4 -20 -22 0 z
  - &frond { kind: tentacle, color: *ink, collide: false, from: [0, 0], links: 5 }
  - &fireflies { kind: particles, speed: [0, 8], spread: 360, life: [5, 9], wander: 55, wander_rate: 0.16, fade: 0.2,
      twinkle: 0.9, twinkle_rate: 0.5, blend: add }

objects:
  - { kind: shape, id: sky, rect: [-360, -690, 2000, 2000], radial: true, depth: 0,
      gradient: { 0: "#9cd4b4", 0.1: "#62ac9c", 0.22: "#30747a", 0.38: "#144052", 0.55: "#0a2236", 0.8: "#040e1c" } }
  - { kind: parallax, id: stars, texture: stars, at: [0, -20], opacity: 0.5 }

  # Each rank of trees is darker and sharper than the one behind it.
  - kind: group
    id: far
    at: [-10, 470]
    blur: 3.5
    copies: { count: 17, step: [81, 0] }
    objects:
      - { <<: *cypress, at: [{ random: [-25, 25] }, 0], angle: { random: [-5, 5] }, color: "#0828384c",
          scale: [{ random: [0.4, 0.6] }, { random: [0.3, 0.5] }] }
  - { kind: shape, id: moon, at: [660, 310], radius: 82, gradient: ["#d0ecc8", "#c4e8c4", "#a4d8b8"], depth: 0 }
  - { kind: parallax, id: far-mist, texture: mist, at: [0, 375], speed: 6, opacity: 0.55 }
  - kind: group
    id: middle
    blur: 1.2
    objects:
      - { <<: *cypress, at: [400, 470], scale: [-0.8, 0.86], angle: 3, gradient: ["#0a2c3c", "#16484f"], rough: 1.5 }
      - { <<: *cypress, at: [842, 470], scale: [0.75, 0.8], angle: -4, gradient: ["#0c3040", "#1a5058"], rough: 1.5 }
      - { <<: *cypress, at: [250, 470], scale: 1.1, angle: -2, gradient: ["#051824", "#0c2c38"], rough: 1.5 }
      - { <<: *cypress, at: [1170, 470], scale: [-1.1, 1.05], gradient: ["#04141e", "#0a2430"], rough: 1.5 }
  - { kind: parallax, id: mist, texture: mist, at: [500, 405], speed: -9, opacity: 0.3 }

  - kind: shape
    id: hut
    color: "#04121a"
    rough: 0.8
    path: >
      M 925 330 Q 965 300 984 244 L 1000 236 1048 248 1046 214 1062 211 1066 253 1084 258 Q 1100 310 1140 334 L 1116 332 1112 402
      1150 401 1150 409 1104 410 1110 474 1101 474 1094 410 1036 410 1035 474 1027 474 1027 410 962 410 954 474 946 474 953 410
      884 413 881 474 874 474 875 413 856 414 856 406 872 406 870 372 876 372 878 378 948 374 946 331 Z M 878 383 879 405 950 402 949 379 Z
  - { kind: shape, id: window, gradient: ["#ffd880", "#f08828"], radial: true,
      path: M 978 340 h 14 v 16 h -14 z m 18 0 h 14 v 16 h -14 z m -18 20 h 14 v 16 h -14 z m 18 0 h 14 v 16 h -14 z M 1058 402 v -50 q 13 -16 26 0 v 50 z }
  - { kind: particles, id: smoke, from: [1054, 210], rate: 5, life: 7, speed: 16, gravity: [-4, 0], wander: 8, size: [10, 70],
      softness: 1, gradient: ["#78b0b030", "#78b0b000"] }
  - { <<: *fireflies, id: far-flies, rect: [0, 300, 1280, 150], rate: 12, size: 4.5, softness: 0.5, vary: 0.5, color: "#d0f030" }

  - { kind: tentacle, id: rope, from: [505, 92], to: lantern, joint: rope, links: 8, width: 3, color: *ink }
  - { kind: sprite, id: lamplight, follow: lantern, at: [0, 14], size: [260, 260], tint: "#ff8c2878", blend: add }
  - { kind: body, id: lantern, at: [535, 290], drag: 0.05, path: M -7 -2 H 7 L 13 9 9 32 H -9 L -13 9 Z,
      gradient: ["#fffbe0", "#ffc050", "#f2600c"], radial: true, stroke: { color: *ink, width: 3 } }
  - { kind: tentacle, id: arm, from: [700, 482], angle: -75, curl: [-70, -300], length: 270, links: 18, stiffness: 1.3, sway: 16,
      width: [40, 28, 18, 9, 2], color: *ink, collide: false, rim: { color: "#d89048", offset: [-1.2, -0.4] } }
  - { kind: tentacle, id: tail, from: [790, 480], angle: -100, curl: [40, 330], length: 130, links: 12, stiffness: 1.4, sway: 18,
      width: [22, 13, 2], color: *ink, collide: false }
  - { kind: shape, id: head, at: [612, 472], color: *ink, path: M -62 0 Q -48 -8 -40 -14 A 19 19 0 0 1 -6 -22 H 4 A 19 19 0 0 1 38 -14 Q 48 -6 66 0 Z }
  - { kind: shape, id: eyes, at: [612, 453], color: "#ffd860", scale: [1, { keys: { 0: 1, 3.7: 1, 3.85: 0, 4: 1 }, loop: true }],
      path: M -32 0 q 8 -11 18 1 q -9 6 -18 -1 z M 12 1 q 10 -12 18 -1 q -9 7 -18 1 z }

  - { kind: lake, id: water, path: M -20 470 H 1300 V 740 H -20 Z, color: "#02202c",
      reflect: { strength: 0.8, ripple: 4.5, wavelength: 8 } }

  - kind: group
    id: lilies
    copies: { count: 11, in: [240, 560, 660, 150] }
    objects:
      - { kind: shape, color: "#03161c", rim: { color: "#4c9c88", offset: [0, -1] }, scale: { random: [0.6, 1.3] },
          at: [0, { noise: [-1.5, 1.5], rate: 0.3 }], path: M 2 0 L 22 4 A 30 6 0 1 1 29 1 Z }

  # The near shore, and the old tree that holds the lantern.
  - kind: shape
    id: oak
    color: *ink
    rough: 2.5
    path: >
      M -20 740 V -20 H 1300 V 70 Q 1200 30 1120 44 Q 1040 4 900 12 L 840 -14 H 470 Q 330 -4 200 64 Q 300 50 400 70
      Q 480 90 560 76 L 640 52 568 88 622 112 552 96 Q 480 104 396 94 Q 250 84 160 150 Q 110 210 108 340 Q 104 500 150 580
      Q 190 630 290 650 Q 220 652 180 640 Q 230 690 400 722 V 740 Z M 1300 740 H 960 Q 1080 690 1180 676 Q 1240 640 1300 636 Z
  - kind: group
    id: moss
    copies: { count: 13, along: M 150 140 Q 250 76 396 86 L 560 84 }
    objects: &beard
      - { <<: *frond, from: [{ random: [-12, 12] }, 0], length: { random: [40, 170] }, width: [7, 2, 6, 2, 5, 1.5, 4, 1, 2.5, 0.5], sway: 9 }
      - { kind: shape, color: *ink, scale: [{ random: [0.7, 1.3] }, { random: [0.5, 1.4] }], rough: 1.2,
          path: M -22 -4 H 22 L 18 20 14 8 11 38 6 14 2 52 -3 16 -7 30 -11 10 -16 24 Z }
  - kind: group
    id: creepers
    copies: { count: 12, along: M 880 4 Q 1040 0 1120 36 Q 1200 26 1280 54 }
    objects: *beard
  - kind: group
    id: grass
    copies: { count: 9, along: M 140 584 Q 160 620 225 642 M 230 680 L 400 726 }
    objects:
      - { kind: shape, color: *ink, angle: { random: [-5, 30] }, scale: { random: [0.6, 1.3] },
          path: M -12 6 Q -12 -16 -22 -30 Q -8 -20 -5 -4 Q -6 -30 0 -52 Q 0 -26 2 -6 Q 8 -28 22 -38 Q 10 -20 8 -2 Q 16 -14 28 -16 Q 16 -8 14 6 Z }
  - { <<: *fireflies, id: flies, rect: [120, 200, 1100, 440], rate: 7, size: 10, softness: 0.9, vary: 0.5, color: "#e0ff50" }
  - { <<: *fireflies, id: near-flies, rect: [0, 380, 1280, 340], rate: 1.6, size: 34, softness: 0.6, vary: 0.5, color: "#b0e03040" }
  - kind: group
    id: reeds
    blur: 2.5
    copies: { count: 16, in: [1110, 725, 190, 10] }
    objects:
      - { <<: *frond, angle: { random: [-108, -80] }, curl: { random: [-70, 40] }, length: { random: [70, 210] }, width: [10, 7, 1],
          stiffness: 1.6, sway: 6 }

tests:
  - name: night
    snapshots: [90]
