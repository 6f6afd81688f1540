import { css } from 'lit';

/** Side by side on a desktop, each half scrolling by itself; on a phone the panel lies under the drawing. */
export const editorStyles = css`
  :host { display: grid; min-height: 0; grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(22rem, 36%, 26rem); border-top: 1px solid var(--line); }
  .stage, .side { display: flex; flex-direction: column; min-width: 0; min-height: 0; }
  .side { border-inline-start: 1px solid var(--line); background: var(--surface); }
  .tools { display: flex; align-items: center; padding-inline: var(--space-1); background: var(--surface); box-shadow: inset 0 -1px var(--line); }
  .tools .tabs { flex: 1; }
  .tabs { flex: none; font-size: var(--text-small); }
  .side .tabs { flex-wrap: wrap; }
  .side .tabs > button { flex: 1 0 auto; justify-content: center; padding-inline: var(--space-1); }
  ab-palette { flex: none; padding: var(--space-1); border-bottom: 1px solid var(--line); background: var(--surface); }
  .trail { flex: none; padding: var(--space-1) var(--space-2); border-bottom: 1px solid var(--line); background: var(--accent-soft); }
  ab-canvas, ab-outline { flex: 1; min-height: 0; }
  .panel { position: relative; flex: 1; padding: var(--space-4); overflow-y: auto; }
  .hint { padding: var(--space-2) var(--space-3); border-radius: var(--radius); background: var(--accent-soft); text-align: center; pointer-events: none; }

  @media (width < 52rem) {
    :host { display: block; min-height: auto; }
    ab-canvas { flex: none; height: max(16rem, 44dvh); }
    ab-outline { flex: none; max-height: 60dvh; }
    .side { border-top: 1px solid var(--line); border-inline-start: 0; }
    .panel { min-height: 12rem; overflow: visible; }
  }
`;
