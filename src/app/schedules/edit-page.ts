import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { isPickerOf } from '../../engine/schedule/inputs.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { shownWorkflow } from '../instances/shown-workflow.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { guardLeaving } from '../ui/leave-guard.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { confirmAction } from '../ui/questions.js';
import { type Choice, type Editing, input, select } from './controls.js';
import { type Entries, entriesOf, faultsOf, newEntries, planOf } from './entries.js';
import { limitFields, preview, timingFields } from './timing-fields.js';

async function loadSubject({ engine, people }: AppContext, scheduleId: string, workflowId: string) {
  const [schedules, lists, team] = await Promise.all([engine.listSchedules(), engine.listLists(), engine.getTeam()]);
  const schedule = schedules.find(({ id }) => id === scheduleId);
  const definition = await engine.getWorkflow(schedule?.workflowId ?? workflowId);
  return (
    definition && {
      schedule,
      workflow: shownWorkflow(definition.workflow),
      lists,
      people: team?.people ?? people.value.profiles,
    }
  );
}

type Subject = NonNullable<Awaited<ReturnType<typeof loadSubject>>>;

/** Makes a schedule for a workflow, or changes one. */
@customElement('ab-schedule-form')
export class ScheduleForm extends AppElement {
  static override styles = css`
    .pair { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: var(--space-3); align-items: start; }
    .days { display: grid; grid-template-columns: repeat(auto-fill, minmax(8.5rem, 1fr)); }
  `;

  /** One of the two is given. */
  @property() workflowId = '';
  @property() scheduleId = '';

  @state() private typed: Entries | undefined;
  @state() private showsFaults = false;
  @state() private error: unknown;
  @state() private busy = false;
  /** A second attempt to save makes no second schedule. */
  private readonly changeId = crypto.randomUUID();

  private readonly subject = new Live(this, {
    topics: ['editions', 'workflows'],
    args: () => [this.scheduleId, this.workflowId] as const,
    load: (ids) => loadSubject(this.app, ...ids),
  });

  constructor() {
    super();
    guardLeaving(this, {
      unsaved: () => this.typed !== undefined && !this.busy,
      mayLeave: () =>
        confirmAction(this.app, {
          heading: t('Leave this schedule?'),
          body: t('What you have entered is not saved.'),
          action: t('Leave'),
          cancel: t('Stay'),
        }),
    });
  }

  private entriesFor({ schedule, workflow, lists }: Subject): Entries {
    if (this.typed) return this.typed;
    if (schedule) return entriesOf(schedule);
    const inputs = workflow.nodes.find((node) => node.type === 'start')?.config?.inputs ?? [];
    const picked = lists.find(({ id }) => inputs.some((field) => isPickerOf(field, id)));
    return { ...newEntries(workflow.name.slice(0, 200)), listId: picked?.id ?? '' };
  }

  private async save(event: Event, subject: Subject): Promise<void> {
    event.preventDefault();
    if (this.busy) return;
    const entries = this.entriesFor(subject);
    this.error = undefined;
    this.showsFaults = Object.keys(faultsOf(entries)).length > 0;
    if (this.showsFaults) return this.showFirstFault();
    this.busy = true;
    const goOn = this.app.navigateLater();
    try {
      const plan = planOf(subject.workflow.id, entries);
      const change = { id: this.changeId, scheduleId: subject.schedule?.id, by: this.app.actor, plan };
      const { id } = await this.app.engine.saveSchedule(change);
      this.app.toast(t('The schedule is saved.'));
      goOn(paths.schedule(id), { replace: true });
    } catch (error) {
      this.error = error;
      this.busy = false;
    }
  }

  private async showFirstFault(): Promise<void> {
    await this.updateComplete;
    const control = this.renderRoot.querySelector<HTMLElement>('[aria-invalid]');
    control?.closest('details')?.toggleAttribute('open', true);
    control?.focus();
  }

  private renderWho(editing: Editing, { lists, people }: Subject) {
    const { who, listId } = editing.entries;
    const columns = lists.find(({ id }) => id === listId)?.columns ?? [];
    const choices: Choice[] = [
      ['anyone', t('Anyone')],
      ['named', t('A person or a group')],
      ...(columns.length > 0 ? [['column', t('Whoever the row names')] as const] : []),
      ['automatic', t('Nobody: it starts by itself')],
    ];
    const suggest = (id: string, names: readonly string[]) =>
      html`<datalist id=${id}>${[...new Set(names)].map((name) => html`<option value=${name}></option>`)}</datalist>`;
    const named = html`${input(editing, 'person', who === 'column' ? t('Also for this person') : t('Person'), { list: 'people' })}
      ${input(editing, 'groups', who === 'column' ? t('Also for these groups') : t('Groups'), { list: 'known-groups', help: t('Put commas between several.') })}
      ${suggest(
        'people',
        people.map(({ name }) => name),
      )} ${suggest(
        'known-groups',
        people.flatMap(({ groups }) => groups),
      )}`;
    const unattended = t('This device starts it while the app is open. In a team, the office does.');
    return html`${select(editing, 'who', t('Who starts it'), choices, who === 'automatic' ? unattended : undefined)}
      ${who === 'column' ? select(editing, 'column', t('Column'), [['', t('Choose…')], ...columns.map(({ name, label }): Choice => [name, label])]) : nothing}
      ${who === 'named' || who === 'column' ? named : nothing}`;
  }

  private renderForm(subject: Subject) {
    const entries = this.entriesFor(subject);
    const set = (changes: Partial<Entries>) => {
      // A column belongs to its list.
      const dropped = 'listId' in changes && {
        column: '',
        who: entries.who === 'column' ? ('anyone' as const) : entries.who,
      };
      this.typed = { ...this.entriesFor(subject), ...dropped, ...changes };
    };
    const editing: Editing = { entries, faults: this.showsFaults ? faultsOf(entries) : {}, set };
    const lists = subject.lists.map(({ id, name }): Choice => [id, t('One for each row of {name}', { name })]);
    return html`<form class="card stack" novalidate @submit=${(event: Event) => this.save(event, subject)}>
      ${input(editing, 'name', t('Name'))} ${timingFields(editing)}
      ${
        lists.length > 0
          ? select(editing, 'listId', t('How many'), [['', t('One each time')], ...lists])
          : html`<p class="help">${t('To have one for each row of a register, first import it as a list.')}</p>`
      }
      ${this.renderWho(editing, subject)}
      <details><summary>${t('First and last date')}</summary><div class="stack">${limitFields(editing)}</div></details>
      <p role="status">${preview(entries, !subject.schedule)}</p>
      ${subject.schedule ? html`<p class="help">${t('Dates that have begun keep their times and rows. Who they are for changes now.')}</p>` : nothing}
      ${this.error ? errorBanner(this.error) : nothing}
      <div class="row"><button class="primary" aria-disabled=${this.busy}>${t('Save schedule')}</button></div>
    </form>`;
  }

  protected override render() {
    const { value, error, loading } = this.subject;
    if (loading) return html`<ab-progress></ab-progress>`;
    if (!value) {
      return html`<ab-page-header heading=${t('Schedule')} back=${paths.workflows()}></ab-page-header>
        ${error ? errorBanner(error, () => this.subject.refresh()) : html`<ab-empty class="card" icon="search" heading=${t('Its workflow is not on this device')}>${t('Import the workflow’s file first.')}</ab-empty>`}`;
    }
    const { schedule, workflow } = value;
    const [heading, back] = schedule
      ? [t('Change {name}', { name: schedule.name }), paths.schedule(schedule.id)]
      : [
          t('Schedule {name} ## the heading over making a schedule', { name: workflow.name }),
          paths.workflow(workflow.id),
        ];
    return html`<ab-page-header .heading=${heading} back=${back}></ab-page-header>${this.renderForm(value)}`;
  }
}
