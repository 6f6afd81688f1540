import { css } from 'lit';

export const panelStyles = css`
  header { display: flex; align-items: end; gap: var(--space-2); margin-bottom: var(--space-4); box-shadow: inset 0 -1px var(--line); }
  header h2, .tally { align-self: center; }
  header button.tally { padding-inline: var(--space-1); }
  .problems { padding-top: var(--space-4); border-top: 1px solid var(--line); }
  .problems .banner { flex-wrap: nowrap; align-items: start; padding: var(--space-2) var(--space-3); font-size: var(--text-small); overflow-wrap: anywhere; }
  .lead { margin-bottom: var(--space-4); }
  .caption { font-weight: 600; }
  .sentence { padding: var(--space-2) var(--space-3); border-radius: var(--radius); background: var(--accent-soft); font-weight: 600; }
  select { text-overflow: ellipsis; }

  .section { border-top: 1px solid var(--line); }
  .section > .stack { padding: var(--space-1) 0 var(--space-4); }
  .section > summary { color: var(--accent); }
  .nested { margin-inline-start: 0.625rem; padding-inline-start: var(--space-4); border-inline-start: 2px solid var(--line); }
  .pair { display: flex; gap: var(--space-2); }
  .pair > * { flex: 1 1 0; }
  .pair.test { flex-wrap: wrap; }
  .pair.test > * { flex-basis: 9.5rem; }
  .pair.test > button { flex: 0 1 auto; }
  .check { gap: 0; }
  .check .choice { min-height: 2.25rem; }
  .check .notes { padding-inline-start: calc(1.375rem + var(--space-3)); }
  .checks { max-height: 18rem; padding: var(--space-1); overflow-y: auto; }
  .joiner { align-self: start; }
  .add, .mend { align-self: start; }

  .modal { display: flex; align-items: center; justify-content: space-between; gap: var(--space-2); }
  .modal select {
    flex: none; width: auto; min-height: 1.75rem; padding: 0 var(--space-1); field-sizing: content;
    border-color: transparent; background: var(--sunken); color: var(--muted); font-size: var(--text-small);
  }

  .item { display: flex; align-items: end; gap: var(--space-1); }
  .item.boxed { align-items: start; padding-block: var(--space-2); padding-inline: var(--space-2) var(--space-1); }
  .item.boxed, .form-field, .paths { border: 1px solid var(--line); border-radius: var(--radius); }
  .opener { display: flex; width: 100%; padding: var(--space-2) var(--space-3); border: 0; background: none; text-align: var(--start); overflow-wrap: anywhere; }
  .opener:hover { background: var(--sunken); }
  .opener .help { display: block; }
  .opener .icon { color: var(--muted); }
  .begins-section:not(:first-child) { margin-top: var(--space-3); }
  .begins-section > .opener { background: var(--sunken); }
  .form-field.open { border-color: var(--line-strong); }
  .form-field > .stack { gap: var(--space-3); padding: var(--space-1) var(--space-3) var(--space-2); }
  .form-field .section > summary { padding-block: var(--space-2); font-size: var(--text-small); }
  .paths { padding: 0; list-style: none; }
  .paths li + li { border-top: 1px solid var(--line); }

  .preview { --bottom-bar: auto; padding: var(--space-3); border: 1px dashed var(--line-strong); border-radius: var(--radius); }
  .json { font-family: var(--font-mono); font-size: var(--text-small); tab-size: 2; }
`;
