# A dungeon to play: arrows or a stick to run, Space or A to jump, E or X to hold a rope.
# Its three corridors are painted in dungeon/*.png, where white is solid and the rest is notes.
size: [1280, 720]
seed: 5
background: &ink "#0b0714"
physics: { gravity: [0, 1500] }
camera: { follow: hero, offset: [120, 0], lag: 0.2, zoom: 1.25, confined: true }
lighting: { ambient: "#283460" }
bloom: { threshold: 0.8, strength: 0.5, radius: 26 }
view: { slack: 0.1, least_size: [1100, 500] }
actions:
  again: { keys: KeyR, pad: start }

textures:
  far: { generate: ridges, size: [1280, 230], detail: 1.1, seed: 4, colors: ["#7c4470", "#cc7c6c"] }
  near: { generate: ridges, size: [1280, 260], seed: 9, colors: ["#54306a", "#b05c78"] }
  clouds: { generate: clouds, size: [1280, 170], seed: 5 }
  lava: { generate: lava, size: [768, 128], seed: 3 }
  wall: { generate: cobbles, size: [384, 192], detail: 0.9, seed: 2, colors: ["#30282e", "#504444", "#5e504a"] }
  stone: { generate: cobbles, detail: 0.6, colors: ["#08060c", "#1c141c", "#3c2e34"] }
  wet: { generate: cobbles, detail: 0.6, colors: ["#02070c", "#0a161c", "#1c3238"] }
  slime: { generate: cobbles, detail: 0.9, seed: 4, colors: ["#18242a", "#2a3c40", "#364a4a"] }
  iron: { generate: chain, colors: [*ink, "#201824", "#6c6070"] }
  fall: { generate: water, colors: ["#2a88b0", "#58c0d8", "#b0f0f0", "#ffffff", "#ffffff"] }
  pool: { generate: water, size: [512, 96], colors: ["#0a3446", "#14647a", "#38a4b0", "#a0e8e0", "#ffffff"] }

define:
  - &level { kind: level, solid: white, one_way: true, rough: 18, casts: true }
  - &rope { kind: tentacle, joint: rope, width: 9, texture: rope, ends: round, sway: 3, mass: 0.2, damping: 0.15 }
  - &weed { kind: tentacle, color: *ink, stiffness: 1.4, sway: 16, collide: false, casts: true, lit: false }
  - &chain { kind: river, width: 9, texture: iron, flow: 0, quality: 1 }
  - &sconce { kind: shape, color: "#0c080c", path: M -11 9 H 11 L 8 17 3 20 2 46 7 52 0 60 -7 52 -2 46 -3 20 -8 17 Z }
  - &stand { kind: shape, color: "#0c080c", path: M -11 9 H 11 L 8 17 2 20 V 80 L 12 96 H -12 L -2 80 V 20 L -8 17 Z }
  - &torch
    kind: group
    objects:
      - { kind: light, at: [{ noise: [-2.5, 2.5], rate: 2.5 }, -4], radius: 340, color: "#ffa040", size: 8,
          strength: { noise: [1.6, 2], rate: 4 } }
      - { kind: sprite, size: [170, 170], tint: "#ff601048", blend: add }
      - { kind: particles, from: [0, 6], radius: 4, rate: 46, life: [0.35, 0.7], speed: [25, 55], gravity: [0, -90], wander: 4,
          wander_rate: 2, size: [22, 17, 3], softness: 0.8, gradient: ["#ff9c38c0", "#f05810c0", "#c0280400"], blend: add }
      - { kind: particles, rate: 3, life: [0.8, 2], speed: [30, 60], wander: 14, wander_rate: 0.8, size: [2.5, 1], color: "#ffb040", blend: add }
  - &lavalight { kind: light, corridor: forge, radius: 270, color: "#ff4008", size: 36, strength: { noise: [1.7, 2.1], rate: 0.8 } }
  - &gleam { kind: light, radius: 130, color: "#30e0d0", strength: 1.2, shadows: false }
  - &sparkle { kind: particles, burst: 36, life: [0.4, 1.1], speed: [60, 260], spread: 360, drag: 3, gravity: [0, 160], size: [5, 0],
      streak: 0.04, color: "#70fff0", blend: add }
  - &tunnel { kind: shape, gradient_angle: 0, lit: false }
  - &gem { kind: shape, path: M 0 -15 L 11 -3 0 15 -11 -3 Z, gradient: [white, "#5cf2e0", "#1878a8"], gradient_angle: 60,
      lit: false, stroke: { color: *ink, width: 2 } }
  - &taken { opacity: { keys: { 0: 1, 0.3: 0 } }, scale: { keys: { 0: 1, 0.3: 2.5 } } }
  - &won { ui: top_right, scale: 1.3, opacity: { keys: { 0: 0.22, 0.3: 1 } } }
  - &title { kind: text, ui: top_left, at: [36, 50], size: 20, spacing: 5, color: "#f4d9a6" }
  - &button { kind: sprite, texture: dungeon/buttons.png, grid: [4, 1], size: [96, 96], opacity: 0.85 }

objects:
  # The forge: swing and jump over the lava.
  - { kind: shape, id: depths, corridor: forge, lit: false, path: M 300 100 H 460 V 580 H 300 Z M 760 100 H 1000 V 580 H 760 Z
        M 1310 100 H 1670 V 580 H 1310 Z, gradient: { 0: "#141838", 0.35: "#282448", 0.7: "#702c38", 0.9: "#c0481c" } }
  - kind: group
    id: far-pillars
    corridor: forge
    depth: 0.45
    blur: 3.5
    lit: false
    copies: { count: 11, step: [170, 0] }
    objects:
      - { kind: shape, color: "#0c0614c8", path: M -85 120 H 85 V 230 Q 18 240 18 340 V 660 H -18 V 340 Q -18 240 -85 230 Z }
  - kind: shape
    id: arcade
    corridor: forge
    texture: wall
    texture_scale: 0.7
    path: >
      M -20 -20 V 620 H 2100 V -20 Z M 310 590 v -320 q 0 -90 70 -130 q 70 40 70 130 v 320 z m 460 0 v -320 q 0 -110 110 -160
      q 110 50 110 160 v 320 z m 550 0 v -320 q 0 -90 70 -130 q 70 40 70 130 v 320 z m 200 0 v -320 q 0 -90 70 -130 q 70 40 70 130 v 320 z
    stroke: { color: "#584a48", width: 7, join: miter }
  - { <<: *sconce, corridor: forge, at: [200, 260] }
  - { <<: *sconce, corridor: forge, at: [545, 240] }
  - { <<: *sconce, corridor: forge, at: [1200, 270] }
  - { <<: *sconce, corridor: forge, at: [1775, 290] }
  - { <<: *weed, id: watcher, corridor: forge, from: [878, 78], angle: 84, curl: [-30, 380], length: 210, links: 18,
      width: [58, 34, 20, 11, 2], ends: round, eye: hero, rim: { color: "#7c3428", offset: [-1.5, 1.5] } }
  - { <<: *weed, id: lurker, corridor: forge, from: [735, 570], angle: -112, curl: [50, -400], length: 230, links: 16,
      width: [44, 28, 16, 8, 2] }
  - { <<: *weed, corridor: forge, from: [1585, 570], angle: -70, curl: [-70, 380], length: 300, links: 18, width: [50, 30, 18, 9, 2] }
  - { <<: *torch, corridor: forge, at: [200, 260] }
  - { <<: *torch, corridor: forge, at: [545, 240] }
  - { <<: *torch, corridor: forge, at: [1200, 270] }
  - { <<: *torch, corridor: forge, at: [1775, 290] }
  - { <<: *lavalight, at: [560, 530] }
  - { <<: *lavalight, at: [1160, 530] }
  - { <<: *lavalight, at: [1460, 530] }
  - kind: river
    id: lava
    corridor: forge
    path: M 300 560 Q 560 540 800 556 T 1260 552 T 1700 556
    width: 76
    texture: lava
    flow: 30
    lit: false
    glow: { color: "#f2480c", pulse: 0.5, strength: 0.5, inside: 0.05 }
  - { kind: particles, id: embers, corridor: forge, path: M 360 530 H 750 M 1030 530 H 1620, rate: 26, life: [1, 3.5], speed: [25, 80],
      spread: 40, wander: 22, size: [5, 1.5], vary: 0.5, softness: 0.5, gradient: ["#ffe890", "#ff9020", "#e0400800"], blend: add }
  - { <<: *tunnel, corridor: forge, rect: [1926, 270, 160, 120], gradient: ["#0a223000", "#1a5866c0", "#60b8a8"] }
  - { <<: *rope, id: rope, corridor: forge, from: [610, 40], length: 330 }
  - { <<: *chain, corridor: forge, path: M 808 40 V 386, branches: [M 952 40 V 386, M 1128 40 V 434, M 1272 40 V 434] }
  - { <<: *chain, corridor: forge, path: M 1528 40 V 434, branches: [M 1592 40 V 434] }
  - { kind: mover, id: raft, corridor: forge, route: M 1335 440 H 1465, speed: 60, color: *ink, rough: 2, casts: true,
      path: M -46 -6 H 46 L 38 10 14 16 2 30 -16 14 -40 8 Z, rim: { color: "#ff8a4a", offset: [0, -2] } }
  - { kind: body, id: gate, corridor: forge, static: true, color: *ink, at: [1930, { keys: { 0: 288, 0.7: 200 }, ease: smooth }],
      path: M 0 0 H 44 V 96 H 39 V 80 H 25 V 96 H 19 V 80 H 5 V 96 H 0 Z M 5 14 V 42 H 19 V 14 Z M 25 14 V 42 H 39 V 14 Z
        M 5 47 V 75 H 19 V 47 Z M 25 47 V 75 H 39 V 47 Z }
  - { <<: *level, id: forge, corridor: forge, diagram: dungeon/forge.png, texture: stone, rim: { color: "#c8a078", offset: [0, -2] } }
  - { <<: [*taken, *gleam], id: forge-gleam, corridor: forge, at: [880, 330] }
  - { <<: [*taken, *gem], id: forge-gem, corridor: forge, at: [880, 330] }
  - { <<: *sparkle, id: forge-sparks, corridor: forge, from: [880, 330] }
  - { kind: trigger, id: first-find, corridor: forge, rect: [865, 300, 30, 70], start: [forge-gem, forge-gleam, forge-sparks, first-prize] }
  - { kind: trigger, id: first-burn, corridor: forge, rect: [300, 540, 600, 60], send: [200, 362] }
  - { kind: trigger, id: second-burn, corridor: forge, rect: [900, 540, 800, 60], send: [860, 362] }
  - { kind: trigger, corridor: forge, rect: [1660, 100, 20, 340], start: gate }
  - { kind: trigger, id: to-cistern, corridor: forge, rect: [2070, 288, 40, 96], enter: cistern, send: [50, 362] }

  # The cistern: keep out of the water, or be quick.
  - { kind: sky, id: gloom, corridor: cistern, gradient: ["#040e18", "#0a2634", "#1c5460", "#347c7c", "#0a2634"], lit: false }
  - kind: shape
    id: far-vaults
    corridor: cistern
    depth: 0.3
    color: "#05121ed0"
    lit: false
    blur: 3.5
    path: >
      M -200 100 V 740 H 1700 V 100 Z
      M -120 730 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z
      m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z
      m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z m 170 0 v -400 a 65 80 0 0 1 130 0 v 400 z
  - kind: shape
    id: vaults
    corridor: cistern
    depth: 0.6
    rough: 2.5
    texture: slime
    rim: { color: "#8cd0c0", offset: [2, 1] }
    path: >
      M -200 -20 V 660 H 1800 V -20 Z
      M -60 650 v -390 a 150 150 0 0 1 300 0 v 390 z m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z
      m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z m 356 0 v -390 a 150 150 0 0 1 300 0 v 390 z
  - { <<: *stand, corridor: cistern, at: [250, 290] }
  - { <<: *stand, corridor: cistern, at: [1390, 290] }
  - { kind: river, id: fall, corridor: cistern, path: M 1160 40 C 1166 120 1168 240 1170 450, width: [30, 46, 70], texture: fall,
      period: 620, flow: 300, opacity: 0.8 }
  - { <<: *rope, id: vine, corridor: cistern, from: [836, 40], length: 330 }
  - { <<: *chain, corridor: cistern, path: M 488 40 V 386, branches: [M 612 20 V 386, M 968 40 V 386, M 1112 40 V 386] }
  - { <<: *weed, corridor: cistern, color: "#040d14", from: [330, 122], angle: 80, curl: [30, -380], length: 220, links: 16,
      width: [52, 30, 17, 9, 2], ends: round, eye: { watch: hero, iris: "#19b8c4" }, lit: true }
  - { <<: *weed, corridor: cistern, color: "#040d14", from: [1310, 400], angle: -100, curl: [30, -340], length: 130, links: 10, width: [20, 10, 2],
      lit: true }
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
  - { kind: light, id: moonbeam, corridor: cistern, at: [640, -170], radius: 1000, color: "#90d8e8", size: 16, strength: 1.7, haze: 0.24,
      angle: 70, cone: 60 }
  - { kind: light, id: shimmer, corridor: cistern, at: [1170, 370], radius: 280, color: "#40c8c8", shadows: false,
      strength: { noise: [0.6, 0.8], rate: 2 } }
  - { <<: *torch, corridor: cistern, at: [250, 290] }
  - { <<: *torch, corridor: cistern, at: [1390, 290] }
  - { kind: particles, id: motes, corridor: cistern, rect: [660, 60, 300, 340], rate: 9, life: [4, 7], speed: 6, angle: 70, wander: 22,
      size: 2.6, vary: 0.6, fade: 0.3, twinkle: 0.7, color: "#b0fff0c0", blend: add }
  - { kind: particles, id: spray, corridor: cistern, path: M 1142 416 H 1198, rate: 110, life: [0.3, 0.8], speed: [60, 210], spread: 110,
      gravity: [0, 520], size: [4, 1.5], vary: 0.5, streak: 0.02, gradient: ["#d0fff8d0", "#70d0d800"], blend: add }
  - { kind: particles, id: mist, corridor: cistern, path: M 1140 412 H 1200, rate: 9, life: 2, speed: 26, spread: 170, size: [40, 100],
      softness: 1, fade: 0.3, color: "#60c0c024", blend: add }
  - { <<: *tunnel, corridor: cistern, rect: [-10, 270, 172, 120], gradient: ["#ffc27a", "#e8642ce0", "#e8642c00"] }
  - { <<: *tunnel, corridor: cistern, rect: [1616, 130, 154, 164], gradient: ["#ffb27a00", "#ffb27ac0", "#ffe2b0"] }
  - { <<: *level, id: cistern, corridor: cistern, diagram: dungeon/cistern.png, texture: wet, rim: { color: "#8cf0d8", offset: [0, -2] } }
  - { kind: light, id: daylight, corridor: cistern, at: [1790, 200], radius: 460, color: "#ffa868", size: 16, strength: 1.6 }
  - { <<: [*taken, *gleam], id: cistern-gleam, corridor: cistern, at: [1040, 330] }
  - { <<: [*taken, *gem], id: cistern-gem, corridor: cistern, at: [1040, 330] }
  - { <<: *sparkle, id: cistern-sparks, corridor: cistern, from: [1040, 330] }
  - { kind: trigger, id: second-find, corridor: cistern, rect: [1025, 300, 30, 70],
      start: [cistern-gem, cistern-gleam, cistern-sparks, second-prize] }
  - { kind: trigger, id: water, corridor: cistern, rect: [320, 418, 960, 62], start: shark }
  - { kind: trigger, id: bite, corridor: cistern, touching: shark, send: [200, 362], reset: shark }
  - { kind: trigger, id: to-forge, corridor: cistern, rect: [-30, 288, 40, 96], enter: forge, send: [2020, 362] }
  - { kind: trigger, id: exit, corridor: cistern, rect: [1750, 144, 40, 144], enter: outside, send: [60, 410], start: ending }

  # Outside, at dusk.
  - kind: group
    id: dusk
    corridor: outside
    lit: false
    objects:
      - { kind: sky, to: [0, 480], gradient: ["#141238", "#46306e", "#a8546c", "#d88c64"] }
      - { kind: parallax, id: stars, texture: stars, at: [0, -40], opacity: 0.8 }
      - { kind: sprite, id: halo, at: [760, 370], size: [700, 500], tint: "#b8782840", blend: add, depth: 0 }
      - { kind: shape, id: sun, at: [760, 345], radius: 112, gradient: ["#f0d098", "#ec9058"], depth: 0 }
      - { kind: parallax, id: clouds, texture: clouds, at: [0, 140], speed: 5, opacity: 0.8 }
      - { kind: parallax, id: far, texture: far, at: [0, 335], depth: 0.1, blur: 2.5 }
      - { kind: parallax, id: near, texture: near, at: [0, 425], depth: 0.25 }
  - { kind: light, id: sunlight, corridor: outside, at: [700, 300], radius: 1600, color: "#ffb080", shadows: false }
  - { <<: *weed, corridor: outside, from: [510, 440], angle: -70, curl: [-30, 360], length: 130, links: 10, width: [20, 10, 2] }
  - { <<: *weed, corridor: outside, from: [210, 60], curl: [20, -300], length: 170, links: 12, width: [18, 9, 2] }
  - { kind: parallax, id: valley, corridor: outside, texture: near, at: [300, 500], tint: "#604870", depth: 0.5, lit: false }
  - { <<: *level, id: outside, corridor: outside, diagram: dungeon/outside.png, texture: stone, rim: { color: "#ffb27a", offset: [0, -2] } }
  - { kind: trigger, corridor: outside, rect: [400, 620, 2000, 60], send: [400, 410] }
  - { kind: trigger, corridor: outside, rect: [-30, 336, 40, 96], enter: cistern, send: [1700, 266] }
  - { kind: trigger, id: again, corridor: outside, action: again, enter: forge, send: [200, 362],
      reset: [gate, shark, ending, forge-gem, forge-gleam, forge-sparks, first-prize, cistern-gem, cistern-gleam, cistern-sparks,
        second-prize] }

  # The hero is in every corridor.
  - { kind: particles, id: dust, from: hero, offset: [0, 19], least_speed: 200, rate: 36, life: [0.3, 0.6], speed: 14, spread: 140,
      radius: 3, size: [8, 20], softness: 1, gradient: ["#d8c8b830", "#d8c8b800"] }
  - { kind: player, id: hero, at: [300, 362], size: [31, 44], speed: 300, reach: 44, color: "#d0301e", scarf: "#ffe9b8",
      casts: true, lit: false }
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
