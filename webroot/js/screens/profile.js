/** @import { Screen } from '../routes.js' */
import { personCard } from '../parts/card-stack.js';
import { openPerson, ownCard } from '../parts/person.js';
import { photoEditor } from '../parts/photo-editor.js';
import { aboutFields } from '../parts/profile-fields.js';
import { h, reconcile, watch } from '../ui/dom.js';
import { form } from '../ui/form.js';
import { toast } from '../ui/toast.js';
import { page, panel } from '../ui/widgets.js';

/** @type {Screen} */
export function profile(app, signal) {
  const { me } = app.client;
  const about = aboutFields(app.config, me.profile);
  const save = () => me.update(about.value()).then(() => toast('Profile saved.'));
  const preview = h('div.pile');

  function render() {
    const card = ownCard(me.profile);
    reconcile(preview, [{ key: 'card', state: card, build: () => personCard(card) }]);
  }

  watch([me.changed], render, signal);
  return h(
    'div.profile',
    page(
      [
        h('h1', 'Profile'),
        h('button.button.quiet.small', { onclick: () => openPerson(ownCard(me.profile), []) }, 'Preview'),
      ],
      panel('Photos', photoEditor(app, signal).element),
      panel('About you', form('Save', save, about.elements)),
    ),
    h('section.preview-card', h('h2.eyebrow', 'How people see you'), preview),
  );
}
