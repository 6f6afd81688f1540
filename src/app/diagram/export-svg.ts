import { html, render } from 'lit';
import type { Workflow } from '../../workflow/format.js';
import { drawEdge, drawLabel, drawNode } from './draw.js';
import { drawingCss, PRINT_COLOURS } from './drawing.styles.js';
import { grow } from './geometry.js';
import { sceneOf } from './scene.js';

const MARGIN = 32;
/** What XML cannot hold, even escaped. */
const UNWRITABLE = /[^\t\n\r\P{Cc}]|[\p{Cs}\uFFFE\uFFFF]/gu;

/** The workflow's drawing as a file that needs nothing else: no script, link or web font. */
export function toSvg(workflow: Workflow): Blob {
  const scene = sceneOf(workflow);
  const { x, y, width, height } = grow(scene.bounds, MARGIN);
  const edges = [...scene.edges.values()];
  const holder = document.createElement('div');
  render(
    html`<svg viewBox="${x} ${y} ${width} ${height}" width=${width} height=${height} role="img" aria-label=${workflow.name}>
      <rect x=${x} y=${y} width=${width} height=${height} fill=${PRINT_COLOURS.ground} />
      ${edges.map((edge) => drawEdge(edge, undefined))}${edges.map(drawLabel)}
      ${[...scene.nodes.values()].map((node) => drawNode(node, undefined))}
    </svg>`,
    holder,
  );
  const style = `<style>${drawingCss((name) => PRINT_COLOURS[name])}</style>`;
  const markup = new XMLSerializer()
    .serializeToString(holder.firstElementChild ?? holder)
    .replaceAll(/<!--.*?-->/g, '')
    .replace(/<\/svg>$/, `${style}</svg>`)
    .replaceAll(UNWRITABLE, '');
  return new Blob([markup], { type: 'image/svg+xml' });
}
