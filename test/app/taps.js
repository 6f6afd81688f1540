// Taps with the browser's own pointer, which lands on whatever is at a place, as a finger does.
import { resetMouse, sendMouse } from '@web/test-runner-commands';
import { DOUBLE_TAP } from '../../src/app/ui/double-tap.js';
import { nextFrame } from '../support/wait-for.js';

export function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

export const tap = (element) => sendMouse({ type: 'click', position: centreOf(element) });

/** Taps one place twice. `between` waits for what the first tap brings about. */
export async function doubleTap(element, between = nextFrame) {
  const position = centreOf(element);
  await sendMouse({ type: 'click', position });
  await between();
  await sendMouse({ type: 'click', position });
}

/** Makes all of a test's taps count as quick ones, however slow the machine, until `pass` is called. */
export function holdTime() {
  const real = window.setTimeout.bind(window);
  const held = [];
  const pass = () => held.splice(0).forEach((run) => run());
  beforeEach(() => {
    window.setTimeout = (run, delay) => (delay === DOUBLE_TAP ? held.push(run) && undefined : real(run, delay));
  });
  afterEach(() => {
    window.setTimeout = real;
    pass();
    return resetMouse();
  });
  return { pass };
}
