import { css } from 'lit';

/** Type, focus and the layout helpers. Element rules have no weight, so any class overrides them. */
export const text = css`
  :host { display: block; min-width: 0; }
  :host([hidden]), [hidden] { display: none !important; }
  *, *::before, *::after { box-sizing: border-box; }

  :where(h1, h2, h3, h4, p, ul, ol, dl, dd, figure, pre) { margin: 0; }
  :where(h1, h2, h3, h4, p, li, dt, dd, a, label, legend) { overflow-wrap: anywhere; }
  /* Each text is ordered by its own direction, as an Arabic name on an English page needs, and aligned by the page's. */
  :where(h1, h2, h3, h4, p, li, dt, dd, th, td, label, label > span, legend, button, option, a, strong, .grow, .badge, .chip, .label, .text) { unicode-bidi: plaintext; }
  :where(textarea, input:not([type]), input[type='text'], input[type='search']) { unicode-bidi: plaintext; }
  :where(code, pre, kbd, .code, .json) { direction: ltr; unicode-bidi: isolate; }
  :where(pre) { text-align: start; }
  :where(h1, h2, h3, h4) { line-height: 1.25; font-weight: 650; }
  :where(h1) { font-size: clamp(1.375rem, 1.1rem + 1.2vw, 1.75rem); letter-spacing: -0.02em; }
  :where(h2) { font-size: 1.125rem; letter-spacing: -0.01em; }
  :where(h3, h4) { font-size: 1rem; }
  :where(h1, h2):dir(rtl) { letter-spacing: 0; }
  :where(a) { color: var(--accent); text-underline-offset: 0.15em; }
  :where(code, pre, kbd) { font-family: var(--font-mono); font-size: 0.875em; }
  :where(pre) { padding: var(--space-3); border-radius: var(--radius); background: var(--sunken); white-space: pre-wrap; overflow-wrap: anywhere; }
  :where(hr) { width: 100%; margin: 0; border: 0; border-top: 1px solid var(--line); }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  :where(h1, h2, main)[tabindex='-1']:focus { outline: none; }

  .icon { flex: none; width: 1.25em; height: 1.25em; vertical-align: -0.25em; }
  .icon.directed { scale: var(--forward) 1; }
  .muted { color: var(--muted); }
  .small { font-size: var(--text-small); }
  .stack { display: flex; flex-direction: column; gap: var(--space-4); }
  .stack.tight { gap: var(--space-2); }
  .stack.loose { gap: var(--space-6); }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2); }
  .row.spread { justify-content: space-between; }
  .row.end { justify-content: flex-end; }
  .grow { flex: 1; min-width: 0; }
  .visually-hidden { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

  @media (forced-colors: active) {
    .icon { color: inherit !important; }
  }
  @media print {
    .no-print { display: none !important; }
  }
`;
