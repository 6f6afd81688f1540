import { html, nothing, render, svg } from 'lit';
import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { nameOf } from '../../workflow/reading.js';
import { drawEdge, drawLabel, drawNode } from './draw.js';
import { drawingCss, PRINT_COLOURS } from './drawing.styles.js';
import { boundsOf, grow } from './geometry.js';
import { groupsAround, levelsFrom } from './levels.js';
import { sceneOf } from './scene.js';

const MARGIN = 32;
/** What XML cannot hold, even escaped. */
const UNWRITABLE = /[^\t\n\r\P{Cc}]|[\p{Cs}\uFFFE\uFFFF]/gu;

const HEADING = 32;

/** Each group's steps are drawn under the workflow's, with the group's name above them. */
function stacked(workflow: Workflow) {
  const first = sceneOf(workflow).bounds;
  let top = first.y;
  return levelsFrom(workflow).map((level) => {
    const scene = sceneOf(level);
    const group = groupsAround(level)[0]?.group;
    const box = { x: first.x, y: top, width: scene.bounds.width, height: scene.bounds.height + (group ? HEADING : 0) };
    top += box.height + 2 * MARGIN;
    const edges = [...scene.edges.values()];
    const shift = `translate(${box.x - scene.bounds.x} ${box.y + (group ? HEADING : 0) - scene.bounds.y})`;
    const drawing = svg`${group ? svg`<text class="name" x=${box.x} y=${box.y + 12}>${t('Inside “{name}”', { name: nameOf(group) })}</text>` : nothing}
      <g transform=${shift}>
        ${edges.map((edge) => drawEdge(edge, undefined))}${edges.map(drawLabel)}
        ${[...scene.nodes.values()].map((node) => drawNode(node, undefined))}
      </g>`;
    return { box, drawing };
  });
}

/** The workflow's drawing as a file that needs nothing else: no script, link or web font. */
export function toSvg(workflow: Workflow): Blob {
  const levels = stacked(workflow);
  const { x, y, width, height } = grow(boundsOf(levels.map(({ box }) => box)), MARGIN);
  const holder = document.createElement('div');
  render(
    html`<svg viewBox="${x} ${y} ${width} ${height}" width=${width} height=${height} role="img" aria-label=${workflow.name}>
      <rect x=${x} y=${y} width=${width} height=${height} fill=${PRINT_COLOURS.ground} />
      ${levels.map(({ drawing }) => drawing)}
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
