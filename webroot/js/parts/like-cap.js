/** @import { Deck } from '../protocol/deck.js' */
import { dialogIsOpen, openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { day, timeOfDay } from '../ui/format.js';
import { emptyState } from '../ui/widgets.js';

/** @param {Deck} deck */
export function showLikeCap({ likesResumeAt }) {
  if (!likesResumeAt || dialogIsOpen()) return;
  const title = 'You’re out of likes for now';
  const when = `${day(likesResumeAt).toLowerCase()} at ${timeOfDay(likesResumeAt)}`;
  openDialog('sheet', title, (close) =>
    emptyState(
      'clock',
      title,
      `You can like again ${when}. Anyone you couldn’t like stays in your deck.`,
      h('a.button.primary', { href: '#/matches', onclick: close }, 'Talk to your matches'),
      h('button.button.quiet', { onclick: close }, 'Keep looking'),
    ),
  );
}
