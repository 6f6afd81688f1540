// A bar chart that is a table: every figure is text, and the bars only repeat it.
import { css, html, nothing, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { Tone } from '../ui/marks.js';

export interface Row {
  readonly label: unknown;
  readonly cells: readonly string[];
  /** The parts of its bar, end to end. */
  readonly bar: readonly (readonly [size: number, tone: Tone])[];
}

export interface Chart {
  readonly title: string;
  readonly note?: string | undefined;
  /** What the rows are. */
  readonly of: string;
  /** A column with a tone is the legend for that part of the bars. */
  readonly columns: readonly (readonly [name: string, tone?: Tone])[];
  readonly rows: readonly Row[];
  /** The size of a full bar. That of the longest, unless it is given. */
  readonly full?: number | undefined;
}

export const chartStyles = css`
  .chart > h2 { break-after: avoid; }
  .chart [role='region'] { overflow-x: auto; }
  .chart :is(th, td) { padding-inline: var(--space-3) 0; vertical-align: top; }
  .chart :is(th, td):first-child { width: 100%; padding-inline-start: 0; }
  .chart tbody th { min-width: 6rem; color: var(--text); font-size: inherit; font-weight: 400; overflow-wrap: anywhere; }
  .chart thead th { vertical-align: bottom; }
  .chart :is(td, th + th) { text-align: var(--end); font-variant-numeric: tabular-nums; }
  .chart td { white-space: nowrap; }
  .bar { display: flex; gap: 1px; height: 0.75rem; margin-top: var(--space-1); }
  .bar > span, .key { background: var(--tone, var(--line-strong)); print-color-adjust: exact; forced-color-adjust: none; }
  .bar > span { min-width: 2px; }
  .key { display: inline-block; width: 0.75em; height: 0.75em; margin-inline-end: 0.25em; }
  /* Stripes tell these from the rest on grey paper, and without colour vision. */
  :is(.bar > span, .key).danger { background: repeating-linear-gradient(135deg, var(--tone) 0 4px, var(--tone-soft) 4px 6px); }
  :is(.bar > span, .key).warning { background: var(--tone-soft); box-shadow: inset 0 0 0 2px var(--tone); }
  @media (width >= 40rem) {
    .chart :is(td, th + th) { padding-inline-start: var(--space-5); white-space: nowrap; }
  }
  @media print {
    .chart [role='region'] { overflow: visible; }
  }
`;

export function chart({ title, note, of, columns, rows, full }: Chart): TemplateResult {
  const lengths = rows.map(({ bar }) => bar.reduce((sum, [size]) => sum + size, 0));
  const longest = lengths.reduce((most, length) => Math.max(most, length), full ?? 0);
  const part = ([size, tone]: Row['bar'][number]) =>
    size > 0 ? html`<span class=${tone} style=${styleMap({ width: `${(100 * size) / longest}%` })}></span>` : nothing;
  return html`<section class="chart card">
    <h2>${title}</h2>
    ${note ? html`<p class="small muted">${note}</p>` : nothing}
    <div role="region" aria-label=${title} tabindex="0"><table aria-label=${title}>
      <thead><tr>
        <th scope="col">${of}</th>
        ${columns.map(([name, tone]) => html`<th scope="col">${tone ? html`<span class="key ${tone}"></span>` : nothing}${name}</th>`)}
      </tr></thead>
      <tbody>${rows.map(
        ({ label, cells, bar }) => html`<tr>
          <th scope="row">${label}<div class="bar" aria-hidden="true">${bar.map(part)}</div></th>
          ${cells.map((cell) => html`<td>${cell}</td>`)}
        </tr>`,
      )}</tbody>
    </table></div>
  </section>`;
}
