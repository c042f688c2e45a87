// Looping a test, and keeping what was played as a new one or as an animation.

import { find, make, offer, onClick } from '../dom.js';

/** @import {SceneNews, Send, State} from '../net/messages.js' */

export class Recorder {
  #loop = find('loop', HTMLSelectElement);
  #marks = find('marks', HTMLElement);
  #send;

  /**
   * @param {Send} send
   * @param {{tick: number}} clock
   */
  constructor(send, clock) {
    this.#send = send;
    this.#loop.onchange = () => send({ type: 'loop', test: this.#loop.value });
    onClick('mark', () => send({ type: 'mark', tick: clock.tick }));
    for (const format of ['gif', 'webp']) {
      onClick(`save-${format}`, () => send({ type: 'animation', format }));
    }
    find('record-form', HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      send({ type: 'record', name: find('test-name', HTMLInputElement).value.trim() });
      find('test-name', HTMLElement).blur();
    };
  }

  /** @param {SceneNews} scene */
  showScene({ tests }) {
    offer(this.#loop, ['', ...tests], (name) => name || 'nothing');
  }

  /** @param {State} state */
  showState({ loop, marks, recording }) {
    this.#loop.value = loop;
    Object.assign(find('record', HTMLButtonElement), {
      disabled: recording,
      textContent: recording ? 'Recording…' : 'Record test',
    });
    const chips = marks.map((tick) => {
      const onclick = () => this.#send({ type: 'mark', tick, marked: false });
      return make('button', { className: 'tag', title: 'Remove', onclick }, `${tick} ×`);
    });
    this.#marks.replaceChildren(...chips);
  }
}
