// Commands as a person reads them.
import type { Command } from '../../engine/command.js';
import { isVisit } from '../../engine/history.js';
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Work } from '../../protocol/work.js';
import type { View } from '../../snapshot/copy.js';
import { subjectOf } from '../../engine/commands/table.js';
import { isGivenBy, visitAimedAt, WORKERS } from '../../snapshot/commands.js';
import { givenAt, setAsideOf } from '../../snapshot/receipt.js';
import type { InstanceRecord, SetAside, Way } from '../../snapshot/record.js';

/** Everybody's work on an instance, in the order of the log and then of what is pending. */
export function listWork(record: InstanceRecord, view: View): Work[] {
  const visits = new Map(view.history.filter(isVisit).map((visit) => [visit.id, visit]));

  function describe(command: Command, way: Way | undefined, standing: Work['standing'], reason?: SetAside): Work {
    const visit = visits.get(subjectOf(command) ?? '');
    const step = way?.title ?? visit?.title ?? visit?.nodeName;
    return {
      id: command.id,
      kind: kindOf(command),
      standing,
      title: titleOf(command, step),
      nodeId: way?.nodeId ?? visit?.nodeId,
      visit: visitAimedAt(command),
      by: command.by?.name,
      onBehalfOf: 'onBehalfOf' in command ? command.onBehalfOf : undefined,
      at: givenAt(command),
      values: valuesOf(command),
      reason: reason?.code === 'WITHDRAWN' ? cameTooLate(visit?.reason) : reason,
    };
  }

  return [
    ...record.log.flatMap((entry) => {
      const { command, way } = entry;
      const setAside = setAsideOf(entry);
      return isGivenBy(command, ...WORKERS) ? describe(command, way, setAside ? 'set-aside' : 'applied', setAside) : [];
    }),
    ...record.pending.map(({ command, way }) => describe(command, way, 'pending', view.doubts.get(command.id))),
  ];
}

/** The log says that the step was withdrawn. Beside a ballot, that would read as if its voter had withdrawn it. */
function cameTooLate(why: Message | undefined): SetAside {
  return { code: 'WITHDRAWN', message: fact('setAside.cameTooLate', { why }) };
}

function kindOf(command: Command): Work['kind'] {
  if (isGivenBy(command, 'answerer')) return 'answer';
  return isGivenBy(command, 'action') ? 'result' : 'operator';
}

function titleOf(command: Command, step: string | undefined): string {
  const named = step === undefined ? 'a step' : `“${step}”`;
  switch (command.type) {
    case 'result':
      return `${command.result.status === 'failed' ? 'Failure' : 'Result'} of ${named}`;
    case 'complete':
      return `Finish ${named}`;
    case 'event':
      return typeof command.event.type === 'string' ? `Deliver the event “${command.event.type}”` : 'Deliver an event';
    case 'assign':
      return command.to === null ? `Release ${named}` : `Assign ${named} to ${command.to}`;
    case 'expire':
      return `Close the deadline of ${named}`;
    case 'retry':
      return `Retry ${named}`;
    case 'fire':
      return 'Fire a join with what had arrived';
    case 'resolve':
      return `Resolve an incident (${command.resolution})`;
    case 'cancel-branch':
      return `Cancel the branch at ${named}`;
    case 'cancel':
      return 'Cancel the instance';
    default:
      return step ?? 'A task';
  }
}

function valuesOf(command: Command): JsonObject | undefined {
  if (command.type === 'answer') return command.output;
  if (command.type === 'event') return command.event;
  if (command.type === 'resolve') return command.values;
  return 'result' in command ? (command.result.output ?? undefined) : undefined;
}
