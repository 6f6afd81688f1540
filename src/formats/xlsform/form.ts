// All that is known of one XLSForm while it is translated.
import type { Sheet } from '../../sheets/sheet.js';
import { type ChoiceList, readChoices, withoutEnding } from './choices.js';
import { Languages } from './languages.js';
import { checkLimit } from './limits.js';
import { Notes } from './notes.js';
import { type Question, readSurvey, type Survey } from './survey.js';
import { cell, type Row, rowsOf, sheetNamed } from './tables.js';
import type { Value } from './xpath/value.js';

export class Form {
  readonly id: string;
  readonly name: string;
  readonly notes = new Notes();
  readonly settings: Row | undefined;
  readonly survey: Survey;
  readonly languages: Languages;
  readonly choices: ReadonlyMap<string, ChoiceList>;
  /** Undefined for one that cannot be translated. */
  readonly calculations = new Map<Question, Value | undefined>();
  readonly #external: ReadonlyMap<string, ChoiceList>;
  #characters = 0;

  constructor(sheets: readonly Sheet[], rows: readonly Row[], title: string) {
    const listed = (name: string) => rowsOf(sheetNamed(sheets, name), /^list_name$/);
    const [choices, external] = [listed('choices'), listed('external_choices')];
    [this.settings] = rowsOf(
      sheetNamed(sheets, 'settings'),
      /^(?:form_|title|id_string|default_lang|version|public_key|instance_name|style)/,
    );
    const id = cell(this.settings, 'form_id') ?? cell(this.settings, 'id_string');
    this.name = cell(this.settings, 'form_title') ?? cell(this.settings, 'title') ?? id ?? title;
    this.id =
      (id ?? this.name)
        .match(/[\p{L}\p{N}_-]+/gu)
        ?.join('-')
        .slice(0, 100) ?? 'form';
    this.survey = readSurvey(rows, this.notes);
    this.languages = new Languages(
      rows,
      [...choices, ...external],
      cell(this.settings, 'default_language'),
      this.notes,
    );
    this.choices = readChoices(choices, this.notes);
    this.#external = readChoices(external, this.notes);
  }

  listOf({ type: { list: name, isFromFile }, row }: Question): ChoiceList | undefined {
    if (name === undefined) return undefined;
    if (isFromFile) return { name: withoutEnding(name), rows: undefined, columns: new Set(), hasTwins: false };
    const [own, external] = [this.choices.get(name), this.#external.get(name)];
    return /one[\s_]external/i.test(cell(row, 'type') ?? '') ? (external ?? own) : (own ?? external);
  }

  /** Options cannot be filtered, come from a file or share a value, so such a select picks rows. */
  pickedList(question: Question): ChoiceList | undefined {
    const list = this.listOf(question);
    return list && (!list.rows || list.hasTwins || question.row.cells.has('choice_filter')) ? list : undefined;
  }

  /** Counts what is made, since a small file can ask for one long list or condition many times. */
  spend(characters: number): void {
    checkLimit('characters', (this.#characters += characters));
  }
}
