// The values that Camunda hands to an element, and takes from it.
import { fact } from '../../../messages/fact.js';
import { clip } from '../../../workflow/report.js';
import { quoted } from '../expressions/text.js';
import type { Element, Extension } from '../model.js';
import type { Step } from './drawing.js';
import { attribute, childrenOf, extension } from './extensions.js';
import type { Scope } from './translation.js';
import { formula, valueOf } from './values.js';

/** Expressions by name, in the order of the file. */
export type Values = ReadonlyMap<string, string>;

const MOST_LEVELS = 20;

/** One of Camunda 7's parameters: text, a script, or a list or a map of more. */
function parameter(scope: Scope, owner: Element, source: Extension, depth = 0): string | undefined {
  const [child] = source.$children ?? [];
  const body = source.$body?.trim();
  if (!child) return body ? valueOf(scope, owner, body) : 'null';
  if (child.$type === 'camunda:script' || depth > MOST_LEVELS) {
    const script = child.$body?.trim() ?? '';
    return formula(scope, owner, script, attribute(child, 'scriptFormat'));
  }
  const items = (child.$children ?? []).map((item) => {
    const holder = /:(?:list|map|script)$/.test(item.$type) ? { $type: '', $children: [item] } : item;
    const value = parameter(scope, owner, holder, depth + 1) ?? 'null';
    return child.$type === 'camunda:map' ? `${quoted(attribute(item, 'key') ?? '')}: ${value}` : value;
  });
  return child.$type === 'camunda:map' ? `{${items.join(', ')}}` : `[${items.join(', ')}]`;
}

/** A mapping can read the ones before it. */
export function mappingsOf(outer: Scope, owner: Element, side: 'input' | 'output'): Values {
  const values = new Map<string, string>();
  const names = new Map(outer.names);
  const scope = { ...outer, names };
  const add = (name: string | undefined, expression: string | undefined) => {
    if (name === undefined || expression === undefined) return;
    if (name.includes('.')) return scope.translation.error(owner, fact('bpmn.nestedTarget', { name: clip(name) }));
    values.set(name, expression);
    names.set(name, inPlace(expression));
  };
  for (const each of childrenOf(extension(owner, 'zeebe:ioMapping'), `zeebe:${side}`)) {
    const source = attribute(each, 'source');
    add(attribute(each, 'target'), source === undefined ? 'null' : valueOf(scope, owner, source));
  }
  for (const each of childrenOf(extension(owner, 'camunda:inputOutput'), `camunda:${side}Parameter`)) {
    add(attribute(each, 'name'), parameter(scope, owner, each));
  }
  return values;
}

const inPlace = (expression: string) => (/^[\w.]+$/.test(expression) ? expression : `(${expression})`);

/** The scope in which an element's own expressions read its inputs. */
export function withInputs(scope: Scope, inputs: Values): Scope {
  if (inputs.size === 0) return scope;
  return {
    ...scope,
    names: new Map([...scope.names, ...[...inputs].map(([name, value]) => [name, inPlace(value)] as const)]),
  };
}

/** The step that saves an element's outputs behind it, if it has any that change a value. */
export function outputStep(scope: Scope, element: Element): Step | undefined {
  const outputs = [...mappingsOf(scope, element, 'output')].filter(([name, value]) => value !== `context.${name}`);
  if (outputs.length === 0) return undefined;
  if (extension(element, 'zeebe:ioMapping')) scope.translation.warn(element, fact('bpmn.outputsShared'));
  return scope.translation.setter(element, 'outputs', Object.fromEntries(outputs));
}
