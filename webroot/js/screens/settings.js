/** @import { App, Screen } from '../routes.js' */
import { describePlace, placePicker } from '../parts/place-picker.js';
import { preferenceFields } from '../parts/profile-fields.js';
import { seat } from '../storage.js';
import { THEMES, chooseTheme, currentTheme } from '../theme.js';
import { confirmed, openDialog } from '../ui/dialog.js';
import { h, watch } from '../ui/dom.js';
import { choices } from '../ui/form.js';
import { capitalize, explain } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { toastError } from '../ui/toast.js';
import { page, panel } from '../ui/widgets.js';
import { SIDE_BY_SIDE } from './side-by-side.js';

const SAVE_AFTER_MS = 400;

/** @type {Screen} */
export const settings = (app, signal) =>
  page(
    h('h1', 'Settings'),
    panel('Who you see', preferences(app)),
    panel('Who sees you', visibility(app, signal)),
    panel('Appearance', appearance()),
    panel('Account', account(app)),
  );

/** @param {App} app Saves by itself, once a slider has come to rest. */
function preferences({ client: { me }, config }) {
  const wanted = preferenceFields(config, me.profile);
  const problem = h('p.problem', { role: 'alert' });
  let timer = 0;

  /** @param {unknown} error */
  function notSaved(error) {
    if (problem.isConnected) problem.textContent = `Not saved. ${explain(error)}`;
    else toastError(error);
  }

  function onchange() {
    clearTimeout(timer);
    problem.textContent = wanted.problem();
    if (!wanted.problem()) timer = setTimeout(() => me.update(wanted.value()).catch(notSaved), SAVE_AFTER_MS);
  }

  return h('div.form', { onchange }, wanted.elements, problem);
}

/**
 * @param {App} app
 * @param {AbortSignal} signal
 */
function visibility({ client: { me }, config }, signal) {
  const place = h('small.muted');
  const paused = h('input.switch', { type: 'checkbox', role: 'switch' });

  function render() {
    place.textContent = me.profile.location && describePlace(config, me.profile.location);
    paused.checked = me.profile.paused;
  }

  function move() {
    openDialog('sheet', 'Location', (close) => [
      h('h2', 'Where are you?'),
      placePicker(config, (location) => me.update({ location }).then(close)),
      h('button.button.quiet', { onclick: close }, 'Cancel'),
    ]);
  }

  paused.onchange = () => me.update({ paused: paused.checked }).catch(toastError).finally(render);
  watch([me.changed], render, signal);
  return h(
    'div.rows',
    h('button.row', { onclick: move }, icon('pin'), h('span', 'Location'), place, icon('forward')),
    h('label.row', icon('pause'), h('span', 'Take a break', h('small.muted', 'Hides you from new people')), paused),
    h('a.row', { href: '#/blocked' }, icon('block'), h('span', 'Blocked people'), icon('forward')),
  );
}

function appearance() {
  const theme = choices({ label: 'Theme', type: 'radio', options: THEMES, name: capitalize, chosen: [currentTheme()] });
  theme.element.onchange = () => theme.values().forEach(chooseTheme);
  return theme.element;
}

/** @param {App} app */
function account({ client: { session, deck, inbox }, config }) {
  const address = h('small.muted');
  // Offline, the row goes without the address.
  /** @type {Promise<{email: string | null}>} */
  const own = session.request('GET', '/v1/account');
  own.then(({ email }) => (address.textContent = email)).catch(() => {});

  /** @param {boolean} everywhere */
  async function signOut(everywhere) {
    const unsent = deck.outbox.items.length + inbox.outbox.items.length > 0;
    const text = unsent
      ? 'Swipes and messages that are still waiting to be sent will be lost.'
      : 'Your matches and chats will be here when you come back.';
    const title = everywhere ? 'Sign out on every device?' : 'Sign out?';
    if (await confirmed({ title, text, action: 'Sign out' })) await session.signOut(everywhere).catch(toastError);
  }

  return h(
    'div.rows',
    config.demo &&
      !seat &&
      h(
        'a.row.wide-only',
        { href: SIDE_BY_SIDE },
        icon('pair'),
        h('span', 'Play two people side by side'),
        icon('forward'),
      ),
    h('button.row', { onclick: () => signOut(false) }, icon('leave'), h('span', 'Sign out', address)),
    h('button.row', { onclick: () => signOut(true) }, icon('leave'), h('span', 'Sign out on every device')),
  );
}
