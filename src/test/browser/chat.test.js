import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, match } from './support/server.js';
import {
  DESKTOP,
  assertAccessible,
  bubbles,
  button,
  connecting,
  heading,
  link,
  readyForOffline,
  shows,
  stage,
  topCard,
  topName,
  write,
} from './support/stage.js';

const { server, signedIn } = stage();

const numbered = (count) => Array.from({ length: count }, (_, index) => `Message ${index + 1}`);
const draft = (page) => page.getByRole('textbox', { name: 'Message' });

async function chatting(t, theirName = 'Ada') {
  const [me, other] = await server.town('Me', theirName);
  const pair = await match(me, other);
  const page = await signedIn(t, me, `#/chat/${pair.id}`);
  await draft(page).waitFor();
  return { me, other, pair, page };
}

test('markup, right-to-left script, emoji and long words stay text and fit the screen', async (t) => {
  const name = `<img src=x>${'W'.repeat(50)}`;
  const { other, pair, page } = await chatting(t, name);
  const texts = ['<script>alert(1)</script>', 'مرحبا يا محمد!', '👩‍👩‍👧', 'ñ 李\nsecond line', 'W'.repeat(300)];
  for (const text of texts) await other.say(pair, text);
  await shows(bubbles(page), texts);
  await shows(page.locator('h1 .name'), [name]);
  assert.equal(
    await bubbles(page)
      .nth(1)
      .evaluate((bubble) => getComputedStyle(bubble).direction),
    'rtl',
  );
  const rightEdges = await page
    .locator('.bubble, .name, .icon-button')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
  assert.ok(Math.max(...rightEdges) <= 390);
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 844);
});

test('older history loads on scrolling up, without moving what is being read', async (t) => {
  const { other, pair, page } = await chatting(t);
  await page.goto('/#/matches');
  for (const text of numbered(120)) await other.say(pair, text);
  await shows(page.locator('.conversation .badge'), ['99+ unread']);
  await link(page, /Ada/).click();
  await shows(bubbles(page), numbered(120).slice(-50));
  const oldest = page.getByText('Message 71', { exact: true });
  const y = await oldest.evaluate((bubble) => {
    bubble.scrollIntoView({ block: 'center' });
    return bubble.getBoundingClientRect().y;
  });
  await shows(bubbles(page), numbered(120).slice(-100));
  assert.ok(Math.abs((await oldest.boundingBox()).y - y) < 10);
  await bubbles(page).first().scrollIntoViewIfNeeded();
  await shows(bubbles(page), numbered(120));
  await other.say(pair, 'Down here');
  await page.locator('.transcript .news').waitFor();
  assert.equal((await other.call('GET', `/v1/matches/${pair.id}`)).theirReadSeq, 120);
  await button(page, 'Jump to the latest message').click();
  await eventually(async () => assert.equal((await other.call('GET', `/v1/matches/${pair.id}`)).theirReadSeq, 121));
});

test('everything that happened while offline is caught up', async (t) => {
  const [me, ada, bea, cy] = await server.town('Me', 'Ada', 'Bea', 'Cy');
  const [withAda, withBea] = [await match(me, ada), await match(me, bea)];
  const page = await signedIn(t, me, `#/chat/${withAda.id}`, DESKTOP);
  await ada.say(withAda, 'Before');
  await shows(bubbles(page), ['Before']);
  await page.context().setOffline(true);
  await page.getByText('Offline.').waitFor();
  for (const text of numbered(60)) await ada.say(withAda, text);
  await bea.call('DELETE', `/v1/matches/${withBea.id}`);
  await match(me, cy);
  await shows(bubbles(page), ['Before']);
  await page.context().setOffline(false);
  await link(page, /You matched with .Cy/).waitFor();
  await shows(bubbles(page), ['Before', ...numbered(60)]);
  await shows(page.locator('.sidebar :is(.name, .new-match bdi)'), ['Cy', 'Ada']);
});

test('a lost event is noticed by the gap it leaves', async (t) => {
  const { other, pair, page } = await chatting(t);
  await other.say(pair, 'One');
  await page.routeWebSocket('**/v1/ws', (socket) => {
    socket.connectToServer().onMessage((frame) => frame.includes('"Two"') || socket.send(frame));
  });
  await page.reload();
  await write(page, 'Ready');
  await shows(page.locator('.receipt'), ['Sent']);
  await other.say(pair, 'Two');
  await other.say(pair, 'Three');
  await shows(bubbles(page), ['One', 'Ready', 'Two', 'Three']);
});

test('a message that meets a proxy’s 404, and then loses its answer, is retried and stored once', async (t) => {
  const { other, pair, page } = await chatting(t);
  await page.route('**/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.route('**/messages', (route) => route.fulfill({ status: 404, body: 'No such backend' }), { times: 1 });
  await write(page, 'Only once');
  await write(page, 'And then');
  await eventually(async () => assert.deepEqual(await other.history(pair), ['Only once', 'And then']));
  await shows(bubbles(page), ['Only once', 'And then']);
});

test('two tabs share one offline queue, which survives a reload and is sent once', async (t) => {
  const [me, ada, bea] = await server.town('Me', 'Ada', 'Bea');
  const pair = await match(me, ada);
  await bea.like(me);
  const first = await signedIn(t, me, `#/chat/${pair.id}`);
  const second = await first.context().newPage();
  await connecting(second, () => second.goto('/'));
  assert.equal(await topName(second), 'Bea');
  await readyForOffline(second);
  await first.context().setOffline(true);
  await write(first, 'From the first');
  await second.reload();
  await button(second, 'Like').click();
  await second.goto(`/#/chat/${pair.id}`);
  await write(second, 'From the second');
  const both = ['From the first', 'From the second'];
  await shows(bubbles(first), both);
  await first.getByText('Offline. 1 swipe and 2 messages waiting.').waitFor();
  await first.context().setOffline(false);
  for (const tab of [first, second]) await shows(tab.locator('.receipt'), ['Sent']);
  assert.deepEqual(await ada.history(pair), both);
  await eventually(async () => assert.equal((await bea.call('GET', '/v1/matches')).matches.length, 1));
});

test('a refused or overlong message is not lost, and a draft outlasts a reload', async (t) => {
  const { other, pair, page } = await chatting(t);
  await write(page, '🔥'.repeat(4002));
  await page.getByText('That is 2 characters too long.').waitFor();
  await write(page, 'Nul \0 here');
  await page.getByText('Not sent.').waitFor();
  await page.reload();
  await eventually(async () => assert.equal(await draft(page).inputValue(), 'Nul \0 here'));
  await write(page, '🔥'.repeat(4000));
  await eventually(async () => assert.deepEqual(await other.history(pair), ['🔥'.repeat(4000)]));
});

test('unmatching asks first', async (t) => {
  const { other, page } = await chatting(t);
  for (const [answer, left] of [
    ['Cancel', 1],
    ['Unmatch', 0],
  ]) {
    await button(page, 'Options').click();
    await button(page, 'Unmatch').click();
    await page
      .getByRole('dialog', { name: /^Unmatch/ })
      .getByRole('button', { name: answer })
      .click();
    await eventually(async () => assert.equal((await other.call('GET', '/v1/matches')).matches.length, left));
  }
  await heading(page, 'No matches yet').waitFor();
});

test('520 matches can all be searched, and rows are added on scrolling', async (t) => {
  const [me, ...others] = await server.town('Me', ...Array.from({ length: 520 }, (_, index) => `Person ${index}.`));
  const pairs = [await match(me, others[0])];
  for (let from = 1; from < others.length; from += 50) {
    pairs.push(...(await Promise.all(others.slice(from, from + 50).map((other) => match(me, other)))));
  }
  await Promise.all(others.slice(-60).map((other, index) => other.say(pairs.at(index - 60), 'Hello')));
  const page = await signedIn(t, me, '#/matches');
  await shows(page.locator('.count'), ['460', '60']);
  assert.equal(await page.locator('.conversation').count(), 40);
  await page.locator('.conversation').last().scrollIntoViewIfNeeded();
  await eventually(async () => assert.equal(await page.locator('.conversation').count(), 60));
  await page.getByLabel('Search matches').fill('person 0.');
  await shows(page.locator('.new-match bdi'), ['Person 0.']);
  await assertAccessible(page);
  await others[0].say(pairs[0], 'Remember me?');
  await page.getByLabel('Search matches').fill('');
  await shows(page.locator('.conversation .preview').first(), ['Remember me?']);
});

test('the app is installable, and a cached release gives way to the server’s', async (t) => {
  const [me] = await server.town('Me', 'Ada');
  const page = await signedIn(t, me);
  await readyForOffline(page);
  const { installabilityErrors } = await (
    await page.context().newCDPSession(page)
  ).send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
  await page.evaluate(async () => {
    const cache = await caches.open('app');
    for (const path of ['/js/main.js', '/js/retired.js']) await cache.put(path, new Response('throw "old release"'));
  });
  await page.reload();
  await topCard(page).waitFor();
  const cached = (path) => page.evaluate(async (url) => (await caches.match(url))?.text(), path);
  await eventually(async () => assert.equal(await cached('/js/retired.js'), undefined));
  assert.equal(await cached('/js/main.js'), await (await fetch(`${server.url}/js/main.js`)).text());
});
