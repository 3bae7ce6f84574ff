/** @import { Session } from './session.js' */
/** @import { Socket } from './socket.js' */
/** @import { Match, Message } from './types.js' */
import { Job } from './job.js';

const PAGE = 50;
const TYPING_SHOWN_MS = 5000;
const TYPING_SENT_EVERY_MS = 3000;

/**
 * @typedef {object} Surroundings
 * @property {Session} session
 * @property {Socket} socket
 * @property {AbortSignal} signal
 * @property {() => void} changed
 */

/** One match and its messages. Events and answers arrive late, twice or never, so state only ever moves forwards. */
export class Conversation {
  /** Whether the other person is typing. */
  typing = false;
  #open = false;
  #typingTimer = 0;
  #typedAt = -Infinity;
  #around;
  #newer;
  #older;

  /**
   * @param {Surroundings} around
   * @param {Match} match
   * @param {Message[]} messages Ascending, with no gap. Older ones may be left out.
   */
  constructor(around, match, messages = []) {
    this.#around = around;
    this.match = match;
    this.messages = messages;
    this.#newer = new Job(() => this.#fetchNewer(), around.signal);
    this.#older = new Job(() => this.#fetchOlder(), around.signal);
  }

  get heldSeq() {
    return this.messages.at(-1)?.seq ?? 0;
  }

  get hasOlder() {
    return (this.messages[0]?.seq ?? 1) > 1;
  }

  /** @param {AbortSignal} signal Until then the conversation is on screen, and holds all the history it loads. */
  open(signal) {
    this.#open = true;
    this.#newer.run();
    signal.addEventListener('abort', () => (this.#open = false));
  }

  loadOlder() {
    return this.#older.run();
  }

  markRead() {
    if (this.heldSeq <= this.match.readSeq) return;
    this.#around.socket.send({ type: 'read', matchId: this.match.id, seq: this.heldSeq });
    this.#update({ readSeq: this.heldSeq });
  }

  /** Call on every keystroke. */
  sayTyping() {
    if (performance.now() - this.#typedAt < TYPING_SENT_EVERY_MS) return;
    this.#typedAt = performance.now();
    this.#around.socket.send({ type: 'typing', matchId: this.match.id });
  }

  /** @param {Match} fetched It may be older than events already applied. */
  applyMatch(fetched) {
    const held = this.match;
    // Read while offline: the server has yet to hear of it.
    if (held.readSeq > fetched.readSeq) this.#around.socket.send({ type: 'read', matchId: held.id, seq: held.readSeq });
    this.#update({
      ...(fetched.lastSeq >= held.lastSeq ? fetched : { user: fetched.user }),
      readSeq: Math.max(held.readSeq, fetched.readSeq),
      theirReadSeq: Math.max(held.theirReadSeq, fetched.theirReadSeq),
    });
    this.#newer.run();
  }

  /** @param {Message} message */
  async applyMessage(message) {
    const theirs = message.senderId !== this.#around.session.userId;
    this.#append([message]);
    if (message.seq > this.match.lastSeq) {
      if (theirs) this.applyTyping(false);
      else this.#typedAt = -Infinity;
      this.#update({ lastSeq: message.seq, lastMessage: message, unread: this.match.unread + Number(theirs) });
    }
    await this.#newer.run();
  }

  /** @param {{userId: string, seq: number}} mark */
  applyRead({ userId, seq }) {
    const field = userId === this.#around.session.userId ? 'readSeq' : 'theirReadSeq';
    if (seq > this.match[field]) this.#update({ [field]: seq });
  }

  /** @param {boolean} typing */
  applyTyping(typing) {
    clearTimeout(this.#typingTimer);
    if (typing) this.#typingTimer = setTimeout(() => this.applyTyping(false), TYPING_SHOWN_MS);
    this.typing = typing;
    this.#around.changed();
  }

  /** @param {Partial<Match>} change */
  #update(change) {
    const match = { ...this.match, ...change };
    this.match = { ...match, unread: Math.max(0, Math.min(match.unread, match.lastSeq - match.readSeq)) };
    this.#around.changed();
  }

  /** @param {Message[]} messages Only the very next `seq` is taken. */
  #append(messages) {
    for (const message of messages) if (message.seq === this.heldSeq + 1) this.messages.push(message);
    if (!this.#open) this.messages = this.messages.slice(-PAGE);
    this.#around.changed();
  }

  async #fetchNewer() {
    // History that nobody has looked at stays on the server.
    while (this.heldSeq < this.match.lastSeq && (this.#open || this.heldSeq > 0)) {
      const page = await this.#fetch(this.heldSeq > 0 ? `after=${this.heldSeq}` : '');
      if (page.length === 0) return;
      if (this.heldSeq === 0) this.messages = page;
      this.#append(page);
    }
  }

  async #fetchOlder() {
    const first = this.messages[0];
    if (!first || !this.hasOlder) return;
    const page = await this.#fetch(`before=${first.seq}`);
    if (this.messages[0] === first) this.messages = [...page, ...this.messages];
    this.#around.changed();
  }

  /** @param {string} range */
  async #fetch(range) {
    /** @type {{messages: Message[]}} */
    const page = await this.#around.session.request(
      'GET',
      `/v1/matches/${this.match.id}/messages?limit=${PAGE}&${range}`,
    );
    return page.messages;
  }
}
