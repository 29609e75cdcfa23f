// The one guard against taps that were not meant. It goes by time: iOS never counts taps.
// A `.light` control, such as a die, does little, and is meant to be tapped quickly after another.

import { findAll } from "./dom.js";

const DOUBLE_MS = 450;
const NEAR_PX = 40;
const UNSEEN_MS = 350;
const SHIFT_PX = 16;
const CONTROLS = "button, a, summary";

/** @type {{ control: Element, time: number, x: number, y: number } | null} */
let last = null;
/** When each control appeared, or last moved. @type {WeakMap<Element, number>} */
const arrivals = new WeakMap();

export function guardTaps() {
  document.addEventListener("click", onClick, true);
  // Two fingers at once make no click, so a light control takes each finger as it lifts.
  document.addEventListener("pointerup", ({ pointerType, target, clientX, clientY }) => {
    const control = pointerType === "touch" && closest(target, ".light");
    if (!control || !control.contains(document.elementFromPoint(clientX, clientY))) return;
    control.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
  });
  document.addEventListener("touchend", (event) => {
    if (event.cancelable && closest(event.target, ".light")) event.preventDefault();
  });
}

/** Notes the controls that `draw` slides under a finger. @param {() => void} draw */
export function watchingControls(draw) {
  const before = new Map(findAll(CONTROLS).map((each) => [each, each.getBoundingClientRect()]));
  draw();
  for (const control of findAll(CONTROLS)) {
    const [was, is] = [before.get(control), control.getBoundingClientRect()];
    const shift = was ? Math.hypot(is.x - was.x, is.y - was.y) : Infinity;
    if (shift > SHIFT_PX) arrivals.set(control, performance.now());
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = closest(event.target, `${CONTROLS}, dialog`);
  if (!control) return;
  const isKey = event.detail === 0;
  const tap = { control, time: performance.now(), x: event.clientX, y: event.clientY };
  const isUnseen = !isKey && tap.time - (arrivals.get(control) ?? -Infinity) < UNSEEN_MS;
  if (isKey && control.matches(".light")) {
    last = null;
  } else if (isUnseen || isSecond(tap)) {
    event.preventDefault();
    event.stopPropagation();
    if (control !== last?.control && control.matches(CONTROLS)) shake(control);
  } else {
    last = tap;
  }
}

/** @param {NonNullable<typeof last>} tap */
function isSecond({ control, time, x, y }) {
  if (!last || time - last.time >= DOUBLE_MS) return false;
  if (control === last.control) return !control.matches(".repeats");
  const bothLight = control.matches(".light") && last.control.matches(".light");
  return !bothLight && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
}

/** @param {Element} control */
function shake(control) {
  control.animate({ transform: ["none", "translateX(-3px)", "translateX(3px)", "none"] }, 180);
}

/** @param {EventTarget | null} target @param {string} selector */
function closest(target, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
