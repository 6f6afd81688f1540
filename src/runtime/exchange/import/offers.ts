import { fact } from '../../../messages/fact.js';
import type { ImportChoice, ImportOffer } from '../../../protocol/import.js';

export function offer(choice: ImportChoice, chosen: readonly ImportChoice[], suggested = false): ImportOffer {
  const [label, detail] = [fact('offer.label', { choice }), fact('offer.detail', { choice })];
  return { choice, label, detail, suggested, taken: chosen.includes(choice) };
}
