/** @import { Child } from './dom.js' */
/** @import { IconName } from './icons.js' */
import { h } from './dom.js';
import { icon } from './icons.js';

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  h('button.icon-button', { ariaLabel: label, title: label, onclick }, icon(name));

/** @param {string} href */
export const backLink = (href) => h('a.icon-button.back', { href, ariaLabel: 'Back' }, icon('back'));

/** @param {number} count */
export const countBadge = (count) =>
  count > 0 ? h('span.badge', count > 99 ? '99+' : String(count), h('span.unseen', ' unread')) : '';

/** @param {string} label */
export const spinner = (label) => h('span.spinner', { role: 'img', ariaLabel: label });

/**
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 * @param {Child[]} actions
 */
export const emptyState = (name, title, text, ...actions) =>
  h('div.empty', h('div.halo', icon(name)), h('h2', title), h('p.muted', text), ...actions);

/**
 * A scrolling screen with a heading.
 *
 * @param {Child} heading
 * @param {Child[]} content
 */
export const page = (heading, ...content) =>
  h('div.page', h('div.page-body', h('header.page-head', heading), ...content));

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const panel = (title, ...content) => h('section.panel', h('h2.eyebrow', title), h('div.panel-body', ...content));
