import 'anabranch-flow/elements';
import { createBrowserRuntime } from 'anabranch-flow/runtime/indexeddb';

/** @type {import('anabranch-flow/runtime').Workflow} */
const workflow = {
  id: 'lend-a-drill',
  name: 'Lend a drill',
  nodes: [
    { id: 'start', type: 'start', name: 'Asked for', config: { inputs: [] } },
    {
      id: 'hand-out',
      type: 'human-task',
      name: 'Hand out the drill',
      config: {
        description: 'Check the battery first.',
        outputs: [{ name: 'borrower', label: 'Who takes it?', type: 'string', required: true }],
      },
    },
    {
      id: 'label',
      type: 'action',
      name: 'Print its label',
      config: { actionType: 'print-label', inputs: { text: "'Lent to ' += context.borrower" }, outputs: [] },
    },
    { id: 'end', type: 'end', name: 'Lent' },
  ],
  edges: [
    { id: 'a', source: 'start', target: 'hand-out' },
    { id: 'b', source: 'hand-out', target: 'label' },
    { id: 'c', source: 'label', target: 'end' },
  ],
};

const person = { name: 'Ana', groups: ['store'] };

const runtime = createBrowserRuntime({
  name: 'tool-store',
  actions: {
    // This page's own action type. Its list stands for a label printer.
    'print-label': ({ inputs }) => {
      const label = Object.assign(document.createElement('li'), { textContent: inputs.text });
      document.querySelector('ul')?.append(label);
    },
  },
});

const inbox = document.querySelector('anabranch-inbox');
const button = document.querySelector('button');
if (!inbox || !button) throw new Error('The page lacks its inbox or its button.');

inbox.engine = runtime;
inbox.person = person;

// Publishing the same workflow again changes nothing.
await runtime.publishWorkflow(workflow);
button.addEventListener('click', () => void runtime.start({ workflowId: workflow.id, by: person }));
button.disabled = false;
