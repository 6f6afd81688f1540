// A checklist's answer in words.
import type { Json, JsonObject } from '../../expression/json.js';
import { ITEM_RESULT_NAMES } from '../../messages/en/controls.js';
import { t } from '../../messages/t.js';
import { type ChecklistAnswer, failuresIn, itemsOf, resultOf } from '../../workflow/fields/checklist.js';
import type { Field } from '../../workflow/fields/field.js';

export function scoreText({ score, passed, failed }: ChecklistAnswer): string {
  if (score === null) return t('No score: no item applies');
  return t('Score {score, number}% ({passed, number} passed, {failed, number} failed)', { score, passed, failed });
}

/** A line for each item that has a result. It reads a draft too, which has no score yet. */
export function checklistText(
  value: JsonObject,
  field: Field,
  entryText: (entry: Json, fields: readonly Field[]) => string,
) {
  const entries = new Map(failuresIn(value).map((failure) => [failure['item'], failure]));
  return itemsOf(field)
    .flatMap(({ item, label }) => {
      const result = resultOf(value, item);
      if (!result) return [];
      const followUps = result === 'fail' ? entryText(entries.get(item) ?? {}, field.fields ?? []) : '';
      return `${label}: ${ITEM_RESULT_NAMES[result]}${followUps && ` (${followUps})`}`;
    })
    .join('\n');
}
