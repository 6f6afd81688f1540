// The shape of an instance as Apitomy Flow saves it, where null stands for absent.
import * as v from 'valibot';
import { isObject, type JsonObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import { Refused } from './refusal.js';
import { acceptValues } from './run/records.js';

function maybe<T extends v.GenericSchema>(schema: T) {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}

const values = v.pipe(
  v.custom<JsonObject>(isObject, 'it must be an object'),
  v.transform((value) => acceptValues(value, { of: 'instance' })),
);
const instant = v.pipe(v.string(), v.transform(Date.parse), v.finite('it must be an ISO-8601 time'));

const entry = v.object({
  nodeId: v.string(),
  nodeName: maybe(v.string()),
  branchId: maybe(v.string()),
  edgeId: maybe(v.string()),
  edgeCondition: maybe(v.string()),
  enteredOn: instant,
  completedOn: maybe(instant),
  input: maybe(values),
  output: maybe(values),
  title: maybe(v.string()),
  body: maybe(v.string()),
  attempt: maybe(v.pipe(v.number(), v.integer(), v.minValue(1))),
  retryAt: maybe(instant),
});

const instance = v.object({
  id: v.pipe(v.string(), v.nonEmpty()),
  workflowId: v.string(),
  status: v.pipe(v.string(), v.toLowerCase(), v.picklist(['running', 'waiting', 'completed', 'failed', 'cancelled'])),
  currentNodeId: maybe(v.string()),
  activeBranches: maybe(v.array(v.object({ branchId: maybe(v.string()), nodeId: v.string() }))),
  // Each edge knows its join, so the keys add nothing.
  joinArrivals: v.pipe(
    v.nullish(values, {}),
    v.transform((byJoin): unknown => Object.values(byJoin).flat()),
    v.array(v.string()),
  ),
  context: v.nullish(values, {}),
  history: v.array(entry),
  failureReason: maybe(v.string()),
  createdOn: instant,
  updatedOn: maybe(instant),
});

export type ApitomyEntry = v.InferOutput<typeof entry>;
export type ApitomyInstance = v.InferOutput<typeof instance>;

export function readApitomyInstance(document: unknown): ApitomyInstance {
  const read = v.safeParse(instance, document, { abortEarly: true });
  if (read.success) return read.output;
  const [issue] = read.issues;
  throw new Refused(
    'INVALID_INSTANCE',
    fact('refused.noInstance', { place: v.getDotPath(issue) ?? '', fault: issue.message }),
  );
}
