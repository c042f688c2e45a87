import { Container } from 'pixi.js';
import { load } from 'tendril';
import { addTendril } from 'tendril/phaser';
import { TendrilView } from 'tendril/pixi';

declare const host: Phaser.Scene;

const scene = await load(new Uint8Array());
const world = scene.world();
world.set('hero.at', world.locate([1, 2]));
const { data, width } = world.pixels({ only: ['hero'] });
new ImageData(data, width);
scene.texture(world.triangles().batches[0].texture);
new Container().addChild(new TendrilView(scene, { scale: 2 })).world.step();
addTendril(host, scene).setDepth(2).world.step();

// @ts-expect-error There is no such phase.
world.pointer('press', [1, 2]);
// @ts-expect-error A point is a pair.
world.points('hero')[0].x;
