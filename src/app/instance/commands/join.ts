// What an operator can do to a join that waits.
import { ITEM_WORDS } from '../../../messages/en/items.js';
import type { JoinDescription } from '../../../engine/queries.js';
import { t } from '../../../messages/t.js';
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
    const verdict =
      (votes ?? branches) >= (needed ?? 0) ? t('That counts as reached.') : t('That counts as not reached.');
    const lead = `${ITEM_WORDS.goOnHelp(tallyOf(join))} ${needed === undefined ? '' : verdict}`;
    return {
      operation: incident ? { type: 'resolve', incident: incident.id, resolution: 'fire' } : { type: 'fire', join: id },
      word: ({ sentences }) => ({
        heading: t('Fire “{name}” now?', { name }),
        action: t('Fire the join'),
        sentences: [lead, ...sentences],
        done: t('“{name}” is fired.', { name }),
      }),
    };
  });
}

export function joinCommands(situation: Situation, join: JoinDescription): OperatorCommand[] {
  return [{ label: t('Fire the join'), icon: 'forward', run: () => fireJoin(situation, join) }];
}
