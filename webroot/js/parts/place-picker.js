/** @import { Config, Point } from '../protocol/types.js' */
import { fill, h } from '../ui/dom.js';
import { explain } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { contains } from '../ui/search.js';
import { CITIES } from './cities.js';

const SUGGESTED = 5;
const NEAR_KM = 40;
const KM_PER_DEGREE = 111;

/** @param {Config} config */
const demoCity = ({ demo }) => (demo ? [{ name: demo.city, region: 'Demo city', lat: demo.lat, lon: demo.lon }] : []);

/**
 * @param {Config} config
 * @param {Point} point
 */
export function describePlace(config, { lat, lon }) {
  /** @param {Point} city */
  const km = (city) => Math.hypot(city.lat - lat, (city.lon - lon) * Math.cos((lat * Math.PI) / 180)) * KM_PER_DEGREE;
  const nearest = [...demoCity(config), ...CITIES].reduce((best, city) => (km(city) < km(best) ? city : best));
  return km(nearest) < NEAR_KM ? `Near ${nearest.name}` : `Around ${lat.toFixed(1)}°, ${lon.toFixed(1)}°`;
}

/** @returns {Promise<Point | null>} */
const locate = () =>
  new Promise((resolve) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve({ lat: coords.latitude, lon: coords.longitude }),
      () => resolve(null),
      { timeout: 15_000, maximumAge: 300_000 },
    ),
  );

/**
 * @param {Config} config
 * @param {(point: Point) => Promise<void>} choose
 */
export function placePicker(config, choose) {
  const problem = h('p.problem', { role: 'alert' });
  const results = h('div.rows');
  const query = h('input', { type: 'search', placeholder: 'Search for a city', ariaLabel: 'Search for a city' });

  /** @param {Point | null} point */
  async function pick(point) {
    problem.textContent = point ? '' : 'Your browser did not share a location. Pick a city instead.';
    if (point)
      await choose({ lat: point.lat, lon: point.lon }).catch((error) => (problem.textContent = explain(error)));
  }

  /** @param {(typeof CITIES)[number]} city */
  const cityRow = (city) =>
    h('button.row', { onclick: () => pick(city) }, icon('pin'), h('span', city.name), h('small.muted', city.region));

  query.oninput = () => {
    const found = CITIES.filter(({ name, region }) => query.value && contains(`${name} ${region}`, query.value));
    const none = query.value && found.length === 0 && h('p.muted', 'Not on our list. Try the nearest large city.');
    fill(results, found.slice(0, SUGGESTED).map(cityRow), none);
  };

  const here = h('button.row', icon('locate'), h('span', 'Use my location'));
  here.onclick = async () => {
    here.ariaBusy = 'true';
    await pick(await locate());
    here.ariaBusy = null;
  };
  return h(
    'div.place-picker',
    h('div.rows', demoCity(config).map(cityRow), here),
    problem,
    h('div.search', icon('search'), query),
    results,
  );
}
