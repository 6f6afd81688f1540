// The way back out of the groups that were opened.
import { css, html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { nameOf } from '../../workflow/reading.js';
import { icon } from '../ui/icons.js';
import type { GroupPath } from './levels.js';
import type { Opened } from './opened.js';
import { titleOf } from './words.js';

export const trailStyles = css`
  .trail { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-1); font-size: var(--text-small); }
  .trail button { max-width: 100%; overflow-wrap: anywhere; }
  .trail strong { flex: 1; min-width: 4rem; overflow-wrap: anywhere; }
  .trail > .icon { color: var(--muted); }
`;

export function renderTrail(workflow: Workflow, { trail }: Opened, open: (path: GroupPath) => void) {
  const current = trail.at(-1);
  if (!current) return nothing;
  const openTo = (depth: number) => () => open(trail.slice(0, depth).map(({ id }) => id));
  const outer = [titleOf(workflow), ...trail.slice(0, -1).map(nameOf)];
  return html`<nav class="trail no-print" aria-label=${t('Open group ## the group that is open')}>
    ${outer.map((name, depth) => html`<button class="quiet small" @click=${openTo(depth)}>${name}</button>${icon('forward')}`)}
    <strong aria-current="location">${nameOf(current)}</strong>
    <button class="small fold" aria-label=${t('Fold {name}', { name: nameOf(current) })} @click=${openTo(trail.length - 1)}>${icon('up')}${t('Fold')}</button>
  </nav>`;
}
