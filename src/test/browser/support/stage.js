import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, before } from 'node:test';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { Server, eventually } from './server.js';

export const PHONE = { viewport: { width: 390, height: 844 } };
export const DESKTOP = { viewport: { width: 1360, height: 850 } };

function launchChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(executablePath, 'Install Chromium, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath });
}

/** One server and one browser for the tests of a file. */
export function stage(serverOptions) {
  const server = new Server(serverOptions);
  let browser;
  before(async () => {
    await server.start();
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), server.dispose()]));

  /** A browser profile of its own. An uncaught error or a breach of the security policy fails the test. */
  async function device(t, options = PHONE) {
    const context = await browser.newContext({
      baseURL: server.url,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    const faults = [];
    context.on('weberror', (fault) => faults.push(fault.error().stack));
    context.on('console', (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && faults.push(line.text()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return context.newPage();
  }

  /** A device on which a provisioned person is signed in and connected. */
  async function signedIn(t, person, route = '#/discover', options) {
    const page = await device(t, options);
    await page.goto('/health/live');
    const tokens = { ...(await person.newSession()), renewAt: Number.MAX_SAFE_INTEGER };
    await page.evaluate((value) => localStorage.setItem('kindling/person/tokens', value), JSON.stringify(tokens));
    await connecting(page, () => page.goto(`/${route}`));
    return page;
  }

  return { server, device, signedIn };
}

/** Does `action`, and waits until the socket that it leads to is ready. */
export async function connecting(page, action) {
  let ready = false;
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => (ready ||= JSON.parse(payload).type === 'ready')),
  );
  await action();
  await eventually(() => assert.ok(ready, 'The socket never became ready'));
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const link = (page, name) => page.getByRole('link', { name });
export const heading = (page, name) => page.getByRole('heading', { name });
export const topCard = (page) => page.locator('.stack .pile > .card:first-child');
export const topName = (page) => topCard(page).locator('.name').textContent();
export const bubbles = (page) => page.locator('.bubble:not(.typing)');
export const storedKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('/person/')));

export const shows = (locator, texts) =>
  eventually(async () => assert.deepEqual(await locator.allTextContents(), texts));

export async function write(page, text) {
  const box = page.getByRole('textbox', { name: 'Message' });
  await box.fill(text);
  await box.press('Enter');
}

export const readyForOffline = (page) =>
  eventually(async () => assert.ok(await page.evaluate(async () => Boolean(await caches.match('/js/main.js')))));

/** Runs axe's rules on what is on screen. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    ),
    [],
  );
}

/** A PNG of one colour, as a file to upload. */
export async function photoFile(page, colour) {
  const dataUrl = await page.evaluate((fillStyle) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 600, height: 800 });
    Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(0, 0, 600, 800);
    return canvas.toDataURL();
  }, colour);
  return { name: `${colour}.png`, mimeType: 'image/png', buffer: Buffer.from(dataUrl.split(',')[1], 'base64') };
}

export const loaded = (image) =>
  eventually(async () => assert.ok(await image.evaluate(({ naturalWidth }) => naturalWidth > 0)));
