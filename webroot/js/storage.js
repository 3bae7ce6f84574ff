/** @import { Store } from './protocol/types.js' */
import { Topic } from './protocol/topic.js';

/**
 * @param {Storage} storage
 * @param {string} prefix
 * @returns {Store}
 */
function webStore(storage, prefix) {
  /** @type {Topic<string>} */
  const changed = new Topic();
  addEventListener('storage', ({ storageArea, key }) => {
    if (storageArea === storage && key?.startsWith(prefix)) changed.emit(key.slice(prefix.length));
  });
  return {
    changed,
    keys: () => Object.keys(storage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : [])),
    get: (key) => JSON.parse(storage.getItem(prefix + key) ?? 'null') ?? undefined,
    set(key, value) {
      try {
        storage.setItem(prefix + key, JSON.stringify(value));
      } catch {
        return false;
      }
      changed.emit(key);
      return true;
    },
    remove(key) {
      storage.removeItem(prefix + key);
      changed.emit(key);
    },
  };
}

/** Which frame of the side-by-side view this page is, if it is one. */
export const seat = parent === window ? null : new URLSearchParams(location.search).get('seat');

/** @param {string} name Seats last as long as their tab, and never touch the visitor's own sign-in. */
export const seatStore = (name) => webStore(sessionStorage, `kindling/seat/${name}/`);

/** The signed-in person's data, emptied at sign-out. */
export const personStore = seat ? seatStore(seat) : webStore(localStorage, 'kindling/person/');

/** What is about no person, and outlasts a sign-out. */
export const deviceStore = webStore(localStorage, 'kindling/device/');
