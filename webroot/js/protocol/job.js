import { ApiError } from './http.js';

/**
 * Milliseconds to wait: growing, and jittered so that a restarted server is not met by everyone at once.
 *
 * @param {number} failures In a row, from 1.
 */
export const backOff = (failures) => Math.min(30_000, 500 * 2 ** failures) * (0.25 + 0.75 * Math.random());

/** Work that never overlaps itself and is repeated after a temporary failure. */
export class Job {
  /** @type {Promise<void> | null} */
  #running = null;
  #wanted = false;
  #failures = 0;
  #notBefore = 0;
  #timer = 0;
  #work;
  #signal;
  #onFailure;

  /**
   * @param {() => Promise<void>} work
   * @param {AbortSignal} signal Ends the retries.
   * @param {(error: ApiError) => void} [onFailure]
   */
  constructor(work, signal, onFailure) {
    this.#work = work;
    this.#signal = signal;
    this.#onFailure = onFailure;
  }

  /** Runs now, or once more after the run in progress. Resolves when that attempt is over, even if it failed. */
  run() {
    this.#wanted = true;
    return (this.#running ??= Promise.resolve().then(() => this.#drain()));
  }

  async #drain() {
    clearTimeout(this.#timer);
    try {
      while (this.#wanted && !this.#signal.aborted && performance.now() >= this.#notBefore) {
        this.#wanted = false;
        await this.#work();
        this.#failures = 0;
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#failures++;
      this.#notBefore = performance.now() + error.retryAfter * 1000;
      this.#wanted ||= error.temporary;
      this.#onFailure?.(error);
    } finally {
      this.#running = null;
    }
    if (!this.#wanted || this.#signal.aborted) return;
    const wait = Math.max(0, this.#notBefore - performance.now()) + backOff(this.#failures);
    this.#timer = setTimeout(() => this.run(), wait);
  }
}
