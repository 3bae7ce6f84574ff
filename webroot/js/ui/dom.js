/** @import { Topic } from '../protocol/topic.js' */

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

/**
 * Makes an element, as in `h('a.button.primary', {href}, 'Go')`. Strings become text nodes, never markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {Partial<HTMLElementTagNameMap[Tag]> | Child} [first] Properties, or the first child.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(/** @type {Tag} */ (tag));
  // Left alone, a button submits the form around it.
  if (element instanceof HTMLButtonElement) element.type = 'button';
  if (classes.length > 0) element.classList.add(...classes);
  if (first && Object.getPrototypeOf(first) === Object.prototype) Object.assign(element, first);
  else children.unshift(/** @type {Child} */ (first));
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/** A place that shows one view at a time, and tells each when it is over. */
export class Slot {
  #current = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {AbortSignal} signal
   */
  constructor(element, signal) {
    this.element = element;
    this.signal = signal;
    signal.addEventListener('abort', () => this.#current.abort());
  }

  /** @param {(signal: AbortSignal) => Child} view */
  show(view) {
    if (this.signal.aborted) return;
    this.#current.abort();
    this.#current = new AbortController();
    fill(this.element, view(this.#current.signal));
  }
}

/**
 * Renders now, and once after each burst of changes.
 *
 * @param {Topic[]} topics
 * @param {() => void} render
 * @param {AbortSignal} signal
 */
export function watch(topics, render, signal) {
  let due = false;
  const schedule = () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      if (!signal.aborted) render();
    });
  };
  for (const topic of topics) topic.on(schedule, signal);
  render();
}

/** @typedef {{key: string, state?: unknown, build: () => HTMLElement}} Row */

/** @type {WeakMap<Element, Map<string, {state: string, element: HTMLElement}>>} */
const rendered = new WeakMap();

/**
 * Makes `rows` the children of `parent`. A row is built again only when its state differs, so the others keep their
 * images, selection and animations.
 *
 * @param {HTMLElement} parent
 * @param {Row[]} rows
 */
export function reconcile(parent, rows) {
  const before = rendered.get(parent) ?? new Map();
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const focusedKey = [...before].find(([, { element }]) => element.contains(focused))?.[0];
  const after = new Map(
    rows.map((row) => {
      const state = JSON.stringify(row.state ?? null);
      return [row.key, before.get(row.key)?.state === state ? before.get(row.key) : { state, element: row.build() }];
    }),
  );
  rendered.set(parent, after);
  for (const [key, row] of before) if (after.get(key) !== row) row.element.remove();
  let next = parent.firstChild;
  for (const { element } of after.values()) {
    if (element === next) next = element.nextSibling;
    else parent.insertBefore(element, next);
  }
  if (focusedKey === undefined || focused === document.activeElement) return;
  const heir = focused?.isConnected ? focused : after.get(focusedKey)?.element.querySelector('a, button');
  (heir ?? parent.closest('[tabindex]'))?.focus({ preventScroll: true });
}

/**
 * Content that differs between a phone and a wide window. The width is the one in shell.css.
 *
 * @param {AbortSignal} signal
 * @param {(wide: boolean, signal: AbortSignal) => Child} view
 */
export function byWidth(signal, view) {
  const query = matchMedia('(min-width: 900px)');
  const slot = new Slot(h('div.contents'), signal);
  const render = () => slot.show((inner) => view(query.matches, inner));
  query.addEventListener('change', render, { signal });
  render();
  return slot.element;
}

/** @param {Element} view Just shown. Moving focus tells a screen reader, and starts the Tab key in the right place. */
export function focusView(view) {
  const start = /** @type {HTMLElement | null} */ (view.querySelector('[autofocus]') ?? view.querySelector('h1'));
  // A frame of the side-by-side view must not pull focus out of the other.
  if (!start || (parent !== window && !document.hasFocus())) return;
  if (!start.autofocus) start.tabIndex = -1;
  start.focus({ preventScroll: true });
}

export const isTyping = () => document.activeElement?.matches('input, textarea') ?? false;
