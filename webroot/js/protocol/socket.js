/** @import { Session } from './session.js' */
/** @import { ClientFrame, ServerFrame } from './types.js' */
import { backOff } from './job.js';
import { Topic } from './topic.js';

const HEARTBEAT_MS = 15_000;
const TOKEN_EXPIRED = 4100;
const TOKEN_INVALID = 4200;
const TOO_MANY_SOCKETS = 4300;

/** The live connection. It reconnects by itself and says `resync` each time, because events were missed meanwhile. */
export class Socket {
  /** @type {'starting' | 'online' | 'offline' | 'displaced'} */
  status = 'starting';
  statusChanged = new Topic();
  /** @type {Topic<ServerFrame>} */
  frames = new Topic();

  /** @type {WebSocket | null} */
  #socket = null;
  /** The token that the open socket was last given. @type {string | undefined} */
  #token;
  /** @type {string | undefined} */
  #refusedToken;
  #heard = false;
  #failures = 0;
  #timer = 0;
  #session;
  #signal;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal Closes the socket for good.
   */
  constructor(session, signal) {
    this.#session = session;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#close());
  }

  /** Connects now, unless connected. */
  connect() {
    if (this.#socket || this.#signal.aborted) return;
    clearTimeout(this.#timer);
    const socket = (this.#socket = new WebSocket(`${this.#session.origin.replace(/^http/, 'ws')}/v1/ws`));
    socket.onopen = () => this.#authenticate(socket);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.lost(code);
    this.#expectTraffic(socket);
  }

  /**
   * Gives up on the connection and schedules the next.
   *
   * @param {number} [code] The close code, if there was one.
   */
  lost(code) {
    // For an invalid token too, a refresh settles it: the session ends if that is refused as well.
    if (code === TOKEN_EXPIRED || code === TOKEN_INVALID) this.#refusedToken = this.#token;
    this.#close();
    // Reconnecting unasked would displace another device, which would then displace this one.
    if (code === TOO_MANY_SOCKETS) return this.#become('displaced');
    this.#timer = setTimeout(() => this.connect(), backOff(++this.#failures));
    this.#become('offline');
  }

  /** @param {ClientFrame} frame Dropped while offline. What must arrive goes through an outbox. */
  send(frame) {
    if (this.status === 'online') this.#socket?.send(JSON.stringify(frame));
  }

  /** @param {WebSocket} socket */
  async #authenticate(socket) {
    const token = await this.#session.accessToken(this.#refusedToken).catch(() => null);
    if (socket !== this.#socket || token === this.#token) return;
    if (!token) return this.lost();
    this.#token = token;
    socket.send(JSON.stringify({ type: 'auth', token }));
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    this.#heard = true;
    if (frame.type !== 'ready') return this.frames.emit(frame);
    if (this.status === 'online') return;
    this.#failures = 0;
    this.#become('online');
    this.frames.emit({ type: 'resync' });
  }

  /**
   * A dead link can look open for minutes, so silence for one heartbeat counts as a close.
   *
   * @param {WebSocket} socket
   */
  #expectTraffic(socket) {
    this.#heard = false;
    this.#timer = setTimeout(() => {
      if (!this.#heard) return this.lost();
      this.#expectTraffic(socket);
      this.send({ type: 'ping' });
      this.#authenticate(socket);
    }, HEARTBEAT_MS);
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.#token = undefined;
  }

  /** @param {Socket['status']} status */
  #become(status) {
    this.status = status;
    this.statusChanged.emit();
  }
}
