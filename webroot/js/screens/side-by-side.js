/** @import { Tokens } from '../protocol/types.js' */
import { call } from '../protocol/http.js';
import { signIn, signedInUser } from '../protocol/session.js';
import { seatStore } from '../storage.js';
import { embers, logo } from '../ui/brand.js';
import { fill, h } from '../ui/dom.js';
import { toastError } from '../ui/toast.js';

export const SIDE_BY_SIDE = '#/side-by-side';

const SEATS = ['left', 'right'].map((name) => ({ name, store: seatStore(name) }));

/** Two whole copies of the app, each with its own person, storage and socket. */
export function sideBySide() {
  const phones = h('div.phones');
  const showPhones = () =>
    fill(
      phones,
      SEATS.map(({ name }) => h('iframe', { src: `/?seat=${name}`, title: `The ${name} phone` })),
    );

  async function newCouple() {
    /** @type {{people: Tokens[]}} */
    const { people } = await call('POST', '/v1/demo/couple');
    fill(phones);
    SEATS.forEach(({ store }, index) => people[index] && signIn(store, people[index]));
    showPhones();
  }

  if (SEATS.every(({ store }) => signedInUser(store))) showPhones();
  else newCouple().catch(toastError);

  const intro = h(
    'div.intro',
    logo(),
    h('h1', 'Two phones, one ', h('span.glow', 'spark')),
    h('p', 'Like each other, then chat. Matches, typing and read receipts all travel through the server.'),
    h('button.button.primary', { onclick: () => newCouple().catch(toastError) }, 'Start with a new couple'),
    h('a.button.quiet', { href: '#/' }, 'Leave'),
  );
  return h('main.side-by-side.night', embers(30), intro, phones);
}
