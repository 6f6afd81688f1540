// Checks on the inputs and outputs that several types of node have.
import type { JsonObject } from '../../expression/json.js';
import { repeats } from '../collections.js';
import { checkForm } from '../fields/check-form.js';
import { type Field, keyOf } from '../fields/declaration.js';
import { hasText } from '../optional.js';
import { clip, type Report } from '../report.js';

export function checkInputs(inputs: JsonObject, code: string, report: Report): void {
  for (const [name, value] of Object.entries(inputs)) {
    const isBlank = value === null || (typeof value === 'string' && !hasText(value));
    if (isBlank) report.warning(code, 'step.blankInput', { name: clip(name) });
  }
}

export function checkDistinctKeys(keys: readonly string[], report: Report): void {
  for (const key of repeats(keys.filter(hasText))) {
    report.warning('DUPLICATE_OUTPUT_NAME', 'step.sameKey', { key: clip(key) });
  }
}

export function checkOutputs(outputs: readonly Field[], report: Report): void {
  checkDistinctKeys(outputs.map(keyOf), report);
  checkForm(outputs, report);
}
