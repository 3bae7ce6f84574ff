/** @import { Card, Decision } from '../protocol/types.js' */
import { h, reconcile } from '../ui/dom.js';
import { throwable } from '../ui/drag.js';
import { prefetch } from '../ui/photo.js';
import { caption, gallery } from './person.js';

const STACKED = 3;
const PREFETCHED = 8;

/** @param {Card} person */
export const personCard = (person) => h('article.card', { ariaLabel: person.name }, gallery(person), caption(person));

/** @param {(decision: Decision) => boolean} decide About the top card. False if it was not taken. */
export function cardStack(decide) {
  const pile = h('div.pile');
  const leaving = h('div.leaving', { inert: true });

  /** @param {Card} person */
  function build(person) {
    const card = personCard(person);
    card.append(
      h('span.stamp.like', { ariaHidden: 'true' }, 'Like'),
      h('span.stamp.pass', { ariaHidden: 'true' }, 'Pass'),
    );
    throwable(card, (direction) => decide(direction > 0 ? 'like' : 'pass'));
    return card;
  }

  return {
    element: h('div.stack', pile, leaving),

    /** @param {Card[]} people */
    show(people) {
      const rows = people
        .slice(0, STACKED)
        .map((person) => ({ key: person.userId, state: person, build: () => build(person) }));
      reconcile(pile, rows);
      [...pile.children].forEach((card, index) => card.toggleAttribute('inert', index > 0));
      for (const { photos } of people.slice(STACKED, PREFETCHED)) prefetch(photos[0]?.url);
    },

    /** @param {Decision} decision A copy flies off from where the top card is, so the next can be swiped at once. */
    throwTop(decision) {
      const copy = /** @type {HTMLElement | undefined} */ (pile.firstElementChild?.cloneNode(true));
      if (!copy) return;
      copy.classList.add(decision);
      leaving.append(copy);
      Promise.allSettled(copy.getAnimations().map(({ finished }) => finished)).then(() => copy.remove());
    },

    nextPhoto() {
      /** @type {HTMLElement | null | undefined} */ (pile.firstElementChild?.querySelector('.next'))?.click();
    },
  };
}
