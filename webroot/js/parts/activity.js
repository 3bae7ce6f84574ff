/** @import { Client } from '../protocol/client.js' */
import { dialogIsOpen } from '../ui/dialog.js';
import { isTyping } from '../ui/dom.js';
import { explain, isolate } from '../ui/format.js';
import { announce, toast, toastError } from '../ui/toast.js';
import { celebrate } from './celebration.js';
import { restoreDraft } from './composer.js';
import { showLikeCap } from './like-cap.js';

/**
 * Tells the person what happens in the background, whichever screen they are on.
 *
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function announceActivity(client, signal) {
  const { inbox, deck } = client;

  inbox.matched.on((match) => {
    // A dialog would take the keyboard away in mid-sentence.
    if (dialogIsOpen() || isTyping()) toast(`You matched with ${isolate(match.user.name)}`, `#/chat/${match.id}`);
    else celebrate(client, match);
  }, signal);

  inbox.received.on(({ match, message }) => {
    const name = isolate(match.user.name);
    announce(location.hash === `#/chat/${match.id}` ? `${name}: ${message.text}` : `New message from ${name}`);
  }, signal);

  inbox.outbox.refused.on(({ item, error }) => {
    if (error.status === 404) return toast('A message was not sent, because that match has ended.');
    restoreDraft(client, item);
    toast(`Not sent. ${explain(error)}`, `#/chat/${item.matchId}`);
  }, signal);

  deck.outbox.refused.on(({ error }) => {
    if (error.code === 'like_cap') showLikeCap(deck);
    // Already decided on another device: that decision stands, and there is nothing to put right.
    else if (error.code !== 'already_decided') toastError(error);
  }, signal);
}
