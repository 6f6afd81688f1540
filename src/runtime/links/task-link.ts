// A task as its link holds it, and the checks that it passes on the way in.
import * as v from 'valibot';
import type { Bytes } from '../../crypto/encoding.js';
import { importPair, importPublicKey } from '../../crypto/keys.js';
import { count, flag, instant, maybe, type Members, text, texts, values } from '../../engine/schema-parts.js';
import type { Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { LinkContent, LinkWording, Written } from '../../protocol/links.js';
import { FileError } from '../../snapshot/file-error.js';
import { type Field, fieldList } from '../../workflow/fields/declaration.js';
import { hashJson } from '../../workflow/json.js';
import { errorsIn, type Problem } from '../../workflow/problems.js';
import { Report } from '../../workflow/report.js';
import { type Bundle, DEFLATED, malformed, readBundle, writeBundle } from './bundle.js';
import { writeCode } from './code.js';
import type { SentTask } from './contents.js';
import { isTooCostly } from './cost.js';
import { LINK_LIMITS } from './limits.js';

/** It covers the secret, so that only someone who has the link can make another that takes its place. */
export function idOfTask({ signing, replyTo, instanceId, visit }: SentTask): string {
  return hashJson([signing.publicKey, signing.secret, replyTo, instanceId, visit]).slice(0, 32);
}

export function countFields(fields: readonly Field[]): number {
  return fields.reduce((sum, field) => sum + 1 + countFields(field.fields ?? []), 0);
}

const FIELDS = fieldList('INVALID_FIELD');

/** A link's fields are held to the shape of a workflow's. */
function areFields(value: unknown): value is Field[] {
  if (!Array.isArray(value) || value.length > LINK_LIMITS.fields) return false;
  const problems: Problem[] = [];
  FIELDS.checkParts?.(value as Json, 'fields', new Report(problems));
  return errorsIn(problems).length === 0 && countFields(value as Field[]) <= LINK_LIMITS.fields;
}

const fields = v.custom<Field[]>(areFields);
const short = v.pipe(text, v.maxLength(200));

const spans = maybe(v.array(v.object({ start: count, end: count, failed: flag })));

const wording = v.object({
  title: maybe(text),
  workflowName: maybe(text),
  body: maybe(text),
  holes: spans,
  texts: maybe(texts),
} satisfies Members<LinkWording>);

const hasHolesInOrder = ({ body = '', holes = [] }: LinkWording) =>
  holes.every(({ start, end }, at) => (holes[at - 1]?.end ?? 0) <= start && start <= end && end <= body.length);

const shown = v.pipe(
  v.object({
    title: text,
    workflowName: text,
    body: maybe(text),
    holes: spans,
    inputs: values,
    inputFields: fields,
    fields,
    scope: values,
    due: maybe(instant),
    deadline: maybe(instant),
    from: text,
    to: maybe(text),
    groups: maybe(texts),
    translated: maybe(v.record(short, wording)),
  } satisfies Members<LinkContent>),
  v.check((content) => [content, ...Object.values(content.translated ?? {})].every(hasHolesInOrder)),
);

export const sentTask = v.object({
  shown,
  instanceId: text,
  visit: short,
  seen: short,
  writtenAt: instant,
  signing: v.object({ publicKey: short, secret: short }),
  replyTo: short,
} satisfies Members<SentTask>);

export async function writeTaskLink(task: Bundle<SentTask>, base: string): Promise<Written> {
  return writeCode('answer', await writeBundle(task, DEFLATED), base);
}

/** Throws a `FileError`. Members that it does not know are dropped. */
export async function readTaskLink(bytes: Bytes): Promise<Bundle<SentTask>> {
  const { content, attachments } = await readBundle(bytes, DEFLATED);
  const parsed = v.safeParse(sentTask, content, { abortEarly: true });
  if (!parsed.success) throw malformed();
  const { signing, replyTo } = parsed.output;
  if (!(await importPair('signing', signing)) || !(await importPublicKey('sealing', replyTo))) throw malformed();
  if (isTooCostly(parsed.output.shown)) throw new FileError('TOO_LARGE', fact('link.rulesTooCostly'));
  return { content: parsed.output, attachments };
}
