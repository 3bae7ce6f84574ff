import { deviceStore } from './storage.js';

export const THEMES = ['auto', 'light', 'dark'];

export const currentTheme = () => String(deviceStore.get('theme') ?? 'auto');

/** @param {string} theme */
export const chooseTheme = (theme) => deviceStore.set('theme', theme);

/** @param {AbortSignal} signal */
export function followTheme(signal) {
  const apply = () => {
    document.documentElement.dataset.theme = currentTheme();
    const { backgroundColor } = getComputedStyle(document.body);
    document.querySelector('meta[name=theme-color]')?.setAttribute('content', backgroundColor);
  };
  apply();
  deviceStore.changed.on(apply, signal);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', apply, { signal });
}
