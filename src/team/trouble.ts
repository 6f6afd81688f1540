import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import type { TeamTrouble } from '../protocol/team.js';
import { HostError, toFailure } from '../runtime/store/failure.js';

/** What keeps a device from being in step. A call that it stops fails with `TEAM_TROUBLE`. */
export class Trouble extends HostError {
  constructor(
    readonly trouble: TeamTrouble,
    detail?: Message,
  ) {
    super('TEAM_TROUBLE', fact('team.trouble', { cause: trouble, detail }));
  }
}

export function asTrouble(error: unknown): Trouble {
  return error instanceof Trouble ? error : new Trouble('storage', toFailure(error).message);
}

/** A call that the roster, or the device's place in the team, does not allow. */
export function notAllowed(message: Message): HostError {
  return new HostError('NOT_ALLOWED', message);
}
