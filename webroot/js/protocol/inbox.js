/** @import { Session } from './session.js' */
/** @import { Socket } from './socket.js' */
/** @import { Match, Message, ServerFrame, UnsentMessage } from './types.js' */
import { Conversation } from './conversation.js';
import { Job } from './job.js';
import { Outbox, randomId } from './outbox.js';
import { Topic } from './topic.js';

const SAVED_MATCHES = 100;
const SAVED_HISTORIES = 10;
const SAVED_MESSAGES = 30;

/** @typedef {{newestAt: number, conversations: {match: Match, messages: Message[]}[]}} SavedInbox */

/** @param {Conversation} conversation */
const activeAt = ({ match }) => Date.parse(match.lastMessage?.sentAt ?? match.createdAt);

/** Every match, kept current by events and, when some may have been missed, by reading the whole list. */
export class Inbox {
  changed = new Topic();
  /** Once per new match. @type {Topic<Match>} */
  matched = new Topic();
  /** A message from someone else, as it arrives. @type {Topic<{match: Match, message: Message}>} */
  received = new Topic();
  /** Whether the server's list has been read since the start. */
  complete = false;

  /** @type {Map<string, Conversation>} */
  #conversations = new Map();
  /** So that an answer which was under way brings no ended match back. @type {Set<string>} */
  #ended = new Set();
  /** A listed match made after this time is news. On a device's first sign-in none is. */
  #newestAt;
  #around;
  #catchUp;

  /**
   * @param {Session} session
   * @param {Socket} socket
   * @param {AbortSignal} signal
   * @param {SavedInbox} [saved]
   */
  constructor(session, socket, signal, saved) {
    this.#around = { session, socket, signal, changed: () => this.changed.emit() };
    this.#catchUp = new Job(() => this.#readList(), signal);
    this.#newestAt = saved?.newestAt ?? Number.MAX_SAFE_INTEGER;
    for (const { match, messages } of saved?.conversations ?? []) {
      this.#conversations.set(match.id, new Conversation(this.#around, match, messages));
    }
    /** @type {Outbox<UnsentMessage>} */
    this.outbox = new Outbox(session, signal, {
      name: 'messages',
      batchSize: 1,
      deliver: (messages) => Promise.all(messages.map((message) => this.#deliver(message))),
    });
    this.outbox.refused.on(({ error }) => error.status === 404 && this.catchUp(), signal);
    socket.frames.on((frame) => this.#apply(frame), signal);
  }

  /** Most recently active first. */
  get conversations() {
    return [...this.#conversations.values()].sort((a, b) => activeAt(b) - activeAt(a));
  }

  /** @param {string} matchId */
  find(matchId) {
    return this.#conversations.get(matchId);
  }

  catchUp() {
    return this.#catchUp.run();
  }

  /**
   * @param {string} matchId
   * @param {string} text
   */
  send(matchId, text) {
    return this.outbox.add({ matchId, clientId: randomId(), text });
  }

  /** @param {Match} match */
  add(match, news = true) {
    if (this.#ended.has(match.id)) return;
    const known = this.find(match.id);
    if (known) return known.applyMatch(match);
    this.#conversations.set(match.id, new Conversation(this.#around, match));
    this.changed.emit();
    if (news) this.matched.emit(match);
  }

  /** @param {string} matchId */
  remove(matchId) {
    this.#ended.add(matchId);
    this.#conversations.delete(matchId);
    this.#around.session.store.remove(`draft/${matchId}`);
    this.changed.emit();
  }

  /** @returns {SavedInbox} */
  save() {
    const conversations = this.conversations.slice(0, SAVED_MATCHES).map(({ match, messages }, index) => ({
      match,
      messages: index < SAVED_HISTORIES ? messages.slice(-SAVED_MESSAGES) : [],
    }));
    return { newestAt: this.complete ? this.#newestHeld() : this.#newestAt, conversations };
  }

  /** @param {ServerFrame} frame */
  #apply(frame) {
    if (frame.type === 'match') this.add(frame.match);
    if (frame.type === 'unmatch') this.remove(frame.matchId);
    if (frame.type === 'typing') this.find(frame.matchId)?.applyTyping(true);
    if (frame.type === 'read') this.find(frame.matchId)?.applyRead(frame);
    if (frame.type === 'message') this.#applyMessage(frame.message);
  }

  /** @param {Message} message */
  async #applyMessage(message) {
    const conversation = this.find(message.matchId);
    const lastSeq = conversation?.match.lastSeq ?? 0;
    // After a gap only the server knows the unread count, and what else was missed.
    if (!conversation || message.seq > lastSeq + 1) this.catchUp();
    if (conversation && message.seq > lastSeq && message.senderId !== this.#around.session.userId) {
      this.received.emit({ match: conversation.match, message });
    }
    await conversation?.applyMessage(message);
  }

  /** @param {UnsentMessage} message */
  async #deliver({ matchId, clientId, text }) {
    const { session } = this.#around;
    await this.#applyMessage(await session.request('POST', `/v1/matches/${matchId}/messages`, { clientId, text }));
    return null;
  }

  async #readList() {
    // A match that an event adds while the pages load is on none of them, and must not be dropped for that.
    const unlisted = new Set(this.#conversations.keys());
    for (let cursor = /** @type {string | null} */ (''); cursor !== null;) {
      const query = cursor && `&cursor=${encodeURIComponent(cursor)}`;
      /** @type {{matches: Match[], next: string | null}} */
      const page = await this.#around.session.request('GET', `/v1/matches?limit=100${query}`);
      for (const match of page.matches) {
        unlisted.delete(match.id);
        this.add(match, match.lastSeq === 0 && Date.parse(match.createdAt) > this.#newestAt);
      }
      cursor = page.next;
    }
    for (const matchId of unlisted) this.remove(matchId);
    this.#newestAt = this.#newestHeld();
    this.complete = true;
    this.changed.emit();
  }

  #newestHeld() {
    return this.conversations.reduce((newest, { match }) => Math.max(newest, Date.parse(match.createdAt)), 0);
  }
}
