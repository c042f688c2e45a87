/** The values that a device has been reported to have, so that only changes are sent. */
export class Held {
  /** @type {Map<string, number>} never 0 */
  #values = new Map();
  #report;

  /** @param {(name: string, value: number) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  set(name, value) {
    if (value === (this.#values.get(name) ?? 0)) return;
    if (value > 0) this.#values.set(name, value);
    else this.#values.delete(name);
    this.#report(name, value);
  }

  /**
   * Lets go of all the others. A name that comes twice has its highest value.
   * @param {[string, number][]} readings
   */
  setAll(readings) {
    const highest = new Map([...this.#values.keys()].map((name) => [name, 0]));
    for (const [name, value] of readings) {
      highest.set(name, Math.max(highest.get(name) ?? 0, value));
    }
    for (const [name, value] of highest) this.set(name, value);
  }

  release() {
    this.setAll([]);
  }
}
