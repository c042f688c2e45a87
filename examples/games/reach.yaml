# The scene of each game here: tentacles reach for a hero that the game moves.
tendril_scene: 1
size: [640, 360]
objects:
  - { kind: sky }
  - { kind: parallax, texture: ridges, at: [0, 200], speed: 6 }
  - kind: tentacle
    id: arm
    from: [320, 372]
    angle: -90
    length: 280
    links: 20
    width: [46, 26, 6]
    texture: suckers
    taper_texture: true
    stiffness: 1.5
    sway: 14
    glow: "#ff5a8a"
    reach: hero
  - { kind: body, id: hero, at: [120, 150], radius: 18, static: true, color: "#0b0714", eye: arm }
