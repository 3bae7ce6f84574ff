import { h } from './dom.js';

export const flame = () => h('img.flame', { src: '/icons/flame.svg', alt: '' });

export const logo = () => h('div.logo', flame(), h('span', 'Kindling'));

/** Shown until the server has answered once. Its words fade in only if that takes a while. */
export const splash = () => h('main.splash', flame(), h('p', { role: 'status' }, 'Trying to reach Kindling…'));

/** @param {number} count Sparks that drift up through the positioned element around them. */
export function embers(count) {
  const sparks = Array.from({ length: count }, () => {
    const spark = h('i');
    for (const name of ['--x', '--drift', '--size', '--phase']) spark.style.setProperty(name, Math.random().toFixed(3));
    return spark;
  });
  return h('div.embers', { ariaHidden: 'true' }, sparks);
}
