// Decides what the window shows: the welcome page, onboarding, the app, or the demo's side-by-side view.

/** @import { Config } from './protocol/types.js' */
import { keepForOffline } from './offline.js';
import { Client } from './protocol/client.js';
import { call } from './protocol/http.js';
import { Job } from './protocol/job.js';
import { isUsable } from './protocol/me.js';
import { Session, signedInUser } from './protocol/session.js';
import { onboarding } from './screens/onboarding.js';
import { SIDE_BY_SIDE, sideBySide } from './screens/side-by-side.js';
import { welcome } from './screens/welcome.js';
import { shell } from './shell.js';
import { deviceStore, personStore, seat } from './storage.js';
import { followTheme } from './theme.js';
import { splash } from './ui/brand.js';
import { Slot } from './ui/dom.js';
import { brokenPhoto, retryPhotos } from './ui/photo.js';
import { toast } from './ui/toast.js';

const RENEW_LINKS_EVERY_MS = 60_000;

const forever = new AbortController().signal;
const root = new Slot(/** @type {HTMLElement} */ (document.getElementById('app')), forever);
let config = /** @type {Config | undefined} */ (deviceStore.get('config'));
let userId = signedInUser(personStore);
let showing = '';

function render() {
  const current = config;
  const wanted = JSON.stringify([current, userId, location.hash === SIDE_BY_SIDE]);
  if (wanted === showing) return;
  showing = wanted;
  root.show((signal) => {
    if (!current) return splash();
    if (current.demo && !seat && location.hash === SIDE_BY_SIDE) return sideBySide();
    return userId ? signedIn(current, new Session(location.origin, personStore, userId), signal) : welcome(current);
  });
}

/**
 * @param {Config} serverConfig
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function signedIn(serverConfig, session, signal) {
  const view = new Slot(document.createElement('div'), signal);
  view.show(() => splash());
  new Job(async () => {
    const app = { client: await Client.start(session, signal), config: serverConfig };
    followBrowser(app.client, signal);
    const enter = () => view.show((inner) => shell(app, inner));
    if (isUsable(app.client.me.profile)) enter();
    else view.show((inner) => onboarding(app, inner, enter));
  }, signal).run();
  return view.element;
}

/**
 * Tells the client what only the browser knows.
 *
 * @param {Client} client
 * @param {AbortSignal} signal
 */
function followBrowser(client, signal) {
  addEventListener('online', () => client.wake(), { signal });
  addEventListener('focus', () => client.wake(), { signal });
  addEventListener('offline', () => client.socket.lost(), { signal });
  addEventListener('pagehide', () => client.save(), { signal });
  document.addEventListener('visibilitychange', () => (document.hidden ? client.save() : client.wake()), { signal });

  client.socket.statusChanged.on(() => client.socket.status === 'online' && retryPhotos(), signal);
  let renewedAt = -Infinity;
  brokenPhoto.on(() => {
    if (client.socket.status !== 'online' || Date.now() - renewedAt < RENEW_LINKS_EVERY_MS) return;
    renewedAt = Date.now();
    client.catchUp();
  }, signal);
}

personStore.changed.on((key) => {
  if (key !== 'tokens' || signedInUser(personStore) === userId) return;
  userId = signedInUser(personStore);
  if (!userId) {
    history.replaceState(null, '', '#/');
    toast('You are signed out.');
  }
  render();
}, forever);
addEventListener('hashchange', render);
followTheme(forever);
render();

let attempts = 0;
new Job(async () => {
  attempts++;
  config = await call('GET', '/v1/config');
  deviceStore.set('config', config);
  render();
  // A page that started without the server came from the cache, and may be an old release.
  if (!seat && attempts === 1) keepForOffline();
}, forever).run();
