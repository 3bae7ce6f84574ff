/** @import { Session } from './session.js' */
import { ApiError, isUnauthorized } from './http.js';
import { Job } from './job.js';
import { Topic } from './topic.js';

const CAPACITY = 500;

/** 96 random bits. Unlike `crypto.randomUUID`, it also works on plain HTTP, as when a phone visits a laptop. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/**
 * Writes that must reach the server, in order. Each is stored before it is sent and removed only once it is answered.
 *
 * An item may go out twice, after a lost answer or from two windows. It takes effect once, because the server
 * recognizes a repeat. Each item has a key of its own, so windows never overwrite each other's.
 *
 * @template T
 */
export class Outbox {
  changed = new Topic();
  /** @type {Topic<{item: T, error: ApiError}>} */
  refused = new Topic();
  #session;
  #prefix;
  #batchSize;
  #deliver;
  #job;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {object} kind
   * @param {string} kind.name
   * @param {number} kind.batchSize
   * @param {(items: T[]) => Promise<(ApiError | null)[]>} kind.deliver One outcome per item; null is success.
   */
  constructor(session, signal, { name, batchSize, deliver }) {
    this.#session = session;
    this.#prefix = `outbox/${name}/`;
    this.#batchSize = batchSize;
    this.#deliver = deliver;
    this.#job = new Job(() => this.#send(), signal);
    session.store.changed.on((key) => key.startsWith(this.#prefix) && this.changed.emit(), signal);
  }

  /** What is waiting, oldest first. */
  get items() {
    return this.#entries().map(({ item }) => item);
  }

  /**
   * @param {T} item
   * @returns {boolean} False if there is no room, and the item was not taken.
   */
  add(item) {
    const entries = this.#entries();
    const position = (entries.at(-1)?.position ?? 0) + 1;
    const stored = entries.length < CAPACITY && this.#session.keep(this.#prefix + randomId(), { position, item });
    this.flush();
    return stored;
  }

  flush() {
    return this.#job.run();
  }

  #entries() {
    const { store } = this.#session;
    return store
      .keys()
      .filter((key) => key.startsWith(this.#prefix))
      .flatMap((key) => {
        const entry = /** @type {{position: number, item: T} | undefined} */ (store.get(key));
        return entry ? [{ key, ...entry }] : [];
      })
      .sort((a, b) => a.position - b.position);
  }

  async #send() {
    for (let batch; (batch = this.#entries().slice(0, this.#batchSize)).length > 0;) {
      const items = batch.map(({ item }) => item);
      const outcomes = await this.#deliver(items).catch((error) => {
        if (error instanceof ApiError && !isUnauthorized(error)) return items.map(() => error);
        throw error;
      });
      batch.forEach(({ key, item }, index) => {
        const error = outcomes[index];
        if (error?.temporary) return;
        this.#session.store.remove(key);
        if (error) this.refused.emit({ item, error });
      });
      const setback = outcomes.find((error) => error?.temporary);
      if (setback) throw setback;
    }
  }
}
