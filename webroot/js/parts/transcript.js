/** @import { Client } from '../protocol/client.js' */
/** @import { Conversation } from '../protocol/conversation.js' */
/** @import { Message } from '../protocol/types.js' */
/** @import { Row } from '../ui/dom.js' */
import { h, reconcile, watch } from '../ui/dom.js';
import { day, isolate, timeOfDay } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { avatar } from '../ui/photo.js';
import { iconButton, spinner } from '../ui/widgets.js';

const PAUSE_MS = 30 * 60_000;
const NEAR_END_PX = 80;
const ONLY_EMOJI = /^(\p{Extended_Pictographic}(\p{Emoji_Modifier}|\ufe0f|\u200d\p{Extended_Pictographic})*){1,3}$/u;
const STATUS_ICONS = /** @type {const} */ ({ Sending: 'clock', Sent: 'check', Read: 'checks' });

/**
 * @param {string} side `mine` or `theirs`, and any further classes.
 * @param {string} speaker
 * @param {{clientId: string, text: string, sentAt?: string}} message
 * @returns {Row} Keyed by `clientId`, so a pending message and its stored self are one row.
 */
function bubble(side, speaker, { clientId, text, sentAt }) {
  const build = () => {
    const body = h('p.bubble', { dir: 'auto', title: sentAt ? timeOfDay(sentAt) : '' }, text);
    body.classList.toggle('emoji', ONLY_EMOJI.test(text));
    return h('li', { className: `message ${side}` }, h('span.unseen', `${speaker}: `), body);
  };
  return { key: `${side.split(' ')[0]}/${clientId}`, state: side, build };
}

/**
 * @param {keyof typeof STATUS_ICONS} status
 * @returns {Row}
 */
const receipt = (status) => ({ key: status, build: () => h('li.receipt', icon(STATUS_ICONS[status]), status) });

/**
 * @param {Message} message
 * @param {Message | undefined} previous
 * @returns {Row[]}
 */
function timeMark({ seq, sentAt }, previous) {
  if (previous && Date.parse(sentAt) - Date.parse(previous.sentAt) < PAUSE_MS) return [];
  return [
    { key: `time/${seq}`, state: day(sentAt), build: () => h('li.time-mark', `${day(sentAt)}, ${timeOfDay(sentAt)}`) },
  ];
}

/**
 * @param {Client} client
 * @param {Conversation} conversation
 * @returns {Row[]}
 */
function rows({ inbox, session }, { match, messages, typing }) {
  const mine = messages.filter(({ senderId }) => senderId === session.userId);
  const stored = new Set(mine.map(({ clientId }) => clientId));
  const pending = inbox.outbox.items.filter(({ matchId, clientId }) => matchId === match.id && !stored.has(clientId));
  const last = messages.at(-1);
  const result = messages.flatMap((message, index) => [
    ...timeMark(message, messages[index - 1]),
    message.senderId === session.userId ? bubble('mine', 'You', message) : bubble('theirs', match.user.name, message),
  ]);
  result.push(...pending.map((message) => bubble('mine pending', 'You', message)));
  if (pending.length > 0) result.push(receipt('Sending'));
  else if (last?.senderId === session.userId) result.push(receipt(last.seq <= match.theirReadSeq ? 'Read' : 'Sent'));
  if (typing) {
    const label = { role: 'img', ariaLabel: `${match.user.name} is typing` };
    result.push({
      key: 'typing',
      build: () => h('li.message.theirs', h('p.bubble.typing', label, h('i'), h('i'), h('i'))),
    });
  }
  return result;
}

/**
 * The messages of a chat. The scroller is laid out from the bottom, so it rests at `scrollTop` 0, follows new messages,
 * and stays put when history is added above.
 *
 * @param {Client} client
 * @param {Conversation} conversation
 * @param {AbortSignal} signal
 */
export function transcript(client, conversation, signal) {
  const top = h('div.transcript-top');
  const list = h('ol');
  const scroller = h('div.scroller', { tabIndex: 0, role: 'region', ariaLabel: 'Messages' }, h('div', top, list));
  const toEnd = () => scroller.scrollTo({ top: 0 });
  const jump = iconButton('down', 'Jump to the latest message', toEnd);

  function beginning() {
    const { user, createdAt } = conversation.match;
    return h(
      'div.beginning',
      avatar(user),
      h('h2', `You matched with ${isolate(user.name)}`),
      h('p.muted', day(createdAt)),
    );
  }

  function followScroll() {
    const atEnd = -scroller.scrollTop < NEAR_END_PX;
    jump.hidden = atEnd;
    jump.classList.toggle('news', conversation.match.unread > 0);
    if (atEnd && !document.hidden) conversation.markRead();
  }

  const nearTop = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && conversation.loadOlder(), {
    root: scroller,
    rootMargin: '300px',
  });
  let firstSeq = 0;

  function render() {
    const { messages, match } = conversation;
    const loading = conversation.hasOlder || (messages.length === 0 && match.lastSeq > 0);
    const offline = client.socket.status === 'offline';
    const waiting = () =>
      offline ? h('small.muted', 'Earlier messages load once you are online.') : spinner('Loading earlier messages');
    reconcile(top, [{ key: 'top', state: [loading, offline, match.user], build: loading ? waiting : beginning }]);
    reconcile(list, rows(client, conversation));
    followScroll();
    if (messages[0] && messages[0].seq !== firstSeq) {
      firstSeq = messages[0].seq;
      // Observing afresh reports again, in case a page of history did not fill the window.
      nearTop.disconnect();
      nearTop.observe(top);
    }
  }

  conversation.open(signal);
  scroller.onscroll = followScroll;
  document.addEventListener('visibilitychange', followScroll, { signal });
  signal.addEventListener('abort', () => nearTop.disconnect());
  watch([client.inbox.changed, client.inbox.outbox.changed, client.socket.statusChanged], render, signal);
  return { element: h('div.transcript', scroller, jump), toEnd };
}
