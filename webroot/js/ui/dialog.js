/** @import { Child } from './dom.js' */
/** @import { IconName } from './icons.js' */
import { h } from './dom.js';
import { icon } from './icons.js';

export const dialogIsOpen = () => document.querySelector('dialog[open]') !== null;

export function closeDialogs() {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/**
 * A modal dialog. The browser traps focus, closes it on Escape and gives focus back.
 *
 * @param {string} className
 * @param {string} label
 * @param {(close: () => void) => Child} content
 */
export function openDialog(className, label, content) {
  const dialog = h('dialog', { className, ariaLabel: label, onclose: () => dialog.remove() });
  dialog.append(
    h(
      'div.dialog-body',
      content(() => dialog.close()),
    ),
  );
  // A click on the backdrop reaches the dialog itself; any other lands in its body.
  dialog.onclick = ({ target }) => void (target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 *
 * @param {{title: string, text: string, action: string}} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, action }) {
  return new Promise((resolve) => {
    const dialog = openDialog('sheet', title, (close) => [
      h('h2', title),
      h('p.muted', text),
      h('button.button.danger', { onclick: () => dialog.close('yes') }, action),
      h('button.button.quiet', { onclick: close, autofocus: true }, 'Cancel'),
    ]);
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'));
  });
}

/** @typedef {{label: string, icon: IconName, run: () => unknown}} Action */

/**
 * @param {Action[]} actions
 * @param {() => void} close Called before the chosen action runs.
 */
export function actionList(actions, close) {
  const buttons = actions.map((action) => {
    const onclick = () => {
      close();
      action.run();
    };
    return h('button.row', { onclick }, icon(action.icon), h('span', action.label));
  });
  return h('div.rows', buttons);
}

/**
 * @param {string} title
 * @param {Action[]} actions
 */
export function openMenu(title, actions) {
  openDialog('sheet', title, (close) => [
    h('h2', { dir: 'auto' }, title),
    actionList(actions, close),
    h('button.button.quiet', { onclick: close }, 'Cancel'),
  ]);
}
