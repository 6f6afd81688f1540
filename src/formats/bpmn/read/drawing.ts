// A workflow while it is being put together: its steps and paths can still be changed.
import type {
  Drawing,
  ForEach,
  JoinSettings,
  NodeType,
  SplitMode,
  WorkflowEdge,
  WorkflowNode,
} from '../../../workflow/format.js';

export interface Step {
  id: string;
  type: NodeType;
  name?: string | undefined;
  config: Record<string, unknown>;
  split?: SplitMode | undefined;
  join?: JoinSettings | undefined;
  forEach?: ForEach | undefined;
  onError?: 'fail' | undefined;
  position?: { readonly x: number; readonly y: number } | undefined;
}

export type Path = { -readonly [Member in keyof WorkflowEdge]: WorkflowEdge[Member] };

/** The inside of a workflow or of a drawn subflow. */
export interface Level {
  nodes: Step[];
  edges: Path[];
}

/** What one element became: steps with one way in and one way out. */
export interface Fragment extends Level {
  readonly entry: Step;
  readonly exit: Step;
}

export function alone(step: Step): Fragment {
  return { nodes: [step], edges: [], entry: step, exit: step };
}

export function addTo(level: Level, { nodes, edges }: Level): void {
  for (const node of nodes) level.nodes.push(node);
  for (const edge of edges) level.edges.push(edge);
}

export function insideOf(step: Step): Level | undefined {
  return step.type === 'subflow' ? (step.config['workflow'] as Level | undefined) : undefined;
}

/** The level itself, and then every one inside it. */
export function levelsIn(top: Level): Level[] {
  const levels = [top];
  for (const level of levels) for (const step of level.nodes) levels.push(...[insideOf(step) ?? []].flat());
  return levels;
}

export const asNode = (step: Step) => step as WorkflowNode;

/** A view for the functions that read a finished drawing. It is new each time, because they remember what they find. */
export const asDrawing = ({ nodes, edges }: Level) => ({ nodes, edges }) as Drawing;
