export const RED = [255, 0, 0];
export const BLUE = [0, 0, 255];
export const BLACK = [0, 0, 0];

// Nothing moves until it is pulled.
export const BALL = `# A ball, and a river
size: [320, 200]
physics: { gravity: [0, 0] }
objects:
  - kind: river
    id: stream
    path: M 20 170 Q 160 170 300 170   # straight, for now
    width: 20
    color: "#0000ff"
  - { kind: body, id: hero, at: [80, 70], radius: 30, color: "#ff0000" }  # the hero
`;

export const FALLING = BALL.replace('[0, 0]', '[0, 100]');
