/** @import { Client } from '../protocol/client.js' */
/** @import { Card } from '../protocol/types.js' */
/** @import { Action } from '../ui/dialog.js' */
/** @import { IconName } from '../ui/icons.js' */
import { confirmed } from '../ui/dialog.js';
import { isolate } from '../ui/format.js';
import { toast, toastError } from '../ui/toast.js';

/**
 * What one can do about a person, wherever they are shown.
 *
 * @param {Client} client
 * @param {Card} person
 * @param {string} [matchId]
 * @returns {Action[]}
 */
export function safetyActions(client, person, matchId) {
  const name = isolate(person.name);

  /**
   * @param {{label: string, icon: IconName, text: string, done: string}} words
   * @param {() => Promise<void>} act
   */
  const irreversible = ({ label, icon, text, done }, act) => ({
    label,
    icon,
    async run() {
      if (!(await confirmed({ title: `${label} ${name}?`, text, action: label }))) return;
      await act().then(() => {
        if (matchId) location.replace('#/matches');
        toast(done);
      }, toastError);
    },
  });

  const block = irreversible(
    {
      label: 'Block',
      icon: 'block',
      text: 'You will never be shown to each other again, and any conversation ends. They are not told why.',
      done: `You blocked ${name}.`,
    },
    () => client.block(person.userId),
  );
  if (!matchId) return [block];
  const unmatch = irreversible(
    {
      label: 'Unmatch',
      icon: 'unlink',
      text: 'The conversation disappears for both of you, and you cannot match again.',
      done: `You unmatched ${name}.`,
    },
    () => client.unmatch(matchId),
  );
  return [unmatch, block];
}
