// A program's request is held to what a file may carry, so that whatever is stored can be read back on another device.
import * as v from 'valibot';
import type { CommandType } from '../../engine/command.js';
import { actor, COMMANDS } from '../../engine/commands/table.js';
import { maybe, text, values } from '../../engine/schema-parts.js';
import { fact } from '../../messages/fact.js';
import { copyJson } from '../../workflow/json.js';
import { HostError } from '../store/failure.js';

function check(members: v.ObjectEntries, request: object): void {
  const [issue] = v.safeParse(v.object(members), copyJson(request), { abortEarly: true }).issues ?? [];
  if (!issue) return;
  const member = v.getDotPath(issue) ?? '';
  if (member.split('.')[0] === 'by') throw new HostError('INVALID_COMMAND', fact('runtime.wrongPerson'));
  throw new HostError(
    'INVALID_COMMAND',
    fact(issue.input === undefined ? 'runtime.memberMissing' : 'runtime.memberWrong', { member }),
  );
}

const by = maybe(actor);

export function checkPerson(options: { readonly by?: unknown }): void {
  check({ by }, { by: options.by });
}

export function checkValues(member: string, given: unknown): void {
  check({ [member]: values }, { [member]: given });
}

export function checkRequest(type: CommandType, request: object): void {
  const members =
    type === 'start' ? { workflowHash: text, inputs: values } : { instanceId: text, ...COMMANDS[type].members };
  check({ ...members, by }, request);
}

export function checkBlobs(member: string, blobs: unknown): void {
  if (Array.isArray(blobs) && blobs.every((blob) => blob instanceof Blob)) return;
  throw new HostError('INVALID_COMMAND', fact('runtime.noFile', { member }));
}
