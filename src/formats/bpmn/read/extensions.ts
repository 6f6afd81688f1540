// Camunda's attributes and elements. Whatever is not asked for here is left over, and gets a note.
import { oncePer } from '../../../workflow/once.js';
import type { Element, Extension } from '../model.js';

/** The names of an element's attributes, and its extensions, that have been read. */
const readOf = oncePer((_element: Element) => new Set<string | Extension>());

/** Camunda 7's attribute of that name. A blank one counts as absent. */
export function camunda(element: Element, name: string): string | undefined {
  readOf(element).add(`camunda:${name}`);
  return element.$attrs?.[`camunda:${name}`]?.trim() || undefined;
}

export function extensions(element: Element, type: string): Extension[] {
  const found = (element.extensionElements?.values ?? []).filter(({ $type }) => $type === type);
  for (const each of found) readOf(element).add(each);
  return found;
}

export function extension(element: Element, type: string): Extension | undefined {
  return extensions(element, type)[0];
}

export function childrenOf(parent: Extension | undefined, type: string): Extension[] {
  return (parent?.$children ?? []).filter(({ $type }) => $type === type);
}

export function attribute(owner: Extension | undefined, name: string): string | undefined {
  const value: unknown = owner && Reflect.get(owner, name);
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** The names of the attributes and extensions that nothing has read, each with its prefix. */
export function unread(element: Element): string[] {
  const read = readOf(element);
  const attributes = Object.entries(element.$attrs ?? {}).filter(([name, value]) => value !== '' && !read.has(name));
  const others = (element.extensionElements?.values ?? []).filter((each) => !read.has(each));
  return [...new Set([...attributes.map(([name]) => name), ...others.map(({ $type }) => $type)])];
}
