// The lists that steps run "one for each" of, and what their items are called.
import { syntaxOf } from '../../expression/index.js';
import { isObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { answersByKey } from '../../workflow/answers.js';
import { type Field, holdsAnswer, kindOf, labelOf } from '../../workflow/fields/field.js';
import { rowFields } from '../../workflow/fields/picker.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { keyInWords } from '../../workflow/labels.js';
import { hasText } from '../../workflow/optional.js';
import { referenceTo } from '../../workflow/references.js';
import { partsOfPath, readPath, writePath } from '../../workflow/source.js';
import { everyStep } from './every-step.js';
import { groupsAround } from './levels.js';

/** The item that a step, or everything inside a group, is run for. */
export interface Item {
  /** The step that has the list. */
  readonly node: WorkflowNode;
  /** How an expression reads the item: `each.item`. */
  readonly path: string;
  /** Its word in that path. */
  readonly word: string;
  /** The list's question. Absent if the list is computed, or has yet to be chosen. */
  readonly list: Field | undefined;
  /** The list's question without its step: "Members". */
  readonly listName: string;
}

/** An item, or one part of it. */
export interface ItemPart {
  readonly path: string;
  readonly label: string;
  /** "Each of Findings: Owner". */
  readonly name: string;
  readonly field: Field | undefined;
}

function itemOf(level: Workflow, node: WorkflowNode, outer: readonly Item[]): Item | undefined {
  if (!isObject(node.forEach)) return undefined;
  const source = typeof node.forEach.in === 'string' ? node.forEach.in : '';
  const word = hasText(node.forEach.as) ? node.forEach.as : 'item';
  const term = syntaxOf(source);
  const inner = outer.flatMap(partsOfItem).find(({ path }) => path === readPath(term))?.field;
  const list = inner ?? referenceTo(term, { answers: answersByKey(everyStep(level)), forms: new Map() })?.fields[0];
  const key = partsOfPath(term)?.at(-1);
  const listName = hasText(list?.label) ? list.label : key === undefined ? t('a list') : keyInWords(key);
  return { node, path: writePath('each', word), word, list, listName };
}

/** The items that can be read in a level, or at one of its steps. The innermost comes first. */
export function itemsAt(level: Workflow, node?: WorkflowNode): Item[] {
  const [around] = groupsAround(level);
  const outer = around ? itemsAt(around.outer, around.group) : [];
  const own = node && itemOf(level, node, outer);
  return own ? [own, ...outer.filter(({ word }) => word !== own.word)] : outer;
}

/** The questions of an entry of a repeating group, the parts of a picked row or, for any other list, the item itself. */
export function partsOfItem({ path, list, listName }: Item): ItemPart[] {
  const name = t('Each of {listName}', { listName });
  const kind = list && kindOf(list);
  if (list && (kind === 'repeat' || kind === 'picker')) {
    return (kind === 'picker' ? rowFields(list) : (list.fields ?? [])).filter(holdsAnswer).map((field) => ({
      path: writePath(path, field.name),
      label: labelOf(field),
      name: `${name}: ${labelOf(field)}`,
      field,
    }));
  }
  const line: Field = { name: 'item', label: listName, required: true, type: 'string' };
  const field =
    kind === 'lines' ? line : list?.options ? { ...line, widget: 'radio', options: list.options } : undefined;
  return [{ path, label: listName, name, field }];
}
