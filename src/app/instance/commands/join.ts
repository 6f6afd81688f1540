// What an operator can do to a join that waits.
import type { JoinDescription } from '../../../engine/queries.js';
import type { Situation } from '../situation.js';
import { tallyOf } from '../words.js';
import type { OperatorCommand } from './command.js';
import { decide } from './decide.js';

export function fireJoin(situation: Situation, { id, nodeId }: JoinDescription): Promise<void> {
  const { view } = situation;
  const name = view.nameOf(nodeId);
  return decide(situation, name, (now) => {
    const join = now.view.detail.joins.find((open) => open.id === id);
    if (!join) return undefined;
    const { incident, needed, votes, branches } = join;
    const verdict = (votes ?? branches) >= (needed ?? 0) ? 'That counts as reached.' : 'That counts as not reached.';
    const lead = `The workflow goes on with what it has: ${tallyOf(join)}. ${needed === undefined ? '' : verdict}`;
    return {
      operation: incident ? { type: 'resolve', incident: incident.id, resolution: 'fire' } : { type: 'fire', join: id },
      word: ({ sentences }) => ({
        heading: `Fire “${name}” now?`,
        action: 'Fire the join',
        sentences: [lead, ...sentences],
        done: `“${name}” is fired.`,
      }),
    };
  });
}

export function joinCommands(situation: Situation, join: JoinDescription): OperatorCommand[] {
  return [{ label: 'Fire the join', icon: 'forward', run: () => fireJoin(situation, join) }];
}
