// BPMN for tests, written briefly, and a way to run what it becomes.
import { expect } from 'chai';
import { WorkflowEngine } from '../../../dist/lib/engine/index.js';
import { exportBpmn, importBpmn } from '../../../dist/lib/formats/index.js';
import { validateDesign } from '../../../dist/lib/workflow/validate.js';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

/** `tag('userTask#review', { name: 'Review' }, …children)`. */
export function tag(spec, attributes = {}, ...children) {
  const [name, id] = spec.split('#');
  const written = Object.entries({ id, ...attributes }).filter(([, value]) => value !== undefined);
  return `<${name}${written.map(([key, value]) => ` ${key}="${escaped(String(value))}"`).join('')}>${children.flat().join('\n')}</${name}>`;
}

export const formula = (name, text) => tag(name, { 'xsi:type': 'tFormalExpression' }, escaped(text));
export const extend = (...children) => tag('extensionElements', {}, ...children);
export const timer = (text, kind = 'timeDuration') => tag('timerEventDefinition', {}, formula(kind, text));
export const tasks = (...ids) => ids.map((id) => tag(`userTask#${id}`, { name: id }));
export const inside = (id, attributes, ...children) => tag(`subProcess#${id}`, attributes, ...children);

export function flow(source, target, { when, ...attributes } = {}) {
  const condition = when === undefined ? [] : formula('conditionExpression', when);
  return tag(`sequenceFlow#${source}_${target}`, { sourceRef: source, targetRef: target, ...attributes }, condition);
}

/** `flows('a>b>c b>d')`. */
export const flows = (chains) =>
  chains
    .split(' ')
    .flatMap((chain) => chain.split('>').flatMap((id, at, ids) => (at === 0 ? [] : flow(ids[at - 1], id))));

const ENDS = [tag('startEvent#start'), tag('endEvent#end')];
export const executable = (...children) => tag('process#main', { isExecutable: true }, ...ENDS, ...children);
export const sketch = (...children) => tag('process#main', { isExecutable: false }, ...ENDS, ...children);

export const file = (...roots) => `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
  xmlns:camunda="http://camunda.org/schema/1.0/bpmn" xmlns:zeebe="http://camunda.org/schema/zeebe/1.0"
  xmlns:signavio="http://www.signavio.com" xmlns:tns="urn:test" id="definitions" targetNamespace="urn:test">
${roots.flat().join('\n')}
</definitions>`;

export const errorsOf = ({ notes }) => notes.filter(({ severity }) => severity === 'error');
export const designErrors = (workflow) => validateDesign(workflow).filter(({ severity }) => severity === 'error');

/** What a workflow does, without where it is drawn and in which order its parts are listed. */
export function essence(workflow) {
  const byId = (a, b) => (a.id < b.id ? -1 : 1);
  const text = JSON.stringify(workflow, (key, value) => {
    if (key === 'position' || (key === 'config' && Object.values(value).length === 0)) return undefined;
    return ['nodes', 'edges', 'workflows'].includes(key) ? value.toSorted(byId) : value;
  });
  return JSON.parse(text);
}

/** The main workflow of a file that must have no error note, and must come back from an export as it was. */
export async function sound(...roots) {
  const imported = await importBpmn(file(...roots));
  expect(errorsOf(imported)).to.deep.equal([]);
  const [workflow] = imported.workflows;
  expect(essence((await importBpmn(await exportBpmn(workflow))).workflows[0])).to.deep.equal(essence(workflow));
  return workflow;
}

export const nodeOf = ({ nodes }, id) => nodes.find((node) => node.id === id);

const ANN = { name: 'Ann', groups: ['Office', 'Finance'] };

/** An instance that a test leads by its steps' ids. */
export async function run(workflow, context = {}, executors = {}) {
  let time = Date.UTC(2027, 0, 1);
  const engine = new WorkflowEngine({ executors, now: () => time });
  const played = {
    instance: await engine.startWorkflow(workflow, context),
    get open() {
      return played.instance.activeBranches.map(({ nodeId }) => nodeId).sort();
    },
    async call(method, ...inputs) {
      played.instance = await engine[method](workflow, played.instance, ...inputs);
      return played.open;
    },
    answer: (id, output = {}) => played.call('completeNode', id, { status: 'completed', output }, { by: ANN }),
    send: (event) => played.call('deliverEvent', event),
    advance(milliseconds) {
      time += milliseconds;
      return played.call('fireDueTimers');
    },
  };
  return played;
}
