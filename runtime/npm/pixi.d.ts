import { ViewContainer } from 'pixi.js';

import type { Scene, View, World } from './tendril.js';

/**
 * A running scene on a PixiJS 8 stage. Its own coordinates are the scene's pixels, whatever the
 * view's scale, which only says how finely it is drawn.
 */
export class TendrilView extends ViewContainer {
  constructor(scene: Scene, view?: Omit<View, 'premultiplied'>);
  readonly world: World;
  readonly renderPipeId: string;
  protected updateBounds(): void;
  /** Advances the world and shows it. Call it in each frame. */
  update(seconds?: number): void;
}
