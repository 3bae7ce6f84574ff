/** @import { Screen } from '../routes.js' */
import { matchList } from '../parts/match-list.js';
import { byWidth, h } from '../ui/dom.js';
import { emptyState } from '../ui/widgets.js';

/** On a wide window the list is already in the sidebar. @type {Screen} */
export const matches = ({ client }, signal) =>
  byWidth(signal, (wide, inner) => {
    if (!wide) return matchList(client, inner, 'h1');
    return [
      h('h1.unseen', 'Matches'),
      emptyState('chat', 'Keep the fire going', 'Choose a match to pick up the conversation.'),
    ];
  });
