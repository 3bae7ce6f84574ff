const SLOP_PX = 6;
const FLICK_PX_PER_MS = 0.6;
const SHORTEST_FLICK_PX = 40;
const FLICK_WINDOW_MS = 80;

/**
 * Lets a card be dragged. It sets `--dx` and `--dy` in pixels, and `--lean` from -1 to 1, for the style sheet to draw.
 *
 * @param {HTMLElement} card
 * @param {(direction: number) => boolean} thrown Gets -1 or 1. If it declines, the card springs back.
 */
export function throwable(card, thrown) {
  /** @type {PointerEvent | null} */
  let start = null;
  /** @type {PointerEvent[]} */
  let recent = [];
  const reach = () => card.offsetWidth * 0.3;

  /**
   * @param {number} dx
   * @param {number} dy
   */
  function place(dx, dy) {
    card.style.setProperty('--dx', `${dx}`);
    card.style.setProperty('--dy', `${dy}`);
    card.style.setProperty('--lean', `${Math.max(-1, Math.min(1, dx / reach()))}`);
  }

  card.onpointerdown = (event) => {
    if (event.isPrimary && event.button === 0) [start, recent] = [event, []];
  };
  card.onpointermove = (event) => {
    if (event.pointerId !== start?.pointerId || event.buttons === 0) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    // Capturing only once it moves leaves a tap to the buttons on the card.
    if (!card.classList.contains('held') && Math.hypot(dx, dy) < SLOP_PX) return;
    card.setPointerCapture(event.pointerId);
    card.classList.add('held');
    recent = [...recent.slice(-20), event];
    place(dx, dy);
  };
  card.onpointerup = card.onpointercancel = (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const dx = event.clientX - start.clientX;
    const from = recent.find(({ timeStamp }) => event.timeStamp - timeStamp < FLICK_WINDOW_MS) ?? event;
    const speed = (Math.sign(dx) * (event.clientX - from.clientX)) / (event.timeStamp - from.timeStamp || 1);
    const meant = Math.abs(dx) > (speed > FLICK_PX_PER_MS ? SHORTEST_FLICK_PX : reach());
    start = null;
    card.classList.remove('held');
    if (event.type !== 'pointerup' || !meant || !thrown(Math.sign(dx))) place(0, 0);
  };
}
