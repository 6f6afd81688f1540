const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex="0"]';

/** The element that has focus, however many shadow roots deep. */
export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** The visible controls under an element, in the order of the page, through slots and shadow roots. */
export function controlsIn(element: Element): HTMLElement[] {
  if (element instanceof HTMLElement && element.matches(CONTROLS)) {
    return element.checkVisibility() && !element.matches(':disabled') ? [element] : [];
  }
  const children =
    element instanceof HTMLSlotElement ? element.assignedElements() : [...(element.shadowRoot ?? element).children];
  return children.flatMap(controlsIn);
}
