import type { CommandType } from '../../engine/command.js';
import { fact } from '../../messages/fact.js';
import type { Authored, Receipt } from '../../protocol/commands.js';
import type { CommandResult } from '../host/give.js';
import { prepareKeys } from '../signing/device-keys.js';
import type { Database } from '../store/database.js';
import { HostError, refused } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { checkRequest } from './check-request.js';
import { checkLimits } from './limits.js';

/** Checks a person's request, and runs its command in one transaction. It throws if the command is refused. */
export async function commit(
  database: Database,
  type: CommandType,
  request: Authored,
  work: (tx: Transaction) => Promise<CommandResult>,
): Promise<Receipt> {
  requireId(request);
  checkLimits(request);
  checkRequest(type, request);
  return commitChecked(database, work);
}

export function requireId({ id }: Authored): void {
  if (typeof id !== 'string' || id === '') throw new HostError('INVALID_COMMAND', fact('runtime.commandNeedsId'));
}

export async function commitChecked(
  database: Database,
  work: (tx: Transaction) => Promise<CommandResult>,
): Promise<Receipt> {
  await prepareKeys(database);
  const result = await database.write(work);
  if ('refusal' in result) throw refused(result.refusal);
  const { id, status, home } = result.head.summary;
  return { instanceId: id, status, pending: !home };
}
