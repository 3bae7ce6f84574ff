/** @import { App } from '../routes.js' */
/** @import { Child } from '../ui/dom.js' */
import { photoEditor } from '../parts/photo-editor.js';
import { placePicker } from '../parts/place-picker.js';
import { aboutFields, preferenceFields } from '../parts/profile-fields.js';
import { logo } from '../ui/brand.js';
import { Slot, focusView, h } from '../ui/dom.js';
import { form } from '../ui/form.js';
import { plural } from '../ui/format.js';
import { iconButton } from '../ui/widgets.js';

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string} text
 * @property {string[]} supplies Which of the profile's `missing` it fills in.
 * @property {(app: App, next: () => void, signal: AbortSignal) => Child} content
 */

/** @type {Step[]} */
const STEPS = [
  {
    title: 'First, who are you?',
    text: 'You can change any of this later.',
    supplies: ['name', 'birthDate', 'gender'],
    content({ client: { me }, config }, next) {
      const about = aboutFields(config, me.profile);
      return form('Continue', () => me.update(about.value()).then(next), about.elements);
    },
  },
  {
    title: 'Add your photos',
    text: 'The first is what people see first. We remove the location and other hidden data from each.',
    supplies: ['photos'],
    content(app, next, signal) {
      const editor = photoEditor(app, signal);
      const submit = () => {
        if (editor.isUploading()) return 'One moment, your photos are still uploading.';
        const lacking = app.config.minPhotos - app.client.me.profile.photos.length;
        return lacking > 0 ? `Add ${plural(lacking, 'more photo')} so that people can see you.` : next();
      };
      return form('Continue', submit, editor.element);
    },
  },
  {
    title: 'Who would you like to meet?',
    text: 'You only see people who are looking for someone like you, too.',
    supplies: ['preferences.genders'],
    content({ client: { me }, config }, next) {
      const wanted = preferenceFields(config, me.profile);
      return form('Continue', () => wanted.problem() || me.update(wanted.value()).then(next), wanted.elements);
    },
  },
  {
    title: 'Where are you?',
    text: 'We keep your location only to about a kilometre, and people see nothing but a distance.',
    supplies: ['location'],
    content: ({ client: { me }, config }, next) =>
      placePicker(config, (location) => me.update({ location }).then(next)),
  },
];

/**
 * Each step is saved as it is finished, so a reload resumes at the first one that is missing.
 *
 * @param {App} app
 * @param {AbortSignal} signal
 * @param {() => void} done
 */
export function onboarding(app, signal, done) {
  const { me, session } = app.client;
  const view = new Slot(h('main.onboarding'), signal);

  /** @param {number} index */
  function show(index) {
    const step = STEPS[index];
    if (!step) return done();
    view.show((inner) => [
      h(
        'header',
        index > 0 ? iconButton('back', 'Back', () => show(index - 1)) : h('span'),
        logo(),
        h('button.link', { onclick: () => session.signOut() }, 'Sign out'),
      ),
      h('progress', { max: STEPS.length, value: index + 1, ariaLabel: `Step ${index + 1} of ${STEPS.length}` }),
      h(
        'div.step',
        h('h1', step.title),
        h('p.muted', step.text),
        step.content(app, () => show(index + 1), inner),
      ),
    ]);
    scrollTo(0, 0);
    focusView(view.element);
  }

  show(STEPS.findIndex(({ supplies }) => supplies.some((field) => me.profile.missing.includes(field))));
  return view.element;
}
