// The names under which a field's answer and options are saved. Most authors never open this.
import { nothing } from 'lit';
import { t } from '../../../../messages/t.js';
import { answersByKey } from '../../../../workflow/answers.js';
import { type Field, keyOf, kindOf, type OptionValue } from '../../../../workflow/fields/field.js';
import { referenceOf } from '../../../../workflow/references.js';
import { keysFor } from '../../edits/create.js';
import { withAnswerMoved, withKeyRenamed } from '../answers/keys.js';
import { otherValues, withNumberOptions, withOptionValue } from '../answers/options.js';
import { type FieldSite, isShared, withField, withName } from '../answers/questions.js';
import { Binding, itemsOf } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, type Codec, parsedField, readAmount, section, selectField } from '../controls/basic.js';
import { following, keyCodec } from '../controls/following.js';

function nameCodec(taken: readonly string[]): Codec<string> {
  return {
    write: String,
    read: (text) => {
      const name = text.trim();
      if (name === '') return { fault: t('Enter a name.') };
      return taken.includes(name) ? { fault: t('Another field has this name.') } : { value: name };
    },
  };
}

function valueCodec(field: Field, index: number): Codec<OptionValue> {
  return {
    write: String,
    read: (text) => {
      const reading = field.type === 'number' ? readAmount(text, { required: true }) : { value: text.trim() };
      if ('fault' in reading) return reading;
      if (reading.value === undefined || reading.value === '') return { fault: t('Enter a value.') };
      return otherValues(field, index).includes(reading.value)
        ? { fault: t('Another option has this value.') }
        : reading;
    },
  };
}

export function savingSection(panel: PanelContext, binding: Binding<Field>, question: FieldSite): unknown {
  const { field, siblings, groups } = question;
  const name = following(panel, binding.at('name'), (next) => withName(question, next ?? field.name));
  const areNumbers = new Binding(field.type === 'number', `${binding.path}-numbers`, binding.memory, (on, change) =>
    panel.edit(withNumberOptions(question, on === true), change),
  );
  return section(t('How it is saved'), false, [
    groups.length === 0 ? sharingField(panel, binding, question) : nothing,
    parsedField(name, nameCodec(siblings.map((each) => each.name)), { label: t('Field name') }),
    groups.length === 0 ? keyField(panel, binding, question) : nothing,
    kindOf(field) === 'choice' && field.options?.length
      ? checkbox(areNumbers, {
          label: t('Save the options as numbers'),
          help: t('Then they can be compared and added up.'),
        })
      : nothing,
    itemsOf(binding.at('options')).map((option, index) => {
      const value = following(panel, option.at('value'), (next) => withOptionValue(question, index, next ?? ''));
      return parsedField(value, valueCodec(field, index), {
        label: t('Save option {number} as', { number: index + 1 }),
      });
    }),
  ]);
}

function keyField(panel: PanelContext, binding: Binding<Field>, { workflow, field }: FieldSite): unknown {
  const key = keyOf(field);
  const shown = binding.as('key', key, () => field);
  const renaming = following(panel, shown, (next) => withKeyRenamed(workflow, key, next ?? key));
  return parsedField(renaming, keyCodec(workflow, key), { label: t('Save as') });
}

/** Sharing an answer is a choice, for a step that corrects an earlier one or stands in for it. */
function sharingField(panel: PanelContext, binding: Binding<Field>, question: FieldSite): unknown {
  const { workflow, nodeId, field, siblings } = question;
  const own = keyOf(field);
  const choices = [...answersByKey(workflow)].flatMap(([key, savers]): Choice<string>[] => {
    const others = savers.filter(({ node }) => node.id !== nodeId);
    const isAlike = others.some(
      (other) => other.source === 'field' && other.field && kindOf(other.field) === kindOf(field),
    );
    const isOffered = key === own ? others.length > 0 : isAlike && !siblings.some((each) => keyOf(each) === key);
    return isOffered ? [[key, referenceOf(others).name]] : [];
  });
  if (choices.length === 0) return nothing;
  const shared = new Binding(
    isShared(question) ? own : undefined,
    `${binding.path}-shared`,
    binding.memory,
    (key, change) => {
      const moved = withAnswerMoved(workflow, nodeId, own, key ?? keysFor(workflow)(field.name));
      // The key is written out even where it equals the name, to show that the sharing is meant.
      panel.edit(
        key === undefined ? moved : withField(moved, question, (each) => ({ ...each, contextKey: key })),
        change,
      );
    },
  );
  return selectField(shared, [[undefined, t('None: it has its own')], ...choices], {
    label: t('Same answer as'),
    help: t('Of two steps with the same answer, the later one replaces what the earlier one said.'),
  });
}
