/** @import { Client } from '../protocol/client.js' */
/** @import { Conversation } from '../protocol/conversation.js' */
/** @import { UnsentMessage } from '../protocol/types.js' */
import { h } from '../ui/dom.js';
import { plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';

const LONGEST = 4000;

/**
 * Puts a refused message back in front of whatever has been typed since.
 *
 * @param {Client} client
 * @param {UnsentMessage} message
 */
export function restoreDraft({ session }, { matchId, text }) {
  const key = `draft/${matchId}`;
  session.keep(key, [text, session.store.get(key)].filter(Boolean).join('\n'));
}

/**
 * The box to write in. Its draft outlasts leaving the chat and reloading.
 *
 * @param {Client} client
 * @param {Conversation} conversation
 * @param {AbortSignal} signal
 * @param {() => void} onSent
 */
export function composer({ inbox, session }, conversation, signal, onSent) {
  const key = `draft/${conversation.match.id}`;
  const touch = matchMedia('(pointer: coarse)').matches;
  const input = h('textarea', {
    rows: 1,
    dir: 'auto',
    placeholder: 'Write a message',
    ariaLabel: `Message to ${conversation.match.user.name}`,
    autofocus: !touch,
  });
  const button = h('button.send', { type: 'submit', ariaLabel: 'Send' }, icon('send'));
  const problem = h('p.problem', { role: 'alert' });
  const element = h('form.composer', problem, input, button);

  function showDraft() {
    const draft = String(session.store.get(key) ?? '');
    if (input.value !== draft) input.value = draft;
    review();
  }

  function review() {
    const excess = [...input.value.trim()].length - LONGEST;
    problem.textContent = excess > 0 ? `That is ${plural(excess, 'character')} too long.` : '';
    button.disabled = excess > 0 || input.value.trim() === '';
    input.style.height = 'auto';
    if (input.value) input.style.height = `${input.scrollHeight}px`;
  }

  input.oninput = () => {
    review();
    if (!input.value) return session.store.remove(key);
    session.keep(key, input.value);
    conversation.sayTyping();
  };
  input.onkeydown = (event) => {
    // A touch keyboard has no Shift+Enter, so there Enter breaks the line. In an IME it picks a word.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || touch) return;
    event.preventDefault();
    element.requestSubmit();
  };
  // Keeps a phone's keyboard up.
  button.onpointerdown = (event) => event.preventDefault();
  element.onsubmit = (event) => {
    event.preventDefault();
    if (button.disabled) return;
    if (!inbox.send(conversation.match.id, input.value.trim())) {
      problem.textContent = 'Too much is waiting to be sent. Try again once you are online.';
      return;
    }
    session.store.remove(key);
    input.focus();
    onSent();
  };

  session.store.changed.on((changed) => changed === key && showDraft(), signal);
  // Its height can be measured only once it is on the page.
  queueMicrotask(showDraft);
  return element;
}
