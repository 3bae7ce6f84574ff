import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  DESKTOP,
  assertAccessible,
  bubbles,
  button,
  heading,
  link,
  loaded,
  shows,
  stage,
  storedKeys,
  topCard,
  write,
} from './support/stage.js';

const { server, device } = stage({ args: ['--demo'] });

test('one click plays a demo person', async (t) => {
  const page = await device(t);
  await page.goto('/');
  const { people } = await server.call('GET', '/v1/demo/people');
  const person = page.locator('.demo-people button').first();
  await person.waitFor();
  await assertAccessible(page);
  await person.click();
  await loaded(topCard(page).locator('img'));
  await link(page, 'Profile').click();
  assert.equal(await page.getByLabel('First name').inputValue(), people[0].name);
});

test('side by side, two people match and chat without touching the visitor’s own storage', async (t) => {
  const page = await device(t, DESKTOP);
  await page.goto('/');
  await link(page, 'Play two people side by side').click();
  const [left, right] = ['left', 'right'].map((seat) => page.frameLocator(`[title="The ${seat} phone"]`));
  for (const phone of [left, right]) await button(phone, 'Like').click();
  for (const phone of [left, right]) await link(phone, 'Say hello').click();
  await write(left, 'Hello from the left');
  await shows(bubbles(right), ['Hello from the left']);
  await shows(left.locator('.receipt'), ['Read']);
  await link(page, 'Leave').click();
  await heading(page, 'Pick someone to be').waitFor();
  assert.deepEqual(await storedKeys(page), []);
});
