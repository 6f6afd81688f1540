import { css } from 'lit';

/** Cards, lists, tables, dialogs, badges and banners. The last two take a tone as a second class. */
export const surfaces = css`
  .card, .list { border: 1px solid var(--line); border-radius: var(--radius-large); background: var(--surface); box-shadow: var(--shadow); }
  .card { padding: clamp(var(--space-4), 2.5vw, var(--space-5)); }

  .list { padding: 0; list-style: none; overflow: clip; }
  .list > li { position: relative; display: flex; align-items: center; gap: var(--space-3); padding: var(--space-3) var(--space-4); }
  .list > li + li { border-top: 1px solid var(--line); }
  .list > li:has(.cover):hover { background: color-mix(in srgb, var(--sunken) 50%, var(--surface)); }
  .list > li :is(button, .button, ab-menu) { position: relative; }

  /* A row's main link: its name stays the title alone, while the whole row takes the tap. */
  .cover { color: var(--text); font-weight: 600; text-decoration: none; }
  .cover::after { content: ''; position: absolute; inset: 0; }

  .facts { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: var(--space-2) var(--space-4); }
  .facts > dt { color: var(--muted); overflow-wrap: break-word; }

  :where(table) { width: 100%; border-collapse: collapse; }
  :where(th, td) { padding: var(--space-2) var(--space-3); border-bottom: 1px solid var(--line); text-align: var(--start); vertical-align: top; }
  :where(th) { color: var(--muted); font-size: var(--text-small); font-weight: 600; }

  dialog {
    inset: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
    width: min(var(--dialog-width, 32rem), 100vw - var(--space-4) - env(safe-area-inset-left) - env(safe-area-inset-right)); max-width: none;
    max-height: calc(100dvh - var(--space-6) - env(safe-area-inset-top) - env(safe-area-inset-bottom)); margin: auto; padding: 0;
    border: 1px solid var(--line); border-radius: var(--radius-large);
    background: var(--surface); color: var(--text); box-shadow: var(--shadow-raised);
    font: 1rem / 1.5 var(--font); text-align: var(--start);
  }
  /* WebKit does not fit a dialog that is itself a grid to its content, so the grid is the <ab-dialog> inside. */
  dialog[open] { display: flex; flex-direction: column; }
  dialog::backdrop { background: rgb(4 20 22 / 55%); }

  .badge, .banner, .chip { --tone: var(--muted); --tone-soft: var(--sunken); }
  .accent { --tone: var(--accent); --tone-soft: var(--accent-soft); }
  .info { --tone: var(--info); --tone-soft: var(--info-soft); }
  .success { --tone: var(--success); --tone-soft: var(--success-soft); }
  .warning { --tone: var(--warning); --tone-soft: var(--warning-soft); }
  .danger { --tone: var(--danger); --tone-soft: var(--danger-soft); }

  .badge, .chip {
    display: inline-flex; align-items: center; gap: var(--space-1); max-width: 100%; padding: 0.125rem var(--space-2);
    border: 1px solid transparent; border-radius: 0.75rem; color: var(--tone);
    font-size: 0.8125rem; font-weight: 600; line-height: 1.35; overflow-wrap: anywhere;
  }
  .badge { background: var(--tone-soft); }
  .chip { border-color: var(--line); font-weight: 500; }

  .banner {
    display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2) var(--space-3); padding: var(--space-3) var(--space-4);
    border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent); border-radius: var(--radius);
    background: var(--tone-soft); color: var(--text);
  }
  .banner > .icon { color: var(--tone); }
  .banner > .grow { flex-basis: 12rem; }

  @media print {
    .card, .list > li, tr { break-inside: avoid; }
    .badge { border-color: currentColor; }
  }
`;
