// One attempt at an action. Whatever a host's code throws or returns, it ends in a result that can be stored.
import type { ActionResult } from '../engine/command.js';
import type { ExecutorCall } from '../engine/library/options.js';
import { acceptValues } from '../engine/run/records.js';
import { isObject, type Json, type JsonObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import { causeOf, isFact } from '../messages/message.js';
import { isAttachment } from '../workflow/fields/attachment.js';
import { declaredFields } from '../workflow/reading.js';
import { type Action, ActionError, type AttachmentReader, type Done, type Job, TIMEOUT } from './action.js';
import { type Fetch, Sender, webOrigin } from './send.js';
import { sha256 } from '../crypto/sha256.js';

/** Characters of JSON, as for a person's answer. */
const LARGEST_RESULT = 5_000_000;
const RESULT_MEMBERS = ['status', 'output', 'error', 'permanent', 'retryAfter', 'notice'];

export interface AttemptOptions {
  readonly fetch: Fetch;
  /** The one origin that the attempt has permission to reach. */
  readonly origin: string | undefined;
  readonly readAttachment: AttachmentReader;
  /** Ends the attempt early. */
  readonly stop?: AbortSignal;
}

export interface Attempted {
  readonly result: ActionResult;
  readonly notice?: Done['notice'];
  /** It failed, and no server had answered its request. The network may be at fault. */
  readonly isUnanswered?: boolean;
}

function checkedOrigin(action: Action, inputs: JsonObject): string | undefined {
  const given = action.originOf?.(structuredClone(inputs));
  const origin = webOrigin(given);
  if (given === undefined || origin) return origin;
  throw new ActionError(fact('action.noOrigin', { given: String(given) }));
}

/** Nothing if the action's own `originOf` fails. The attempt will then report that. */
export function originOf(action: Action, inputs: JsonObject): string | undefined {
  try {
    return checkedOrigin(action, inputs);
  } catch {
    return undefined;
  }
}

export function timeoutOf(action: Action, inputs: JsonObject): number {
  try {
    const given = action.timeoutOf?.(structuredClone(inputs));
    return typeof given === 'number' && given > 0 ? Math.min(given, TIMEOUT.longest) : TIMEOUT.usual;
  } catch {
    return TIMEOUT.usual;
  }
}

/** The bytes are held to the reference's hash, so that every attempt sends the same. */
async function readAttachment(read: AttachmentReader, instanceId: string, value: Json | undefined) {
  if (!isAttachment(value)) throw new ActionError(fact('action.noAttachment'));
  const { name, hash, size } = value;
  const found = await read(value, instanceId);
  // The bytes may still come, in a later file from the device that has them.
  if (!found) throw new ActionError(fact('action.bytesMissing', { name }), {});
  const bytes = new Uint8Array(found);
  if (bytes.length === size && (await sha256(bytes)) === hash) return bytes;
  throw new ActionError(fact('action.bytesDiffer', { name }));
}

function readDone(given: unknown): Attempted {
  const done = given ?? {};
  if (!isObject(done)) throw new ActionError(fact('action.wrongResult', {}));
  const member = Object.keys(done).find((key) => !RESULT_MEMBERS.includes(key));
  if (member !== undefined) throw new ActionError(fact('action.wrongResult', { member }));
  const { error, status = error == null ? 'completed' : 'failed', permanent, retryAfter, notice } = done;
  if (status !== 'completed' && status !== 'failed' && status !== 'pending') {
    throw new ActionError(fact('error.resultStatus'));
  }
  const result: ActionResult = {
    status,
    output: done['output'] == null ? undefined : acceptValues(done['output'], { of: 'output' }),
    error: error == null ? undefined : isFact(error) && !('message' in error) ? error : causeOf(error),
    ...adviceIn(permanent, retryAfter),
  };
  const attempted = { result, notice: readNotice(notice) };
  if (JSON.stringify(attempted).length <= LARGEST_RESULT) return attempted;
  throw new ActionError(fact('action.resultTooLarge', { limit: LARGEST_RESULT }));
}

function adviceIn(permanent: unknown, retryAfter: unknown): ActionError['advice'] {
  const waits = typeof retryAfter === 'number' && Number.isFinite(retryAfter) && retryAfter > 0;
  return { ...(permanent === true && { permanent }), ...(waits && { retryAfter }) };
}

function readNotice(notice: Json | undefined): Done['notice'] {
  if (notice == null) return undefined;
  const { title, message } = isObject(notice) ? notice : {};
  if (typeof message === 'string' && (title === undefined || typeof title === 'string')) return { title, message };
  throw new ActionError(fact('action.wrongNotice'));
}

/** Never rejects. */
export async function attempt(action: Action, call: ExecutorCall, options: AttemptOptions): Promise<Attempted> {
  const timeout = timeoutOf(action, call.inputs);
  const life = new AbortController();
  const { signal } = life;
  const end = () => life.abort();
  const alarm = setTimeout(end, timeout);
  options.stop?.addEventListener('abort', end);
  const sender = new Sender(options.fetch, options.origin, call.key, signal);
  // The action gets copies, so that it can change neither the workflow nor the next attempt's inputs.
  const own = structuredClone(call);
  const fields = declaredFields(own.node);
  const job: Job = {
    ...own,
    outputs: fields.map(({ name }) => name),
    fields,
    signal,
    send: (url, init) => sender.send(url, init),
    readAttachment: (value) => readAttachment(options.readAttachment, call.instanceId, value),
  };
  let hasRun = false;
  try {
    checkedOrigin(action, call.inputs);
    const late = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
    const done = await Promise.race([action.run(job), late]);
    hasRun = true;
    const attempted = readDone(done);
    return { ...attempted, isUnanswered: attempted.result.status === 'failed' && sender.isUnanswered };
  } catch (cause) {
    const error = signal.aborted ? fact('action.timedOut', { seconds: timeout / 1000 }) : causeOf(cause);
    const { permanent, retryAfter } = cause instanceof ActionError ? cause.advice : {};
    // An action whose result cannot be used has had its effect, which another attempt would repeat.
    const advice = adviceIn(hasRun || permanent, retryAfter);
    return { result: { status: 'failed', error, ...advice }, isUnanswered: sender.isUnanswered };
  } finally {
    clearTimeout(alarm);
    options.stop?.removeEventListener('abort', end);
  }
}
