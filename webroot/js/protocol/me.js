/** @import { Session } from './session.js' */
/** @import { Profile } from './types.js' */
import { Job } from './job.js';
import { Topic } from './topic.js';

/** @param {Profile} profile Lacking only photos still leaves the app usable. */
export const isUsable = (profile) => profile.missing.every((field) => field === 'photos');

/** One's own profile. Calls run one after another, so that a slow answer never replaces a newer one. */
export class Me {
  changed = new Topic();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #session;
  #reload;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {Profile} profile
   */
  constructor(session, signal, profile) {
    this.#session = session;
    this.profile = profile;
    this.#reload = new Job(() => this.#inTurn(() => session.request('GET', '/v1/me')), signal);
  }

  reload() {
    return this.#reload.run();
  }

  /** @param {Partial<Omit<Profile, 'userId' | 'photos' | 'missing'>>} change */
  update(change) {
    return this.#inTurn(() => this.#session.request('PATCH', '/v1/me', change));
  }

  /** @param {Blob} image */
  addPhoto(image) {
    return this.#changePhotos('POST', '', image);
  }

  /** @param {string} photoId */
  deletePhoto(photoId) {
    return this.#changePhotos('DELETE', `/${photoId}`);
  }

  /** @param {string[]} ids */
  orderPhotos(ids) {
    return this.#changePhotos('PUT', '/order', { ids });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async #changePhotos(method, path, body) {
    try {
      await this.#session.request(method, `/v1/me/photos${path}`, body);
    } finally {
      await this.reload();
    }
  }

  /** @param {() => Promise<Profile>} request */
  #inTurn(request) {
    const result = this.#last.then(request).then((profile) => {
      this.profile = profile;
      this.changed.emit();
    });
    this.#last = result.catch(() => {});
    return result;
  }
}
