# A dungeon to play: arrows or a stick to run, Space or A to jump, E or X to hold a rope.
# Its three corridors are painted in dungeon/*.png, where white is solid and the rest is notes.
size: [1280, 720]
seed: 5
background: &ink "#0b0714"
physics: { gravity: [0, 1500] }
camera: { follow: hero, offset: [120, 0], lag: 0.2, zoom: 1.25, confined: true }
view: { slack: 0.1, least_size: [1100, 500] }
actions:
  again: { keys: KeyR, pad: start }

textures:
  far: { generate: ridges, size: [1280, 230], detail: 1.1, seed: 4, colors: ["#93507f", "#f09a7c"] }
  near: { generate: ridges, size: [1280, 260], seed: 9, colors: ["#54306a", "#b05c78"] }
  clouds: { generate: clouds, size: [1280, 170], seed: 5 }
  lava: { generate: lava, size: [768, 128], seed: 3 }
  embers: { generate: stars, size: [420, 300], detail: 0.6, colors: ["#ffae2a", "#f2600c"] }
  motes: { generate: stars, size: [400, 340], detail: 0.5, colors: ["#b0fff0", "#58c0d8"] }
  stone: { generate: cobbles, detail: 0.6, colors: ["#07040e", "#0e0919", "#1d1228"] }
  wet: { generate: cobbles, detail: 0.6, colors: ["#030a10", "#06121a", "#0e242e"] }
  iron: { generate: chain, colors: [*ink, "#14101e", "#4c4458"] }
  fall: { generate: water, colors: ["#2a88b0", "#58c0d8", "#b0f0f0", "#ffffff", "#ffffff"] }
  pool: { generate: water, size: [512, 96], colors: ["#0a3446", "#14647a", "#38a4b0", "#a0e8e0", "#ffffff"] }

define:
  - &level { kind: level, solid: white, one_way: true, rough: 18 }
  - &rope { kind: tentacle, joint: rope, width: 9, texture: rope, ends: round, sway: 3, mass: 0.2, damping: 0.15 }
  - &weed { kind: tentacle, color: *ink, stiffness: 1.4, sway: 16, collide: false }
  - &chain { kind: river, width: 9, texture: iron, flow: 0, quality: 1 }
  - &lantern { kind: shape, path: M -6 -4 H 6 L 11 6 7 23 H -7 L -11 6 Z, radial: true,
      gradient: ["#fffbe0", "#ffc050", "#f2600c"], stroke: { color: *ink, width: 3 } }
  - &light { kind: sprite, blend: add, size: [200, 200], tint: "#ff902070", scale: { sine: [0.94, 1.06], rate: 1.7 } }
  - &tunnel { kind: shape, gradient_angle: 0 }
  - &gem { kind: shape, path: M 0 -15 L 11 -3 0 15 -11 -3 Z, gradient: [white, "#5cf2e0", "#1878a8"], gradient_angle: 60,
      stroke: { color: *ink, width: 2 } }
  - &taken { opacity: { keys: { 0: 1, 0.3: 0 } }, scale: { keys: { 0: 1, 0.3: 2.5 } } }
  - &won { ui: top_right, scale: 1.3, opacity: { keys: { 0: 0.22, 0.3: 1 } } }
  - &title { kind: text, ui: top_left, at: [36, 50], size: 20, spacing: 5, color: "#f4d9a6" }
  - &button { kind: sprite, texture: dungeon/buttons.png, grid: [4, 1], size: [96, 96], opacity: 0.85 }

objects:
  # The dusk, which shows through the forge's arches and lies beyond the way out.
  - { kind: sky, to: [0, 480] }
  - { kind: parallax, id: stars, texture: stars, at: [0, -40], opacity: 0.8 }
  - { kind: sprite, id: halo, at: [760, 370], size: [700, 500], tint: "#ff9a5a70", blend: add, depth: 0 }
  - { kind: shape, id: sun, at: [760, 345], radius: 112, gradient: ["#fff3c8", "#ffb27a"], depth: 0 }
  - { kind: parallax, id: clouds, texture: clouds, at: [0, 140], speed: 5, opacity: 0.8 }
  - { kind: parallax, id: far, texture: far, at: [0, 335], depth: 0.1 }
  - { kind: parallax, id: near, texture: near, at: [0, 425], depth: 0.25 }

  # The forge: swing and jump over the lava.
  - kind: shape
    id: arcade
    corridor: forge
    depth: 0.6
    rough: 2.5
    gradient: ["#170e2a", "#24143a", "#34183c", "#7a2430"]
    rim: { color: "#d8706a", offset: [3, 1] }
    path: >
      M -200 -20 V 660 H 2000 V -20 Z
      M 20 500 v -230 q 0 -110 90 -160 q 90 50 90 160 v 230 z m 226 0 v -230 q 0 -110 90 -160 q 90 50 90 160 v 230 z
      m 226 0 v -210 q 0 -160 190 -226 q 190 66 190 226 v 210 z m 426 0 v -230 q 0 -110 90 -160 q 90 50 90 160 v 230 z
      m 226 0 v -210 q 0 -160 190 -226 q 190 66 190 226 v 210 z m 426 0 v -230 q 0 -110 90 -160 q 90 50 90 160 v 230 z
  - { kind: sky, id: heat, corridor: forge, from: [0, 400], gradient: ["#f2480c00", "#f2480c30", "#ff6a14a0"], blend: add }
  - { <<: *weed, id: watcher, corridor: forge, from: [878, 78], angle: 84, curl: [-30, 380], length: 210, links: 18,
      width: [58, 34, 20, 11, 2], ends: round, eye: hero }
  - { <<: *weed, id: lurker, corridor: forge, from: [735, 570], angle: -112, curl: [50, -400], length: 230, links: 16,
      width: [44, 28, 16, 8, 2] }
  - { <<: *weed, corridor: forge, from: [1585, 570], angle: -70, curl: [-70, 380], length: 300, links: 18, width: [50, 30, 18, 9, 2] }
  - kind: river
    id: lava
    corridor: forge
    path: M 300 560 Q 560 540 800 556 T 1260 552 T 1700 556
    width: 76
    texture: lava
    flow: 30
    glow: { color: "#f2480c", pulse: 0.5, strength: 0.6, inside: 0.1 }
  - { kind: parallax, id: embers, corridor: forge, texture: embers, at: [0, 340], speed: 24, angle: 70, blend: add, depth: 0.8 }
  - { <<: *rope, id: rope, corridor: forge, from: [610, 40], length: 330 }
  - { <<: *chain, corridor: forge, path: M 808 40 V 386, branches: [M 952 40 V 386, M 1128 40 V 434, M 1272 40 V 434] }
  - { <<: *chain, corridor: forge, path: M 1528 40 V 434, branches: [M 1592 40 V 434, M 250 40 V 200] }
  - { <<: *lantern, corridor: forge, at: [250, 200] }
  - { <<: *light, corridor: forge, at: [250, 210] }
  - { kind: mover, id: raft, corridor: forge, route: M 1335 440 H 1465, speed: 60, color: *ink, rough: 2,
      path: M -46 -6 H 46 L 38 10 14 16 2 30 -16 14 -40 8 Z, rim: { color: "#ff8a4a", offset: [0, -2] } }
  - { <<: *tunnel, corridor: forge, rect: [1926, 270, 160, 120], gradient: ["#0a2230", "#1a5866", "#a0e8c8"] }
  - { kind: body, id: gate, corridor: forge, static: true, color: *ink, at: [1930, { keys: { 0: 288, 0.7: 200 }, ease: smooth }],
      path: M 0 0 H 44 V 96 H 39 V 80 H 25 V 96 H 19 V 80 H 5 V 96 H 0 Z M 5 14 V 42 H 19 V 14 Z M 25 14 V 42 H 39 V 14 Z
        M 5 47 V 75 H 19 V 47 Z M 25 47 V 75 H 39 V 47 Z }
  - { <<: *level, id: forge, corridor: forge, diagram: dungeon/forge.png, texture: stone, rim: { color: "#ff8a4a", offset: [0, -2] } }
  - { <<: [*taken, *light], id: forge-gleam, corridor: forge, at: [880, 330], size: [90, 90], tint: "#30e0d090" }
  - { <<: [*taken, *gem], id: forge-gem, corridor: forge, at: [880, 330] }
  - { kind: trigger, id: first-find, corridor: forge, rect: [865, 300, 30, 70], start: [forge-gem, forge-gleam, first-prize] }
  - { kind: trigger, id: first-burn, corridor: forge, rect: [300, 540, 600, 60], send: [200, 362] }
  - { kind: trigger, id: second-burn, corridor: forge, rect: [900, 540, 800, 60], send: [860, 362] }
  - { kind: trigger, corridor: forge, rect: [1660, 100, 20, 340], start: gate }
  - { kind: trigger, id: to-cistern, corridor: forge, rect: [2070, 288, 40, 96], enter: cistern, send: [50, 362] }

  # The cistern: keep out of the water, or be quick.
  - { kind: sky, id: gloom, corridor: cistern, gradient: ["#0a2230", "#1a5866", "#4aa8a0", "#a0e8c8", "#1a5866"] }
  - kind: shape
    id: far-vaults
    corridor: cistern
    depth: 0.3
    rough: 2
    gradient: ["#0e3040", "#1e626c", "#4aa49c"]
    path: >
      M -200 -20 V 740 H 1700 V -20 Z
      M -120 730 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z
      m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z
      m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z
  - kind: shape
    id: vaults
    corridor: cistern
    depth: 0.6
    rough: 2.5
    gradient: ["#061822", "#0c2c3a", "#17505c"]
    rim: { color: "#5cc0b4", offset: [2, 1] }
    path: >
      M -200 -20 V 660 H 1800 V -20 Z
      M -60 650 v -390 a 150 150 0 0 1 300 0 v 390 z m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z
      m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z
  - { kind: shape, id: beam, corridor: cistern, path: M 620 -10 H 820 L 1080 480 H 720 Z, gradient: ["#d0fff060", "#80f0d000"], blend: add }
  - { kind: river, id: fall, corridor: cistern, path: M 1160 40 C 1166 120 1168 240 1170 450, width: [30, 46, 70], texture: fall,
      period: 620, flow: 300, opacity: 0.8 }
  - { kind: parallax, id: motes, corridor: cistern, texture: motes, repeat: both, speed: 8, angle: 60, blend: add, depth: 0.8, opacity: 0.6 }
  - { <<: *rope, id: vine, corridor: cistern, from: [836, 40], length: 330 }
  - { <<: *chain, corridor: cistern, path: M 488 40 V 386, branches: [M 612 20 V 386, M 968 40 V 386, M 1112 40 V 386, M 1500 40 V 180] }
  - { <<: *lantern, corridor: cistern, at: [1500, 180] }
  - { <<: *light, corridor: cistern, at: [1500, 190] }
  - { <<: *weed, corridor: cistern, color: "#040d14", from: [330, 122], angle: 80, curl: [30, -380], length: 220, links: 16,
      width: [52, 30, 17, 9, 2], ends: round, eye: { watch: hero, iris: "#19b8c4" } }
  - { <<: *weed, corridor: cistern, color: "#040d14", from: [1310, 400], angle: -100, curl: [30, -340], length: 130, links: 10, width: [20, 10, 2] }
  - { kind: lake, id: pool, corridor: cistern, path: M 300 414 H 1300 V 500 H 300 Z, texture: pool, flow: 20 }
  - kind: mover
    id: shark
    corridor: cistern
    route: M 1150 448 Q 990 438 800 448 T 410 448
    speed: 210
    mirror: true
    color: "#040d14"
    eye: { watch: hero, at: [46, -5], radius: 5, iris: "#e8452c" }
    path: >
      M 76 -2 Q 52 -19 16 -19 Q 6 -44 -20 -54 Q -10 -36 -14 -17 Q -36 -13 -54 -5 Q -64 -24 -82 -31 Q -72 -12 -70 0 L -78 20 -55 5
      Q -30 15 2 17 L -10 29 Q 12 27 24 17 Q 48 17 64 12 L 59 7 56 11 52 6 48 9 42 4 50 2 54 5 57 1 62 4 65 0 69 3 Z
  - { <<: *light, id: spray, corridor: cistern, at: [1170, 412], size: [190, 70], tint: "#d0fff0c0" }
  - { <<: *tunnel, corridor: cistern, rect: [-10, 270, 172, 120], gradient: ["#ffc27a", "#e8642ce0", "#e8642c00"] }
  - { <<: *tunnel, corridor: cistern, rect: [1616, 130, 154, 164], gradient: ["#ffb27a00", "#ffb27ac0", "#ffe2b0"] }
  - { <<: *level, id: cistern, corridor: cistern, diagram: dungeon/cistern.png, texture: wet, rim: { color: "#8cf0d8", offset: [0, -2] } }
  - { <<: *light, corridor: cistern, at: [1760, 220], size: [420, 300], tint: "#ff9a5a50" }
  - { <<: [*taken, *light], id: cistern-gleam, corridor: cistern, at: [1040, 330], size: [90, 90], tint: "#30e0d090" }
  - { <<: [*taken, *gem], id: cistern-gem, corridor: cistern, at: [1040, 330] }
  - { kind: trigger, id: second-find, corridor: cistern, rect: [1025, 300, 30, 70], start: [cistern-gem, cistern-gleam, second-prize] }
  - { kind: trigger, id: water, corridor: cistern, rect: [320, 418, 960, 62], start: shark }
  - { kind: trigger, id: bite, corridor: cistern, touching: shark, send: [200, 362], reset: shark }
  - { kind: trigger, id: to-forge, corridor: cistern, rect: [-30, 288, 40, 96], enter: forge, send: [2020, 362] }
  - { kind: trigger, id: exit, corridor: cistern, rect: [1750, 144, 40, 144], enter: outside, send: [60, 410], start: ending }

  # Outside.
  - { <<: *weed, corridor: outside, from: [510, 440], angle: -70, curl: [-30, 360], length: 130, links: 10, width: [20, 10, 2] }
  - { <<: *weed, corridor: outside, from: [210, 60], curl: [20, -300], length: 170, links: 12, width: [18, 9, 2] }
  - { kind: parallax, id: valley, corridor: outside, texture: near, at: [300, 500], tint: "#604870", depth: 0.5 }
  - { <<: *level, id: outside, corridor: outside, diagram: dungeon/outside.png, texture: stone, rim: { color: "#ffb27a", offset: [0, -2] } }
  - { kind: trigger, corridor: outside, rect: [400, 620, 2000, 60], send: [400, 410] }
  - { kind: trigger, corridor: outside, rect: [-30, 336, 40, 96], enter: cistern, send: [1700, 266] }
  - { kind: trigger, id: again, corridor: outside, action: again, enter: forge, send: [200, 362],
      reset: [gate, shark, ending, forge-gem, forge-gleam, first-prize, cistern-gem, cistern-gleam, second-prize] }

  # The hero is in every corridor.
  - { kind: sprite, id: aura, follow: hero, size: [150, 150], tint: "#ffc88038", blend: add }
  - { kind: player, id: hero, at: [300, 362], size: [31, 44], speed: 300, reach: 44, color: "#d0301e", scarf: "#ffe9b8" }
  - { kind: shape, id: shallows, corridor: cistern, rect: [320, 414, 960, 66], gradient: ["#b0fff070", "#38a4b030", "#14647a30", "#0a344660"] }

  - { <<: *title, corridor: forge, text: THE FORGE }
  - { kind: text, id: keys, corridor: forge, text: "Arrows run  ·  Space jumps  ·  hold E to grab a rope", size: 15,
      ui: { anchor: top, scaled: false }, at: [0, 46], align: centre, color: "#f4d9a6b0" }
  - { <<: *title, corridor: cistern, text: THE CISTERN }
  - { <<: *title, id: ending, corridor: outside, text: FREE, ui: top, at: [120, 150], size: 72, spacing: 18, align: centre,
      opacity: { keys: { 0: 0, 1: 1 } } }
  - { <<: *title, corridor: outside, text: PLAY AGAIN (R), ui: top, at: [120, 196], size: 16, align: centre, button: again }
  - { <<: [*won, *gem], id: first-prize, at: [-90, 44] }
  - { <<: [*won, *gem], id: second-prize, at: [-48, 44] }
  - { <<: *button, frame: 0, ui: bottom_left, at: [72, -68], button: left }
  - { <<: *button, frame: 1, ui: bottom_left, at: [182, -68], button: right }
  - { <<: *button, frame: 2, ui: bottom_right, at: [-182, -68], button: grab }
  - { <<: *button, frame: 3, ui: bottom_right, at: [-72, -68], button: jump }

tests:
  - name: escape
    input:
      # Swing over the lava.
      - { tick: 10, key: down, code: ArrowRight }
      - { tick: 10, key: down, code: KeyE }
      - { tick: 38, key: down, code: Space }
      - { tick: 44, key: up, code: Space }
      - { tick: 89, key: up, code: KeyE }
      # Ride the raft.
      - { tick: 138, key: down, code: Space }
      - { tick: 144, key: up, code: Space }
      - { tick: 200, key: up, code: ArrowRight }
      - { tick: 221, key: down, code: ArrowRight }
      - { tick: 221, key: down, code: Space }
      - { tick: 227, key: up, code: Space }
      - { tick: 237, key: up, code: ArrowRight }
      - { tick: 336, key: down, code: ArrowRight }
      - { tick: 336, key: down, code: Space }
      - { tick: 342, key: up, code: Space }
      # The gate rises; go through, and wait in the water for the shark.
      - { tick: 395, key: down, code: Space }
      - { tick: 401, key: up, code: Space }
      - { tick: 570, key: up, code: ArrowRight }
      # Back into the water, and out of it in time.
      - { tick: 714, key: down, code: ArrowRight }
      - { tick: 778, key: up, code: ArrowRight }
      - { tick: 778, key: down, code: Space }
      - { tick: 784, key: up, code: Space }
      # Swing over the shark.
      - { tick: 831, key: down, code: ArrowRight }
      - { tick: 831, key: down, code: KeyE }
      - { tick: 854, key: down, code: Space }
      - { tick: 860, key: up, code: Space }
      - { tick: 885, key: up, code: ArrowRight }
      - { tick: 909, key: up, code: KeyE }
      - { tick: 909, key: down, code: ArrowRight }
      # Up the steps.
      - { tick: 938, key: down, code: Space }
      - { tick: 944, key: up, code: Space }
      - { tick: 992, key: down, code: Space }
      - { tick: 998, key: up, code: Space }
      - { tick: 1034, key: down, code: Space }
      - { tick: 1040, key: up, code: Space }
      - { tick: 1156, key: up, code: ArrowRight }
      # And again.
      - { tick: 1190, action: again }
    snapshots: [86, 908, 1180]
    expect:
      - { tick: 86, path: hero.holding, equals: rope }
      - { tick: 300, path: hero.supported, equals: true }
      - { tick: 470, path: cistern.active, equals: true }
      - { tick: 540, path: shark.at, near: [1150, 448] }
      - { tick: 680, path: shark.at, near: [680, 448], within: 30 }
      - { tick: 700, path: hero.at, near: [200, 362] }
      - { tick: 908, path: hero.holding, equals: vine }
      - { tick: 1180, path: first-find.fired, equals: 1 }
      - { tick: 1180, path: second-find.fired, equals: 1 }
      - { tick: 1180, path: bite.fired, equals: 1 }
      - { tick: 1180, path: exit.fired, equals: 1 }
      - { tick: 1192, path: forge.active, equals: true }
      - { tick: 1192, path: forge-gem.opacity, equals: 1 }
  - name: stroll # with the stick half over, into the lava
    input: [{ tick: 0, action: right, value: 0.5 }]
    expect:
      - { tick: 40, path: hero.velocity, near: [150, 0] }
      - { tick: 100, path: first-burn.fired, equals: 1 }
