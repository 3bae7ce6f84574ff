const SVG = 'http://www.w3.org/2000/svg';

/** Strokes on a 24-unit square. */
const PATHS = {
  back: 'M15 5l-7 7 7 7',
  block: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM5.7 5.7l12.6 12.6',
  chat: 'M12 3.5c-5 0-9 3.5-9 8 0 2.1.9 4 2.4 5.4L4.5 21l4.4-2c1 .3 2 .5 3.1.5 5 0 9-3.5 9-8s-4-8-9-8z',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  checks: 'M2 12.5L6.5 17 16 7.5M12 16.5l.5.5L22 7.5',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2',
  close: 'M6 6l12 12M18 6L6 18',
  down: 'M5 9l7 7 7-7',
  flame: 'M13 2.5c0 5 6.5 6.5 6.5 12a7.5 7.2 0 0 1-15 0c0-2.2 1-4 2.5-5.3.2 1.3.7 2.2 1.6 2.8C8.3 8 9.8 4.5 13 2.5z',
  forward: 'M9 5l7 7-7 7',
  heart: 'M12 20.5C6.5 16.8 3 13.4 3 9.3A4.8 4.8 0 0 1 12 7a4.8 4.8 0 0 1 9 2.3c0 4.1-3.5 7.5-9 11.2z',
  leave: 'M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4M15 8l4 4-4 4M19 12H9',
  locate: 'M20 4L4 11l7 2 2 7z',
  more: 'M5 11.5v1M12 11.5v1M19 11.5v1',
  pair: 'M3 5h7v14H3zM14 5h7v14h-7z',
  pause: 'M9 5v14M15 5v14',
  person: 'M12 3.5a4.2 4.2 0 1 0 0 8.4 4.2 4.2 0 0 0 0-8.4zM4.5 20.5c.6-3.5 3.6-5.3 7.5-5.3s6.9 1.8 7.5 5.3z',
  pin: 'M12 21.5c-4.5-4.2-7-7.8-7-11.5a7 7 0 0 1 14 0c0 3.7-2.5 7.3-7 11.5zM12 7.7a2.3 2.3 0 1 0 0 4.6 2.3 2.3 0 0 0 0-4.6z',
  plus: 'M12 5v14M5 12h14',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20',
  send: 'M12 19V5M6 11l6-6 6 6',
  sliders:
    'M3 7.5h9M18 7.5h3M3 16.5h3M12 16.5h9M15 4.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM9 13.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6z',
  star: 'M12 3l2.3 6.7L21 12l-6.7 2.3L12 21l-2.3-6.7L3 12l6.7-2.3z',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  unlink:
    'M12 20.5C6.5 16.8 3 13.4 3 9.3A4.8 4.8 0 0 1 12 7a4.8 4.8 0 0 1 9 2.3c0 4.1-3.5 7.5-9 11.2zM12 7l-1.5 4 3 2-1.5 3',
  up: 'M5 15l7-7 7 7',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name Decorative: the control around it carries the label. */
export function icon(name) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.classList.add('icon', `icon-${name}`);
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
