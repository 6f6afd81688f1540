// What an instance's page offers of links. The rest loads only when it is asked for.
import { html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { AppContext } from '../context.js';
import type { InstanceView } from '../instance/view.js';
import { paths } from '../paths.js';
import { icon } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import { banner } from '../ui/marks.js';

async function sendByLink(app: AppContext, instanceId: string): Promise<void> {
  const goOn = app.navigateLater();
  await app.engine.issueLinks(instanceId, { by: app.actor });
  goOn(paths.links(instanceId));
}

/** A link leads to the stock app, so a page that embeds the screens offers none. */
export function linkButton(
  app: AppContext,
  { detail: { id, status, state }, operable }: InstanceView,
  act: (action: () => Promise<void>) => void,
) {
  if (!app.stock) return nothing;
  if (status !== 'waiting') {
    const share = async () => (await import('./result-dialog.js')).shareResult(app, id);
    return html`<button @click=${() => act(share)}>${icon('share')}${t('Share the result')}</button>`;
  }
  if (!operable || !state.activeBranches.some(({ task }) => task)) return nothing;
  return html`<button @click=${() => act(() => sendByLink(app, id))}>${icon('send')}${t('Send by link')}</button>`;
}

export function linksOut(app: AppContext, { id, state }: InstanceDetail) {
  const { length } = state.activeBranches.filter(({ task }) => task?.links);
  if (!app.stock || length === 0) return nothing;
  const see = html`<a class="button small" ${linkTo(app, paths.links(id))}>${t('See who has replied')}</a>`;
  return banner(
    'info',
    t('{length, plural, one {# task awaits} other {# tasks await}} a reply by link.', { length }),
    see,
  );
}
