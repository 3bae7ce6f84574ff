import { test } from 'node:test';
import { button, connecting, stage } from './support/stage.js';

// Tokens keep their usual life here, since a socket that reconnects is no longer the oldest.
const { server, signedIn } = stage({ env: { KINDLING_SOCKETS_PER_USER: '1' } });

test('a displaced socket waits for the person to come back', async (t) => {
  const [me] = await server.town('Me');
  const first = await signedIn(t, me, '#/matches');
  const second = await signedIn(t, me, '#/matches');
  await button(first, 'Use it here').waitFor();
  await connecting(first, () => button(first, 'Use it here').click());
  await button(second, 'Use it here').waitFor();
});
