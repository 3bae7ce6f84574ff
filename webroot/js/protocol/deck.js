/** @import { Session } from './session.js' */
/** @import { Card, Decision, Match, Swipe, SwipeResult } from './types.js' */
import { ApiError } from './http.js';
import { Job } from './job.js';
import { Outbox } from './outbox.js';
import { Topic } from './topic.js';

const FETCHED = 30;
const REFILL_BELOW = 10;

/** The cards in hand. A swipe takes effect here at once and reaches the server through the outbox. */
export class Deck {
  changed = new Topic();
  /** @type {Topic<Match>} */
  matched = new Topic();
  /** @type {Card[]} */
  cards = [];
  /** Nobody who fits is left. */
  exhausted = false;
  /** Why the last fetch failed, if it did. @type {ApiError | null} */
  failure = null;

  /** A fetch only peeks, so its answer still holds whoever was swiped while it ran. @type {Set<string>} */
  #gone = new Set();
  #keepTop = true;
  #saved;
  #session;
  #refill;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {Card[]} saved From the last visit; dealt only if the server is out of reach.
   */
  constructor(session, signal, saved = []) {
    this.#session = session;
    this.#saved = saved;
    this.#refill = new Job(
      () => this.#fetch(),
      signal,
      (error) => this.#failed(error),
    );
    /** @type {Outbox<Swipe>} */
    this.outbox = new Outbox(session, signal, { name: 'swipes', batchSize: 30, deliver: (all) => this.#deliver(all) });
    this.outbox.changed.on(() => {
      const waiting = this.outbox.items;
      this.drop(waiting.map(({ userId }) => userId));
      if (waiting.length === 0 && this.cards.length < REFILL_BELOW) this.refill();
    }, signal);
    this.outbox.refused.on(({ error }) => {
      if (error.code !== 'like_cap') return;
      session.keep('likesResumeAt', Date.now() + error.retryAfter * 1000);
      // The like was not recorded, so the person is still on top of the server's deck.
      this.reset();
    }, signal);
  }

  /** When the like cap lifts, or null while likes are left. */
  get likesResumeAt() {
    const time = Number(this.#session.store.get('likesResumeAt'));
    return time > Date.now() ? time : null;
  }

  /**
   * @param {string} userId
   * @param {Decision} decision
   */
  swipe(userId, decision) {
    return this.outbox.add({ userId, decision });
  }

  refill() {
    return this.#refill.run();
  }

  /** Deals afresh, for when the cards in hand may no longer fit. */
  reset() {
    this.cards = this.#saved = [];
    this.#keepTop = false;
    this.exhausted = false;
    this.failure = null;
    this.changed.emit();
    return this.refill();
  }

  /** @param {string[]} userIds */
  drop(userIds) {
    for (const userId of userIds) this.#gone.add(userId);
    this.cards = this.cards.filter(({ userId }) => !this.#gone.has(userId));
    this.changed.emit();
  }

  save() {
    return this.cards.length > 0 ? this.cards : this.#saved;
  }

  async #fetch() {
    const kept = Number(this.#keepTop);
    this.#keepTop = true;
    this.#gone = new Set(this.outbox.items.map(({ userId }) => userId));
    const limit = Math.min(100, FETCHED + this.#gone.size);
    /** @type {{cards: Card[], exhausted: boolean}} */
    const { cards, exhausted } = await this.#session.request('GET', `/v1/deck?limit=${limit}`);
    // The top card stays on top: swapping it under a moving thumb would like the wrong person.
    const top = this.cards.slice(0, kept).map((held) => cards.find(({ userId }) => userId === held.userId) ?? held);
    this.cards = [...top, ...cards.filter(({ userId }) => userId !== top[0]?.userId)];
    this.exhausted = exhausted;
    this.failure = null;
    this.#saved = [];
    this.drop([]);
  }

  /** @param {ApiError} error */
  #failed(error) {
    this.failure = error;
    this.cards = error.temporary ? this.save() : [];
    this.#saved = [];
    this.drop([]);
  }

  /** @param {Swipe[]} swipes */
  async #deliver(swipes) {
    /** @type {{results: SwipeResult[]}} */
    const { results } = await this.#session.request('POST', '/v1/swipes', { swipes });
    for (const { match } of results) if (match) this.matched.emit(match);
    return results.map((result) => (result.status === 200 ? null : new ApiError(result)));
  }
}
