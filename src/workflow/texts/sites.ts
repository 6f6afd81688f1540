// Finds and replaces the texts of a workflow that people read. Both are one walk.
import type { Field } from '../fields/declaration.js';
import { isLive } from '../fields/live-text.js';
import type { Drawing, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import { hasText, type Optional } from '../optional.js';
import { KEY, keyInWords } from '../shown-field.js';
import type { Say } from './dictionary.js';

/** `template` has `${expression}` holes. */
export type Syntax = 'plain' | 'template' | 'expression';

export type Role =
  | 'name'
  | 'description'
  | 'title'
  | 'body'
  | 'caption'
  | 'message'
  | 'label'
  | 'help'
  | 'option'
  | 'invalidMessage'
  | 'unit'
  | 'itemLabel'
  | 'button';

export interface TextSite {
  readonly text: string;
  readonly role: Role;
  readonly syntax: Syntax;
  /** The name of its field, or else the id of its step or path. The workflow's own texts have the workflow's id. */
  readonly owner: string;
  /** Tells it from the other texts of its step or path, whatever it says. */
  readonly path: string;
  readonly node?: WorkflowNode;
  readonly edge?: WorkflowEdge;
  readonly field?: Field;
}

type Replace = (site: TextSite) => string;
type Where = Pick<TextSite, 'owner' | 'path' | 'node' | 'edge' | 'field'>;
type Members<T> = { readonly [K in keyof T]?: readonly [Role, Syntax?] };

const LIVE_ROLES: readonly Role[] = ['label', 'help', 'invalidMessage'];

function replaced<T extends object>(holder: T, members: Members<T>, where: Where, replace: Replace): T {
  const texts = Object.entries(members as Record<string, readonly [Role, Syntax?]>).flatMap(([member, kind]) => {
    const text: unknown = Reflect.get(holder, member);
    if (typeof text !== 'string' || !hasText(text)) return [];
    const [role, syntax = where.field && LIVE_ROLES.includes(role) && isLive(text) ? 'template' : 'plain'] = kind;
    return [[member, replace({ ...where, path: `${where.path}.${member}`, text, role, syntax })] as const];
  });
  return { ...holder, ...Object.fromEntries(texts) };
}

const FIELD_TEXTS: Members<Field> = {
  label: ['label'],
  description: ['help'],
  body: ['body', 'template'],
  unit: ['unit'],
  invalidMessage: ['invalidMessage'],
  itemLabel: ['itemLabel'],
};

/** A field with no label is shown by its name, and an option by its value, so those are translated in their place. */
function withLabel<T extends { readonly label?: Optional<string> }>(
  holder: T,
  shown: unknown,
  site: Where,
  replace: Replace,
): T {
  if (hasText(holder.label) || typeof shown !== 'string' || !hasText(shown)) return holder;
  const role = 'value' in holder ? 'option' : 'label';
  const label = replace({ ...site, path: `${site.path}.label`, text: shown, role, syntax: 'plain' });
  return label === shown ? holder : { ...holder, label };
}

function inFields<T extends Field>(fields: readonly T[], around: Omit<Where, 'owner'>, replace: Replace): T[] {
  return fields.map((field) => {
    const where = { ...around, field, owner: field.name, path: `${around.path}/${field.name}` };
    const texts = replaced<Field>(field, FIELD_TEXTS, where, replace);
    const isNamed = field.widget !== 'note' && !field.hidden && !hasText(field.label);
    const own = isNamed ? withLabel(texts, field.name, where, replace) : texts;
    const options = field.options?.map((option, index) => {
      const at = { ...where, path: `${where.path}[${index}]` };
      return hasText(option.label)
        ? replaced(option, { label: ['option'] }, at, replace)
        : withLabel(option, option.value, at, replace);
    });
    const inner = field.fields && inFields(field.fields, where, replace);
    return { ...field, ...own, ...(options && { options }), ...(inner && { fields: inner }) };
  });
}

const READS_ONE_ANSWER = /^\s*(?:context|branch)(?:\.\w+)+\s*$/;

function inConfig(node: WorkflowNode, where: Where, replace: Replace): WorkflowNode {
  if (node.type === 'start' && node.config?.inputs) {
    return { ...node, config: { ...node.config, inputs: inFields(node.config.inputs, where, replace) } };
  }
  if (node.type === 'human-task' && node.config) {
    const members = { title: ['title', 'expression'], description: ['body'], body: ['body', 'template'] } as const;
    const config = replaced(node.config, members, where, replace);
    // A caption is also its value's key, so it stays. `Labels` looks it up.
    for (const [index, [name, source]] of Object.entries(config.inputs ?? {}).entries()) {
      const showsItsQuestion = KEY.test(name) && typeof source === 'string' && READS_ONE_ANSWER.test(source);
      const caption = { ...where, path: `.inputs[${index}]`, text: keyInWords(name) };
      if (!showsItsQuestion) replace({ ...caption, role: 'caption', syntax: 'plain' });
    }
    return {
      ...node,
      config: { ...config, ...(config.outputs && { outputs: inFields(config.outputs, where, replace) }) },
    };
  }
  if (node.type === 'action' && node.config) {
    const { actionType, inputs, outputs } = node.config;
    const members = { title: ['title', 'expression'], message: ['message', 'expression'] } as const;
    const notice = actionType === 'notify' && inputs && { inputs: replaced(inputs, members, where, replace) };
    return {
      ...node,
      config: { ...node.config, ...notice, ...(outputs && { outputs: inFields(outputs, where, replace) }) },
    };
  }
  if (node.type !== 'subflow' || !node.config?.workflow) return node;
  return { ...node, config: { ...node.config, workflow: inDrawing(node.config.workflow, replace) } };
}

function inEdge(edge: WorkflowEdge, replace: Replace): WorkflowEdge {
  const where = { edge, owner: edge.id, path: '' };
  const own = replaced(edge, { label: ['label'] }, where, replace);
  if (!edge.on) return own;
  const on = replaced(edge.on, { button: ['button'] }, where, replace);
  return { ...own, on: { ...on, ...(on.outputs && { outputs: inFields(on.outputs, where, replace) }) } };
}

function inDrawing<T extends Drawing>(drawing: T, replace: Replace): T {
  const nodes = drawing.nodes.map((node) => {
    const where = { node, owner: node.id, path: '' };
    return inConfig(replaced(node, { name: ['name'] }, where, replace), where, replace);
  });
  return { ...drawing, nodes, edges: drawing.edges.map((edge) => inEdge(edge, replace)) };
}

/** With those of drawn subflows, and without those of called workflows. */
export function replaceTexts(workflow: Workflow, replace: Replace): Workflow {
  const members = { name: ['name'], description: ['description'] } as const;
  return inDrawing(replaced(workflow, members, { owner: workflow.id, path: '' }, replace), replace);
}

/** In the order of the file. */
export function textsOf(workflow: Workflow): TextSite[] {
  const sites: TextSite[] = [];
  replaceTexts(workflow, (site) => {
    sites.push(site);
    return site.text;
  });
  return sites;
}

export function translateFields<T extends Field>(fields: readonly T[], say: Say): T[] {
  return inFields(fields, { path: '' }, ({ text, owner }) => say(text, owner));
}
