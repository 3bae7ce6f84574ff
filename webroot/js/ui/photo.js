/** @import { Card } from '../protocol/types.js' */
import { Topic } from '../protocol/topic.js';
import { h } from './dom.js';
import { initial } from './format.js';

/** A photo failed to load. Its link may have expired. */
export const brokenPhoto = new Topic();

/** @typedef {Pick<Card, 'userId' | 'name' | 'photos'>} Pictured */

/**
 * A photo over the person's monogram, which shows while it loads, if it fails, and for people with none.
 *
 * @param {Pictured} person
 * @param {string} [url]
 */
export function picture({ userId, name }, url, alt = '') {
  const element = h('span.picture', h('span.monogram', { ariaHidden: 'true' }, initial(name)));
  const hash = [...userId].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 997, 0);
  element.style.setProperty('--hue', `${(hash % 80) - 25}`);
  if (!url) return element;
  const image = element.appendChild(h('img', { draggable: false, alt, src: url }));
  image.onerror = () => {
    image.hidden = true;
    brokenPhoto.emit();
  };
  return element;
}

/** For when the links were good and the connection was not. */
export function retryPhotos() {
  for (const image of document.images) if (image.hidden) Object.assign(image, { hidden: false, src: image.src });
}

/** @param {Pictured} person */
export const avatar = (person) => h('span.avatar', picture(person, person.photos[0]?.thumbnailUrl));

/** @param {string | undefined} url Will be wanted soon. */
export function prefetch(url) {
  if (url) new Image().src = url;
}
