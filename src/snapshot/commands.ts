// The commands that a log holds: the engine's, which have their own table, and the three that change who is home.
import * as v from 'valibot';
import type { Command, Stamp } from '../engine/command.js';
import { COMMANDS, type GivenBy, type Giver, giverOf, subjectOf } from '../engine/commands/table.js';
import { maybe, type Members, text } from '../engine/schema-parts.js';
import { getOwn } from '../expression/json.js';

/** A command that changes who is home, and leaves the instance's state alone. */
export type Handover =
  | { readonly type: 'take-over' }
  /** In a team, `to` names the device that may take over. */
  | { readonly type: 'release'; readonly to?: string | undefined }
  /** Begins the log of an instance that another engine ran until now. `source` is that file's hash. */
  | { readonly type: 'adopt'; readonly source: string };

export type LoggedCommand = Command | (Handover & Stamp);

interface HandoverEffects {
  /** It is the first entry of its log, as a start is otherwise. */
  readonly beginsLog?: true;
  /** Its device is home from here on, under the next epoch. */
  readonly beginsEpoch?: true;
  /** No device is home until the next take-over. */
  readonly givesUpHome?: true;
}

type Table = {
  readonly [H in Handover as H['type']]: HandoverEffects & { readonly members: Members<Omit<H, 'type'>> };
};

export const HANDOVERS: Table = {
  'take-over': { members: {}, beginsEpoch: true },
  release: { members: { to: maybe(text) }, givesUpHome: true },
  adopt: { members: { source: v.pipe(text, v.regex(/^[0-9a-f]{64}$/)) }, beginsLog: true },
};

/** What a command does to home. One of the engine's does nothing to it. */
export function handoverOf({ type }: LoggedCommand): HandoverEffects {
  return getOwn<HandoverEffects>(HANDOVERS, type) ?? {};
}

export function isEngineCommand(command: LoggedCommand): command is Command {
  return giverOf(command) !== undefined;
}

export function beginsLog(command: LoggedCommand): boolean {
  return giverOf(command) === 'starter' || handoverOf(command).beginsLog === true;
}

/** Those whose commands are somebody's work, which is kept as pending when its log gives way to another. */
export const GIVERS_OF_WORK = ['answerer', 'presser', 'operator', 'action'] as const satisfies readonly Giver[];

export type WorkCommand = GivenBy<(typeof GIVERS_OF_WORK)[number]> & Stamp;

export function isGivenBy<G extends Giver>(command: LoggedCommand, ...givers: G[]): command is GivenBy<G> & Stamp {
  return givers.some((giver) => giver === giverOf(command));
}

/** Whether it is an answer that came by link. */
export function isReply(command: LoggedCommand): boolean {
  return command.type === 'answer' && command.link !== undefined;
}

/** Any other pending command was given at an earlier home, and needs consent. */
export function mayComeFromCopy({ type }: Command): boolean {
  return COMMANDS[type].onCopy === true;
}

/** The command's subject, if that can only be a visit. */
export function visitAimedAt(command: Command): string | undefined {
  return COMMANDS[command.type].subject === 'visit' ? subjectOf(command) : undefined;
}
