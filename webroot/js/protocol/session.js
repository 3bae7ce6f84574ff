/** @import { Store, Tokens } from './types.js' */
import { ApiError, call, isUnauthorized } from './http.js';

/** @typedef {Tokens & {renewAt: number}} StoredTokens */

/** @param {Store} store */
const storedTokens = (store) => /** @type {StoredTokens | undefined} */ (store.get('tokens'));

/** @param {Store} store */
export const signedInUser = (store) => storedTokens(store)?.userId;

/**
 * @param {Store} store
 * @param {Tokens} tokens
 */
export function signIn(store, tokens) {
  if (signedInUser(store) !== tokens.userId) forget(store);
  store.set('tokens', { ...tokens, renewAt: Date.now() + tokens.expiresIn * 800 });
}

/**
 * Removes everything kept about the person. Tokens go first, which stops other windows from writing more.
 *
 * @param {Store} store
 */
export function forget(store) {
  store.remove('tokens');
  for (const key of store.keys()) store.remove(key);
}

/**
 * One person's authorized calls.
 *
 * Reusing an old refresh token ends the session, so tokens are read from the store at every use and never held in
 * memory, where another window's refresh would outdate them. Two windows that refresh at the same moment need no lock:
 * the server gives both the same new token.
 */
export class Session {
  /** @type {Promise<void> | null} */
  #refreshing = null;

  /**
   * @param {string} origin Such as `https://example.com`.
   * @param {Store} store
   * @param {string} userId
   */
  constructor(origin, store, userId) {
    this.origin = origin;
    this.store = store;
    this.userId = userId;
  }

  /**
   * @template [T=void]
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<T>}
   */
  async request(method, path, body) {
    const token = await this.accessToken();
    try {
      return await call(method, this.origin + path, body, token);
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
      return call(method, this.origin + path, body, await this.accessToken(token));
    }
  }

  /** @param {string} [refused] A token that the server has just turned down. */
  async accessToken(refused) {
    const { accessToken, refreshToken, renewAt } = this.#tokens();
    if (accessToken === refused || Date.now() >= renewAt) {
      await (this.#refreshing ??= this.#refresh(refreshToken).finally(() => (this.#refreshing = null)));
    }
    return this.#tokens().accessToken;
  }

  /**
   * Stores a value, unless the person has signed out: a late answer must leave nothing behind.
   *
   * @param {string} key
   * @param {unknown} value
   */
  keep(key, value) {
    return signedInUser(this.store) === this.userId && this.store.set(key, value);
  }

  /** Signing out here works offline too. Signing out everywhere rejects unless the server confirms it. */
  async signOut(everywhere = false) {
    await this.request('POST', '/v1/auth/sign-out', { everywhere }).catch((error) => {
      if (everywhere) throw error;
    });
    forget(this.store);
  }

  #tokens() {
    const tokens = storedTokens(this.store);
    if (tokens?.userId !== this.userId) throw new ApiError({ status: 401, code: 'unauthorized' });
    return tokens;
  }

  /** @param {string} refreshToken */
  async #refresh(refreshToken) {
    // A slow answer must not undo a later refresh, or a sign-out, by another window.
    const current = () => storedTokens(this.store)?.refreshToken === refreshToken;
    try {
      /** @type {Tokens} */
      const tokens = await call('POST', `${this.origin}/v1/auth/token`, { refreshToken });
      if (current()) signIn(this.store, tokens);
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
      if (current()) forget(this.store);
    }
  }
}
