// The inputs that onboarding, the profile and settings share.

/** @import { Config, Profile } from '../protocol/types.js' */
import { h } from '../ui/dom.js';
import { choices, field, slider } from '../ui/form.js';
import { capitalize } from '../ui/format.js';

/** The slider stops here, and its end means no upper limit. */
const OLDEST_SHOWN = 80;
const OLDEST = 120;

/** @type {Map<string, [one: string, many: string]>} */
const GENDER_NAMES = new Map([
  ['woman', ['Woman', 'Women']],
  ['man', ['Man', 'Men']],
  ['nonbinary', ['Nonbinary', 'Nonbinary']],
]);

/**
 * @param {Config} config
 * @param {Profile} profile
 */
export function aboutFields(config, profile) {
  const name = h('input', { value: profile.name ?? '', required: true, maxLength: 64, dir: 'auto' });
  name.autocomplete = 'given-name';
  const today = new Date().toISOString().slice(0, 10);
  const birthDate = h('input', {
    type: 'date',
    value: profile.birthDate ?? '',
    required: true,
    min: '1900-01-01',
    max: today,
  });
  birthDate.setAttribute('autocomplete', 'bday');
  const gender = choices({
    label: 'I am',
    type: 'radio',
    options: config.genders,
    name: (option) => GENDER_NAMES.get(option)?.[0] ?? capitalize(option),
    chosen: [profile.gender],
  });
  const bio = h('textarea', { value: profile.bio, rows: 3, maxLength: 1000, dir: 'auto' });
  bio.placeholder = 'What could you talk about until the fire burns down?';
  return {
    elements: [
      field('First name', name),
      field('Birthday', birthDate, 'People see your age, never the date.'),
      gender.element,
      field('About me', bio),
    ],
    value: () => ({
      name: name.value.trim(),
      birthDate: birthDate.value,
      gender: gender.values()[0],
      bio: bio.value.trim(),
    }),
  };
}

/**
 * @param {Config} config
 * @param {Profile} profile
 */
export function preferenceFields(config, profile) {
  const wanted = { ...profile.preferences };
  const genders = choices({
    label: 'Show me',
    type: 'checkbox',
    options: config.genders,
    name: (option) => GENDER_NAMES.get(option)?.[1] ?? capitalize(option),
    chosen: wanted.genders,
  });
  const ages = slider({
    label: 'Age',
    min: 18,
    max: OLDEST_SHOWN,
    thumbs: [
      { label: 'Youngest age', value: wanted.minAge, set: (age) => (wanted.minAge = age) },
      { label: 'Oldest age', value: wanted.maxAge, set: (age) => (wanted.maxAge = age < OLDEST_SHOWN ? age : OLDEST) },
    ],
    describe: () => (wanted.maxAge === OLDEST ? `${wanted.minAge} and over` : `${wanted.minAge} to ${wanted.maxAge}`),
  });
  const distance = slider({
    label: 'Distance',
    min: 1,
    max: 160,
    thumbs: [
      { label: 'Greatest distance in km', value: wanted.maxDistanceKm, set: (km) => (wanted.maxDistanceKm = km) },
    ],
    describe: () => `Up to ${wanted.maxDistanceKm} km`,
  });
  return {
    elements: [genders.element, ages, distance],
    problem: () => (genders.values().length === 0 ? 'Choose at least one group to see.' : ''),
    value: () => ({ preferences: { ...wanted, genders: genders.values() } }),
  };
}
