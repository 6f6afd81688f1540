import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Scope } from '../../expression/index.js';
import { getOwn, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { isFact, type Message } from '../../messages/message.js';
import { word } from '../../messages/word.js';
import { type Field, type FieldProblem, kindOf } from '../../workflow/fields/field.js';
import { AppElement } from '../ui/element.js';
import { messageOf } from '../ui/errors.js';
import { plural } from '../ui/format.js';
import type { AttachmentStore } from './attachments.js';
import type { FieldView } from './controls/frame.js';
import { formKindOf } from './field-kinds.js';
import { focusWithin, nextField } from './focus.js';
import { formStyles } from './form.styles.js';
import { highestPhotoNumber } from './prepare-file.js';
import { ruleInWords } from './rule-words.js';
import { ScrollAnchor } from './scroll-anchor.js';
import { type FormReading, readTyped, typedOf } from './typed.js';

/** Safari ends a composition before it sends the Enter that confirms it, and only this key code tells. */
const COMPOSITION_KEY = 229;

/** The whole form's typed values, or one entry's. It keeps its identity, so late work still finds its place. */
type Holder = Record<string, Json>;

/**
 * A form for declared fields, held to the same rules as the engine. It stores nothing itself.
 *
 * @slot - A line beside the button, such as whether the draft is saved.
 * @slot notice - A message above the button, which stays in view with it.
 * @fires ab-change - The detail is all that has been typed: a draft that `values` takes back.
 * @fires ab-working - The detail says whether photos, files or signatures are still being prepared or saved.
 * @fires ab-submit - The detail is an answer that meets the rules, with its attachments saved.
 */
@customElement('ab-form')
export class Form extends AppElement {
  static override styles = formStyles;

  @property({ attribute: false }) fields: readonly Field[] = [];
  /** A draft or an earlier answer, by field name. Setting another object starts the form again. */
  @property({ attribute: false }) values: JsonObject = {};
  @property({ attribute: false }) scope: Scope = { context: {} };
  @property({ attribute: false }) attachments!: AttachmentStore;
  /** The button's name. Without one there is no button. */
  @property() action = '';
  /** The last answer is being saved. */
  @property({ type: Boolean }) busy = false;
  @property({ type: Boolean }) readonly = false;

  private typed: Holder = {};
  private reading!: FormReading;
  /** Paths whose problem is shown. A field is judged once the person has moved on from it, or has submitted. */
  private judged = new Set<string>();
  private readonly edited = new Set<string>();
  /** By path: what the engine said against a field, until it is edited. */
  private refusals = new Map<string, Message>();
  /** By control id: the problem that was last shown. */
  private readonly shownProblems = new Map<string, string>();
  private submitting = false;
  /** Slow work under way, and by control id how the last of it failed. */
  private readonly activities = new Set<{ readonly id: string; readonly activity: string }>();
  private readonly failures = new Map<string, string>();
  private readonly awaited = new Set<Promise<boolean>>();
  private readonly ids = new WeakMap<JsonObject, string>();
  private holders = 0;
  /** The last number that a photo was given. That photo may still be on its way into the answer. */
  private photoNumber = 0;

  constructor() {
    super();
    this.addController(new ScrollAnchor(this));
  }

  /** Whether photos, files or signatures are still being prepared or saved. They are in no `ab-change` yet. */
  get working(): boolean {
    return this.awaited.size > 0;
  }

  /** Resolves once nothing is being prepared or saved, with whether all of it succeeded. */
  async settled(): Promise<boolean> {
    let succeeded = true;
    while (this.working) if ((await Promise.all(this.awaited)).includes(false)) succeeded = false;
    return succeeded;
  }

  /** Waits for photos and signatures, then either sends `ab-submit` or moves to the first problem. */
  async submit(): Promise<void> {
    if (this.busy || this.submitting || this.readonly) return;
    this.submitting = true;
    const saved = await this.settled();
    this.submitting = false;
    // The person meant to send a file that failed meanwhile, so they get to see that first.
    if (!saved) return this.focusOn('.field:has(> .error)');
    const { values, problems } = readTyped(this.fields, this.typed, this.scope);
    if (problems.length === 0) this.emit('ab-submit', values);
    else await this.point(problems);
  }

  /** Shows problems that were found elsewhere, each until its field is edited, and moves to the first. */
  async refuse(problems: readonly FieldProblem[]): Promise<void> {
    this.refusals = new Map(problems.map(({ field, message }) => [field, message]));
    await this.point(problems);
  }

  private async point(problems: readonly FieldProblem[]): Promise<void> {
    this.judged = new Set(problems.map(({ field }) => field));
    this.shownProblems.clear();
    this.app.announce(`${plural(problems.length, 'field needs', 'fields need')} attention.`);
    await this.focusOn(`[data-path="${CSS.escape(problems[0]?.field ?? '')}"]`);
  }

  private async focusOn(selector: string): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    await focusWithin(this.renderRoot.querySelector(selector));
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('values')) {
      this.typed = structuredClone(this.values);
      this.photoNumber = 0;
      for (const marks of [this.judged, this.edited, this.refusals, this.shownProblems]) marks.clear();
    }
    this.reading = readTyped(this.fields, this.typed, this.scope);
  }

  private readonly idOf = (holder: JsonObject): string => {
    const id = this.ids.get(holder) ?? `f${this.holders++}`;
    this.ids.set(holder, id);
    return id;
  };

  private run(id: string, activity: string, work: () => Promise<void>, optional = false): void {
    const task = { id, activity };
    this.activities.add(task);
    this.failures.delete(id);
    const done = work()
      .then(
        () => true,
        (error: unknown) => {
          this.failures.set(id, messageOf(error));
          this.app.announce(messageOf(error));
          return false;
        },
      )
      .finally(() => {
        this.activities.delete(task);
        if (this.awaited.delete(done) && !this.working) this.emit('ab-working', false);
        this.requestUpdate();
      });
    if (!optional && this.awaited.add(done).size === 1) this.emit('ab-working', true);
    this.requestUpdate();
  }

  private noteEdit(field: Field, path: string): void {
    const { isTapped, hasEntries } = formKindOf(field);
    this.refusals.delete(path);
    if (!isTapped) {
      for (const other of this.edited) if (other !== path) this.judged.add(other);
      this.edited.clear();
    }
    // Adding or removing an entry gives the paths in the group other meanings.
    if (hasEntries) this.edited.clear();
    else this.edited.add(path);
  }

  private inWords(message: Message, field: Field, siblings: readonly Field[]): string {
    const breaksRule = isFact(message) && message.code === 'field.breaksRule';
    const rule = breaksRule ? ruleInWords(field.validIf ?? '', { form: this.fields, item: siblings }) : undefined;
    return rule ?? word(message);
  }

  private problemAt(field: Field, siblings: readonly Field[], path: string, id: string): string | undefined {
    if (this.readonly) return undefined;
    const found = this.judged.has(path) ? this.reading.problems.find((each) => each.field === path) : undefined;
    const message = found?.message ?? this.refusals.get(path);
    const problem = this.failures.get(id) ?? (message && this.inWords(message, field, siblings));
    if (problem) this.shownProblems.set(id, problem);
    return problem;
  }

  private viewOf(field: Field, siblings: readonly Field[], holder: Holder, path: string, id: string): FieldView {
    const latest = () => typedOf(field, holder, this.scope);
    // A group's entries are edited in place, so its default is copied in before any is drawn.
    if (formKindOf(field).hasEntries && getOwn(holder, field.name) === undefined)
      setOwn(holder, field.name, structuredClone(latest()));
    return {
      field,
      path,
      id,
      latest,
      value: latest(),
      required: this.reading.shown.get(path) === true,
      readonly: this.readonly,
      problem: this.problemAt(field, siblings, path, id),
      formerProblem: this.shownProblems.get(id),
      activity: [...this.activities].find((task) => task.id === id)?.activity,
      attachments: this.attachments,
      app: this.app,
      set: (value) => {
        setOwn(holder, field.name, value);
        this.failures.delete(id);
        this.noteEdit(field, path);
        this.requestUpdate();
        this.emit('ab-change', structuredClone(this.typed));
      },
      nextPhotoNumber: () => {
        this.photoNumber = Math.max(this.photoNumber, highestPhotoNumber([this.typed, this.reading.values])) + 1;
        return this.photoNumber;
      },
      run: (activity, work, optional) => this.run(id, activity, work, optional),
      focus: (target = `${id}-field`) => void this.focusOn(`#${target}`),
    };
  }

  private readonly renderFields = (fields: readonly Field[], holder: JsonObject, prefix: string): unknown => {
    const views = fields.flatMap((field, index) => {
      const path = prefix + field.name;
      return this.reading.shown.has(path)
        ? this.viewOf(field, fields, holder, path, `${this.idOf(holder)}-${index}`)
        : [];
    });
    const nesting = { idOf: this.idOf, renderFields: this.renderFields };
    return repeat(
      views,
      ({ id, field }) => `${id} ${kindOf(field)}`,
      (view) => formKindOf(view.field).control(view, nesting),
    );
  };

  /** An answer cannot be taken back, so Enter submits only from the last field. */
  private enter(event: KeyboardEvent): void {
    const { target } = event;
    if (event.key !== 'Enter' || event.isComposing || event.keyCode === COMPOSITION_KEY) return;
    if (!(target instanceof HTMLInputElement) || target.type !== 'text') return;
    event.preventDefault();
    const next = nextField(this.renderRoot, target);
    if (next) next.focus();
    else if (this.action) void this.submit();
  }

  /** The second half of a double tap may land on the next form's button. */
  private press({ detail: taps }: MouseEvent): void {
    if (taps < 2) void this.submit();
  }

  protected override render() {
    return html`
      <div class="fields" @keydown=${this.enter}>${this.renderFields(this.fields, this.typed, '')}</div>
      ${
        this.action && !this.readonly
          ? html`<div class="bar">
              <slot name="notice"></slot>
              <slot class="grow row muted small"></slot>
              <button type="button" class="primary" aria-disabled=${this.busy} @click=${this.press}>${this.action}</button>
            </div>`
          : nothing
      }
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-form': Form;
  }
}
