// What the designer knows of each node type: what the palette offers, and the settings that the panel shows.
import { html, nothing } from 'lit';
import { t } from '../../../messages/t.js';
import type { GatewayKind, NodeOf, NodeType, WorkflowNode } from '../../../workflow/format.js';
import { NODE_DRAWINGS } from '../../diagram/kinds.js';
import { groupPathOf } from '../../diagram/levels.js';
import type { LinkedNode } from '../../diagram/links.js';
import { newEnd, newStart, newTask } from '../edits/create.js';
import type { Binding } from '../properties/binding.js';
import type { PanelContext } from '../properties/context.js';
import { type Choice, section, selectField } from '../properties/controls/basic.js';
import { durationField } from '../properties/controls/duration.js';
import { formBuilder, formPreview } from '../properties/form-builder/form-builder.js';
import { configOf } from '../properties/node-binding.js';
import { actionSections } from '../properties/sections/action.js';
import { endFields } from '../properties/sections/end.js';
import { eventSections } from '../properties/sections/event.js';
import { hasLimit, timeLimitFields } from '../properties/sections/paths.js';
import { subflowSections } from '../properties/sections/subflow.js';
import { taskSections } from '../properties/sections/task.js';
import { knownOnEntering, type Vocabulary } from '../properties/vocabulary/vocabulary.js';

/** A step as the palette offers it. */
export interface PaletteStep {
  readonly name: string;
  readonly about: string;
  /** An icon's path. */
  readonly sign: string;
  readonly node: WorkflowNode;
}

type Sections<T extends NodeType> = (
  panel: PanelContext,
  linked: LinkedNode,
  config: Binding<NonNullable<NodeOf<T>['config']>>,
  known: Vocabulary,
) => unknown;

interface NodeEditor<T extends NodeType> {
  readonly palette: readonly PaletteStep[];
  /** The settings under the step's name. */
  readonly main: Sections<T>;
  /** Rarely needed settings, which go under "More". */
  readonly more?: Sections<T>;
}

export const DIAMOND = 'M12 2.5 21.5 12 12 21.5 2.5 12z';
export const FORK = 'M3 12h7M21 6h-5c-4 0-2 6-6 6 4 0 2 6 6 6h5';
const RING = 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0';

const presets = (): readonly Choice<GatewayKind>[] => [
  [undefined, t('None')],
  ['parallel', t('Parallel: take all, wait for all')],
  ['inclusive', t('Inclusive: all that apply')],
  ['exclusive', t('Exclusive: one path')],
];

function offer(node: WorkflowNode, about: string, shown?: { name?: string; sign: string }): PaletteStep {
  const { name, sign } = NODE_DRAWINGS[node.type];
  return { name, sign, ...shown, about, node };
}

/** In the order of the palette. */
const nodeEditors = (): { readonly [T in NodeType]: NodeEditor<T> } => ({
  start: {
    palette: [offer(newStart(), t('Where every instance begins.'), { sign: `${RING}M10 8.5v7l5.5-3.5z` })],
    main: (panel, { node }, config, known) =>
      groupPathOf(panel.workflow).length > 0 && !config.value?.inputs?.length
        ? html`<p class="help lead">${t('The group begins here.')}</p>`
        : [
            section(t('Form to start with'), true, formBuilder(panel, node.id, config.at('inputs'), known)),
            formPreview(config.at('inputs').value),
          ],
  },
  'human-task': { palette: [offer(newTask(), t('A person fills in a form.'))], main: taskSections },
  action: {
    palette: [
      offer(
        { id: 'action', type: 'action', name: t('Action'), config: { actionType: 'set', inputs: {}, outputs: [] } },
        t('The app works out values, shows a notice or calls a web address.'),
      ),
    ],
    main: actionSections,
  },
  wait: {
    palette: [
      offer(
        { id: 'wait', type: 'wait', name: t('Wait ## a type of step'), config: { duration: 'PT1H' } },
        t('Lets some time pass.'),
      ),
    ],
    main: (panel, linked, config) => html`
      <div class="lead">${durationField(config.at('duration'), { label: t('Wait for'), required: true })}</div>
      ${section(t('Time limit'), hasLimit(config), timeLimitFields(panel, linked, config))}
    `,
  },
  'receive-event': {
    palette: [
      offer(
        { id: 'event', type: 'receive-event', name: t('Event'), config: { eventType: 'event' } },
        t('Waits for news from outside.'),
      ),
    ],
    main: eventSections,
  },
  subflow: { palette: [], main: subflowSections },
  gateway: {
    palette: [
      offer({ id: 'choice', type: 'gateway', name: t('Choice'), split: 'first' }, t('Takes one of several paths.'), {
        name: t('Choice'),
        sign: `${DIAMOND}M9.5 9.5l5 5M14.5 9.5l-5 5`,
      }),
      offer(
        { id: 'parallel', type: 'gateway', name: t('In parallel'), split: 'all' },
        t('Takes several paths at once.'),
        {
          name: t('Split'),
          sign: FORK,
        },
      ),
      offer(
        { id: 'join', type: 'gateway', name: t('Join'), join: { kind: 'wait_all' } },
        t('Waits where paths meet again.'),
        {
          name: t('Join'),
          sign: 'M21 12h-7M3 6h5c4 0 2 6 6 6-4 0-2 6-6 6H3',
        },
      ),
    ],
    main: (_panel, { incoming, outgoing }) =>
      incoming.length > 1 || outgoing.length > 1
        ? nothing
        : html`<p class="help lead">${t('Lead several paths out of it to split, or into it to join.')}</p>`,
    more: (_panel, _linked, config) =>
      selectField(config.at('kind'), presets(), {
        label: t('Preset'),
        help: t('Applies where nothing is chosen above.'),
      }),
  },
  end: {
    palette: [offer(newEnd(), t('A path stops here.'), { sign: `${RING}M9.5 9.5h5v5h-5z` })],
    main: (panel, { node }, config) => endFields(panel, node, config),
  },
});

export const paletteSteps = (): readonly PaletteStep[] =>
  Object.values(nodeEditors()).flatMap(({ palette }) => palette);

/** The settings that belong to the node's type. A draft's node of an unknown type has none. */
export function ownSections<T extends NodeType>(
  panel: PanelContext,
  linked: LinkedNode & { readonly node: NodeOf<T> },
  binding: Binding<WorkflowNode>,
): { readonly main: unknown; readonly more: unknown } {
  const node: NodeOf<T> = linked.node;
  const editor: NodeEditor<T> | undefined = Object.hasOwn(nodeEditors(), node.type)
    ? nodeEditors()[node.type]
    : undefined;
  const config = configOf<NonNullable<NodeOf<T>['config']>>(binding, node.config ?? undefined);
  const known = knownOnEntering(panel.links, linked.node);
  return { main: editor?.main(panel, linked, config, known), more: editor?.more?.(panel, linked, config, known) };
}
