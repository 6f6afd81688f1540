// The XML is parsed once, and the saved state leaves out idle elements, which is bpmn-elements at its quickest.
import * as elements from 'bpmn-elements';
import { BpmnModdle } from 'bpmn-moddle';
import { Serializer, TypeResolver } from 'moddle-context-serializer';
import { branchIds } from '../workflows.js';

const flow = (from, to) => `<sequenceFlow id="${from}-${to}" sourceRef="${from}" targetRef="${to}" />`;
const branch = (id) => `<userTask id="${id}" />${flow('start', id)}${flow(id, 'join')}`;

const SOURCE = `<definitions id="fork" xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">
  <process id="process" isExecutable="true">
    <startEvent id="start" />${branchIds(3).map(branch).join('')}
    <parallelGateway id="join" />${flow('join', 'end')}<endEvent id="end" />
  </process>
</definitions>`;

export async function bpmn() {
  const parsed = Serializer(await new BpmnModdle().fromXML(SOURCE), TypeResolver(elements));
  const define = () => new elements.Definition(elements.Context(parsed), { settings: { disableTrackState: true } });
  return {
    start: () => JSON.stringify(define().run().getState()),
    answer(saved, task) {
      const definition = define().recover(JSON.parse(saved)).resume();
      definition.signal({ id: task, [task]: true });
      return JSON.stringify(definition.getState());
    },
    isDone: ({ counters }) => counters.completed === 1,
  };
}
