import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdtemp, readFile, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const JAR = join(ROOT, 'target/kindling.jar');

export const NO_LIMITS = ['--config', join(ROOT, 'conf/load-test.yaml')];

/** Repeats `attempt` until it no longer throws. */
export async function eventually(attempt, patienceMs = 30_000) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** The real jar on a free loopback port, with its own empty data directory. */
export class Server {
  #adminKey = randomBytes(24).toString('hex');
  #towns = 0;
  #process;

  constructor({ args = NO_LIMITS, env = {} } = {}) {
    this.args = args;
    this.env = env;
  }

  /** After `stop`, it starts again on the same port and data. */
  async start() {
    assert.ok(existsSync(JAR), 'Build the jar first: ./mvnw -DskipTests package');
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}`;
    this.folder ??= await mkdtemp(join(tmpdir(), 'kindling-browser-'));
    // Under root, PostgreSQL runs as another user, who must get through this folder.
    await chmod(this.folder, 0o711);
    const serve = ['serve', '--port', this.port, '--data-dir', join(this.folder, 'data'), ...this.args];
    const env = { ...process.env, KINDLING_ADMIN_KEY: this.#adminKey, ...this.env };
    const child = (this.#process = spawn('java', ['-XX:TieredStopAtLevel=1', '-jar', JAR, ...serve], { env }));
    let log = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
    await eventually(async () => child.exitCode !== null || (await this.call('GET', '/health/ready')), 120_000);
    assert.equal(child.exitCode, null, `The server did not start:\n${log}`);
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, 'exit');
  }

  async dispose() {
    await this.stop();
    if (this.folder) await rm(this.folder, { recursive: true });
  }

  async call(method, path, body, token) {
    const headers = { 'Content-Type': body instanceof Blob ? body.type : 'application/json' };
    if (token) headers.Authorization = `Bearer ${token}`;
    const response = await fetch(this.url + path, {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path} gave ${response.status} ${text}`);
    return text && JSON.parse(text);
  }

  mailedCode(address) {
    return eventually(async () => {
      const folder = join(this.folder, 'data/mail');
      const mails = await Promise.all((await readdir(folder)).map((name) => readFile(join(folder, name), 'utf8')));
      return mails.find((mail) => mail.includes(address)).match(/\b\d{6}\b/)[0];
    });
  }

  /** People who all fit each other, far from those of every other test. */
  town(...names) {
    const location = { lat: -40, lon: -170 + 3 * this.#towns++ };
    return Promise.all(names.map((name) => this.provision({ name, location })));
  }

  async provision(fields) {
    const profile = { birthDate: '1995-04-23', gender: 'woman', preferences: { genders: ['woman'] }, ...fields };
    const tokens = await this.call('POST', '/v1/admin/users', profile, this.#adminKey);
    const newSession = () => this.call('POST', `/v1/admin/users/${tokens.userId}/sessions`, undefined, this.#adminKey);
    // Some tests shorten the life of tokens to seconds.
    const token = async () => (tokens.expiresIn < 60 ? await newSession() : tokens).accessToken;
    const call = async (method, path, body) => this.call(method, path, body, await token());
    return {
      ...profile,
      userId: tokens.userId,
      newSession,
      call,
      like: async ({ userId }) => (await call('PUT', `/v1/swipes/${userId}`, { decision: 'like' })).match,
      say: ({ id }, text) => call('POST', `/v1/matches/${id}/messages`, { clientId: randomUUID(), text }),
      history: async ({ id }) =>
        (await call('GET', `/v1/matches/${id}/messages?limit=100`)).messages.map(({ text }) => text),
      deck: async () => (await call('GET', '/v1/deck?limit=100')).cards.map(({ name }) => name),
    };
  }
}

export async function match(one, other) {
  await one.like(other);
  return other.like(one);
}
