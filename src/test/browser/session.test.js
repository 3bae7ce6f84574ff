import assert from 'node:assert/strict';
import { setMaxListeners } from 'node:events';
import { test } from 'node:test';
import { Client } from '../../../webroot/js/protocol/client.js';
import { Session, signIn } from '../../../webroot/js/protocol/session.js';
import { Topic } from '../../../webroot/js/protocol/topic.js';
import { eventually, match } from './support/server.js';
import { bubbles, connecting, heading, shows, stage, storedKeys, write } from './support/stage.js';

const { server, signedIn } = stage({ env: { KINDLING_AUTH_ACCESS_TOKEN_LIFE: '3s' } });

const refreshToken = (page) => page.evaluate(() => JSON.parse(localStorage['kindling/person/tokens']).refreshToken);

async function twoTabs(t) {
  const [me, other] = await server.town('Me', 'Ada');
  const route = `#/chat/${(await match(me, other)).id}`;
  const first = await signedIn(t, me, route);
  const second = await first.context().newPage();
  await connecting(second, () => second.goto(`/${route}`));
  return { me, first, second };
}

test('two tabs stay signed in and connected while tokens expire, though a refresh’s answer is lost', async (t) => {
  const { first, second } = await twoTabs(t);
  await first.context().route('**/v1/auth/token', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const tokens = new Set();
  const sent = [];
  await eventually(async () => {
    sent.push(`Message ${sent.length}`);
    await write(sent.length % 2 ? first : second, sent.at(-1));
    for (const tab of [first, second]) await shows(bubbles(tab), sent);
    assert.ok(tokens.add(await refreshToken(first)).size >= 3);
  });
  for (const tab of [first, second]) await shows(tab.locator('.receipt'), ['Sent']);
});

test('a session ended elsewhere signs every tab out and empties the storage', async (t) => {
  const { me, first, second } = await twoTabs(t);
  await first.getByRole('textbox').fill('Private');
  await me.call('POST', '/v1/auth/sign-out', { everywhere: true });
  for (const tab of [first, second]) await heading(tab, 'Come on in').waitFor();
  assert.deepEqual(await storedKeys(first), []);
});

test('the protocol matches and chats with no browser around it', async (t) => {
  const [me, other] = await server.town('Me', 'Ada');
  await other.like(me);
  const values = new Map();
  const store = {
    changed: new Topic(),
    keys: () => [...values.keys()],
    get: (key) => values.get(key),
    set(key, value) {
      values.set(key, value);
      store.changed.emit(key);
      return true;
    },
    remove(key) {
      values.delete(key);
      store.changed.emit(key);
    },
  };
  const life = new AbortController();
  setMaxListeners(0, life.signal);
  t.after(() => life.abort());
  signIn(store, await me.newSession());
  const client = await Client.start(new Session(server.url, store, me.userId), life.signal);
  client.inbox.matched.on(({ id }) => client.inbox.send(id, 'Hello!'), life.signal);
  await client.deck.refill();
  client.deck.swipe(client.deck.cards[0].userId, 'like');
  await eventually(() => assert.equal(client.inbox.conversations[0].messages[0].text, 'Hello!'));
});
