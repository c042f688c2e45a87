size: [64, 48]
objects:
- {kind: river, id: a, path: M 0 20 Q 30 0 60 30, width: 9, quality: 4, texture: a.png, banks: a.png, glow: red, branches: [M 20 14 L 30 48]}
- {kind: lake, id: b, path: M 9 30 H 40 V 44 H 9 Z, color: blue}
