// The inbox's rows for presses that came too late, and for work that is stopped. They load only when there are any.
import { html, nothing, type TemplateResult } from 'lit';
import { BUTTON_WORDS } from '../../messages/en/buttons.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { InboxCounts } from '../../protocol/tasks.js';
import { latePressStory, pressFacts } from '../buttons/notices.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { icon, type IconName } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import { titleText } from '../ui/title.js';
import { readNeeding } from './needing.js';

const SHOWN = 3;

const linkFor = (app: AppContext, { id, title }: InstanceSummary) =>
  html`<a ${linkTo(app, paths.instance(id))}>${titleText(title)}</a>`;

function rest(app: AppContext, attention: 'latePresses' | 'stopped', left: number) {
  if (left <= 0) return nothing;
  if (!app.stock) return html`<li class="muted">${BUTTON_WORDS.andMore(left)}</li>`;
  return html`<li><a href=${paths.instances({ attention })}>${BUTTON_WORDS.seeAll}</a></li>`;
}

function row(symbol: IconName, heading: string, subjects: unknown): TemplateResult {
  return html`<li class="danger">
    ${icon(symbol)}
    <div class="grow"><h2 class="small">${heading}</h2><ul class="subjects small stack tight">${subjects}</ul></div>
  </li>`;
}

async function latePressRow(app: AppContext, onDevice: number): Promise<TemplateResult | undefined> {
  const { count, items } = await readNeeding(app, 'latePresses', onDevice, SHOWN);
  if (count === 0) return undefined;
  const details = await Promise.all(items.map(({ id }) => app.engine.getInstance(id)));
  const presses = details.flatMap((detail) => detail?.latePresses.map((press) => ({ detail, press })) ?? []);
  const subjects = presses
    .slice(0, SHOWN)
    .map(
      ({ detail, press }) =>
        html`<li class="stack tight"><div>${linkFor(app, detail)}</div>${latePressStory(app, detail, press)}</li>`,
    );
  return row('alert', BUTTON_WORDS.lateCount(count), [subjects, rest(app, 'latePresses', count - subjects.length)]);
}

async function stoppedRow(app: AppContext, count: number): Promise<TemplateResult> {
  const { items } = await app.engine.listInstances({ attention: 'stopped', limit: SHOWN });
  const subjects = items.map(
    (instance) => html`<li>
      ${linkFor(app, instance)}
      ${instance.stopped ? html`<p class="muted">${BUTTON_WORDS.stopInBrief(pressFacts(instance.stopped))}</p>` : nothing}
    </li>`,
  );
  return row('cancelled', BUTTON_WORDS.stoppedCount(count), [subjects, rest(app, 'stopped', count - items.length)]);
}

export async function loadPressRows(app: AppContext, counts: InboxCounts['attention']): Promise<TemplateResult[]> {
  const rows = await Promise.all([
    ...(counts.latePresses > 0 ? [latePressRow(app, counts.latePresses)] : []),
    ...(counts.stopped > 0 ? [stoppedRow(app, counts.stopped)] : []),
  ]);
  return rows.filter((each) => each !== undefined);
}
