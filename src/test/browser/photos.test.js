import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually } from './support/server.js';
import { assertAccessible, button, loaded, photoFile, shows, stage, topCard } from './support/stage.js';

const { server, device, signedIn } = stage();

const photoIds = async (person) => (await person.call('GET', '/v1/me')).photos.map(({ id }) => id);

test('photos are uploaded, reordered and deleted, and a bad file spoils none', async (t) => {
  const [me] = await server.town('Me');
  const page = await signedIn(t, me, '#/profile');
  const files = await Promise.all(['red', 'green', 'blue'].map((colour) => photoFile(page, colour)));
  const bad = { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('not an image') };
  await page.locator('input[type=file]').setInputFiles(files.toSpliced(1, 0, bad));
  await loaded(button(page, 'Edit photo 3').locator('img'));
  await page.getByRole('alert').getByText('notes.png').waitFor();
  await assertAccessible(page);
  const [red, green, blue] = await photoIds(me);

  async function becomes(ids) {
    await eventually(async () => {
      const { photos } = await me.call('GET', '/v1/me');
      assert.deepEqual(
        photos.map(({ id }) => id),
        ids,
      );
      const shown = await page
        .locator('.tile img')
        .evaluateAll((images) => images.map((image) => image.getAttribute('src')));
      assert.deepEqual(
        shown,
        photos.map(({ thumbnailUrl }) => thumbnailUrl),
      );
    });
  }
  await button(page, 'Edit photo 3').click();
  await button(page, 'Make it the main photo').click();
  await becomes([blue, red, green]);
  await button(page, 'Edit photo 1').dragTo(button(page, 'Edit photo 2'));
  await becomes([red, blue, green]);
  await button(page, 'Edit photo 2').click();
  await button(page, 'Delete').click();
  await becomes([red, green]);
});

test('a card pages through photos, and recovers from a link that stopped working', async (t) => {
  const [me, other] = await server.town('Me', 'Ada');
  const studio = await device(t);
  for (const colour of ['red', 'green', 'blue', 'gold']) {
    await other.call(
      'POST',
      '/v1/me/photos',
      new Blob([(await photoFile(studio, colour)).buffer], { type: 'image/png' }),
    );
  }
  const page = await signedIn(t, me);
  await loaded(topCard(page).getByAltText('Photo 1 of 4'));
  await button(page, 'Next photo').click();
  await loaded(topCard(page).getByAltText('Photo 2 of 4'));
  await other.call('DELETE', `/v1/me/photos/${(await photoIds(other))[3]}`);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await loaded(topCard(page).getByAltText(/of 3$/));
  await shows(topCard(page).locator('.name'), ['Ada']);
});

test('an edited profile is what others see', async (t) => {
  const [me, other] = await server.town('Me', 'Ada');
  const page = await signedIn(t, me, '#/profile');
  await page.getByLabel('First name').fill('محمد');
  await button(page, 'Save').click();
  await page.getByText('Profile saved.').waitFor();
  await eventually(async () => assert.deepEqual(await other.deck(), ['محمد']));
});
