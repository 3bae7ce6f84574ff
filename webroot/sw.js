// Lets the app start offline. The network always comes first, so a release reaches people on their next load and there
// is no version to bump. The cache holds the files of the last page that started, never API answers or photos.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = 'app';
const PATIENCE_MS = 4000;
const APP_FILE = /^\/(js|css|fonts|icons)\//;

/** Pages that came from the cache take their files from it too, so two releases never mix. */
const cachedPages = new Set();

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('message', (event) => {
  if (!cachedPages.has(/** @type {Client} */ (event.source).id)) event.waitUntil(remember(event.data));
});
worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin) return;
  if (pathname === '/' && event.request.mode === 'navigate') event.respondWith(page(event));
  if (APP_FILE.test(pathname)) event.respondWith(file(event));
});

/** @param {FetchEvent} event */
async function page({ request, resultingClientId }) {
  const cached = await caches.match('/');
  if (!cached) return fetch(request);
  const fresh = await fetch(request, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  if (fresh && fresh.status < 500) return fresh;
  cachedPages.add(resultingClientId);
  return cached;
}

/** @param {FetchEvent} event */
async function file({ request, clientId }) {
  if (cachedPages.has(clientId)) return (await caches.match(request)) ?? fetch(request);
  return fetch(request).catch(async () => (await caches.match(request)) ?? Response.error());
}

/** @param {string[]} urls What a page loaded. */
async function remember(urls) {
  const files = new Set([`${location.origin}/`, ...urls.filter((url) => APP_FILE.test(new URL(url).pathname))]);
  const cache = await caches.open(CACHE);
  // All or nothing, and from the HTTP cache, which that page has just brought up to date.
  await cache.addAll([...files].map((url) => new Request(url, { cache: 'force-cache' })));
  for (const request of await cache.keys()) if (!files.has(request.url)) await cache.delete(request);
}
