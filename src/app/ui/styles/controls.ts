import { css } from 'lit';

/** Buttons, inputs and the switch between views. */
export const controls = css`
  :where(button, .button) {
    display: inline-flex; align-items: center; justify-content: center; gap: var(--space-2);
    min-height: var(--target); padding: var(--space-1) var(--space-4);
    border: 1px solid var(--line-strong); border-radius: var(--radius);
    background: var(--surface); color: var(--text);
    font: inherit; font-weight: 600; line-height: 1.2; text-decoration: none;
    cursor: pointer; touch-action: manipulation; transition: background-color var(--quick);
  }
  :where(button, .button):where(:hover) { background: var(--sunken); }
  :is(button, .button).quiet { border-color: transparent; background: none; color: var(--accent); }
  :is(button, .button).icon-only { flex: none; width: var(--target); padding: 0; }
  :is(button, .button).quiet.icon-only { color: var(--muted); }
  :is(button, .button).quiet:hover { background: var(--sunken); }
  :is(button, .button).small { padding-inline: var(--space-3); }
  :is(button, .button).danger { color: var(--danger); }
  :is(button, .button).primary { border-color: transparent; background: var(--accent); color: var(--on-accent); }
  :is(button, .button).primary:hover { background: var(--accent-hover); }
  :is(button, .button).primary.danger { background: var(--danger); color: var(--surface); }
  button[aria-pressed='true'] { border-color: var(--accent); background: var(--accent-soft); color: var(--accent); }
  :is(button, input, select, textarea):disabled, button[aria-disabled='true'] { opacity: 0.55; cursor: not-allowed; }

  /* A label that wraps a file input: the real input lies unseen over the whole of it. */
  label.button { position: relative; }
  label.button input[type='file'] { position: absolute; inset: 0; width: 100%; height: 100%; min-height: 0; opacity: 0; font-size: 0; cursor: pointer; }
  label.button:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }

  :where(input:not([type='checkbox'], [type='radio'], [type='range'], [type='file']), select, textarea) {
    width: 100%; min-width: 0; min-height: var(--target); padding: var(--space-2) var(--space-3);
    border: 1px solid var(--line-strong); border-radius: var(--radius);
    background: var(--surface); color: var(--text); font: inherit; font-weight: 400;
  }
  :where(select:not([multiple])) {
    appearance: none; padding-inline-end: 1.75rem; text-overflow: ellipsis;
    background-image: linear-gradient(45deg, transparent 50%, var(--muted) 50%), linear-gradient(-45deg, transparent 50%, var(--muted) 50%);
    background-position: var(--end) calc(0.90625rem + 0.15625rem * var(--forward)) center, var(--end) calc(0.90625rem - 0.15625rem * var(--forward)) center; background-size: 0.3125rem 0.3125rem; background-repeat: no-repeat;
  }
  :where(textarea) { resize: vertical; }
  :is(input, select, textarea):focus-visible { outline-offset: 0; }
  :is(input, select, textarea)[aria-invalid='true'] { border-color: var(--danger); box-shadow: 0 0 0 1px var(--danger); }
  /* Only WebKit knows this function. It shows a blank date as today's and a blank time as 12:30, which look like answers. */
  @supports (background: -webkit-named-image(any)) {
    input:is([type^='date'], [type='time'])[data-blank]:not(:focus) { -webkit-text-fill-color: transparent; }
  }
  ::placeholder { color: var(--muted); opacity: 1; }
  :where(input[type='checkbox'], input[type='radio']) { flex: none; width: 1.375rem; height: 1.375rem; margin: 0; accent-color: var(--accent); }
  :where(fieldset) { min-width: 0; margin: 0; padding: 0; border: 0; }
  :where(legend) { margin-bottom: var(--space-1); padding: 0; font-weight: 600; }
  :where(summary) { padding-block: 0.625rem; font-weight: 600; cursor: pointer; }

  .field { display: flex; flex-direction: column; gap: var(--space-1); min-width: 0; }
  label.field, .field > label:not(.choice) { font-weight: 600; }
  .help { color: var(--muted); font-size: var(--text-small); font-weight: 400; }
  .error { color: var(--danger); font-size: var(--text-small); font-weight: 600; }
  .choice { display: flex; align-items: center; gap: var(--space-3); min-height: var(--target); padding-block: var(--space-1); cursor: pointer; }

  .search { position: relative; display: block; }
  .search .icon { position: absolute; top: 50%; inset-inline-start: var(--space-3); translate: 0 -50%; color: var(--muted); pointer-events: none; }
  .search input { padding-inline-start: 2.5rem; }

  .tabs { display: flex; overflow-x: auto; box-shadow: inset 0 -1px var(--line); }
  .tabs > :is(a, button) {
    display: inline-flex; flex: none; align-items: center; gap: var(--space-1);
    min-height: var(--target); padding: 0 var(--space-3);
    border: 0; border-radius: 0; background: none; color: var(--muted);
    font-weight: 600; text-decoration: none; white-space: nowrap; outline-offset: -2px;
  }
  .tabs > :is(a, button):hover { color: var(--text); }
  .tabs > :is([aria-current='page'], [aria-current='true'], [aria-selected='true'], [aria-pressed='true']) { border-block: 3px solid transparent; border-bottom-color: var(--accent); color: var(--accent); }

  .tabs .count { font-weight: 400; font-variant-numeric: tabular-nums; }

  /* Above a list: a search field and two selects. */
  .filters { display: grid; grid-template-columns: minmax(0, 1fr) 14rem 14rem; gap: var(--space-2); }

  @media (width < 40rem) {
    .filters { grid-template-columns: 1fr 1fr; }
    .filters > :first-child { grid-column: 1 / -1; }
    .tabs > a { flex: 1 0 auto; justify-content: center; padding-inline: var(--space-1); font-size: var(--text-small); }
    /* Counts go under their names, where their length takes no room from the other tabs. */
    .tabs.counted > a { flex-direction: column; justify-content: start; gap: 0; height: 3rem; padding-top: 0.375rem; border-top: 0; font-size: 0.8125rem; line-height: 1.25; }
  }
  @media (pointer: fine) {
    :is(button, .button).small { min-height: 2.25rem; }
    :is(button, .button).small.icon-only { width: 2.25rem; padding: 0; }
  }
  @media (forced-colors: active) {
    select { appearance: auto; }
    button[aria-pressed='true'] { border-color: Highlight; border-width: 3px; }
  }
`;
