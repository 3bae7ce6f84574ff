/** @import { Client } from '../protocol/client.js' */
import { h, reconcile, watch } from '../ui/dom.js';
import { plural } from '../ui/format.js';

/**
 * Says when the app is offline, and what is waiting to be sent.
 *
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function connectionBanner(client, signal) {
  const { socket, deck, inbox } = client;
  const element = h('div.connection', { role: 'status' });

  function describe() {
    if (socket.status === 'displaced') return 'Kindling is open in too many places.';
    if (socket.status !== 'offline') return '';
    const waiting = Object.entries({ swipe: deck.outbox.items.length, message: inbox.outbox.items.length })
      .filter(([, count]) => count > 0)
      .map(([noun, count]) => plural(count, noun));
    return waiting.length > 0 ? `Offline. ${waiting.join(' and ')} waiting.` : 'Offline. Reconnecting…';
  }

  function render() {
    const text = describe();
    const retry = socket.status === 'displaced' ? 'Use it here' : 'Retry';
    const build = () => h('p', text, h('button.link', { onclick: () => client.wake() }, retry));
    reconcile(element, text ? [{ key: 'banner', state: text, build }] : []);
  }

  watch([socket.statusChanged, deck.outbox.changed, inbox.outbox.changed], render, signal);
  return element;
}
