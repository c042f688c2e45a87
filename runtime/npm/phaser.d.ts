/// <reference types="phaser" />

import type { Scene, View, World } from './tendril.js';

export interface TendrilObject
  extends Phaser.GameObjects.GameObject,
    Phaser.GameObjects.Components.AlphaSingle,
    Phaser.GameObjects.Components.Depth,
    Phaser.GameObjects.Components.ScrollFactor,
    Phaser.GameObjects.Components.Transform,
    Phaser.GameObjects.Components.Visible {
  readonly world: World;
}

/**
 * Adds a running scene to a Phaser 3 scene that draws with WebGL, with its top left at [0, 0]. It
 * advances by itself while it is active, and emits each of the world's events under its type. Its
 * own coordinates are the scene's pixels, whatever the view's scale.
 */
export function addTendril(host: Phaser.Scene, scene: Scene, view?: Omit<View, 'premultiplied'>): TendrilObject;
