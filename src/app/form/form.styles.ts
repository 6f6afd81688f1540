import { css } from 'lit';
import { pickerStyles } from './picker/picker.styles.js';

export const formStyles = css`
  ${pickerStyles}
  .fields { display: flex; flex-direction: column; gap: var(--space-5); }
  .field { scroll-margin-block: var(--space-6); }
  .heading { display: flex; align-items: baseline; gap: var(--space-2); }
  .label { font-weight: 600; overflow-wrap: anywhere; }
  .mark { flex: none; color: var(--muted); font-size: 0.8125rem; }
  .help { white-space: pre-line; }
  label.help { white-space: normal; }
  label.help input { font-size: 1rem; }
  .mended { visibility: hidden; font-size: var(--text-small); font-weight: 600; }
  .mended::after { content: attr(data-text); }
  .count { text-align: end; }
  [readonly] { background: var(--sunken); }

  textarea { field-sizing: content; min-height: 5.5rem; max-height: 60dvh; }
  textarea.code { font-family: var(--font-mono); }
  .line { display: flex; align-items: center; gap: var(--space-2); }
  .line > span:empty { display: none; }
  .short { max-width: 12rem; }
  .moment { max-width: 16rem; }
  .coordinates { display: grid; grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr)); gap: var(--space-2); max-width: 30rem; }
  @media not (any-pointer: coarse) { .touch-only { display: none; } }

  .options { display: grid; gap: var(--space-2); }
  .options.pair { grid-template-columns: repeat(2, minmax(0, 11rem)); }
  .choice { padding: var(--space-2) var(--space-3); border: 1px solid var(--line-strong); border-radius: var(--radius); }
  .options .choice input { box-shadow: none; }
  .choice:has(:checked) { border-color: var(--accent); background: var(--accent-soft); font-weight: 600; }
  .choice:has(:disabled) { cursor: default; }
  .options:is([aria-invalid], :has([aria-invalid])) .choice, .pickers .button:has([aria-invalid]) { border-color: var(--danger); }

  .drop[data-over] { border-radius: var(--radius); outline: 2px dashed var(--accent); outline-offset: var(--space-1); }
  .pickers .button:has(:disabled) { opacity: 0.5; cursor: default; }
  .pickers > * { padding-inline: var(--space-3); }
  .files { display: flex; flex-wrap: wrap; gap: var(--space-3); margin-top: var(--space-1); padding: 0; list-style: none; }
  .files li { display: flex; flex-direction: column; align-items: start; max-width: 100%; }
  .files ab-attachment { max-width: 100%; }

  ab-signature { display: block; max-width: 30rem; }
  /* Below the pad, which then stays still when a stroke cannot be saved. */
  .field:has(> ab-signature) > :is(.error, .mended) { order: 1; }
  .pad { position: relative; border: 1px solid var(--line-strong); border-radius: var(--radius); background: white; overflow: hidden; -webkit-user-select: none; user-select: none; -webkit-touch-callout: none; }
  .pad.invalid { border-color: var(--danger); box-shadow: 0 0 0 1px var(--danger); }
  .pad canvas { display: block; width: 100%; }
  .pad .drawable { cursor: crosshair; touch-action: none; }
  .pad span { position: absolute; inset: auto var(--space-4) var(--space-3); border-top: 1px dashed; color: #4b6265; font-size: var(--text-small); pointer-events: none; }

  .entry { padding: var(--space-1) var(--space-3) var(--space-4); border: 1px solid var(--line); border-radius: var(--radius-large); }
  .entry > .spread { min-height: var(--target); }

  .form-section { display: grid; gap: var(--space-1); }
  .run:not(:first-child) > .form-section, .entry .form-section:not(:first-child) { margin-top: var(--space-3); padding-top: var(--space-4); border-top: 1px solid var(--line); }
  .note { display: grid; gap: var(--space-1); padding: var(--space-3); border-radius: var(--radius); background: var(--sunken); overflow-wrap: anywhere; }
  .calculated { font-size: 1.125rem; font-variant-numeric: tabular-nums; white-space: pre-wrap; overflow-wrap: anywhere; }
  /* The browser paints a layer again only if it has changed. The one in use lies on top, for what opens out of it. */
  .run { position: relative; z-index: 0; }
  .run:focus-within { z-index: 1; }
  /* A picker's open list lies over the buttons below the form. */
  .run:has([role='combobox'][aria-expanded='true']) { z-index: auto; }
  .run:empty { display: none; }

  .check { padding-block: var(--space-3); border-bottom: 1px solid var(--line); }
  .check > .field { flex-flow: row wrap; align-items: center; gap: var(--space-2) var(--space-4); }
  .check > .field > :first-child { flex: 999 1 14rem; overflow-wrap: anywhere; }
  .options.results { display: flex; flex: 1 1 17rem; flex-wrap: wrap; }
  .results .choice { flex: 1 1 auto; justify-content: center; gap: var(--space-1); padding-inline: var(--space-1); }
  .results .fail:has(:checked) { border-color: var(--danger); background: var(--danger-soft); }
  .results .fail input { accent-color: var(--danger); }
  .results .na:has(:checked) { border-color: var(--muted); background: var(--sunken); }
  .follow-ups { margin-top: var(--space-3); padding-inline-start: var(--space-3); border-inline-start: 2px solid var(--danger); }

  .pager { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: center; gap: var(--space-2) var(--space-3); margin-bottom: var(--space-4); scroll-margin-top: 5rem; }
  .steps { display: flex; grid-column: 1 / -1; gap: 2px; }
  .steps span { flex: 1; height: 4px; border-radius: 2px; background: var(--line); }
  .steps .reached { background: var(--accent); }
  .page:focus { outline: none; }

  .bar {
    position: sticky; bottom: var(--bottom-bar); z-index: 1; display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-3);
    padding-block: var(--space-3); background: var(--surface);
    /* Covers the rings of the fields that scroll under it. */
    box-shadow: 3px 0 var(--surface), -3px 0 var(--surface);
  }
  /* A sticky box keeps its margin inside its container, so these two keep the bar off the first question. */
  .page.filled:has(+ .bar) { margin-bottom: -7rem; }
  .page.filled + .bar { margin-top: calc(7rem + var(--space-4)); border-top: 1px solid var(--line); }
  ::slotted([slot='notice']) { flex-basis: 100%; }
  /* Where longer words leave the draft's note no room, a button takes a row of its own and does not cover it. */
  .bar > .grow { min-width: min-content; }
  .bar .primary { min-width: 9rem; margin-inline-start: auto; }
  .bar.paged .primary { min-width: 7rem; }
  /* The bar is a row taller while it counts the problems. */
  .page.pointed .field { scroll-margin-bottom: 6rem; }
  .attention { flex-basis: 100%; }
  /* With the keyboard up, a small screen has no room for a bar over the fields. */
  @media (height < 30rem) { .bar { position: static; } }
`;
