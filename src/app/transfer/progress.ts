import { html, type TemplateResult } from 'lit';
import { texts } from '../../messages/t.js';
import type { Progress } from '../../protocol/exchange.js';
import '../ui/progress.js';

const STAGES: Record<Progress['stage'], string> = texts({
  unlocking: 'Opening…',
  checking: 'Checking…',
  importing: 'Importing…',
  exporting: 'Writing the file…',
  locking: 'Encrypting…',
});

/** A bar without a value shows late, so quick work does not flash one. */
export function progressBar({ stage, fraction }: Progress): TemplateResult {
  return html`<ab-progress label=${STAGES[stage]} .value=${fraction > 0 ? fraction : undefined}></ab-progress>`;
}
