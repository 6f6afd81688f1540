// A draft that the database has not taken waits elsewhere in the browser, so that it outlasts its screen and a reload.
// Its text goes to localStorage, which can be written while the page is closing, and its files to the Cache API.
import type { Actor } from '../../engine/command.js';
import type { DraftSave, FormKey } from '../../protocol/drafts.js';
import type { HeldFiles } from '../form/memory-attachments.js';

const PREFIX = 'anabranch-spare-draft:';

export interface SpareDraft {
  readonly draft: DraftSave;
  readonly files: HeldFiles;
}

function prefixOf(form: FormKey): string {
  if ('linkTask' in form) return PREFIX + JSON.stringify(form);
  return PREFIX + JSON.stringify('visit' in form ? [form.instanceId, form.visit] : [form.workflowId]);
}

/** The text is written before this returns. It rejects if any part was not. */
export async function keepSpare(form: FormKey, { draft, files }: SpareDraft): Promise<void> {
  localStorage.setItem(prefixOf(form) + draft.formId, JSON.stringify(draft));
  if (files.size === 0) return;
  const cache = await caches.open(PREFIX + draft.formId);
  for (const [hash, bytes] of files) if (!(await cache.match(hash))) await cache.put(hash, new Response(bytes));
}

export function dropSpare(form: FormKey, formId: string): void {
  localStorage.removeItem(prefixOf(form) + formId);
  // Files that stay behind are harmless: nothing reads them without their text.
  caches.delete(PREFIX + formId).catch(() => undefined);
}

/** A form's spare drafts, but for those of the `others`. A file that cannot be read is left out, and the form shows it as missing. */
export async function sparesOf(form: FormKey, others: readonly Actor[]): Promise<SpareDraft[]> {
  const drafts = Object.keys(localStorage)
    .filter((key) => key.startsWith(prefixOf(form)))
    .map((key) => JSON.parse(localStorage.getItem(key) ?? '{}') as DraftSave)
    .filter(({ profile }) => !others.some(({ id }) => id === profile));
  return Promise.all(drafts.map(async (draft) => ({ draft, files: await filesOf(draft).catch(() => new Map()) })));
}

async function filesOf({ formId }: DraftSave): Promise<HeldFiles> {
  const cache = await caches.open(PREFIX + formId);
  const files = new Map<string, ArrayBuffer>();
  for (const request of await cache.keys()) {
    const bytes = await (await cache.match(request))?.arrayBuffer();
    if (bytes) files.set(request.url.slice(request.url.lastIndexOf('/') + 1), bytes);
  }
  return files;
}
