import { html, type TemplateResult } from 'lit';

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const DISC = ring(12, 12, 9);
const SHEET = 'M6 3h8l5 5v13H6zM14 3v5h5';
const TRAY = 'M4 15v5h16v-5';

/** Strokes on a grid of 24. */
export const PATHS = {
  add: 'M12 5v14M5 12h14',
  alert: 'M12 4 2.5 20h19zM12 10v4M12 17v.1',
  back: 'M15 5l-7 7 7 7',
  bell: 'M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10 20.5h4',
  bolt: 'M13 3 5 13.5h6L10.5 21 19 10h-6z',
  calendar: 'M4 6h16v14H4zM4 10.5h16M8 3.5V7M16 3.5V7',
  camera: `M3 8h4l2-3h6l2 3h4v11H3z${ring(12, 13, 3)}`,
  cancelled: `${DISC}M5.7 5.7l12.6 12.6`,
  check: 'M5 12.5l4.5 4.5L19 7',
  clock: `${DISC}M12 7v5l3.5 2`,
  close: 'M6 6l12 12M18 6 6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  device: 'M7 3h10v18H7zM11 17.5h2',
  done: `${DISC}M8 12.5l3 3 5-6`,
  down: 'M5 9l7 7 7-7',
  download: `${TRAY}M12 4v11M7.5 10.5 12 15l4.5-4.5`,
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  file: SHEET,
  flag: 'M6 21V4h12l-2.5 4.5L18 13H6',
  forward: 'M9 5l7 7-7 7',
  globe: `${DISC}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  group: `${ring(9, 8.5, 3.5)}M2.5 20c.5-7 12.5-7 13 0M16 5.5c3 1 3 5 0 6M18 15c2 .8 3.3 2.5 3.5 5`,
  home: 'M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z',
  inbox: 'M3 13l3-8h12l3 8v6H3zM3 13h5.5l1 2.5h5l1-2.5H21',
  info: `${DISC}M12 11v5.5M12 7.7v.1`,
  instances: `${ring(5.5, 6, 1.5)}${ring(5.5, 12, 1.5)}${ring(5.5, 18, 1.5)}M11 6h9M11 12h9M11 18h6`,
  location: `M12 21c-4.5-4.5-7-8-7-11a7 7 0 0 1 14 0c0 3-2.5 6.5-7 11z${ring(12, 10, 2.3)}`,
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  more: `${ring(5, 12, 0.8)}${ring(12, 12, 0.8)}${ring(19, 12, 0.8)}`,
  person: `${ring(12, 8, 4)}M4.5 20.5c.5-8 14.5-8 15 0`,
  play: 'M7.5 4.5v15L19.5 12z',
  print: 'M7 8V3.5h10V8M7 17H3.5V8h17v9H17M7 13.5h10v7H7z',
  redo: 'M15 5l5 5-5 5M20 10H9a4.75 4.75 0 0 0 0 9.5h3',
  remove: 'M5 12h14',
  retry: 'M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5',
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  send: 'M21 3 3 10.5l7.5 3 3 7.5zM10.5 13.5 21 3',
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  share: `${ring(6, 12, 2.5)}${ring(18, 5.5, 2.5)}${ring(18, 18.5, 2.5)}M8.3 10.8l7.4-4.1M8.3 13.2l7.4 4.1`,
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13.5h10L18 7M10 11v5.5M14 11v5.5',
  undo: 'M9 5l-5 5 5 5M4 10h11a4.75 4.75 0 0 1 0 9.5h-3',
  up: 'M5 15l7-7 7 7',
  upload: `${TRAY}M12 15V4M7.5 8.5 12 4l4.5 4.5`,
  workflows: 'M2 12h3c3 0 2.5-6 7-6s4 6 7 6h3M5 12c3 0 2.5 6 7 6s4-6 7-6',
} as const;

export type IconName = keyof typeof PATHS;

/** An icon from a path of your own, for the few that only one screen needs. */
export function drawIcon(path: string, isDirected = false): TemplateResult {
  return html`<svg class="icon ${isDirected ? 'directed' : ''}" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="1.8"
    stroke-linecap="round" stroke-linejoin="round" aria-hidden="true"><path d=${path} /></svg>`;
}

/** These point along the text, and so are mirrored where it runs from right to left. */
const DIRECTED = new Set<IconName>(['back', 'forward', 'instances', 'redo', 'send', 'undo']);

/** Icons are decoration: the control or the text beside one carries the name. */
export const icon = (name: IconName): TemplateResult => drawIcon(PATHS[name], DIRECTED.has(name));
