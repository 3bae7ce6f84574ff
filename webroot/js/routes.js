// Every screen of the signed-in app. A feature adds its line here.

/** @import { Client } from './protocol/client.js' */
/** @import { Config } from './protocol/types.js' */
/** @import { IconName } from './ui/icons.js' */
import { blocked } from './screens/blocked.js';
import { chat } from './screens/chat.js';
import { discover } from './screens/discover.js';
import { matches } from './screens/matches.js';
import { profile } from './screens/profile.js';
import { settings } from './screens/settings.js';

/** @typedef {{client: Client, config: Config}} App */

/**
 * Builds the screen for `#/NAME` or `#/NAME/ID`. The signal aborts when the person leaves it.
 *
 * @typedef {(app: App, signal: AbortSignal, id: string) => HTMLElement} Screen
 */

/**
 * @typedef {object} Route
 * @property {string} name
 * @property {string} title
 * @property {Screen} screen
 * @property {IconName} [icon] Gives the route a tab.
 * @property {(client: Client) => number} [badge] The count on that tab.
 * @property {string} [under] The tab that it belongs to. On a phone such a screen covers the tab bar.
 */

/** The first is the home screen. @type {[Route, ...Route[]]} */
export const ROUTES = [
  { name: 'discover', title: 'Discover', screen: discover, icon: 'flame' },
  {
    name: 'matches',
    title: 'Matches',
    screen: matches,
    icon: 'chat',
    badge: ({ inbox }) => inbox.conversations.filter(({ match }) => match.unread > 0).length,
  },
  { name: 'chat', title: 'Chat', screen: chat, under: 'matches' },
  { name: 'profile', title: 'Profile', screen: profile, icon: 'person' },
  { name: 'settings', title: 'Settings', screen: settings, icon: 'sliders' },
  { name: 'blocked', title: 'Blocked people', screen: blocked, under: 'settings' },
];
