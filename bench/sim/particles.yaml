# 20,000 small particles.
size: [1280, 720]
objects:
  - { kind: particles, id: p, rect: [0, 60, 1280, 660], rate: 10000, life: 2, size: [4, 2], gradient: [yellow, red], blend: add }
