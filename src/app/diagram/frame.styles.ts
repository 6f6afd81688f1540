import { css, unsafeCSS } from 'lit';
import { drawingCss } from './drawing.styles.js';

export const frameStyles = css`
  ${unsafeCSS(drawingCss((name) => `var(--${name})`))}
  .frame { position: relative; overflow: clip; background: var(--ground); }
  /* A drawing keeps the sides that it was drawn with, in every language. */
  .drawing { direction: ltr; position: absolute; inset: 0; width: 100%; height: 100%; cursor: grab; user-select: none; -webkit-user-select: none; outline-offset: -2px; border-radius: inherit; }
  .drawing:focus:not(:focus-visible) { outline: none; }
  .zoom { position: absolute; inset-inline-end: var(--space-2); bottom: var(--space-2); display: flex; border: 1px solid var(--line); border-radius: var(--radius); background: var(--surface); box-shadow: var(--shadow); }
  /* Text too small to read only slows the drawing down. */
  .distant text, .distant .label, .distant .pill { display: none; }
  .distant .node .shape, .distant .edge .line { vector-effect: non-scaling-stroke; stroke-width: 1; }
`;
