/** @import { Client } from '../protocol/client.js' */
/** @import { Match } from '../protocol/types.js' */
import { embers, flame } from '../ui/brand.js';
import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { isolate } from '../ui/format.js';
import { picture } from '../ui/photo.js';
import { ownCard } from './person.js';

/**
 * @param {Client} client
 * @param {Match} match
 */
export function celebrate(client, { id, user }) {
  const portraits = [ownCard(client.me.profile), user].map((person) =>
    h('div.portrait', picture(person, person.photos[0]?.url)),
  );
  openDialog('celebration night', `It’s a match with ${user.name}`, (close) => [
    embers(36),
    h('div.couple', portraits, flame()),
    h('h2', 'It’s a ', h('span.glow', 'match')),
    h('p', `You and ${isolate(user.name)} like each other.`),
    h('a.button.primary', { href: `#/chat/${id}`, onclick: close }, 'Say hello'),
    h('button.button.quiet', { onclick: close }, 'Keep swiping'),
  ]);
}
