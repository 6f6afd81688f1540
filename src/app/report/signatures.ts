// What a report says of signatures. It says nothing of an instance that only this device has worked on.
import { html, nothing } from 'lit';
import { wordProblem } from '../../messages/word-problem.js';
import type { Signatures } from '../../protocol/exchange.js';
import { banner } from '../ui/marks.js';

export function signatureDoubts(signatures: Signatures | undefined) {
  const { doubts = [] } = signatures ?? {};
  if (doubts.length === 0) return nothing;
  return banner('warning', html`${doubts.map((doubt) => html`<p>${wordProblem(doubt)}</p>`)}`);
}
