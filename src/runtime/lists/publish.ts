import { fact } from '../../messages/fact.js';
import type { ListName, ListVersion } from '../../protocol/lists.js';
import type { ListContent } from '../../snapshot/list-content.js';
import { TEAM_LIST } from '../../workflow/fields/list-row.js';
import { hasText } from '../../workflow/optional.js';
import { publishEdition } from '../store/editions.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { describeList } from './read.js';

const LONGEST_NAME = 200;

export async function publishList(tx: Transaction, list: ListContent & ListName): Promise<ListVersion> {
  const { id = `list-${tx.newId()}`, name, columns, key, label, rows } = list;
  const isFit = (text: unknown) => typeof text === 'string' && hasText(text) && text.length <= LONGEST_NAME;
  if (!isFit(name)) throw new HostError('INVALID_COMMAND', fact('list.name', { limit: LONGEST_NAME }));
  if (!isFit(id) || id === TEAM_LIST)
    throw new HostError('INVALID_COMMAND', fact('runtime.memberWrong', { member: 'id' }));
  if (!mayChange(tx, id)) throw new HostError('NOT_ALLOWED', fact('list.teams'));
  const content = { columns, key, label, rows };
  return describeList(await publishEdition(tx, { kind: 'list', id, name: name.trim(), content }));
}

/** Only an operator's device shares a version, so one that a member published would differ from everybody else's. */
export function mayChange({ device: { id: device, roster } }: Transaction, id: string): boolean {
  const people = roster?.devices.find((each) => each.id === device)?.people ?? [];
  return !roster?.lists?.includes(id) || people.some(({ role }) => role !== 'member');
}
