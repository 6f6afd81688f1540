// A call that hands over all variables, or takes all back, must name each of them in Anabranch.
import { stepKeys } from '../../../workflow/answers.js';
import { reach } from '../../../workflow/collections.js';
import type { Mapping } from '../../../workflow/format.js';
import { declaredFields } from '../../../workflow/reading.js';
import { member, variable } from '../expressions/text.js';
import { asNode, type Level } from './drawing.js';
import type { Translation } from './translation.js';
import { savedIn } from './variables.js';

export interface Translated {
  readonly translation: Translation;
  readonly top: Level;
}

export function calls(caller: Translated, called: Translated): boolean {
  return caller.translation.calls.some(({ process }) => process === called.translation.process);
}

/** Each process comes after those that it calls. */
export function calledFirst(all: readonly Translated[]): Translated[] {
  const called = new Map(all.map((caller) => [caller, all.filter((each) => calls(caller, each))]));
  const sizes = new Map(all.map((each) => [each, reach([each], (caller) => called.get(caller) ?? []).size]));
  return all.toSorted((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
}

/** The names of the values that the file's other processes hand to this one. */
export function givenTo(called: Translated, all: readonly Translated[]): Set<string> {
  return new Set(
    all.flatMap(({ translation, top }) => {
      const own = translation.calls.filter(({ process }) => process === called.translation.process);
      const everything = own.some(({ passesAllIn }) => passesAllIn) ? [...savedIn(top).keys()] : [];
      return [
        ...everything,
        ...own.flatMap(({ step, passesAllIn, names }) => [
          ...Object.keys(step.config['inputs'] ?? {}),
          ...(passesAllIn ? names.keys() : []),
        ]),
      ];
    }),
  );
}

export function nameAllValues({ translation }: Translated, all: readonly Translated[]): void {
  for (const { step, process, passesAllIn, passesAllOut, names } of translation.calls) {
    const called = all.find((each) => each.translation.process === process)?.top;
    const start = called?.nodes.find(({ type }) => type === 'start');
    if (!called || !start) continue;
    if (passesAllIn) {
      const everything = stepKeys(asNode(start)).map((key) => [key, variable(key, names)] as const);
      step.config['inputs'] = { ...Object.fromEntries(everything), ...(step.config['inputs'] as object) };
    }
    for (const { name, type, widget, options } of declaredFields(asNode(start))) {
      translation.wantedKinds.set(Reflect.get(step.config['inputs'] ?? {}, name), { type, widget, options });
    }
    if (!passesAllOut) continue;
    const outputs = step.config['outputs'] as Mapping[];
    const named = new Set(outputs.map(({ contextKey }) => contextKey));
    for (const [key, savers] of savedIn(called)) {
      const isNew = savers.some(({ node, list }) => node.type !== 'start' && !list);
      if (isNew && !named.has(key)) outputs.push({ contextKey: key, expression: member('context', key) });
    }
  }
}
