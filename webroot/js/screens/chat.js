/** @import { Client } from '../protocol/client.js' */
/** @import { Conversation } from '../protocol/conversation.js' */
/** @import { Screen } from '../routes.js' */
import { composer } from '../parts/composer.js';
import { openPerson, personDetails } from '../parts/person.js';
import { safetyActions } from '../parts/safety.js';
import { transcript } from '../parts/transcript.js';
import { closeDialogs, openMenu } from '../ui/dialog.js';
import { Slot, focusView, h, reconcile, watch } from '../ui/dom.js';
import { avatar } from '../ui/photo.js';
import { backLink, emptyState, iconButton, spinner } from '../ui/widgets.js';

/** @type {Screen} */
export function chat({ client }, signal, matchId) {
  const { inbox } = client;
  const view = new Slot(h('div.contents'), signal);
  let showing = '';

  function render() {
    const conversation = inbox.find(matchId);
    const before = showing;
    showing = conversation ? 'chat' : inbox.complete || before === 'chat' || before === 'ended' ? 'ended' : 'loading';
    if (showing === before) return;
    if (before === 'chat') closeDialogs();
    view.show((inner) => {
      if (conversation) return conversationView(client, conversation, inner);
      const back = h('a.button.quiet', { href: '#/matches' }, 'Back to matches');
      if (showing === 'loading') return [h('h1.unseen', 'Chat'), h('div.empty', spinner('Loading'), back)];
      return [
        h('h1.unseen', 'Conversation ended'),
        emptyState('unlink', 'This conversation has ended', 'You are no longer matched.', back),
      ];
    });
    focusView(view.element);
  }

  watch([inbox.changed], render, signal);
  return view.element;
}

/**
 * @param {Client} client
 * @param {Conversation} conversation
 * @param {AbortSignal} signal
 */
function conversationView(client, conversation, signal) {
  const { id, user } = conversation.match;
  const actions = safetyActions(client, user, id);
  const face = h('span');
  const beside = h('section.beside', { ariaLabel: 'Their profile' });
  const messages = transcript(client, conversation, signal);

  function render() {
    const person = conversation.match.user;
    reconcile(face, [{ key: 'face', state: person, build: () => avatar(person) }]);
    reconcile(beside, [{ key: 'person', state: person, build: () => personDetails(person, actions) }]);
  }

  watch([client.inbox.changed], render, signal);
  const showProfile = () => openPerson(conversation.match.user, actions);
  const header = h(
    'header',
    backLink('#/matches'),
    h('h1', h('button.who', { onclick: showProfile }, face, h('bdi.name', user.name))),
    iconButton('more', 'Options', () =>
      openMenu(user.name, [{ label: 'View profile', icon: 'person', run: showProfile }, ...actions]),
    ),
  );
  return h(
    'div.chat',
    h('div.thread', header, messages.element, composer(client, conversation, signal, messages.toEnd)),
    beside,
  );
}
