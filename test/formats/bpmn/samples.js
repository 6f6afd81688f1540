// Two whole diagrams: one drawn to be read, and one for Camunda 8.
import { extend, file, flow, flows, formula, tag, timer } from './diagrams.js';

const shape = (id, x, y, width = 100, height = 80) =>
  tag('bpmndi:BPMNShape', { bpmnElement: id }, tag('dc:Bounds', { x, y, width, height }));
const lane = (name, ...ids) =>
  tag(
    `lane#lane${ids[0]}`,
    { name },
    ids.map((id) => tag('flowNodeRef', {}, id)),
  );

export const REPAIR = file(
  tag('collaboration#together', {}, tag('participant#pool', { name: 'Repair request', processRef: 'Process_1' })),
  tag(
    'process#Process_1',
    { isExecutable: false },
    extend(tag('signavio:signavioDiagramMetaData', { metaKey: 'revision', metaValue: '3' })),
    tag(
      'laneSet#lanes',
      {},
      lane('Office', 'start', 'assess', 'worth', 'scrapped'),
      lane('Workshop', 'repair', 'done'),
    ),
    tag('startEvent#start', { name: 'Fault reported' }),
    tag('task#assess', { name: 'Assess the\ndamage' }),
    tag('exclusiveGateway#worth', { name: 'Worth repairing?' }),
    tag('manualTask#repair', { name: 'Repair it' }),
    tag('endEvent#done', { name: 'Repaired' }),
    tag('endEvent#scrapped', { name: 'Scrapped' }),
    flows('start>assess>worth repair>done'),
    flow('worth', 'repair', { name: 'Yes' }),
    flow('worth', 'scrapped', { name: 'No' }),
    tag('textAnnotation#hint', {}, tag('text', {}, 'Take a photo first.')),
    tag('association#tie', { sourceRef: 'assess', targetRef: 'hint' }),
  ),
  tag(
    'bpmndi:BPMNDiagram',
    {},
    tag(
      'bpmndi:BPMNPlane',
      { bpmnElement: 'together' },
      shape('start', 180, 102, 36, 36),
      shape('assess', 270, 80),
      shape('worth', 425, 95, 50, 50),
      shape('scrapped', 572, 102, 36, 36),
      shape('repair', 540, 230),
      shape('done', 702, 252, 36, 36),
    ),
  ),
);

const FORM = {
  type: 'default',
  components: [
    { type: 'text', text: '## Check the order' },
    { type: 'number', key: 'total', label: 'Total', readonly: true },
    {
      type: 'radio',
      key: 'verdict',
      label: 'Verdict',
      validate: { required: true },
      values: [
        { label: 'Accept', value: 'yes' },
        { label: 'Refuse', value: 'no' },
      ],
    },
    {
      type: 'group',
      conditional: { hide: '=verdict != "no"' },
      components: [{ type: 'textarea', key: 'reason', label: 'Reason', validate: { required: true } }],
    },
    { type: 'button', label: 'Submit' },
  ],
};

export const ORDER = file(
  tag('message#paidMessage', { name: 'paid' }),
  tag(
    'process#order',
    { name: 'Order', isExecutable: true },
    extend(tag('zeebe:userTaskForm#checkForm', {}, JSON.stringify(FORM))),
    tag('startEvent#start'),
    tag(
      'userTask#check',
      { name: 'Check the order' },
      extend(
        tag('zeebe:formDefinition', { formKey: 'camunda-forms:bpmn:checkForm' }),
        tag('zeebe:assignmentDefinition', { assignee: '=clerk', candidateGroups: 'Sales, Finance' }),
        tag('zeebe:taskSchedule', { dueDate: '=now() + duration("P2D")' }),
      ),
    ),
    tag('boundaryEvent#nudge', { attachedToRef: 'check', cancelActivity: false }, timer('R2/P1D', 'timeCycle')),
    tag('userTask#chase', { name: 'Chase the clerk' }),
    tag('exclusiveGateway#accepted', { default: 'accepted_end' }),
    tag(
      'subProcess#lines',
      { name: 'Pack' },
      tag(
        'multiInstanceLoopCharacteristics',
        {},
        extend(
          tag('zeebe:loopCharacteristics', {
            inputCollection: '=items',
            inputElement: 'line',
            outputCollection: 'labels',
            outputElement: '=label',
          }),
        ),
        formula('completionCondition', '=numberOfCompletedInstances = numberOfInstances'),
      ),
      tag('startEvent#lineStart'),
      tag(
        'scriptTask#label',
        {},
        extend(tag('zeebe:script', { expression: '=string(loopCounter) + ": " + line.sku', resultVariable: 'label' })),
      ),
      flows('lineStart>label'),
    ),
    tag('receiveTask#payment', { name: 'Await payment', messageRef: 'tns:paidMessage' }),
    tag('endEvent#end'),
    flows('start>check>accepted>end nudge>chase lines>payment>end'),
    flow('accepted', 'lines', { when: '=verdict = "yes" and total in [1..1000]' }),
  ),
);
