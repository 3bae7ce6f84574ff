/** @import { Client } from '../protocol/client.js' */
/** @import { Conversation } from '../protocol/conversation.js' */
/** @import { Row } from '../ui/dom.js' */
import { h, reconcile, watch } from '../ui/dom.js';
import { timeOrDay } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { avatar, picture } from '../ui/photo.js';
import { countBadge, emptyState, spinner } from '../ui/widgets.js';
import { contains } from '../ui/search.js';

const SEARCHABLE_FROM = 8;
/** Rows are added in steps as the end scrolls into view, so thousands of matches cost no more than a few. */
const STEP = 40;

/** @param {Conversation} conversation */
function chatLink({ match }) {
  const href = `#/chat/${match.id}`;
  return { href, ariaCurrent: location.hash === href ? 'page' : null };
}

/**
 * @param {Conversation} conversation
 * @returns {Row}
 */
function newMatchRow(conversation) {
  const { id, user } = conversation.match;
  const link = chatLink(conversation);
  const build = () => h('li', h('a.new-match', link, picture(user, user.photos[0]?.thumbnailUrl), h('bdi', user.name)));
  return { key: id, state: [user, link], build };
}

/**
 * @param {Conversation} conversation
 * @param {string} userId One's own.
 * @returns {Row}
 */
function conversationRow(conversation, userId) {
  const { match, typing } = conversation;
  const { user, unread, lastMessage } = match;
  const link = chatLink(conversation);
  const when = timeOrDay(lastMessage?.sentAt ?? match.createdAt);
  const build = () => {
    const said = [lastMessage?.senderId === userId && 'You: ', h('bdi', lastMessage?.text)];
    const preview = typing ? h('span.preview.accent', 'typing…') : h('span.preview', said);
    const row = h(
      'a.conversation',
      link,
      avatar(user),
      h('bdi.name', user.name),
      h('span.when', when),
      preview,
      countBadge(unread),
    );
    row.classList.toggle('unread', unread > 0);
    return h('li', row);
  };
  return { key: match.id, state: [user, unread, lastMessage?.text, match.lastSeq, typing, when, link], build };
}

/**
 * @param {string} title
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
function section(title, list, signal) {
  const count = h('span.count');
  const element = h('section', h('h2.eyebrow', title, ' ', count), list);
  /** @type {Row[]} */
  let rows = [];
  let shown = STEP;
  const end = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    shown += STEP;
    show(rows);
  });
  signal.addEventListener('abort', () => end.disconnect());

  /** @param {Row[]} all */
  function show(all) {
    rows = all;
    element.hidden = rows.length === 0;
    count.textContent = String(rows.length);
    reconcile(list, rows.slice(0, shown));
    end.disconnect();
    if (rows.length > shown) for (const row of [...list.children].slice(-STEP / 4)) end.observe(row);
  }
  return { element, show };
}

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {'h1' | 'h2'} heading
 */
export function matchList({ inbox, session }, signal, heading) {
  const query = h('input', {
    type: 'search',
    placeholder: 'Search by name',
    ariaLabel: 'Search matches',
    oninput: render,
  });
  const search = h('div.search', icon('search'), query);
  const fresh = section('New matches', h('ul.new-matches'), signal);
  const talking = section('Messages', h('ul'), signal);
  const notice = h('div.notice');

  function nothingFound() {
    if (query.value) return h('p.muted', 'Nobody by that name.');
    if (!inbox.complete) return spinner('Loading matches');
    return emptyState('heart', 'No matches yet', 'When someone you like likes you back, you’ll find them here.');
  }

  function render() {
    const all = inbox.conversations;
    const found = all.filter(({ match }) => contains(match.user.name, query.value));
    search.hidden = all.length < SEARCHABLE_FROM && !query.value;
    fresh.show(found.filter(({ match }) => match.lastSeq === 0).map(newMatchRow));
    talking.show(found.filter(({ match }) => match.lastSeq > 0).map((each) => conversationRow(each, session.userId)));
    reconcile(
      notice,
      found.length > 0 ? [] : [{ key: 'none', state: [query.value, inbox.complete], build: nothingFound }],
    );
  }

  watch([inbox.changed], render, signal);
  addEventListener('hashchange', render, { signal });
  return h(
    'div.match-list',
    h('header.page-head', h(heading, 'Matches')),
    search,
    fresh.element,
    talking.element,
    notice,
  );
}
