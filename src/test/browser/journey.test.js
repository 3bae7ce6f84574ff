import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './support/server.js';
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  bubbles,
  button,
  heading,
  link,
  readyForOffline,
  shows,
  stage,
  storedKeys,
  topCard,
  write,
} from './support/stage.js';

// The shipped limits, so that the journey also shows that ordinary use stays within them.
const { server, device } = stage({ args: [] });

async function requestCode(page, email) {
  await page.goto('/');
  await page.getByLabel('Email').fill(email);
  await button(page, 'Send me a code').click();
  return server.mailedCode(email);
}

async function introduce(page, name, birthday, gender) {
  await page.getByLabel('First name').fill(name);
  await page.getByLabel('Birthday').fill(birthday);
  await page.getByRole('radio', { name: gender, exact: true }).check();
  await button(page, 'Continue').click();
}

async function skipPhotosAndSeek(page, group) {
  await heading(page, 'Add your photos').waitFor();
  await button(page, 'Continue').click();
  await page.getByRole('checkbox', { name: group, exact: true }).check();
  await button(page, 'Continue').click();
}

test('two people meet, talk and part', async (t) => {
  const ana = await device(t, {
    ...PHONE,
    permissions: ['geolocation'],
    geolocation: { latitude: -23.6, longitude: -46.6 },
  });
  const ben = await device(t, { ...DESKTOP, colorScheme: 'dark' });

  await t.test('a wrong code is refused and the right one signs in, also after a reload', async () => {
    const code = await requestCode(ana, 'ana@example.com');
    await ana.getByLabel('Six-digit code').fill(code === '000000' ? '000001' : '000000');
    await ana.getByText('That code is wrong or has expired.').waitFor();
    await assertAccessible(ana);
    await ana.reload();
    await ana.getByLabel('Six-digit code').fill(code);
    await heading(ana, 'First, who are you?').waitFor();
  });

  await t.test('onboarding refuses a minor, resumes after a reload and takes the browser’s location', async () => {
    await introduce(ana, 'Ana', `${new Date().getFullYear() - 16}-01-01`, 'Woman');
    await ana.getByText('You must be 18 or older').waitFor();
    await assertAccessible(ana);
    await introduce(ana, 'Ana', '1996-03-14', 'Woman');
    await skipPhotosAndSeek(ana, 'Men');
    await heading(ana, 'Where are you?').waitFor();
    await ana.reload();
    await button(ana, 'Use my location').click();
    await heading(ana, 'That’s everyone for now').waitFor();
  });

  await t.test('someone who shares no location picks a city', async () => {
    await ben.getByLabel('Six-digit code').fill(await requestCode(ben, 'ben@example.com'));
    await introduce(ben, 'Ben', '1993-11-02', 'Man');
    await skipPhotosAndSeek(ben, 'Women');
    await button(ben, 'Use my location').click();
    await ben.getByText('Pick a city instead').waitFor();
    await ben.getByLabel('Search for a city').fill('sao');
    await button(ben, 'São Paulo Brazil').click();
    await shows(topCard(ben).locator('.name'), ['Ana']);
    await assertAccessible(ben);
  });

  await t.test('a mutual like shows both the match screen', async () => {
    await button(ana, 'Look again').click();
    await shows(topCard(ana).locator('.name'), ['Ben']);
    await ben.keyboard.press('ArrowRight');
    await heading(ben, 'That’s everyone for now').waitFor();
    await button(ana, 'Like').click();
    await ana.getByRole('dialog', { name: 'It’s a match with Ben' }).waitFor();
    await ben.getByRole('dialog', { name: 'It’s a match with Ana' }).waitFor();
    await assertAccessible(ana);
  });

  await t.test('a message is sent, counted as unread, read and answered', async () => {
    await link(ana, 'Say hello').click();
    await button(ben, 'Keep swiping').click();
    await write(ana, 'Olá!');
    await shows(ana.locator('.receipt'), ['Sent']);
    await shows(ben.locator('.conversation .badge'), ['1 unread']);
    assert.equal(await ben.title(), '(1) Discover · Kindling');
    await link(ben, /Ana.*Olá!/).click();
    await shows(ana.locator('.receipt'), ['Read']);
    await shows(ben.locator('.badge'), []);
    await ben.getByRole('textbox', { name: 'Message' }).fill('H');
    await ana.getByRole('img', { name: 'Ben is typing' }).waitFor();
    await write(ben, 'Hi Ana');
    await shows(bubbles(ana), ['Olá!', 'Hi Ana']);
    await Promise.all([ana, ben].map(assertAccessible));
  });

  await t.test('the conversation outlasts a server restart, and a reload while it is down', async () => {
    await readyForOffline(ana);
    await server.stop();
    await write(ana, 'Still there?');
    await write(ana, 'Hello?');
    await ana.reload();
    await ana.getByText('Offline. 2 messages waiting.').waitFor();
    const all = ['Olá!', 'Hi Ana', 'Still there?', 'Hello?'];
    await shows(bubbles(ana), all);
    await shows(ana.locator('.receipt'), ['Sending']);
    await server.start();
    await eventually(
      () =>
        Promise.all([ana, ben].map(async (page) => assert.equal(await page.locator('.connection').textContent(), ''))),
      60_000,
    );
    await shows(bubbles(ben), all);
    await shows(ana.locator('.receipt'), ['Read']);
    await shows(bubbles(ana), all);
  });

  await t.test('a block ends the chat on both sides and can be found in settings', async () => {
    await button(ana, 'Options').click();
    await button(ana, 'Block').click();
    await ana
      .getByRole('dialog', { name: /^Block .Ben.\?$/ })
      .getByRole('button', { name: 'Block' })
      .click();
    await heading(ben, 'This conversation has ended').waitFor();
    await heading(ana, 'No matches yet').waitFor();
    await link(ana, 'Settings').click();
    await ana.getByText('ana@example.com').waitFor();
    await ana.getByText('Near São Paulo').waitFor();
    await assertAccessible(ana);
    await link(ana, 'Blocked people').click();
    await button(ana, 'Unblock Ben').click();
    await heading(ana, 'Nobody is blocked').waitFor();
  });

  await t.test('signing out reaches every tab and leaves nothing stored', async () => {
    const otherTab = await ben.context().newPage();
    await otherTab.goto('/#/settings');
    await otherTab.getByRole('button', { name: 'Sign out ben@example.com' }).click();
    await otherTab.getByRole('dialog').getByRole('button', { name: 'Sign out' }).click();
    await heading(ben, 'Come on in').waitFor();
    await ben.reload();
    assert.deepEqual(await storedKeys(ben), []);
  });
});
