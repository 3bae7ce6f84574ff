/** @import { Client } from '../protocol/client.js' */
/** @import { Decision } from '../protocol/types.js' */
/** @import { Screen } from '../routes.js' */
import { cardStack } from '../parts/card-stack.js';
import { showLikeCap } from '../parts/like-cap.js';
import { openPerson, ownCard } from '../parts/person.js';
import { safetyActions } from '../parts/safety.js';
import { logo } from '../ui/brand.js';
import { dialogIsOpen } from '../ui/dialog.js';
import { h, isTyping, reconcile, watch } from '../ui/dom.js';
import { explain } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { avatar } from '../ui/photo.js';
import { announce, toast, toastError } from '../ui/toast.js';
import { emptyState } from '../ui/widgets.js';

const LOOK_AGAIN_MS = 30_000;

/** @type {Screen} */
export function discover({ client }, signal) {
  const { deck, me } = client;
  const stack = cardStack(decide);
  const notice = h('div.notice', { role: 'status' });
  const photosNeeded = h('a.nudge', { href: '#/profile' }, 'Add photos so that people can see you');
  const buttons = h(
    'div.decisions',
    h('button.decision.pass', { ariaLabel: 'Pass', onclick: () => decide('pass') }, icon('close')),
    h('button.decision.details', { ariaLabel: 'Full profile', onclick: showDetails }, icon('person')),
    h('button.decision.like', { ariaLabel: 'Like', onclick: () => decide('like') }, icon('heart')),
  );
  const hints = h(
    'p.hints',
    h('kbd', '←'),
    'Pass',
    h('kbd', '→'),
    'Like',
    h('kbd', '↓'),
    'Next photo',
    h('kbd', '↑'),
    'Profile',
  );
  const table = h('div.table', { tabIndex: -1 }, stack.element, buttons, hints, notice);

  /** @param {Decision} decision */
  function decide(decision) {
    const [person, next] = deck.cards;
    if (!person) return false;
    if (decision === 'like' && deck.likesResumeAt) {
      showLikeCap(deck);
      return false;
    }
    if (!deck.swipe(person.userId, decision)) {
      toast('Too many swipes are waiting to be sent. Try again once you are online.');
      return false;
    }
    stack.throwTop(decision);
    announce(
      `${decision === 'like' ? 'Liked' : 'Passed on'} ${person.name}.${next ? ` Next: ${next.name}, ${next.age}.` : ''}`,
    );
    return true;
  }

  function showDetails() {
    const [person] = deck.cards;
    if (person) openPerson(person, safetyActions(client, person));
  }

  function render() {
    const empty = deck.cards.length === 0;
    if (empty && buttons.contains(document.activeElement)) table.focus();
    stack.show(deck.cards);
    table.classList.toggle('bare', empty);
    photosNeeded.hidden = !me.profile.missing.includes('photos');
    const state = [me.profile.paused, deck.exhausted, deck.failure?.code];
    reconcile(notice, empty ? [{ key: 'why', state, build: () => whyEmpty(client) }] : []);
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => decide('pass'),
    ArrowRight: () => decide('like'),
    ArrowDown: stack.nextPhoto,
    ArrowUp: showDetails,
  };
  addEventListener(
    'keydown',
    (event) => {
      const elsewhere = dialogIsOpen() || isTyping() || document.activeElement?.closest('aside');
      if (!keys[event.key] || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      // A key held down would spend the day's likes in seconds.
      if (!event.repeat) keys[event.key]?.();
    },
    { signal },
  );
  const timer = setInterval(() => deck.exhausted && !document.hidden && deck.refill(), LOOK_AGAIN_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  watch([deck.changed, me.changed], render, signal);
  deck.refill();
  return h('div.discover', h('header', logo(), h('h1.unseen', 'Discover')), photosNeeded, table);
}

/** @param {Client} client */
function whyEmpty({ deck, me }) {
  if (me.profile.paused) {
    const resume = h(
      'button.button.primary',
      { onclick: () => me.update({ paused: false }).catch(toastError) },
      'Show me again',
    );
    return emptyState(
      'pause',
      'You’re taking a break',
      'Nobody new sees you while you’re paused. Your chats go on.',
      resume,
    );
  }
  const again = h('button.button.quiet', { onclick: () => deck.reset() }, 'Look again');
  if (deck.failure) return emptyState('clock', 'Can’t load more people', explain(deck.failure), again);
  if (!deck.exhausted)
    return h(
      'div.empty.searching',
      h('div.halo', avatar(ownCard(me.profile))),
      h('p.muted', 'Finding people near you…'),
    );
  return emptyState(
    'flame',
    'That’s everyone for now',
    `There is nobody new within ${me.profile.preferences.maxDistanceKm} km who fits. We never widen your search without asking.`,
    h('a.button.primary', { href: '#/settings' }, 'Change who I see'),
    again,
  );
}
