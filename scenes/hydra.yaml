# Drag a line through a limb, then click the piece that it cuts off. A double click starts again.
# Left alone, it plays by itself.
size: [960, 540]
seed: 8

textures:
  far: { generate: ridges, size: [960, 170], seed: 5, colors: ["#a85478", "#f09a7c"] }
  near: { generate: ridges, size: [960, 120], seed: 11, detail: 0.8, colors: ["#4a2b62", "#a8485c"] }
  clouds: { generate: clouds, size: [960, 130], seed: 5 }
  stars: { generate: stars, size: [480, 200] }
  lava: { generate: lava, size: [480, 56], seed: 3 }
  embers: { generate: stars, size: [360, 220], detail: 0.6, colors: ["#ffae2a", "#f2600c"] }

define:
  - &ink "#0b0714"
  - &rock { kind: shape, color: *ink, rough: 3, rim: { color: "#b3300c", offset: [0, -1.5] } }

objects:
  - { kind: sky, gradient: ["#241c50", "#6c407c", "#d47080", "#ffc088"], to: [0, 420] }
  - { kind: parallax, id: stars, texture: stars, at: [0, -40], opacity: 0.7 }
  - { kind: sprite, id: halo, at: [480, 250], size: [900, 800], tint: "#ff904868", blend: add }
  - { kind: shape, id: sun, at: [480, 255], radius: 215, gradient: ["#fff3c8", "#ffd08c", "#ff9c68"] }
  - { kind: parallax, id: clouds, texture: clouds, at: [0, 230], speed: 4, opacity: 0.45 }
  - { kind: parallax, id: far, texture: far, at: [0, 330], speed: 2 }
  - { kind: parallax, id: near, texture: near, at: [0, 385], speed: 5 }

  # A lake of lava, which SVG can express as it cannot a river.
  - { kind: parallax, id: lava, texture: lava, at: [0, 478], speed: -6 }
  - { kind: shape, id: shore, color: "#24102c", rough: 2,
      path: M -20 470 Q 200 458 480 466 T 980 464 V 484 Q 700 490 480 483 T -20 486 Z }
  - { kind: shape, id: heat, rect: [0, 410, 960, 130], blend: add,
      gradient: ["#f2480c00", "#f2480c50", "#f2480c28"] }
  - { kind: parallax, id: embers, texture: embers, at: [0, 300], speed: 20, angle: 70, blend: add }

  - kind: hydra
    id: hydra
    shape: hydra
    at: [490, 316]
    size: 350
    library: [drawings]
    sprout_size: 200
    color: *ink
    highlight: "#d8302c"
    line: "#1c7cf0"
    seams: "#f2600c"
    auto: { generations: 7 }

  - { <<: *rock, id: cliffs, path: M -20 560 V 300 L 14 330 30 262 52 380 74 410 88 372 108 468 160 500 200 520 H 770
      L 820 494 868 462 884 396 904 420 926 338 944 362 980 270 V 560 Z }
  - { kind: shape, id: crag, color: *ink, rough: 3,
      path: M 230 560 L 262 516 330 496 372 470 392 452 H 566 L 590 476 650 494 716 516 740 560 Z }
  - { kind: text, text: DRAG TO CUT · CLICK TO REGROW · DOUBLE CLICK TO START AGAIN, at: [480, 533],
      size: 10, spacing: 1.2, align: centre, color: "#d8988c" }

tests:
  - name: auto
    snapshots: [520]
  - name: behead
    input:
      - { tick: 0, pointer: down, at: [450, 280] }
      - { tick: 1, pointer: up, at: [520, 296], over: 8 }
      - { tick: 12, pointer: down, at: [490, 240] }
      - { tick: 14, pointer: up }
    snapshots: [8]
    expect:
      - { tick: 13, path: hydra.pieces.1.lit, equals: true }
      - { tick: 150, path: hydra.generation, equals: 1 }
