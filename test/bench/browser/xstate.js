// XState has two ways to run a machine. Both are timed, and the quicker counts.
import { createActor, createMachine, initialTransition, transition } from 'xstate';
import { branchIds } from '../workflows.js';

function forkMachine(stepOf) {
  const region = (id) => [id, { initial: 'open', states: { open: stepOf(id), done: { type: 'final' } } }];
  const fork = { type: 'parallel', states: Object.fromEntries(branchIds(3).map(region)), onDone: 'end' };
  return createMachine({ initial: 'fork', states: { fork, end: { type: 'final' } } });
}

const automaticMachine = (work) => forkMachine(() => ({ always: { target: 'done', actions: work } }));
const human = forkMachine((id) => ({ on: { [id]: 'done' } }));
const isDone = ({ status }) => status === 'done';

export function xstateActor(work) {
  const automatic = automaticMachine(work);
  return {
    run: () => createActor(automatic).start().getSnapshot(),
    start: () => JSON.stringify(createActor(human).start().getPersistedSnapshot()),
    answer(saved, task) {
      const actor = createActor(human, { snapshot: JSON.parse(saved) }).start();
      actor.send({ type: task });
      return JSON.stringify(actor.getPersistedSnapshot());
    },
    isDone,
  };
}

export function xstatePure(work) {
  const automatic = automaticMachine(work);
  const save = ([snapshot]) => JSON.stringify(human.getPersistedSnapshot(snapshot));
  return {
    run() {
      const [snapshot, actions] = initialTransition(automatic);
      for (const { exec, info, params } of actions) exec(info, params);
      return snapshot;
    },
    start: () => save(initialTransition(human)),
    answer: (saved, task) => save(transition(human, human.resolveState(JSON.parse(saved)), { type: task })),
    isDone,
  };
}
