/** @import { Child } from './dom.js' */
import { h } from './dom.js';
import { explain } from './format.js';

/**
 * A form that sends once at a time, and on a refusal says why and keeps what was typed.
 *
 * @param {string} action The button's label.
 * @param {() => Promise<string | void> | string | void} submit May return what is wrong with the input.
 * @param {Child[]} fields
 */
export function form(action, submit, ...fields) {
  const problem = h('p.problem', { role: 'alert' });
  const button = h('button.button.primary', { type: 'submit' }, action);
  const element = h('form.form', ...fields, h('div.form-end', problem, button));
  element.oninput = () => (problem.textContent = '');
  element.onsubmit = async (event) => {
    event.preventDefault();
    // Not `disabled`, which would drop the keyboard's focus.
    if (button.ariaDisabled) return;
    button.ariaDisabled = 'true';
    problem.textContent = '';
    try {
      problem.textContent = (await submit()) ?? '';
    } catch (error) {
      problem.textContent = explain(error);
    } finally {
      button.ariaDisabled = null;
    }
  };
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export const field = (label, control, hint) =>
  h('label.field', h('span.label', label), control, hint && h('small.muted', hint));

/**
 * Pills to pick one or several from.
 *
 * @param {object} group
 * @param {string} group.label
 * @param {'radio' | 'checkbox'} group.type
 * @param {string[]} group.options
 * @param {(option: string) => string} group.name
 * @param {(string | null)[]} group.chosen
 */
export function choices({ label, type, options, name, chosen }) {
  const inputs = options.map((value) =>
    h('input', { type, value, name: label, checked: chosen.includes(value), required: type === 'radio' }),
  );
  const pills = inputs.map((input) => h('label.pill', input, name(input.value)));
  return {
    element: h('fieldset.field', h('legend.label', label), h('div.pills', pills)),
    values: () => inputs.filter(({ checked }) => checked).map(({ value }) => value),
  };
}

/**
 * A slider with one thumb, or two that cannot cross.
 *
 * @param {object} scale
 * @param {string} scale.label
 * @param {number} scale.min
 * @param {number} scale.max
 * @param {{label: string, value: number, set: (value: number) => void}[]} scale.thumbs
 * @param {() => string} scale.describe
 */
export function slider({ label, min, max, thumbs, describe }) {
  const reading = h('span.reading');
  const inputs = thumbs.map((thumb, index) => {
    const input = h('input', {
      type: 'range',
      min: `${min}`,
      max: `${max}`,
      value: `${thumb.value}`,
      ariaLabel: thumb.label,
    });
    input.oninput = () => {
      const [floor, ceiling] = [inputs[index - 1]?.valueAsNumber ?? min, inputs[index + 1]?.valueAsNumber ?? max];
      input.valueAsNumber = Math.min(ceiling, Math.max(floor, input.valueAsNumber));
      thumb.set(input.valueAsNumber);
      paint();
    };
    return input;
  });
  const track = h('div.slider', inputs);
  function paint() {
    const [to = 0, from = 0] = inputs.map((input) => (input.valueAsNumber - min) / (max - min)).reverse();
    track.style.setProperty('--from', `${from}`);
    track.style.setProperty('--to', `${to}`);
    // Where the thumbs meet, the one with room to move lies on top.
    track.classList.toggle('high', from > 0.5);
    reading.textContent = describe();
  }
  paint();
  return h('div.field', { role: 'group', ariaLabel: label }, h('span.label', label, reading), track);
}
