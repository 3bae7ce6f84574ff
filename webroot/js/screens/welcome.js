/** @import { Card, Config } from '../protocol/types.js' */
import { call } from '../protocol/http.js';
import { signIn } from '../protocol/session.js';
import { personStore, seat } from '../storage.js';
import { embers, logo } from '../ui/brand.js';
import { fill, h } from '../ui/dom.js';
import { field, form } from '../ui/form.js';
import { explain } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { picture } from '../ui/photo.js';
import { toast, toastError } from '../ui/toast.js';
import { spinner } from '../ui/widgets.js';
import { SIDE_BY_SIDE } from './side-by-side.js';

const CODE_LIFE_MS = 10 * 60_000;

/** @param {Config} config */
export function welcome(config) {
  const door = h('div.door');
  const backToDemo = () => config.demo && h('button.link', { onclick: showDemo }, 'Back to the demo people');

  function showEmail(address = '') {
    personStore.remove('code-sent');
    const email = h('input', { type: 'email', required: true, value: address, placeholder: 'you@example.com' });
    email.autocomplete = 'email';
    const submit = async () => {
      await call('POST', '/v1/auth/code', { email: email.value });
      personStore.set('code-sent', { email: email.value, at: Date.now() });
      showCode(email.value);
    };
    fill(
      door,
      h('h2', 'Come on in'),
      h('p.muted', 'New or returning, all it takes is your email. We’ll send you a code. You must be 18 or older.'),
      form('Send me a code', submit, field('Email', email)),
      backToDemo(),
    );
    if (door.isConnected) email.focus();
  }

  /** @param {string} email */
  function showCode(email) {
    const code = h('input.code', { inputMode: 'numeric', required: true, pattern: '\\d{6}', title: 'Six digits' });
    code.autocomplete = 'one-time-code';
    const submit = async () =>
      void signIn(personStore, await call('POST', '/v1/auth/token', { email, code: code.value }));
    const codeForm = form('Sign in', submit, field('Six-digit code', code));
    code.oninput = () => {
      code.value = code.value.replace(/\D/g, '').slice(0, 6);
      if (code.validity.valid) codeForm.requestSubmit();
    };
    const resend = () =>
      call('POST', '/v1/auth/code', { email }).then(() => toast('A new code is on its way.'), toastError);
    fill(
      door,
      h('h2', 'Check your inbox'),
      h('p.muted', 'We sent a code to ', h('strong', email), '. It works for ten minutes.'),
      config.demo && h('p.muted', 'A demo with no mail server writes it to the mail folder of its data directory.'),
      codeForm,
      h(
        'div.links',
        h('button.link', { onclick: resend }, 'Send a new code'),
        h('button.link', { onclick: () => showEmail(email) }, 'Change email'),
      ),
    );
    code.focus();
  }

  function showDemo() {
    fill(
      door,
      h('h2', 'Pick someone to be'),
      h('p.muted', `This is a demo. Everyone in ${config.demo?.city} is made up, and they like back and answer.`),
      demoPeople(),
      !seat && h('a.button.primary.wide-only', { href: SIDE_BY_SIDE }, icon('pair'), 'Play two people side by side'),
      h(
        'div.links',
        h('button.link', { onclick: () => playAs() }, 'Make a new profile'),
        h('button.link', { onclick: () => showEmail() }, 'Sign in by email'),
      ),
    );
  }

  // A phone may discard the page while its owner is in the mail app.
  const sent = /** @type {{email: string, at: number} | undefined} */ (personStore.get('code-sent'));
  if (sent && Date.now() - sent.at < CODE_LIFE_MS) showCode(sent.email);
  else if (config.demo) showDemo();
  else showEmail();
  const hero = h(
    'div.hero.night',
    embers(40),
    logo(),
    h(
      'div.pitch',
      h('h1', 'Every fire starts with a ', h('span.glow', 'spark')),
      h('p', 'Meet people nearby who are hoping to meet you.'),
    ),
    h('img.campfire', { src: '/icons/campfire.svg', alt: '' }),
  );
  return h('main.welcome', hero, door);
}

/** @param {string} [userId] Without one, a new and empty account. */
function playAs(userId) {
  call('POST', '/v1/demo/sign-in', { userId }).then((tokens) => signIn(personStore, tokens), toastError);
}

function demoPeople() {
  const grid = h('div.demo-people', spinner('Loading people'));
  /** @param {Card} person */
  const tile = (person) =>
    h(
      'button.new-match',
      { onclick: () => playAs(person.userId) },
      picture(person, person.photos[0]?.thumbnailUrl),
      h('bdi', `${person.name}, ${person.age}`),
    );
  call('GET', '/v1/demo/people').then(
    (/** @type {{people: Card[]}} */ { people }) => fill(grid, people.map(tile)),
    (error) => fill(grid, h('p.problem', { role: 'alert' }, explain(error))),
  );
  return grid;
}
