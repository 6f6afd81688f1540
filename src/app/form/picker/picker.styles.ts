import { css } from 'lit';

export const pickerStyles = css`
  ab-row-picker { display: flex; flex-direction: column; gap: var(--space-2); }
  ab-row-picker .line { position: relative; }
  ab-row-picker .search { flex: 1; min-width: 0; }
  .found {
    position: absolute; inset-block-start: calc(100% + var(--space-1)); inset-inline: 0; z-index: 2; overflow: hidden; scroll-margin-block-end: 6rem;
    border: 1px solid var(--line-strong); border-radius: var(--radius); background: var(--surface); box-shadow: var(--shadow-raised);
  }
  .found ul { max-height: min(17rem, 40dvh); padding: 0; overflow-y: auto; list-style: none; }
  .found li { display: flex; flex-direction: column; justify-content: center; min-height: var(--target); padding: var(--space-2) var(--space-3); line-height: 1.3; cursor: pointer; }
  .found li:hover { background: var(--sunken); }
  .found li[aria-selected='true'] { background: var(--accent-soft); outline: 2px solid var(--accent); outline-offset: -2px; }
  .found p:not(:empty) { padding: var(--space-2) var(--space-3); }
  .picked { box-shadow: none; }
  .picked > li { padding-block: var(--space-1); padding-inline: var(--space-3) var(--space-1); }
`;
