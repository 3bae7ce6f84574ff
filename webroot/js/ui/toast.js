import { h } from './dom.js';
import { explain } from './format.js';

const SHOWN_MS = 5000;
const MOST_SHOWN = 3;

const toasts = document.body.appendChild(h('div.toasts', { role: 'status', ariaAtomic: 'false' }));
const announcements = document.body.appendChild(h('div.unseen', { role: 'log' }));

/**
 * @param {HTMLElement} region
 * @param {HTMLElement} notice
 */
function post(region, notice) {
  if (region.childElementCount >= MOST_SHOWN) region.firstElementChild?.remove();
  region.append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/**
 * @param {string} text
 * @param {string} [href] Where a tap leads.
 */
export function toast(text, href) {
  const notice = href ? h('a.toast', { href, onclick: () => notice.remove() }, text) : h('p.toast', text);
  post(toasts, notice);
}

/** @param {unknown} error */
export const toastError = (error) => toast(explain(error));

/** @param {string} text Spoken by screen readers, not shown. */
export const announce = (text) => post(announcements, h('p', text));
