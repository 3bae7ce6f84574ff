// The way into the protocol. Nothing in this folder touches the DOM: it needs fetch, WebSocket and a Store.

/** @import { SavedInbox } from './inbox.js' */
/** @import { Session } from './session.js' */
/** @import { Card, Profile } from './types.js' */
import { Deck } from './deck.js';
import { Inbox } from './inbox.js';
import { Me, isUsable } from './me.js';
import { Socket } from './socket.js';

/** A release that changes the snapshot's shape changes this key. */
const SNAPSHOT = 'snapshot-1';
const SAVE_AFTER_MS = 1000;

/** @typedef {{profile: Profile, cards?: Card[], inbox?: SavedInbox}} Snapshot */

/** @param {Profile} profile */
const deckCriteria = ({ gender, birthDate, location, preferences, paused }) =>
  JSON.stringify([gender, birthDate, location, preferences, paused]);

/** Everything that one signed-in person sees and does. */
export class Client {
  #saveTimer = 0;

  /**
   * Starts from what the last visit saved, so it works offline. Only a first start needs the server, and may reject.
   *
   * @param {Session} session
   * @param {AbortSignal} signal Stops the client.
   */
  static async start(session, signal) {
    const saved = /** @type {Snapshot | undefined} */ (session.store.get(SNAPSHOT));
    const client = new Client(session, signal, saved ?? { profile: await session.request('GET', '/v1/me') });
    client.socket.connect();
    // Not left to the socket's first resync: everything but live events works where WebSockets are blocked.
    client.catchUp();
    return client;
  }

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {Snapshot} snapshot
   */
  constructor(session, signal, snapshot) {
    this.session = session;
    this.socket = new Socket(session, signal);
    this.me = new Me(session, signal, snapshot.profile);
    this.deck = new Deck(session, signal, snapshot.cards);
    this.inbox = new Inbox(session, this.socket, signal, snapshot.inbox);

    this.socket.frames.on(({ type }) => type === 'resync' && this.catchUp(), signal);
    this.deck.matched.on((match) => this.inbox.add(match), signal);
    let criteria = deckCriteria(this.me.profile);
    this.me.changed.on(() => {
      const before = criteria;
      criteria = deckCriteria(this.me.profile);
      if (criteria !== before && isUsable(this.me.profile)) this.deck.reset();
    }, signal);
    for (const { changed } of [this.me, this.deck, this.inbox]) {
      changed.on(() => (this.#saveTimer ||= setTimeout(() => this.save(), SAVE_AFTER_MS)), signal);
    }
  }

  /** Sends what is waiting and reads everything afresh, which also renews photo links. */
  catchUp() {
    this.#flush();
    this.me.reload();
    this.inbox.catchUp();
    if (isUsable(this.me.profile)) this.deck.refill();
  }

  /** Call when the person or the network comes back. It cuts any back-off short. */
  wake() {
    this.socket.connect();
    this.#flush();
  }

  /** Keeps enough for an offline start. Call before the app is suspended. */
  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = 0;
    const { profile } = this.me;
    if (isUsable(profile)) this.session.keep(SNAPSHOT, { profile, cards: this.deck.save(), inbox: this.inbox.save() });
  }

  /** @param {string} matchId */
  async unmatch(matchId) {
    await this.session.request('DELETE', `/v1/matches/${matchId}`);
    this.inbox.remove(matchId);
  }

  /** @param {string} userId */
  async block(userId) {
    await this.session.request('PUT', `/v1/blocks/${userId}`);
    this.deck.drop([userId]);
    this.deck.refill();
    for (const { match } of this.inbox.conversations) if (match.user.userId === userId) this.inbox.remove(match.id);
  }

  #flush() {
    this.deck.outbox.flush();
    this.inbox.outbox.flush();
  }
}
