import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../../../messages/t.js';
import type { ListVersion } from '../../../../protocol/lists.js';
import { type Field, labelOf } from '../../../../workflow/fields/field.js';
import { TEAM_COLUMNS, TEAM_LIST } from '../../../../workflow/fields/list-row.js';
import { columnFields } from '../../../../workflow/fields/picker.js';
import { sameJson } from '../../../../workflow/json.js';
import { writePath } from '../../../../workflow/source.js';
import { Live } from '../../../bridge/live.js';
import { AppElement } from '../../../ui/element.js';
import { icon } from '../../../ui/icons.js';
import { patched } from '../../edits/members.js';
import type { Binding } from '../binding.js';
import { checkbox, type Choice, picked, selectField } from '../controls/basic.js';
import { conditionField } from '../controls/condition.js';
import { alsoKnown, answerOf, type Vocabulary } from '../vocabulary/vocabulary.js';

type Source = Pick<ListVersion, 'id' | 'name' | 'columns'>;

/** `known` is what the field's other conditions can read. */
export function pickerSettings(binding: Binding<Field>, known: Vocabulary): TemplateResult {
  const field = binding.value ?? { name: '' };
  const cells = columnFields(field).map((column) =>
    answerOf(column, writePath('row', column.name), t('The row: {column}', { column: labelOf(column) })),
  );
  const narrowing = { label: t('Offer only rows where'), otherwise: t('Every row is offered.') };
  return html`<ab-list-choice class="stack tight" .binding=${binding} ?hidden=${Boolean(field.rows)}></ab-list-choice>
    ${cells.length > 0 || field.rowIf ? conditionField(binding.at('rowIf'), alsoKnown(known, 'row', cells), narrowing) : nothing}
    ${checkbox(binding.at('multiple'), { label: t('Allow several rows') })}`;
}

/** Chooses a picker's list, or makes one, and copies its columns into the field. */
@customElement('ab-list-choice')
export class ListChoice extends AppElement {
  @property({ attribute: false }) binding!: Binding<Field>;

  private readonly lists = new Live(this, { topics: ['editions'], load: () => this.app.engine.listLists() });

  /** The panel styles its controls, and finds them by their ids. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  private get sources(): Source[] {
    const hasTeam = this.app.profile.member !== undefined || this.binding.value?.list === TEAM_LIST;
    const team = { id: TEAM_LIST, name: t('The people of the team'), columns: TEAM_COLUMNS };
    return [...(this.lists.value ?? []), ...(hasTeam ? [team] : [])];
  }

  private withSource(source: Source | undefined): Field | undefined {
    const field = this.binding.value;
    return field && source ? patched(field, { list: source.id, columns: source.columns }) : field;
  }

  private async add(): Promise<void> {
    const list = await (await import('../../../lists/list-dialog.js')).askForList(this.app);
    if (list && this.isConnected) this.binding.set(this.withSource(list), picked(t('List')));
  }

  protected override render() {
    const { binding, sources } = this;
    const id = binding.value?.list ?? undefined;
    const source = sources.find((each) => each.id === id);
    const absent = id === undefined ? t('Choose a list') : t('A list that is not on this device');
    const choices = sources.map((each): Choice<string> => [each.id, each.name]);
    if (!source) choices.unshift([id, this.lists.loading ? '' : absent]);
    const chosen = binding.as('list', id, (next) => this.withSource(sources.find((each) => each.id === next)));
    const hasOtherColumns = source && !sameJson(source.columns, binding.value?.columns);
    const takeColumns = () => binding.set(this.withSource(source), picked(t('List')));
    return html`${selectField(chosen, choices, { label: t('List') })}
      <div class="row">
        <button class="small" aria-haspopup="dialog" @click=${() => this.add().catch(this.app.toastError)}>${icon('add')}${t('New list')}</button>
        ${hasOtherColumns ? html`<button class="small" @click=${takeColumns}>${t('Use the list’s present columns')}</button>` : nothing}
      </div>`;
  }
}
