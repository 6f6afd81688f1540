// Commands as a person reads them.
import type { Command } from '../../engine/command.js';
import { subjectOf } from '../../engine/commands/table.js';
import { isVisit } from '../../engine/history.js';
import { versionOf } from '../../engine/move/versions.js';
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Work } from '../../protocol/work.js';
import { isGivenBy, isReply, visitAimedAt, GIVERS_OF_WORK, type WorkCommand } from '../../snapshot/commands.js';
import type { View } from '../../snapshot/copy.js';
import type { Held } from '../../snapshot/proof.js';
import { aimedAt, givenAt, setAsideOf } from '../../snapshot/receipt.js';
import type { InstanceRecord, SetAside } from '../../snapshot/record.js';

/** Everybody's work on an instance, in the order of the log and then of what is pending. */
export function listWork(record: InstanceRecord, view: View): Work[] {
  const visits = new Map(view.history.filter(isVisit).map((visit) => [visit.id, visit]));
  const { workflowHash, versions } = view.state;
  const late = new Set(view.history.flatMap((entry) => (entry.note === 'late-press' ? (entry.commandId ?? []) : [])));

  function describe(command: WorkCommand, { way, proof }: Held, standing: Work['standing'], reason?: SetAside): Work {
    const visit = visits.get(subjectOf(command) ?? '');
    const step = way?.title ?? visit?.title ?? visit?.nodeName;
    const version = way ? (way.version ?? versions?.[0]?.hash) : visit && versionOf(view.state, visit);
    return {
      id: command.id,
      kind: kindOf(command),
      standing,
      title: titleOf(command, step, { label: way?.button, late: late.has(command.id) }),
      ...(late.has(command.id) && { late: true }),
      nodeId: way?.nodeId ?? visit?.nodeId,
      ...(command.type === 'press' && { edgeId: command.edgeId }),
      ...(version !== undefined && version !== workflowHash && { version }),
      visit: visitAimedAt(command),
      by: command.by?.name,
      ...(!proof && { unsigned: true }),
      ...(command.by?.sharedDevice && { sharedDevice: true }),
      onBehalfOf: 'onBehalfOf' in command ? command.onBehalfOf : undefined,
      at: givenAt(command),
      byLink: isReply(command) || undefined,
      values: valuesOf(command),
      reason: reason?.code === 'WITHDRAWN' ? cameTooLate(visit?.reason) : reason,
    };
  }

  return [
    ...record.log.flatMap((entry) => {
      const { command } = entry;
      const setAside = setAsideOf(entry);
      return isGivenBy(command, ...GIVERS_OF_WORK)
        ? describe(aimedAt(command, entry.receipt), entry, setAside ? 'set-aside' : 'applied', setAside)
        : [];
    }),
    ...record.pending.flatMap((held) => {
      const { command } = held;
      return isGivenBy(command, ...GIVERS_OF_WORK)
        ? describe(command, held, 'pending', view.doubts.get(command.id))
        : [];
    }),
  ];
}

/** The log says that the step was withdrawn. Beside a ballot, that would read as if its voter had withdrawn it. */
function cameTooLate(why: Message | undefined): SetAside {
  return { code: 'WITHDRAWN', message: fact('setAside.cameTooLate', { why }) };
}

function kindOf(command: Command): Work['kind'] {
  if (isGivenBy(command, 'answerer')) return 'answer';
  if (isGivenBy(command, 'presser')) return 'press';
  return isGivenBy(command, 'action') ? 'result' : 'operator';
}

interface Pressing {
  readonly label: string | undefined;
  readonly late: boolean;
}

type Titles = {
  readonly [C in WorkCommand as C['type']]: (command: C, step: string | undefined, pressing: Pressing) => Message;
};

const TITLES: Titles = {
  answer: (_, step) => step ?? fact('work.task'),
  press: (_, step, pressing) => fact('work.press', { step, ...pressing }),
  result: ({ result }, step) => fact(result.status === 'failed' ? 'work.failure' : 'work.result', { step }),
  complete: (_, step) => fact('work.complete', { step }),
  event: ({ event: { type } }) => fact('work.event', { type: typeof type === 'string' ? type : undefined }),
  assign: ({ to }, step) => (to === null ? fact('work.release', { step }) : fact('work.assign', { step, to })),
  link: (_, step) => fact('work.link', { step }),
  'revoke-link': (_, step) => fact('work.revokeLink', { step }),
  reschedule: ({ kind }, step) => fact('work.reschedule', { step, kind }),
  expire: (_, step) => fact('work.expire', { step }),
  retry: (_, step) => fact('work.retry', { step }),
  fire: () => fact('work.fire'),
  resolve: ({ resolution }) => fact('work.resolve', { resolution }),
  'cancel-branch': (_, step) => fact('work.cancelBranch', { step }),
  cancel: () => fact('work.cancel'),
  acknowledge: () => fact('work.acknowledge'),
  'add-item': (_, step) => fact('work.addItem', { step }),
  migrate: () => fact('work.migrate'),
};

function titleOf(command: WorkCommand, step: string | undefined, pressing: Pressing): Message {
  // The table's type gives each entry the command of its key.
  return TITLES[command.type](command as never, step, pressing);
}

function valuesOf(command: Command): JsonObject | undefined {
  if (command.type === 'answer' || command.type === 'press') return command.output;
  if (command.type === 'event') return command.event;
  if (command.type === 'resolve') return command.values;
  return 'result' in command ? (command.result.output ?? undefined) : undefined;
}
