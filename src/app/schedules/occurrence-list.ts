import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import type { Occurrence, OccurrenceInstance, OccurrenceStatus } from '../../protocol/schedules.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import { formatDateTime } from '../ui/format.js';
import type { IconName } from '../ui/icons.js';
import { badge, type Tone } from '../ui/marks.js';
import { begin, begunBy } from './begin.js';
import { STATUS_NAMES, titleOf } from './words.js';

const MARKS: Readonly<Record<OccurrenceStatus, readonly [Tone, IconName]>> = {
  due: ['accent', 'clock'],
  missed: ['danger', 'alert'],
  done: ['success', 'check'],
  late: ['warning', 'check'],
  upcoming: ['neutral', 'calendar'],
  'called-off': ['neutral', 'cancelled'],
  unknown: ['neutral', 'device'],
};

/** The words on the button, and its whole name. */
function actionWords(app: AppContext, occurrence: Occurrence): readonly [string, string] {
  const name = titleOf(occurrence);
  if (begunBy(app, occurrence)) return [t('Continue'), t('Continue {name}', { name })];
  return occurrence.status === 'missed'
    ? [t('Do late'), t('Do late: {name}', { name })]
    : [t('Start'), t('Start {name}', { name })];
}

/** The occurrences of one date. */
@customElement('ab-occurrence-list')
export class OccurrenceList extends AppElement {
  static override styles = css`
    .title { font-weight: 600; }
    button { flex: none; }
    a { display: inline-block; padding-block: 0.125rem; }
  `;

  @property({ attribute: false }) occurrences: readonly Occurrence[] = [];
  /** Names the list, and tells its buttons from those of another date's. */
  @property() heading = '';

  private isStarting = false;

  private async start(occurrence: Occurrence): Promise<void> {
    if (this.isStarting) return;
    this.isStarting = true;
    await begin(this.app, occurrence).catch(this.app.toastError);
    this.isStarting = false;
  }

  private renderInstance({ id, by, startedAt, doneAt, isHere }: OccurrenceInstance) {
    const values = { by, when: formatDateTime(doneAt ?? startedAt) };
    const words =
      doneAt === undefined
        ? t('{by, select, undefined {Started {when}} other {Started by {by}, {when}}}', values)
        : t('{by, select, undefined {Done {when}} other {Done by {by}, {when}}}', values);
    return html`<p class="small muted">${isHere ? html`<a href=${paths.instance(id)}>${words}</a>` : words}</p>`;
  }

  private renderOccurrence(occurrence: Occurrence) {
    const { status, instances, automatic } = occurrence;
    const { named } = occurrence.for;
    const mayStart = (status === 'due' || status === 'missed') && !(automatic && instances.length > 0);
    const [action, name] = actionWords(this.app, occurrence);
    return html`<li>
      <div class="grow">
        <p class="title">${titleOf(occurrence)}</p>
        ${named === undefined ? nothing : html`<p class="small muted">${t('For {name}', { name: named })}</p>`}
        ${instances.map((instance) => this.renderInstance(instance))}
      </div>
      ${status === 'due' && mayStart ? nothing : badge(STATUS_NAMES[status], ...MARKS[status])}
      ${mayStart ? html`<button class="small" aria-label=${name} aria-describedby="heading" @click=${() => this.start(occurrence)}>${action}</button>` : nothing}
    </li>`;
  }

  protected override render() {
    return html`<span id="heading" hidden>${this.heading}</span>
      <ul class="list" aria-label=${this.heading}>
        ${repeat(
          this.occurrences,
          ({ row }) => row,
          (occurrence) => this.renderOccurrence(occurrence),
        )}
      </ul>`;
  }
}
