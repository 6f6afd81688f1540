import type { InstanceDetail } from '../../protocol/instances.js';
import type { Work } from '../../protocol/work.js';
import type { Field } from '../../workflow/fields/field.js';
import type { Workflow } from '../../workflow/format.js';
import { declaredFields } from '../../workflow/reading.js';
import { pathsOf, stepsOf } from '../../workflow/subflows.js';

function fieldsIn(workflow: Workflow, { kind, nodeId = '', edgeId = '' }: Work): readonly Field[] | undefined {
  if (kind === 'press') return pathsOf(workflow).get(edgeId)?.def.on?.outputs ?? undefined;
  const step = stepsOf(workflow).get(nodeId);
  return step && declaredFields(step.def);
}

/** The questions that an answer or a press was given to, in the version that asked them. */
export function fieldsOfWork({ workflow, earlierVersions }: InstanceDetail, work: Work): readonly Field[] {
  const asked = earlierVersions.find(({ hash }) => hash === work.version)?.workflow ?? workflow;
  return fieldsIn(asked, work) ?? [];
}
