/** @import { Block } from '../protocol/types.js' */
/** @import { Screen } from '../routes.js' */
import { fill, h, reconcile } from '../ui/dom.js';
import { day, explain, isolate } from '../ui/format.js';
import { toast, toastError } from '../ui/toast.js';
import { backLink, emptyState, page, spinner } from '../ui/widgets.js';

/** @type {Screen} */
export function blocked({ client: { session } }) {
  const list = h('ul.rows', { tabIndex: -1 });
  const end = h('div.notice');
  /** @type {Block[]} */
  let blocks = [];
  /** @type {string | null} */
  let cursor = '';

  async function loadMore() {
    fill(end, spinner('Loading'));
    try {
      /** @type {{blocks: Block[], next: string | null}} */
      const found = await session.request(
        'GET',
        `/v1/blocks?limit=50${cursor && `&cursor=${encodeURIComponent(cursor)}`}`,
      );
      blocks = [...blocks, ...found.blocks];
      cursor = found.next;
      render();
    } catch (error) {
      fill(
        end,
        h('p.problem', { role: 'alert' }, explain(error)),
        h('button.button.quiet', { onclick: loadMore }, 'Try again'),
      );
    }
  }

  /** @param {Block} block */
  function row({ userId, name, blockedAt }) {
    const shown = name ?? 'Someone who has left';
    const unblock = async () => {
      await session.request('DELETE', `/v1/blocks/${userId}`);
      blocks = blocks.filter((block) => block.userId !== userId);
      render();
      toast(`You unblocked ${isolate(shown)}.`);
    };
    const button = { ariaLabel: `Unblock ${shown}`, onclick: () => unblock().catch(toastError) };
    return h(
      'li.row',
      h('span', h('bdi', shown), h('small.muted', day(blockedAt))),
      h('button.button.quiet.small', button, 'Unblock'),
    );
  }

  function render() {
    reconcile(
      list,
      blocks.map((block) => ({ key: block.userId, build: () => row(block) })),
    );
    if (cursor) fill(end, h('button.button.quiet', { onclick: loadMore }, 'Show more'));
    else
      fill(
        end,
        blocks.length === 0 &&
          emptyState('block', 'Nobody is blocked', 'You can block someone from their profile or your chat.'),
      );
  }

  loadMore();
  return page(
    [backLink('#/settings'), h('h1', 'Blocked people')],
    h('p.muted', 'Unblocking takes someone off this list. It does not bring back a match, or put them in your deck.'),
    list,
    end,
  );
}
