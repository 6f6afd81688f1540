// What every reader of another tool's file gives back.
import type { Message } from '../messages/message.js';
import type { Workflow } from '../workflow/format.js';
import { errorsIn } from '../workflow/problems.js';
import type { ImportNote } from '../workflow/schema/import-note.js';
import { allNodes, callOf, callsOf, withCalled } from '../workflow/subflows.js';
import { reach } from '../workflow/collections.js';
import { validateWorkflow } from '../workflow/validate.js';

/** Something in the file that was changed (a warning), or that has no faithful equivalent (an error). */
export interface Note extends Omit<ImportNote, 'message'> {
  readonly message: Message;
}

export interface Conversion {
  /** The main one comes first. Each holds its own notes as `importNotes`, and carries the workflows that it calls. */
  readonly workflows: readonly Workflow[];
  /** The notes of all the workflows, and every error that the checks find in them. */
  readonly notes: readonly Note[];
}

/** One workflow as a reader made it. */
export interface Converted {
  readonly workflow: Workflow;
  readonly notes: readonly Note[];
  /** The element of the file that a step or a path came from or, given neither, the whole workflow. */
  elementAt(place: Pick<Note, 'nodeId' | 'edgeId'>): string;
}

/** Stores the notes in their workflows, where an error keeps one from being published or started, and runs the checks. */
export function conclude(all: readonly Converted[]): Conversion {
  const byId = new Map(all.map((converted) => [converted.workflow.id, converted]));
  const results = all.map((converted) => {
    const workflow = withCalled(converted.workflow, (id) => byId.get(id)?.workflow);
    const found = errorsIn(validateWorkflow(workflow)).map(
      ({ severity, message, nodeId, edgeId }): Note => ({
        severity,
        elementId: converted.elementAt({ nodeId, edgeId }),
        message,
        ...(nodeId && { nodeId }),
        ...(edgeId && { edgeId }),
      }),
    );
    const stored = [...(workflow.importNotes ?? []), ...converted.notes, ...errorsOfCalled(converted, byId)];
    return {
      workflow: stored.length > 0 ? { ...workflow, importNotes: stored } : workflow,
      notes: [...converted.notes, ...found],
    };
  });
  return { workflows: results.map(({ workflow }) => workflow), notes: results.flatMap(({ notes }) => notes) };
}

/** A caller runs its own copy of what it calls, so that one's errors stand at the first step that calls it. */
function errorsOfCalled({ workflow }: Converted, byId: ReadonlyMap<string, Converted>): Note[] {
  const seen = new Set([workflow.id]);
  const calledBy = (id: string) => {
    const called = seen.has(id) ? undefined : byId.get(id);
    return called ? callsOf(called.workflow) : [];
  };
  return allNodes(workflow).flatMap((node) => {
    const call = callOf(node);
    const ids = call === undefined ? [] : [...reach([call], calledBy)].filter((id) => !seen.has(id));
    for (const id of ids) seen.add(id);
    return ids
      .flatMap((id) => byId.get(id)?.notes ?? [])
      .filter(({ severity }) => severity === 'error')
      .map(({ severity, elementId, message }) => ({ severity, elementId, message, nodeId: node.id }));
  });
}
