import { NODE_DRAWINGS } from './kinds.js';
import { FONT_FAMILY } from './text.js';

/** The app's light colours by token name. An exported file has no tokens to look up. */
export const PRINT_COLOURS = {
  ground: '#ffffff',
  surface: '#ffffff',
  sunken: '#e9efee',
  text: '#12282b',
  muted: '#4b6265',
  line: '#d6e0df',
  'line-strong': '#71878a',
  accent: '#0b686c',
  'accent-soft': '#dcefed',
  danger: '#ad261d',
  warning: '#7a4b00',
  'warning-soft': '#fdf0d5',
  success: '#1b6838',
  'success-soft': '#dff2e4',
  info: '#1c5798',
  'info-soft': '#e2edfa',
} as const;

type Colour = keyof typeof PRINT_COLOURS;

/** The drawing's style sheet, in plain CSS that programs other than browsers read too. */
export function drawingCss(colour: (name: Colour) => string): string {
  const tints = Object.entries(NODE_DRAWINGS).flatMap(([type, { tone }]) =>
    tone ? `.${type} .tile { fill: ${colour(`${tone}-soft`)}; } .${type} > .sign { stroke: ${colour(tone)}; }` : [],
  );
  const look = (name: string, tone: Colour) =>
    `.node.${name} .shape { stroke: ${colour(tone)}; stroke-width: 2; }
    .node.${name} .mark .plate { fill: ${colour(tone)}; }
    .node.${name} .tally .plate { stroke: ${colour(tone)}; }
    .edge.${name} .line { stroke: ${colour(tone)}; stroke-width: 2.25; }
    .edge.${name} .arrow { fill: ${colour(tone)}; }`;
  return `
    text { font-family: ${FONT_FAMILY}; unicode-bidi: plaintext; }
    text.name { font-size: 13px; font-weight: 600; fill: ${colour('text')}; }
    text.note { font-size: 11px; font-weight: 500; fill: ${colour('muted')}; }
    .caption, .pill, .label, .mark { text-anchor: middle; }
    .shape { fill: ${colour('surface')}; stroke: ${colour('line-strong')}; stroke-width: 1.25; }
    .sign { fill: none; stroke: ${colour('text')}; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
    ${tints.join(' ')}
    .start > .sign { fill: ${colour('success')}; stroke: ${colour('success')}; }
    .node.end .shape { stroke: ${colour('text')}; stroke-width: 2.5; }
    .node.end > .sign { fill: ${colour('text')}; }
    .pill .plate { fill: ${colour('surface')}; stroke: ${colour('line-strong')}; }
    .pill text.note { fill: ${colour('text')}; }
    .label .plate { fill: ${colour('ground')}; stroke: ${colour('line')}; }
    .line { fill: none; stroke: ${colour('line-strong')}; stroke-width: 1.5; }
    .arrow { fill: ${colour('line-strong')}; }
    .timer .line { stroke: ${colour('info')}; stroke-dasharray: 7 5; }
    .timer .arrow { fill: ${colour('info')}; }
    .timer .origin { fill: ${colour('surface')}; stroke: ${colour('info')}; stroke-width: 1.5; }
    .timer .sign { stroke: ${colour('info')}; stroke-width: 2.5; }
    .timeout .line { stroke: ${colour('warning')}; stroke-width: 2; stroke-dasharray: 0.1 5; stroke-linecap: round; }
    .timeout .arrow, .timeout .origin { fill: ${colour('warning')}; }
    .timeout .sign { stroke: ${colour('surface')}; }
    .mark .plate { stroke: ${colour('ground')}; stroke-width: 2; }
    .mark .sign { stroke: ${colour('surface')}; stroke-width: 3.5; }
    .mark text.note { fill: ${colour('surface')}; font-weight: 700; }
    .glow { fill: ${colour('accent')}; fill-opacity: 0.22; }
    ${look('done', 'success')} ${look('active', 'accent')} ${look('joining', 'accent')} ${look('cancelled', 'muted')}
    ${look('ended', 'muted')} ${look('ended-badly', 'warning')}
    ${look('timed-out', 'warning')} ${look('interrupted', 'danger')} ${look('warning', 'warning')} ${look('error', 'danger')}
    .node.ended-badly .shape { fill: ${colour('warning-soft')}; }
    .node.active .shape, .node.joining .shape { fill: ${colour('accent-soft')}; }
    .node.active .tile { fill: ${colour('surface')}; }
    .node.cancelled .shape { fill: ${colour('sunken')}; stroke-width: 1.25; stroke-dasharray: 4 3; }
    .node.cancelled text.name { fill: ${colour('muted')}; text-decoration: line-through; }
  `;
}
