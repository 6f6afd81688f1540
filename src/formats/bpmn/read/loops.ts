// Multi-instance activities and standard loops.
import { fact } from '../../../messages/fact.js';
import type { JoinSettings } from '../../../workflow/format.js';
import { ITEM_COUNTERS } from '../../../workflow/reading.js';
import { clip } from '../../../workflow/report.js';
import { member, variable } from '../expressions/text.js';
import { bodyOf, type Element, is, labelOf } from '../model.js';
import { addTo, alone, type Fragment } from './drawing.js';
import { attribute, camunda, extension } from './extensions.js';
import { BPMN_LIMITS } from './limits.js';
import { question } from './people.js';
import type { Scope } from './translation.js';
import { conditionOf, formula, isMarked, isProse } from './values.js';

/** Makes what is repeated, in the scope of one repetition. */
type Body = (scope: Scope) => Fragment;

export function repeated(scope: Scope, activity: Element, body: Body): Fragment {
  const loop = activity.loopCharacteristics;
  if (!loop) return body(scope);
  return is(loop, 'MultiInstanceLoopCharacteristics')
    ? forEachItem(scope, activity, loop, body)
    : standardLoop(scope, activity, loop, body);
}

/** An expression for the list; undefined if the file does not say what the items are. */
function listOf(scope: Scope, activity: Element, loop: Element): string | undefined {
  const collection =
    attribute(extension(loop, 'zeebe:loopCharacteristics'), 'inputCollection') ?? camunda(loop, 'collection');
  if (collection) return formula(scope, activity, collection) ?? '[]';
  const data = labelOf(loop.loopDataInputRef) ?? loop.loopDataInputRef?.id;
  if (data) return variable(data, scope.names);
  const cardinality = bodyOf(loop.loopCardinality);
  if (cardinality === undefined || (!/^-?\d+$/.test(cardinality) && isProse(scope, loop.loopCardinality)))
    return undefined;
  const count = formula(scope, activity, cardinality) ?? '0';
  if (!/^-?[\d.]+$/.test(count)) return `(${count}) == 0 ? [] : '.'.repeat(${count}).split('')`;
  const length = Number(count);
  if (Number.isInteger(length) && length >= 0 && length <= BPMN_LIMITS.cardinality) {
    return `[${Array.from({ length }, (_, index) => index + 1).join(', ')}]`;
  }
  scope.translation.error(activity, fact('bpmn.cardinality', { count: clip(count), limit: BPMN_LIMITS.cardinality }));
  return '[]';
}

/** The join that closes the items early, as the completion condition does. */
function completionOf(scope: Scope, activity: Element, loop: Element): JoinSettings | undefined {
  const text = bodyOf(loop.completionCondition);
  if (text === undefined) return undefined;
  const { translation } = scope;
  const quorum = (settings: Partial<JoinSettings>): JoinSettings => ({
    kind: 'quorum',
    resultKey: translation.keyFor(activity, 'result'),
    ...settings,
  });
  const counting = text
    .replace(/^[$#]\{|\}$|^=|[\s()]/g, '')
    .replace(/(?:nr|number)Of(?:(Completed)|)Instances/g, (_, done) => (done ? 'DONE' : 'ALL'));
  if (/^DONE(?:==?|>=)ALL$/.test(counting)) return undefined;
  const [, sign, number] = /^DONE(==?|>=?)(\d+)$/.exec(counting) ?? [];
  if (number) return { kind: 'threshold', count: Math.max(1, Number(number) + (sign === '>' ? 1 : 0)) };
  const share = Number(/^DONE\/ALL>=([\d.]+)$/.exec(counting)?.[1]);
  if (share > 0 && share <= 1) return quorum({ percent: Number((share * 100).toFixed(8)), condition: 'true' });
  if (/^DONE(?:\/ALL>0?\.5|>ALL\/2)$/.test(counting)) return quorum({ majority: true, condition: 'true' });
  const condition =
    /DONE|Of(?:Active|Terminated)Instances/.test(counting) || isProse(scope, loop.completionCondition)
      ? undefined
      : conditionOf(scope, activity, loop.completionCondition);
  if (condition) return quorum({ count: 1, condition });
  translation.error(activity, fact('bpmn.completion', { text: clip(text) }));
  return undefined;
}

/** An item that the file does not name must not hide that of a list around it. */
function unusedName({ names }: Scope): string {
  const taken = new Set(names.values());
  let name = 'item';
  for (let count = 2; taken.has(`each.${name}`); count++) name = `item${count}`;
  return name;
}

function forEachItem(outer: Scope, activity: Element, loop: Element, body: Body): Fragment {
  const { translation } = outer;
  if ((loop.behavior ?? 'All') !== 'All') translation.error(activity, fact('bpmn.behavior'));
  if (loop.loopDataOutputRef) translation.error(activity, fact('bpmn.unsupported', { parts: ['loopDataOutputRef'] }));
  const zeebe = extension(loop, 'zeebe:loopCharacteristics');
  const given = attribute(zeebe, 'inputElement') ?? camunda(loop, 'elementVariable') ?? labelOf(loop.inputDataItem);
  const as =
    given !== undefined && /^[a-z_]\w*$/i.test(given) && !ITEM_COUNTERS.includes(given) ? given : unusedName(outer);
  const names = new Map([
    ...outer.names,
    ['loopCounter', zeebe ? '(each.index + 1)' : 'each.index'],
    ['nrOfInstances', 'each.count'],
    ['numberOfInstances', 'each.count'],
    ...(given === undefined ? [] : [[given, member('each', as)] as const]),
  ]);
  const scope = { ...outer, names, isRepeated: outer.isRepeated === true || !loop.isSequential };

  const list = listOf(outer, activity, loop);
  const key = list === undefined ? translation.keyFor(activity, 'items') : '';
  const step = translation.asOneStep(activity, body(scope));
  const [contextKey, element] = [attribute(zeebe, 'outputCollection'), attribute(zeebe, 'outputElement')];
  const expression = contextKey && element && formula(scope, activity, element, 'feel');
  const completion = completionOf(scope, activity, loop);
  const join = expression
    ? { kind: 'wait_all' as const, ...completion, collect: [{ contextKey, expression }] }
    : completion;
  step.forEach = { in: list ?? member('context', key), as, oneAtATime: loop.isSequential || undefined, join };
  if (list !== undefined) return alone(step);

  if (translation.isSketch) translation.warn(activity, fact('bpmn.itemsByHand'));
  else translation.error(activity, fact('bpmn.itemsByHand'));
  if (step.type === 'human-task') step.config['inputs'] ??= { [step.name ?? as]: member('each', as) };
  const asking = question(outer, activity, 'items');
  asking.config['outputs'] = [{ name: key, label: asking.name, type: 'object', widget: 'lines' }];
  return translation.sequence(asking, step);
}

/** `(count = 0) ─▶ body ─▶ (count + 1) ─▶ again? ─▶ done`, with a path from `again?` back to the body. */
function standardLoop(outer: Scope, activity: Element, loop: Element, body: Body): Fragment {
  const { translation } = outer;
  const text = bodyOf(loop.loopCondition) ?? '';
  const most = loop.loopMaximum;
  const key = most !== undefined || /\bloopCounter\b/.test(text) ? translation.keyFor(activity, 'count') : undefined;
  const count = key && member('context', key);
  const scope = count ? { ...outer, names: new Map([...outer.names, ['loopCounter', count]]) } : outer;
  const work = translation.sequence(
    body(scope),
    key ? translation.setter(activity, 'count', { [key]: `${count} + 1` }) : undefined,
  );

  let condition = conditionOf(scope, activity, loop.loopCondition);
  let test = translation.junction(activity, 'again');
  if (condition === undefined && (most === undefined || (text !== '' && !isMarked(text)))) {
    if (translation.isSketch) translation.warn(activity, fact('bpmn.loopByHand'));
    else translation.error(activity, fact('bpmn.loopByHand'));
    const name = translation.keyFor(activity, 'again');
    test = question(scope, activity, 'again');
    test.config['outputs'] = [
      { name, label: test.name, description: text || undefined, type: 'boolean', required: true },
    ];
    test.split = 'first';
    condition = member('context', name);
  }
  const tests = [condition, most === undefined ? undefined : `${count} < ${most}`].filter((each) => each !== undefined);
  const done = translation.junction(activity, 'done');
  const again = tests.length > 1 ? tests.map((each) => `(${each})`).join(' && ') : tests[0];
  const level = {
    nodes: [test, done],
    edges: [
      translation.link(work.exit, test),
      translation.link(test, work.entry, { condition: again }),
      translation.link(test, done, { isDefault: true, priority: 1 }),
    ],
  };
  addTo(level, work);
  const whole = { ...level, entry: loop.testBefore ? test : work.entry, exit: done };
  return key ? translation.sequence(translation.setter(activity, 'count', { [key]: 0 }), whole) : whole;
}
