// The pieces that show one person: on a card, in a sheet, beside a chat.

/** @import { Card, Profile } from '../protocol/types.js' */
/** @import { Action } from '../ui/dialog.js' */
import { actionList, openDialog } from '../ui/dialog.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { picture, prefetch } from '../ui/photo.js';
import { iconButton } from '../ui/widgets.js';

/**
 * One's own profile as others get it.
 *
 * @param {Profile} profile
 * @returns {Card}
 */
export function ownCard({ userId, name, birthDate, bio, photos }) {
  /** @param {string} date As the number YYYYMMDD. */
  const digits = (date) => Number(date.slice(0, 10).replaceAll('-', ''));
  const today = new Date().toISOString();
  const age = Math.floor((digits(today) - digits(birthDate ?? today)) / 10_000);
  return { userId, name: name ?? '', age, bio, photos, distanceKm: 1 };
}

/** @param {Card} person Tapping either half turns the page. */
export function gallery(person) {
  const { photos } = person;
  const frame = h('div.frame');
  const bars = photos.map(() => h('i'));
  let index = 0;

  /** @param {number} step */
  function turn(step) {
    index = (index + step + photos.length) % photos.length || 0;
    fill(frame, picture(person, photos[index]?.url, `Photo ${index + 1} of ${photos.length}`));
    bars.forEach((bar, at) => bar.classList.toggle('current', at === index));
    prefetch(photos[index + 1]?.url);
  }

  turn(0);
  return h(
    'div.gallery',
    frame,
    photos.length > 1 && [
      h('div.bars', bars),
      h('button.turn.previous', { ariaLabel: 'Previous photo', onclick: () => turn(-1) }, icon('back')),
      h('button.turn.next', { ariaLabel: 'Next photo', onclick: () => turn(1) }, icon('forward')),
    ],
  );
}

/** @param {Card} person */
export const caption = ({ name, age, distanceKm, bio }) =>
  h(
    'div.caption',
    h('h2', h('bdi.name', name), ' ', h('span.age', String(age))),
    h('p.distance', icon('pin'), `${distanceKm} km away`),
    bio && h('p.bio', { dir: 'auto' }, bio),
  );

/**
 * @param {Card} person
 * @param {Action[]} actions
 * @param {() => void} close
 */
export const personDetails = (person, actions, close = () => {}) =>
  h('div.person', gallery(person), caption(person), actions.length > 0 && actionList(actions, close));

/**
 * @param {Card} person
 * @param {Action[]} actions
 */
export function openPerson(person, actions) {
  openDialog('sheet person-sheet', person.name, (close) => [
    iconButton('close', 'Close', close),
    personDetails(person, actions, close),
  ]);
}
