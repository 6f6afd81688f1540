import { css } from 'lit';

export const canvasStyles = css`
  :host { display: grid; }
  .frame { background-image: radial-gradient(var(--line) 1px, transparent 1.25px); }
  .drawing { touch-action: none; }
  .node, .label, .edge { cursor: pointer; }
  .halo { fill: none; stroke: var(--accent); stroke-width: 2; }
  .halo.refused { stroke: var(--danger); }
  .band { fill: none; stroke: var(--accent); stroke-opacity: 0.3; stroke-width: 9; stroke-linecap: round; }
  .region .band { stroke: var(--info); stroke-opacity: 0.18; }
  .region .halo { fill: var(--info); fill-opacity: 0.16; stroke: none; }
  .region .halo.origin { stroke: var(--info); stroke-dasharray: 5 4; }
  .preview { fill: var(--accent); fill-opacity: 0.08; stroke: var(--accent); stroke-width: 1.5; stroke-dasharray: 5 4; }
  .handle { cursor: crosshair; }
  .handle circle { fill: var(--surface); stroke: var(--accent); stroke-width: 2; }
  .handle.connect circle { fill: var(--accent); }
  .handle .sign { stroke: var(--on-accent); }
  ::slotted(*) { position: absolute; top: var(--space-2); left: 50%; translate: -50%; width: max-content; max-width: calc(100% - var(--space-4)); }
`;
