// The context as a form. Only what the operator touches is sent, so a sibling's answer given meanwhile stands.
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import { scopeOf } from '../../engine/queries.js';
import type { Incident } from '../../engine/state.js';
import { keysRead } from '../../expression/index.js';
import { getOwn, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { type Field, holdsAnswer, keyOf, kindOf, labelOf } from '../../workflow/fields/field.js';
import { sameJson } from '../../workflow/json.js';
import { holds, type StepValues, valuesOfVisit } from './answers-given.js';
import type { Chronicle } from './history.js';
import { latestValues } from './latest-values.js';
import type { ValuesForm } from './values-dialog.js';
import type { InstanceView } from './view.js';

const MOST_FIELDS = 60;
const untypedText = () => t('A number, true, false or JSON is taken as such, and anything else as text.');
/** The form names its fields by position, since a context key can be any text. */
const OTHERS = 'others';

/** One value that the operator may change. */
interface Editable {
  readonly key: string;
  readonly value: Json;
  /** The question that it answers, and the step that asked. */
  readonly field?: Field | undefined;
  readonly step?: string | undefined;
  readonly hint?: string | undefined;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The keys of `root` that the node and the edges from it read: where a fault most likely lies. */
function keysUsedAt(view: InstanceView, nodeId: string, root: 'context' | 'branch'): string[] {
  const { config, join, forEach } = view.nodes.get(nodeId) ?? {};
  const conditions = [...view.edges.values()].map((edge) => edge.source === nodeId && edge.condition);
  return [...new Set(textsIn([config, join, forEach, conditions]).flatMap((text) => keysRead(text, root)))];
}

/** The kind of control for a value. The engine checks its field's rules, which may read answers that are not in this form. */
function controlFor(value: Json, declared: Field | undefined): Omit<Field, 'name'> | undefined {
  const kind = declared && kindOf(declared);
  const blank = value === null;
  if (kind === 'choice' && (blank || declared?.options?.some((option) => option.value === value))) {
    return { type: declared?.type, widget: 'select', options: declared?.options };
  }
  if (typeof value === 'number' || (blank && kind === 'number')) return { type: 'number', unit: declared?.unit };
  if (typeof value === 'boolean' || (blank && kind === 'yes-no')) return { type: 'boolean' };
  if (kind === 'picker' && declared) {
    const { type, widget, list, rows, columns, multiple } = declared;
    return { type, widget, list, rows, columns, multiple };
  }
  if (kind === 'choices' || kind === 'location')
    return { type: 'object', widget: declared?.widget, options: declared?.options };
  if (typeof value !== 'string' && !blank) return { type: 'object' };
  if (kind === 'date' || kind === 'datetime' || kind === 'time') return { widget: kind };
  if (blank && (!declared || declared.type === 'object')) return undefined;
  return { widget: value?.includes('\n') ? 'textarea' : 'text' };
}

/** Digits that a number would not give back, such as a long reference, stay text. */
export function readUntyped(text: Json): Json {
  if (typeof text !== 'string') return text;
  try {
    const value = JSON.parse(text) as Json;
    return typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER) ? text : value;
  } catch {
    return text;
  }
}

function formOf(editable: readonly Editable[]): ValuesForm {
  const byLabel = Map.groupBy(editable, ({ key, field }) => (field ? labelOf(field) : key));
  const rows = editable.map(({ key, value, field, step, hint = '' }, at) => {
    const control = controlFor(value, field);
    const name = field ? labelOf(field) : key;
    const label = step !== undefined && (byLabel.get(name)?.length ?? 0) > 1 ? `${step}: ${name}` : name;
    const description = `${hint} ${control ? '' : untypedText()}`.trim();
    return {
      key,
      declared: field?.name,
      value,
      untyped: !control,
      field: { ...control, name: `value${at}`, label, description },
    };
  });
  const others = {
    name: OTHERS,
    type: 'object',
    label: t('Other values'),
    description: t('Any other keys to set, as JSON.'),
  };
  return {
    fields: [...rows.map(({ field }) => field), others],
    values: Object.fromEntries(rows.map(({ field, value }) => [field.name, value])),
    read(values, typed) {
      const more = values[OTHERS] ?? {};
      if (!isObject(more)) throw new Error(t('Write “Other values” as a JSON object, such as {"key": "value"}.'));
      const edits = rows.flatMap(({ key, value, untyped, field: { name } }) => {
        const entered = values[name] ?? null;
        if (sameJson(typed[name] ?? null, value) || sameJson(entered, value)) return [];
        return [[key, untyped ? readUntyped(entered) : entered] as const];
      });
      return { ...Object.fromEntries(edits), ...more };
    },
    pathOf: (refused) =>
      (rows.find(({ key }) => key === refused) ?? rows.find(({ declared }) => declared === refused))?.field.name ??
      OTHERS,
  };
}

/** What a branch carries, and the history entry at its head: for a step its own branch, for a join the one that failed. */
function branchAtFault({ detail: { state }, tokens }: InstanceView, { subject, arrival: failed }: Incident) {
  const token = tokens.get(subject);
  if (token) return { values: scopeOf(state, token).branch, seq: token.seq };
  // An incident that an earlier release stored names no arrival. It is the one that has no vote.
  const arrival = state.arrivals.find(({ id, join, vote }) =>
    failed === undefined ? join === subject && vote === undefined : id === failed,
  );
  return arrival && { values: arrival.values ?? {}, seq: arrival.from };
}

/** The nearest visit that wrote the key, going back from an entry along the way that its token came. */
function writerOf(history: readonly HistoryEntry[], seq: number, key: string): Visit | undefined {
  const way = new Set([seq]);
  for (const at of way) {
    const visit = history[at];
    if (!visit || !isVisit(visit)) continue;
    if (Object.hasOwn(visit.output ?? {}, key)) return visit;
    for (const before of visit.from?.toReversed() ?? []) way.add(before);
  }
  return undefined;
}

/** The values that the failed step or join can read, each under its own question. Those that it does read come first. */
export function retryForm(chronicle: Chronicle, incident: Incident): ValuesForm {
  const { view, history } = chronicle;
  const { state } = view.detail;
  const failed = view.tokens.get(incident.subject);
  // An item and a called workflow each have a context of their own.
  const { context } = failed ? scopeOf(state, failed) : state;
  const describe = (
    key: string,
    value: Json,
    source: StepValues | undefined,
    reads: boolean,
    by?: string,
  ): Editable => {
    const step = source?.step;
    const expected = view.labels.valueAfter(incident.nodeId, key);
    const field =
      source?.fields.find((each) => keyOf(each) === key) ?? (expected.type || expected.options ? expected : undefined);
    const whose =
      step === undefined
        ? ''
        : by === undefined
          ? t('From “{step}”.', { step })
          : t('The answer of {by} to “{step}”.', { by, step });
    return {
      key,
      value,
      field,
      step,
      hint: (reads ? t('{whose} This step reads it.', { whose }) : `${whose} `).trim(),
    };
  };

  const branch = branchAtFault(view, incident);
  const own = (branch ? keysUsedAt(view, incident.nodeId, 'branch') : []).map((key) => {
    const writer = branch && writerOf(history, branch.seq, key);
    const value = getOwn(branch?.values ?? {}, key) ?? null;
    return describe(key, value, writer && valuesOfVisit(chronicle, writer), true, writer?.by);
  });
  const used = keysUsedAt(view, incident.nodeId, 'context');
  const steps = latestValues(chronicle).filter(({ uncounted }) => !uncounted);
  const shared = [...new Set([...used, ...Object.keys(context)])]
    .filter((key) => !own.some((other) => other.key === key))
    .map((key) => [key, getOwn(context, key) ?? null] as const)
    .filter(([, value]) => attachmentsIn(value).length === 0)
    .slice(0, MOST_FIELDS)
    .map(([key, value]) =>
      describe(
        key,
        value,
        steps.findLast((step) => holds(step, key, value)),
        used.includes(key),
      ),
    );
  return formOf([...own.filter(({ value }) => attachmentsIn(value).length === 0), ...shared]);
}

/** A step's own fields or, where it declares none, values by key. `output` is what it has written, by context key. */
export function outputsForm(view: InstanceView, nodeId: string, output: JsonObject = {}): ValuesForm {
  const fields = view.fieldsOf(nodeId);
  if (fields.length > 0) {
    const written = fields.filter((field) => Object.hasOwn(output, keyOf(field)));
    const values = Object.fromEntries(written.map((field) => [field.name, output[keyOf(field)] ?? null]));
    const pathOf = (refused: string) => fields.find((field) => keyOf(field) === refused)?.name ?? refused;
    return { fields, values, read: (given) => given, pathOf };
  }
  const keys = view.labels.outputsOf(nodeId).filter(holdsAnswer).map(keyOf);
  return formOf(keys.map((key) => ({ key, value: getOwn(output, key) ?? null })));
}
