/**
 * The first visible, enabled element that matches `selector` and whose name begins with `name`, through every shadow
 * root. With `click`, it clicks that and gives whether there was one. It names nothing outside itself, so that a
 * browser can be sent its source.
 */
export function findByName(selector, name, click = false) {
  const within = (root) =>
    [...root.querySelectorAll('*')].flatMap((element) => [
      element,
      ...(element.shadowRoot ? within(element.shadowRoot) : []),
    ]);
  function nameOf(element) {
    const [labelId] = element.getAttribute('aria-labelledby')?.split(' ') ?? [];
    const label = (labelId && element.getRootNode().getElementById(labelId)) || element.labels?.[0] || element;
    return (element.ariaLabel || element.alt || label.textContent).replace(/\s+/g, ' ').trim();
  }
  const found = within(document).find(
    (element) =>
      element.matches(selector) &&
      element.checkVisibility() &&
      !element.matches(':disabled, [aria-disabled=true]') &&
      nameOf(element).startsWith(name),
  );
  if (!click) return found;
  found?.click();
  return found !== undefined;
}
