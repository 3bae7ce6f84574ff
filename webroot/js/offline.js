const WORKER = '/sw.js';

/** @typedef {{createPolicy(name: string, rules: object): {createScriptURL(url: string): string}}} TrustedTypes */

/** Hands the service worker the files that this page is made of. Browsers offer none on plain HTTP. */
export async function keepForOffline() {
  if (!('serviceWorker' in navigator)) return;
  const { trustedTypes } = /** @type {{trustedTypes?: TrustedTypes}} */ (globalThis);
  // The page's only policy. Whatever it is given, it yields the one address.
  const policy = trustedTypes?.createPolicy('service-worker', { createScriptURL: () => WORKER });
  await navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
  const { active } = await navigator.serviceWorker.ready;
  await document.fonts.ready;
  active?.postMessage(performance.getEntriesByType('resource').map(({ name }) => name));
}
