import { ApiError } from '../protocol/http.js';

const DAY_MS = 86_400_000;
const clockTime = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const weekday = new Intl.DateTimeFormat(undefined, { weekday: 'long' });
const dayOfYear = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });
const fullDate = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const graphemes = new Intl.Segmenter();

/** @param {string | number} time */
export const timeOfDay = (time) => clockTime.format(new Date(time));

/** @param {string | number} time */
export function day(time) {
  const date = new Date(time);
  const daysAgo = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(time).setHours(0, 0, 0, 0)) / DAY_MS);
  if (Math.abs(daysAgo) <= 1) return ['Tomorrow', 'Today', 'Yesterday'][daysAgo + 1] ?? '';
  if (daysAgo < 7) return weekday.format(date);
  return (date.getFullYear() === new Date().getFullYear() ? dayOfYear : fullDate).format(date);
}

/** @param {string} time */
export const timeOrDay = (time) => (day(time) === 'Today' ? timeOfDay(time) : day(time));

/** @param {string} text Its first whole character, be that an emoji of seven code points. */
export const initial = (text) => graphemes.segment(text.trim()).containing(0)?.segment.toUpperCase() ?? '';

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name Fenced off, so that a right-to-left name does not reorder the sentence around it. */
export const isolate = (name) => `\u2068${name}\u2069`;

/**
 * @param {number} number
 * @param {string} noun
 */
export const plural = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** @type {Record<string, string>} */
const EXPLANATIONS = {
  invalid_code: 'That code is wrong or has expired.',
  underage: 'You must be 18 or older to use Kindling.',
  unavailable: 'Kindling is out of reach. Check your connection and try again.',
  overloaded: 'Kindling is very busy. Try again in a moment.',
  internal: 'Something went wrong on our side. Try again.',
};

/** @param {unknown} error Anything but a refusal by the server is a bug, and is thrown on. */
export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  // A proxy in front of the server may have a lower limit, and no problem document.
  if (error.status === 413 && error.temporary) return 'That is too large to send.';
  if (error.code !== 'rate_limited') return EXPLANATIONS[error.code] ?? capitalize(error.message);
  const seconds = Math.max(1, error.retryAfter);
  return `Too many tries. Wait ${seconds < 90 ? plural(seconds, 'second') : plural(Math.ceil(seconds / 60), 'minute')}.`;
}
