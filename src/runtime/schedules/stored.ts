// A schedule's revisions are stored, and travel, as editions.
import type { Revision } from '../../engine/schedule/revision.js';
import { fact } from '../../messages/fact.js';
import { findListed, isOperator } from '../../snapshot/roster.js';
import { editionsOf } from '../store/editions.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';

export interface StoredSchedule {
  readonly id: string;
  /** Oldest first. */
  readonly revisions: readonly Revision[];
  readonly latest: Revision;
}

/** All of the device's schedules, or the one with this id. */
export async function readSchedules(tx: Transaction, scheduleId?: string): Promise<StoredSchedule[]> {
  const subject = scheduleId === undefined ? (['schedule'] as const) : (['schedule', scheduleId] as const);
  const schedules = new Map<string, Revision[]>();
  for (const { id, at, summary } of await editionsOf<Omit<Revision, 'at'>>(tx, ...subject)) {
    const revisions = schedules.get(id) ?? [];
    revisions.push({ ...summary, at });
    schedules.set(id, revisions);
  }
  return [...schedules].map(([id, revisions]) => ({ id, revisions, latest: revisions.at(-1) as Revision }));
}

export async function requireSchedule(tx: Transaction, id: string): Promise<StoredSchedule> {
  const [schedule] = await readSchedules(tx, id);
  if (!schedule) throw new HostError('NOT_FOUND', fact('schedule.notFound'));
  return schedule;
}

export function isTeams({ device }: Transaction, workflowId: string): boolean {
  return device.roster?.workflows.some(({ id }) => id === workflowId) === true;
}

/** Only an operator's device shares a change, so one that a member made would differ from everybody else's schedule. */
export function mayChangeSchedules(tx: Transaction, workflowId: string): boolean {
  const { roster, id } = tx.device;
  return !roster || !isTeams(tx, workflowId) || isOperator(findListed(roster, id));
}

export function officeFor(tx: Transaction, workflowId: string): string | undefined {
  return isTeams(tx, workflowId) ? tx.device.roster?.office : undefined;
}

/** Whether this device starts the automatic occurrences of a revision that names `device`. In a team, the office does. */
export function startsHere(tx: Transaction, workflowId: string, device: string | undefined): boolean {
  return (officeFor(tx, workflowId) ?? device) === tx.device.id;
}
