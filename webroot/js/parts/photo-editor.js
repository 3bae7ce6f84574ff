/** @import { Photo } from '../protocol/types.js' */
/** @import { App } from '../routes.js' */
/** @import { Action } from '../ui/dialog.js' */
/** @import { Row } from '../ui/dom.js' */
import { openMenu } from '../ui/dialog.js';
import { h, reconcile, watch } from '../ui/dom.js';
import { explain, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { picture } from '../ui/photo.js';
import { announce } from '../ui/toast.js';
import { spinner } from '../ui/widgets.js';
import { ownCard } from './person.js';

const LARGEST_MB = 25;
const COLUMNS = 3;

/**
 * One's photos. Dragging reorders them, and so does each photo's menu.
 *
 * @param {App} app
 * @param {AbortSignal} signal
 */
export function photoEditor({ client: { me }, config }, signal) {
  const grid = h('ul.photo-grid', { tabIndex: -1, ariaLabel: 'Your photos' });
  const problem = h('p.problem', { role: 'alert' });
  const chooser = h('input', { type: 'file', accept: 'image/*,.heic', multiple: true, hidden: true });
  let uploading = 0;
  /** @type {Photo | null} */
  let dragged = null;

  /** @param {string} text */
  const complain = (text) => problem.append(h('span', text));

  /** @param {File[]} files */
  async function upload(files) {
    const taken = files.slice(0, Math.max(0, config.maxPhotos - me.profile.photos.length - uploading));
    problem.replaceChildren();
    if (taken.length < files.length) complain(`A profile holds ${plural(config.maxPhotos, 'photo')}.`);
    uploading += taken.length;
    render();
    for (const file of taken) {
      try {
        if (file.size > LARGEST_MB * 2 ** 20) complain(`${file.name} is larger than ${LARGEST_MB} MB.`);
        else await me.addPhoto(file).then(() => announce('Photo added'));
      } catch (error) {
        complain(`${file.name}: ${explain(error)}`);
      }
      uploading--;
      render();
    }
  }

  /** @param {Promise<void>} change */
  function report(change) {
    problem.replaceChildren();
    change.catch((error) => complain(explain(error)));
  }

  /**
   * @param {Photo} photo
   * @param {number} position
   */
  function move(photo, position) {
    const others = me.profile.photos.map(({ id }) => id).filter((id) => id !== photo.id);
    report(me.orderPhotos(others.toSpliced(position, 0, photo.id)));
  }

  /**
   * @param {Photo} photo
   * @param {number} index
   */
  function showMenu(photo, index) {
    /** @type {(Action | false)[]} */
    const actions = [
      index > 0 && { label: 'Make it the main photo', icon: 'star', run: () => move(photo, 0) },
      index > 1 && { label: 'Move earlier', icon: 'back', run: () => move(photo, index - 1) },
      index < me.profile.photos.length - 1 && {
        label: 'Move later',
        icon: 'forward',
        run: () => move(photo, index + 1),
      },
      { label: 'Delete', icon: 'trash', run: () => report(me.deletePhoto(photo.id)) },
    ];
    openMenu(
      `Photo ${index + 1}`,
      actions.filter((action) => action !== false),
    );
  }

  /**
   * @param {Photo} photo
   * @param {number} index
   */
  function tile(photo, index) {
    const button = h(
      'button.tile',
      { onclick: () => showMenu(photo, index) },
      h('span.unseen', `Edit photo ${index + 1}`),
      picture(ownCard(me.profile), photo.thumbnailUrl),
      index === 0 && h('span.main-mark', { ariaHidden: 'true' }, 'Main'),
      h('span.corner', icon('more')),
    );
    const ondrop = () => dragged && dragged !== photo && move(dragged, index);
    return h(
      'li',
      { draggable: true, ondragstart: () => (dragged = photo), ondragend: () => (dragged = null), ondrop },
      button,
    );
  }

  function render() {
    const { photos } = me.profile;
    const used = photos.length + uploading;
    const slots = Math.min(config.maxPhotos, Math.max(2, Math.floor(used / COLUMNS) + 1) * COLUMNS);
    /** @type {Row[]} */
    const rows = photos.map((photo, index) => ({
      key: photo.id,
      state: [photo, index],
      build: () => tile(photo, index),
    }));
    for (let index = photos.length; index < slots; index++) {
      const add = { ariaLabel: 'Add photos', onclick: () => chooser.click() };
      const content = () => {
        if (index < used) return h('div.tile.vacant', spinner('Uploading'));
        // The further vacancies repeat the first for a thumb, and stay out of a keyboard's way.
        return h(
          'button.tile.vacant',
          index === used ? add : { ...add, tabIndex: -1, ariaHidden: 'true' },
          icon('plus'),
        );
      };
      rows.push({ key: `slot/${index}`, state: Math.sign(index - used), build: () => h('li', content()) });
    }
    reconcile(grid, rows);
  }

  chooser.onchange = () => {
    upload([...(chooser.files ?? [])]);
    chooser.value = '';
  };
  grid.ondragover = (event) => event.preventDefault();
  grid.ondrop = (event) => {
    event.preventDefault();
    if (!dragged) upload([...(event.dataTransfer?.files ?? [])]);
  };
  watch([me.changed], render, signal);
  return { element: h('div.photo-editor', grid, problem, chooser), isUploading: () => uploading > 0 };
}
