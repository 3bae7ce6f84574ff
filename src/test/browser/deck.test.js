import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './support/server.js';
import { PHONE, assertAccessible, button, heading, link, shows, stage, topCard, topName } from './support/stage.js';

const { server, signedIn } = stage({ args: [], env: { KINDLING_LIMITS_LIKES_PER_DAY: '2' } });

async function drag(page, dx) {
  await page.mouse.move(195, 300);
  await page.mouse.down();
  await page.mouse.move(195 + dx, 310, { steps: 5 });
  await page.mouse.up();
}

test('a long drag decides and a short one springs back', async (t) => {
  const [me, ...others] = await server.town('Me', 'Ada', 'Bea');
  const page = await signedIn(t, me, '#/discover', {
    ...PHONE,
    reducedMotion: 'no-preference',
  });
  const first = await topName(page);
  await drag(page, 30);
  assert.equal(await topName(page), first);
  await drag(page, 180);
  assert.notEqual(await topName(page), first);
  await drag(page, -180);
  await heading(page, 'That’s everyone for now').waitFor();
  await shows(page.locator('.card'), []);
  for (const other of others) assert.equal((await other.like(me)) !== null, other.name === first);
});

test('a finger throws a card', async (t) => {
  const [me, other] = await server.town('Me', 'Ada');
  await other.like(me);
  const page = await signedIn(t, me, '#/discover', { ...PHONE, hasTouch: true, isMobile: true });
  await topCard(page).waitFor();
  const screen = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ['touchStart', 100],
    ['touchMove', 150],
    ['touchMove', 220],
    ['touchMove', 300],
    ['touchEnd'],
  ]) {
    await screen.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y: 300 }] : [] });
  }
  await page.getByRole('dialog', { name: 'It’s a match with Ada' }).waitFor();
});

test('swiping offline past the rate limit loses no swipe, also across a reload', async (t) => {
  const [me] = await server.town('Me', ...Array.from({ length: 45 }, (_, index) => `Person ${index}`));
  const page = await signedIn(t, me);
  const seen = [];
  async function pass(count) {
    for (let done = 0; done < count; done++) {
      seen.push(await topName(page));
      await page.keyboard.press('ArrowLeft');
    }
  }
  await topCard(page).waitFor();
  await page.route('**/v1/swipes', (route) => route.abort());
  await pass(25);
  await page.reload();
  await pass(20);
  assert.equal(new Set(seen).size, 45);
  assert.equal((await me.deck()).length, 45);
  await page.unroute('**/v1/swipes');
  await page.reload();
  await heading(page, 'That’s everyone for now').waitFor();
  assert.deepEqual(await me.deck(), []);
});

test('a like past the cap says when to come back, and returns the card', async (t) => {
  const [me] = await server.town('Me', 'Ada', 'Bea', 'Cy', 'Dee');
  const page = await signedIn(t, me);
  await button(page, 'Like').click();
  await button(page, 'Like').click();
  const refused = await topName(page);
  await button(page, 'Like').click();
  await page.getByText(/You can like again (today|tomorrow) at \d/).waitFor();
  await assertAccessible(page);
  await button(page, 'Keep looking').click();
  await shows(topCard(page).locator('.name'), [refused]);
  await button(page, 'Pass').click();
  await eventually(async () => assert.equal((await me.deck()).length, 1));
});

test('blocking from a profile takes the card away', async (t) => {
  const [me, other] = await server.town('Me', 'Ada');
  const page = await signedIn(t, me);
  await topCard(page).waitFor();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowRight');
  await assertAccessible(page);
  await button(page, 'Block').click();
  await page
    .getByRole('dialog', { name: /^Block/ })
    .getByRole('button', { name: 'Block' })
    .click();
  await heading(page, 'That’s everyone for now').waitFor();
  assert.deepEqual(await other.deck(), []);
});

test('preferences and pausing take effect on the deck', async (t) => {
  const [me] = await server.town('Me', 'Ada');
  const page = await signedIn(t, me);
  await topCard(page).waitFor();
  await link(page, 'Settings').click();
  await page.getByRole('switch').check();
  await link(page, 'Discover').click();
  await button(page, 'Show me again').click();
  await topCard(page).waitFor();
  await link(page, 'Settings').click();
  await page.getByLabel('Oldest age').fill('25');
  await page.getByLabel('Youngest age').fill('40');
  await link(page, 'Discover').click();
  await heading(page, 'That’s everyone for now').waitFor();
  const { preferences } = await me.call('GET', '/v1/me');
  assert.deepEqual([preferences.minAge, preferences.maxAge], [25, 25]);
});
