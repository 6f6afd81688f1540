import { css, html, type TemplateResult } from 'lit';
import type { Cell, ListColumn } from '../../workflow/fields/list-row.js';
import { cellText } from '../form/picker/row-text.js';

export const tableStyles = css`
  .cells { overflow-x: auto; border: 1px solid var(--line); border-radius: var(--radius); background: var(--surface); }
  .cells :is(th, td) { max-width: 20rem; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .cells tbody tr:last-child td { border-block-end: 0; }
  .cells .number { text-align: end; font-variant-numeric: tabular-nums; }
`;

/** Rows of a list, which scroll sideways on a narrow screen. */
export function rowsTable(
  name: string,
  columns: readonly ListColumn[],
  rows: readonly (readonly Cell[])[],
): TemplateResult {
  return html`<div class="cells" role="region" aria-label=${name} tabindex="0"><table>
    <thead><tr>${columns.map(({ label, type }) => html`<th scope="col" class=${type} dir="auto">${label}</th>`)}</tr></thead>
    <tbody>${rows.map(
      (cells) =>
        html`<tr>${columns.map((column, at) => html`<td class=${column.type} dir="auto">${cellText(cells[at], column)}</td>`)}</tr>`,
    )}</tbody>
  </table></div>`;
}
