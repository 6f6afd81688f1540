import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Scope } from '../../expression/index.js';
import { getOwn, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { isFact, type Message } from '../../messages/message.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import { type Field, type FieldProblem, isCalculated, kindOf } from '../../workflow/fields/field.js';
import { ANSWER_DAY, readsToday } from '../../workflow/fields/reads.js';
import { withTextsFilledIn } from '../../workflow/fields/live-text.js';
import { type Section, sectionsOf } from '../../workflow/fields/sections.js';
import { AppElement } from '../ui/element.js';
import { readableText } from './answer-text.js';
import type { AttachmentStore } from './attachments.js';
import { renderBar } from './bar.js';
import type { FieldView } from './controls/frame.js';
import type { Nesting } from './controls/repeat.js';
import { calculatedControl } from './controls/shown.js';
import { formKindOf } from './field-kinds.js';
import { focusWithin, nextField } from './focus.js';
import { formStyles } from './form.styles.js';
import { LiveReading, ownerOf } from './live-reading.js';
import { localTime } from './local-time.js';
import { NarrowScreen, OPEN_PAGE, pageName, pageNamed, renderPager } from './pages.js';
import { highestPhotoNumber } from './prepare-file.js';
import { ruleInWords } from './rule-words.js';
import { ScrollAnchor } from './scroll-anchor.js';
import { runsOf } from './runs.js';
import { SlowWork } from './slow-work.js';
import { readTyped, typedOf } from './typed.js';

/** Safari ends a composition before it sends the Enter that confirms it, and only this key code tells. */
const COMPOSITION_KEY = 229;

/** The whole form's typed values, or one entry's. It keeps its identity, so late work still finds its place. */
type Holder = Record<string, Json>;

/** A field, the fields beside it, and the form's own field that it is or lies in. */
interface Placed {
  readonly field: Field;
  readonly siblings: readonly Field[];
  readonly owner: Field;
}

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
  private reading!: LiveReading;
  /** Paths whose problem is shown. A field is judged once the person has moved on from it, or has submitted. */
  private judged = new Set<string>();
  /** By path, with the form's own field that each lies in. */
  private readonly edited = new Map<string, Field>();
  /** The problems that the last submit found, in the form's order, and the one that the person was last taken to. */
  private pointed: readonly { readonly path: string; readonly owner: Field }[] = [];
  private pointedAt = 0;
  /** By path: what the engine said against a field, until it is edited. */
  private refusals = new Map<string, Message>();
  /** By control id: the problem that was last shown. */
  private readonly shownProblems = new Map<string, string>();
  private submitting = false;
  private readonly slowWork = new SlowWork({
    changed: () => this.requestUpdate(),
    failed: (message) => this.app.announce(message),
    working: (isWorking) => this.emit('ab-working', isWorking),
  });
  private readonly narrow = new NarrowScreen(this);
  /** Another object whenever every field must be drawn afresh. An edit keeps it, and counts in `changes`. */
  private drawing = {};
  private readonly changes = new WeakMap<Field | readonly Field[], number>();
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
    return this.slowWork.working;
  }

  /** Resolves once nothing is being prepared or saved, with whether all of it succeeded. */
  settled(): Promise<boolean> {
    return this.slowWork.settled();
  }

  /** Waits for photos and signatures, then either sends `ab-submit` or moves to the first problem. */
  async submit(): Promise<void> {
    if (this.busy || this.submitting || this.readonly) return;
    this.submitting = true;
    const saved = await this.settled();
    this.submitting = false;
    // The person meant to send a file that failed meanwhile, so they get to see that first.
    if (!saved) return this.focusOn('.field:has(> .error)', [...this.slowWork.failures.values()].at(-1)?.owner);
    this.readAfresh();
    const { scope } = this.reading;
    const { values, problems } = readTyped(this.fields, this.typed, scope);
    if (problems.length > 0) await this.point(problems);
    else this.emit('ab-submit', readsToday(this.fields) ? { ...values, [ANSWER_DAY]: scope['today'] } : values);
  }

  /** Shows problems that were found elsewhere, each until its field is edited, and moves to the first. */
  async refuse(problems: readonly FieldProblem[]): Promise<void> {
    this.refusals = new Map(problems.map(({ field, message }) => [field, message]));
    await this.point(problems);
  }

  private async point(problems: readonly FieldProblem[]): Promise<void> {
    this.judged = new Set(problems.map(({ field }) => field));
    this.shownProblems.clear();
    this.app.announce(
      t('{count, plural, one {# field needs} other {# fields need}} attention.', { count: problems.length }),
    );
    const byName = new Map(this.fields.map((field) => [field.name, field]));
    this.pointed = problems.flatMap(({ field: path }) => {
      const owner = ownerOf(path, byName);
      return owner ? { path, owner } : [];
    });
    await this.goToProblem(0);
  }

  private readonly stillStands = ({ path, owner }: Form['pointed'][number]): boolean =>
    this.refusals.has(path) || this.reading.of(owner)?.problems.has(path) === true;

  /** Goes to the first problem that still stands, from this one on and then round from the start. */
  private async goToProblem(from: number): Promise<void> {
    const later = this.pointed.findIndex((each, index) => index >= from && this.stillStands(each));
    this.pointedAt = later < 0 ? this.pointed.findIndex(this.stillStands) : later;
    const { path = '', owner } = this.pointed[this.pointedAt] ?? {};
    await this.focusOn(`[data-path="${CSS.escape(path)}"]`, owner);
  }

  /** `owner` is given where the element may be on another page. */
  private async focusOn(selector: string, owner?: Field): Promise<void> {
    const page = owner && this.pages.find(({ fields }) => fields.includes(owner));
    if (page) this.keepPage(page);
    this.requestUpdate();
    await this.updateComplete;
    await focusWithin(this.renderRoot.querySelector(selector));
  }

  /** The sections that have something to show. There are none unless the form is shown page by page. */
  private get pages(): Section[] {
    if (this.readonly || !this.narrow.matches) return [];
    const isDrawn = (field: Field) => {
      const { shown, problems } = this.reading.of(field) ?? {};
      return (
        shown?.has(field.name) &&
        (!field.hidden || !isCalculated(field) || (problems?.size && this.judged.has(field.name)))
      );
    };
    const pages = sectionsOf(this.fields).filter(
      ({ heading, fields }) =>
        fields.some(isDrawn) || (fields.length === 0 && heading?.description && isDrawn(heading)),
    );
    return pages.length > 1 ? pages : [];
  }

  private pageAmong(pages: readonly Section[]): Section | undefined {
    return pageNamed(getOwn(this.typed, OPEN_PAGE), pages, sectionsOf(this.fields));
  }

  private keepPage(page: Section): void {
    if (page === this.pageAmong(this.pages)) return;
    this.typed[OPEN_PAGE] = pageName(page);
    this.emit('ab-change', structuredClone(this.typed));
  }

  private async turnTo(page: Section): Promise<void> {
    this.keepPage(page);
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('.page')?.focus({ preventScroll: true });
    this.renderRoot.querySelector('.pager')?.scrollIntoView({ block: 'start' });
  }

  /** Turns a page, or submits where there is none further. */
  private go(step: 1 | -1): void {
    const { pages } = this;
    const open = this.pageAmong(pages);
    const page = open && pages[pages.indexOf(open) + step];
    if (page) void this.turnTo(page);
    else if (step === 1 && this.action) void this.submit();
  }

  override requestUpdate(...change: Parameters<AppElement['requestUpdate']>): void {
    if (change.length === 0) this.drawing = {};
    super.requestUpdate(...change);
  }

  /** Draws just these of the form's own fields again. */
  private redraw(fields: Iterable<Field>): void {
    const { runOf } = runsOf(this.fields);
    for (const field of fields) {
      for (const part of [field, runOf.get(field) ?? field]) this.changes.set(part, (this.changes.get(part) ?? 0) + 1);
    }
    super.requestUpdate();
  }

  private readAfresh(): void {
    const today = localTime(Date.now()).slice(0, 10);
    this.reading = new LiveReading(this.fields, this.typed, { ...this.scope, today });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('values')) {
      this.typed = structuredClone(this.values);
      this.photoNumber = 0;
      this.pointed = [];
      for (const marks of [this.judged, this.edited, this.refusals, this.shownProblems]) marks.clear();
    }
    if (changed.has('values') || changed.has('fields') || changed.has('scope')) this.readAfresh();
    if (changed.size > 0) this.drawing = {};
  }

  private readonly idOf = (holder: JsonObject): string => {
    const id = this.ids.get(holder) ?? `f${this.holders++}`;
    this.ids.set(holder, id);
    return id;
  };

  private noteEdit(field: Field, path: string, owner: Field): void {
    const { isTapped, hasEntries, withEntries } = formKindOf(field);
    this.refusals.delete(path);
    for (const other of withEntries ? this.refusals.keys() : [])
      if (other.startsWith(`${path}[`)) this.refusals.delete(other);
    if (!isTapped) {
      for (const other of this.edited.keys()) if (other !== path) this.judged.add(other);
      this.redraw(this.edited.values());
      this.edited.clear();
    }
    // Adding or removing an entry gives the paths in the group other meanings.
    if (hasEntries) this.edited.clear();
    else this.edited.set(path, owner);
    // Slow work can end after the form was given other fields.
    if (this.reading.of(owner)) return this.redraw(this.reading.update(owner));
    this.readAfresh();
    this.requestUpdate();
  }

  private inWords(message: Message, field: Field, siblings: readonly Field[]): string {
    const breaksRule = isFact(message) && message.code === 'field.breaksRule';
    const rule = breaksRule ? ruleInWords(field.validIf ?? '', { form: this.fields, item: siblings }) : undefined;
    return rule ?? word(message);
  }

  private problemsAt({ field, siblings, owner }: Placed, path: string, id: string) {
    const found = this.judged.has(path) ? this.reading.of(owner)?.problems.get(path) : undefined;
    const message = found?.message ?? this.refusals.get(path);
    const said = this.slowWork.failures.get(id)?.message ?? (message && this.inWords(message, field, siblings));
    const problem = this.readonly ? undefined : said;
    if (problem) this.shownProblems.set(id, problem);
    return { problem, formerProblem: this.shownProblems.get(id) };
  }

  private viewOf(placed: Placed, holder: Holder, path: string, id: string): FieldView {
    const { field, owner } = placed;
    const latest = () => typedOf(field, holder, this.reading.scope);
    const shown = () => this.reading.of(owner)?.shown.get(path);
    // A group's entries are edited in place, so its default is copied in before any is drawn.
    const { withEntries } = formKindOf(field);
    if (withEntries) {
      const own = getOwn(holder, field.name);
      setOwn(holder, field.name, withEntries(field, own === undefined ? structuredClone(latest()) : own));
    }
    const roots = () => shown()?.roots ?? this.reading.scope;
    return {
      field: withTextsFilledIn(field, roots()),
      path,
      id,
      latest,
      value: latest(),
      answer: shown()?.value ?? null,
      roots,
      required: shown()?.required === true,
      readonly: this.readonly,
      ...this.problemsAt(placed, path, id),
      activity: this.slowWork.activityAt(id),
      attachments: this.attachments,
      app: this.app,
      set: (value) => {
        setOwn(holder, field.name, value);
        this.slowWork.failures.delete(id);
        this.noteEdit(field, path, owner);
        this.emit('ab-change', structuredClone(this.typed));
      },
      nextPhotoNumber: () => {
        this.photoNumber = Math.max(this.photoNumber, highestPhotoNumber([this.typed, this.reading.values])) + 1;
        return this.photoNumber;
      },
      run: (activity, work, optional) => this.slowWork.run(id, owner, activity, work, optional),
      focus: (target = `${id}-field`) => void this.focusOn(`#${target}`),
    };
  }

  private renderField(placed: Placed, holder: Holder, prefix: string, index: number): unknown {
    const { field, owner } = placed;
    const path = prefix + field.name;
    if (!this.reading.of(owner)?.shown.has(path)) return nothing;
    const view = this.viewOf(placed, holder, path, `${this.idOf(holder)}-${index}`);
    const nesting: Nesting = {
      idOf: this.idOf,
      drawing: this.drawing,
      problemsAt: (part, id) => this.problemsAt(placed, part, id),
      renderFields: (siblings, entry, inner) =>
        siblings.map((each, at) => this.renderField({ field: each, siblings, owner }, entry, inner, at)),
    };
    const control = isCalculated(field)
      ? calculatedControl(view, readableText(field, view.answer))
      : formKindOf(field).control(view, nesting);
    return keyed(`${view.id} ${kindOf(field)}`, control);
  }

  private renderRuns(page: Section | undefined): unknown {
    const { runs, indexOf } = runsOf(this.fields);
    const ifChanged = (part: Field | readonly Field[], draw: () => unknown) =>
      guard([this.drawing, this.changes.get(part)], draw);
    const renderOwn = (field: Field) =>
      ifChanged(field, () =>
        this.renderField({ field, siblings: this.fields, owner: field }, this.typed, '', indexOf.get(field) ?? 0),
      );
    return repeat(
      page ? runs.filter(({ section }) => section === page) : runs,
      ({ from }) => from,
      ({ fields }) => ifChanged(fields, () => html`<div class="fields run">${fields.map(renderOwn)}</div>`),
    );
  }

  /** An answer cannot be taken back, so Enter submits only from the last field. */
  private enter(event: KeyboardEvent): void {
    const { target } = event;
    if (event.key !== 'Enter' || event.isComposing || event.keyCode === COMPOSITION_KEY) return;
    if (!(target instanceof HTMLInputElement) || target.type !== 'text') return;
    event.preventDefault();
    const next = nextField(this.renderRoot, target);
    if (next) next.focus();
    else this.go(1);
  }

  private renderBar(pages: readonly Section[], open: Section | undefined) {
    if (this.readonly || !(open || this.action)) return nothing;
    return renderBar({
      action: open && open !== pages.at(-1) ? t('Next') : this.action,
      busy: this.busy,
      isPaged: open !== undefined,
      hasPrevious: open !== undefined && open !== pages[0],
      // In a short form every problem is in sight already.
      problems: runsOf(this.fields).isLong ? this.pointed.filter(this.stillStands).length : 0,
      go: (step) => this.go(step),
      goToProblem: () => void this.goToProblem(this.pointedAt + 1),
    });
  }

  protected override render() {
    const { pages } = this;
    const open = this.pageAmong(pages);
    const leftIn = ({ fields }: Section) =>
      fields.reduce((sum, field) => sum + (this.reading.of(field)?.problems.size ?? 0), 0);
    const isFilled = this.fields.some((field) => this.reading.of(field)?.shown.size);
    const name = open && t('Page {number} of {total}', { number: pages.indexOf(open) + 1, total: pages.length });
    return html`
      ${open ? renderPager(pages, open, leftIn, (page) => void this.turnTo(page)) : nothing}
      <div class="fields page ${isFilled ? 'filled' : ''} ${this.pointed.length > 0 && runsOf(this.fields).isLong ? 'pointed' : ''}" role=${open ? 'group' : nothing} aria-label=${name ?? nothing}
        tabindex=${open ? -1 : nothing} @keydown=${this.enter}>${this.renderRuns(open)}</div>
      ${this.renderBar(pages, open)}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-form': Form;
  }
}
