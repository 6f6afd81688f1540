const CONTROLS = 'input, select, textarea, button';

function controlsIn(root: ParentNode): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => control.offsetParent !== null);
}

/** Focuses the element, or the control in it that takes its answer, and shows the label and error with it. */
export async function focusWithin(element: Element | null): Promise<void> {
  if (!element) return;
  await element.querySelector('ab-signature')?.updateComplete;
  const controls = element.matches(CONTROLS) ? [element] : controlsIn(element);
  const control =
    controls.find((each) => each.matches('[type="radio"]:checked') && each.closest('.field') === element) ??
    controls[0] ??
    element.querySelector('output');
  if (!(control instanceof HTMLElement)) return;
  control.focus({ preventScroll: true });
  (control.closest('.field') ?? control).scrollIntoView({ block: 'nearest' });
}

/** The control after this one, leaving out the buttons of its own field. */
export function nextField(root: ParentNode, from: HTMLElement): HTMLElement | undefined {
  const controls = controlsIn(root).filter((control) => control.closest('.fields'));
  const own = from.closest('.field');
  return controls
    .slice(controls.indexOf(from) + 1)
    .find((control) => !(control.matches('button') && own?.contains(control)));
}
