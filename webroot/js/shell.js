/** @import { App } from './routes.js' */
import { announceActivity } from './parts/activity.js';
import { connectionBanner } from './parts/connection-banner.js';
import { matchList } from './parts/match-list.js';
import { ROUTES } from './routes.js';
import { logo } from './ui/brand.js';
import { closeDialogs } from './ui/dialog.js';
import { Slot, byWidth, focusView, h, watch } from './ui/dom.js';
import { icon } from './ui/icons.js';

import { countBadge } from './ui/widgets.js';

function currentRoute() {
  const [, name, id = ''] = location.hash.split('/');
  return { route: ROUTES.find((route) => route.name === name) ?? ROUTES[0], id };
}

/**
 * The frame around every signed-in screen: tabs, the match list on a wide window, and the router.
 *
 * @param {App} app
 * @param {AbortSignal} signal
 */
export function shell(app, signal) {
  const { client } = app;
  const main = new Slot(h('main'), signal);
  const tabs = ROUTES.flatMap((route) => {
    if (!route.icon) return [];
    const badge = h('span');
    return {
      route,
      badge,
      link: h('a.tab', { href: `#/${route.name}` }, icon(route.icon), h('span', route.title), badge),
    };
  });
  const element = h(
    'div.shell',
    h(
      'nav.tabs',
      { ariaLabel: 'Main' },
      logo(),
      tabs.map(({ link }) => link),
    ),
    connectionBanner(client, signal),
    main.element,
    byWidth(
      signal,
      (wide, inner) => wide && h('aside.sidebar', { ariaLabel: 'Matches' }, matchList(client, inner, 'h2')),
    ),
  );

  function showCounts() {
    let total = 0;
    for (const { route, badge } of tabs) {
      const count = route.badge?.(client) ?? 0;
      badge.replaceChildren(countBadge(count));
      total += count;
    }
    document.title = `${total > 0 ? `(${total}) ` : ''}${currentRoute().route.title} · Kindling`;
  }

  function navigate() {
    const { route, id } = currentRoute();
    closeDialogs();
    element.classList.toggle('nested', Boolean(route.under));
    for (const tab of tabs) tab.link.ariaCurrent = tab.route.name === (route.under ?? route.name) ? 'page' : null;
    main.show((inner) => route.screen(app, inner, id));
    showCounts();
    queueMicrotask(() => focusView(main.element));
  }

  navigate();
  addEventListener('hashchange', () => !signal.aborted && navigate(), { signal });
  watch([client.inbox.changed], showCounts, signal);
  announceActivity(client, signal);
  signal.addEventListener('abort', () => {
    closeDialogs();
    document.title = 'Kindling';
  });
  return element;
}
