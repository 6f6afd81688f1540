// Finds things as a person does, by their words, through every shadow root.
import { html, render } from 'lit';
import { waitFor } from '../support/wait-for.js';

const mounted = [];

afterEach(() => {
  for (const container of mounted.splice(0)) container.remove();
});

/** Renders a template for the length of one test, and returns its first element once that has rendered. */
export async function mount(template) {
  const container = document.body.appendChild(document.createElement('div'));
  mounted.push(container);
  render(html`${template}`, container);
  await container.firstElementChild.updateComplete;
  return container.firstElementChild;
}

function childrenOf(node) {
  if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) return node.assignedNodes();
  return [...(node.shadowRoot ?? node).childNodes];
}

/** The visible elements that match, in the order of the page. */
export function all(selector, root = document.body) {
  return childrenOf(root)
    .filter((node) => node instanceof Element)
    .flatMap((element) => [
      ...(element.matches(selector) && element.checkVisibility() ? [element] : []),
      ...all(selector, element),
    ]);
}

function words(node) {
  if (node instanceof Text) return node.data;
  if (
    !(node instanceof Element) ||
    node.matches('style, script, [hidden], dialog:not([open]), [popover]:not(:popover-open)')
  )
    return '';
  const inner = childrenOf(node).map(words).join('');
  return getComputedStyle(node).display === 'inline' ? inner : ` ${inner} `;
}

export const textOf = (node = document.body) => words(node).replace(/\s+/g, ' ').trim();

function nameOf(element) {
  const label = element.labels?.[0];
  return (
    element.getAttribute('aria-label') ?? (label ? textOf(label).replace(textOf(element), '').trim() : textOf(element))
  );
}

/** Waits for the link, button or field with exactly this name. */
export const control = (name, root) =>
  waitFor(
    () => all('a, button, input, select, summary', root).find((element) => nameOf(element) === name),
    `"${name}"`,
  );

export const press = async (name, root) => (await control(name, root)).click();

export async function fill(name, value, root) {
  const field = await control(name, root);
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
}

export const sees = (text, root) => waitFor(() => textOf(root).includes(text), `the words "${text}"`);

export const seesNo = (text, root) => waitFor(() => !textOf(root).includes(text), `the words "${text}" to go`);

export { focusedElement as focused } from '../../src/app/ui/focus.js';
