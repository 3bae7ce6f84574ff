/** @param {string} text */
const fold = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();

/**
 * Ignores case and accents, so that "sao" finds São Paulo.
 *
 * @param {string} text
 * @param {string} query
 */
export const contains = (text, query) => query === '' || fold(text).includes(fold(query));
