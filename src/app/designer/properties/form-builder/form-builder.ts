import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { t } from '../../../../messages/t.js';
import {
  type Field,
  type FieldKind,
  holdsAnswer,
  KIND_NAMES,
  kindOf,
  labelOf,
} from '../../../../workflow/fields/field.js';
import { failureFields, repeatsAnother } from '../../../../workflow/fields/checklist.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import { hasText } from '../../../../workflow/optional.js';
import { writePath } from '../../../../workflow/source.js';
import { everyStep } from '../../../diagram/every-step.js';
import '../../../form/form.js';
import { memoryAttachments } from '../../../form/memory-attachments.js';
import { icon } from '../../../ui/icons.js';
import { toast } from '../../../ui/toast.js';
import { keysFor } from '../../edits/create.js';
import { FIELD_EDITORS } from '../../kinds/field-kinds.js';
import { savedAs } from '../answers/keys.js';
import { type FieldSite, withLabel } from '../answers/questions.js';
import { type Binding, itemsOf } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, KEPT_TEXT, parsedField, section, selectField, textField } from '../controls/basic.js';
import { conditionField } from '../controls/condition.js';
import { following } from '../controls/following.js';
import { addButton, addItem, group, removeButton } from '../controls/rows.js';
import { computedField } from '../controls/value.js';
import { alsoKnown, answerOf, membersKnown, type Vocabulary } from '../vocabulary/vocabulary.js';
import {
  type BuilderKind,
  builderKindName,
  builderKindOf,
  calculationFields,
  noteField,
  withBuilderKind,
} from './calculation.js';
import { withDuplicate } from './duplicate.js';
import { newField } from './naming.js';
import { optionRows } from './option-rows.js';
import { pickerSettings } from './picker-settings.js';
import { savingSection } from './saving.js';

interface Level {
  readonly panel: PanelContext;
  readonly nodeId: string;
  /** What is known before the form is filled in. */
  readonly before: Vocabulary;
  /** That, and the fields of the levels around this one. */
  readonly around: Vocabulary;
  /** The repeating groups around this level, outermost first, and their positions. */
  readonly groups: readonly Field[];
  readonly route: readonly number[];
}

/** Deeper groups are rare, and would leave no room in the panel; the JSON view reaches them. */
const DEEPEST_GROUP = 2;
const hasFields = (kind: FieldKind) => FIELD_KINDS[kind].hasEntries || kind === 'checklist';
const NO_ANSWERS = { context: {}, branch: {} };

export function formBuilder(
  panel: PanelContext,
  nodeId: string,
  list: Binding<readonly Field[]>,
  known: Vocabulary,
): TemplateResult {
  return fieldList(list, { panel, nodeId, before: known, around: known, groups: [], route: [] });
}

export function formPreview(fields: readonly Field[] | undefined): unknown {
  if (!fields?.length) return nothing;
  // What was typed into a field means nothing to another kind of field, so the form starts again.
  const outline = JSON.stringify(fields, ['name', 'type', 'widget', 'multiple', 'defaultValue', 'fields']);
  const form = html`<ab-form .fields=${fields} .scope=${NO_ANSWERS} .attachments=${guard([], memoryAttachments)} action=${t('Check these answers')}
    @ab-submit=${() => toast(t('These answers would be accepted.'))}></ab-form>`;
  return section(
    t('Preview'),
    true,
    html`<div class="preview" role="group" aria-label=${t('Preview of the form')}>${keyed(outline, form)}</div>`,
  );
}

function fieldList(list: Binding<readonly Field[]>, level: Level): TemplateResult {
  const fields = list.value ?? [];
  const add = () => {
    list.memory.keep(`${list.path}-open`, String(fields.length));
    const field = newField(fields.map(({ name }) => name));
    addItem(
      list,
      level.groups.length === 0 ? savedAs(field, keysFor(level.panel.workflow)(field.name)) : field,
      'field',
    );
  };
  return html`<div class="stack tight">
    ${itemsOf(list).map((binding, index) => binding.value && fieldCard(list, binding, binding.value, index, level))}
    ${addButton(list, level.groups.length === 0 ? t('field ## follows “Add” and “Remove”') : t('field to the group ## follows “Add”'), add)}
  </div>`;
}

function fieldCard(
  list: Binding<readonly Field[]>,
  binding: Binding<Field>,
  field: Field,
  index: number,
  level: Level,
) {
  const { memory } = list;
  const fields = list.value ?? [];
  const openKey = `${list.path}-open`;
  const isOpen = memory.recall(openKey) === String(index);
  const name = labelOf(field);
  const mover = (direction: 'up' | 'down', to: number) => {
    const other = fields[to];
    const move = () => {
      if (!other) return;
      memory.forget(`${list.path}-`);
      memory.keep(openKey, String(to));
      list.set(fields.with(index, other).with(to, field), {
        label: t('Move field'),
        focus: `${list.path}-${to}-${direction}`,
      });
    };
    return html`<button id="${binding.path}-${direction}" class="quiet small icon-only" aria-label=${direction === 'up' ? t('Move {name} up', { name }) : t('Move {name} down', { name })}
      title=${direction === 'up' ? t('Move up') : t('Move down')} data-repeats aria-disabled=${!other} @click=${move}>${icon(direction)}</button>`;
  };
  const duplicate = ({ detail: taps }: MouseEvent) => {
    if (taps > 1) return;
    const copied = withDuplicate(fields, field, level.groups.length === 0 ? keysFor(level.panel.workflow) : undefined);
    memory.forget(`${list.path}-`);
    memory.keep(openKey, String(copied.at));
    list.set(copied.fields, { label: t('Duplicate field'), focus: `${list.path}-${copied.at}-row` });
  };
  return html`<div class="form-field ${isOpen ? 'open' : ''} ${kindOf(field) === 'section' ? 'begins-section' : ''}">
    <button class="opener" aria-expanded=${isOpen} @click=${() => memory.keep(openKey, isOpen ? '' : String(index))}>
      <span class="grow">${name} <span class="help">${field.required ? t('{kind}, required', { kind: builderKindName(builderKindOf(field)) }) : builderKindName(builderKindOf(field))}</span></span>
      ${icon(isOpen ? 'up' : 'down')}
    </button>
    ${
      isOpen
        ? html`<div id="${binding.path}-row" class="stack" role="group" aria-label=${t('Field {number}', { number: index + 1 })}>
            ${fieldEditor(binding, field, fields, index, level)}
            <div class="row end">
              <button class="quiet small icon-only" aria-label=${t('Duplicate {name}', { name })} title=${t('Duplicate')} @click=${duplicate}>${icon('copy')}</button>
              ${mover('up', index - 1)}${mover('down', index + 1)}${removeButton(list, binding, t('field ## follows “Add” and “Remove”'), name)}</div>
          </div>`
        : nothing
    }
  </div>`;
}

function fieldEditor(binding: Binding<Field>, field: Field, fields: readonly Field[], index: number, level: Level) {
  const { panel, nodeId, before, around, groups } = level;
  const depth = groups.length;
  const kind = kindOf(field);
  const { defaultControl, limitControls, requiredHelp } = FIELD_EDITORS[kind];
  const siblings = fields.toSpliced(index, 1);
  const route = [...level.route, index];
  const question: FieldSite = { workflow: everyStep(panel.workflow), nodeId, field, siblings, groups, route };
  const root = depth === 0 ? 'form' : 'item';
  const owner = groups.at(-1);
  const ofFailure = owner && kindOf(owner) === 'checklist' ? failureFields(owner).filter(repeatsAnother) : [];
  const knowing = (some: readonly Field[]) =>
    alsoKnown(
      { ...around, roots: [...around.roots, 'today'] },
      root,
      [...some, ...ofFailure].filter(holdsAnswer).flatMap((each) => {
        const answer = answerOf(
          each,
          writePath(root, each.name),
          depth === 0
            ? t('This form: {label}', { label: labelOf(each) })
            : t('This entry: {label}', { label: labelOf(each) }),
        );
        return [...membersKnown(each, answer), answer];
      }),
    );
  const others = knowing(siblings);
  const label = following(panel, binding.at('label'), (text = '') => withLabel(question, text));
  const offered = (Object.keys(KIND_NAMES) as FieldKind[]).filter(
    (each) => !hasFields(each) || each === kind || depth < DEEPEST_GROUP,
  );
  const kinds = [...offered, 'calculated' as const].map((each): Choice<BuilderKind> => [each, builderKindName(each)]);
  const isAsked = builderKindOf(field) !== 'calculated';
  const inner = { ...level, around: others, groups: [...groups, field], route };
  const head = html`${parsedField(label, KEPT_TEXT, { label: t('Label'), placeholder: field.name })}
    ${selectField(
      binding.as('kind', builderKindOf(field), (next) => withBuilderKind(field, next ?? kind)),
      kinds,
      {
        label: t('Kind'),
        help:
          kind === 'section'
            ? t('It holds the fields below it, up to the next section. On a phone it is a page.')
            : undefined,
      },
    )}`;
  const help = textField(binding.at('description'), { label: t('Help'), rows: 2 });
  const showIf = conditionField(binding.at('showIf'), others, {
    label: t('Show only if'),
    otherwise: t('Always shown.'),
  });
  // One template for every kind, so that the focus stays in "Kind" while it is changed.
  const withHead = (rest: unknown) => html`${head}${rest}`;
  if (!holdsAnswer(field)) return withHead([kind === 'note' ? noteField(binding, others) : help, showIf]);
  return withHead(html`
    ${isAsked ? nothing : calculationFields(binding, field, others)}
    ${FIELD_KINDS[kind].hasOptions || kind === 'checklist' ? optionRows(panel, binding, question) : nothing}
    ${kind === 'picker' ? pickerSettings(binding, others) : nothing}
    ${FIELD_KINDS[kind].hasEntries ? group(t('Each entry asks'), undefined, fieldList(binding.at('fields'), inner)) : nothing}
    ${kind === 'checklist' ? group(t('On Fail, ask'), undefined, fieldList(binding.at('fields'), inner)) : nothing}
    ${isAsked || field.required ? checkbox(binding.at('required'), { label: t('Required'), help: kind === 'checklist' ? t('Every item needs Pass, Fail or N/A.') : requiredHelp }) : nothing}
    <div>
      ${section(t('Help, default and limits'), false, [
        help,
        isAsked ? defaultControl?.(binding) : nothing,
        isAsked
          ? computedField(
              binding.at('defaultFrom'),
              { ...before, roots: [...before.roots, 'today'] },
              {
                label: t('Prefill with'),
                help: t('Used in place of “Starts as”, unless it is blank.'),
              },
            )
          : nothing,
        limitControls?.(binding),
      ])}
      ${section(t('Conditions'), [field.showIf, field.requiredIf, field.validIf].some(hasText), [
        showIf,
        field.required
          ? nothing
          : conditionField(binding.at('requiredIf'), others, {
              label: t('Required if'),
              otherwise: t('Never required.'),
            }),
        conditionField(binding.at('validIf'), knowing([field, ...siblings]), {
          label: t('Accept only if'),
          otherwise: t('Any answer is accepted.'),
        }),
        hasText(field.validIf)
          ? textField(binding.at('invalidMessage'), { label: t('Say this when it is not accepted') })
          : nothing,
      ])}
      ${savingSection(panel, binding, question)}
    </div>
  `);
}
