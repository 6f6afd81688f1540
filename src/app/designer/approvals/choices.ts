// What the author of approvals can choose from, at the place where they are to go.
import { t } from '../../../messages/t.js';
import { reach } from '../../../workflow/collections.js';
import { canBeBlank } from '../../../workflow/answers.js';
import { type Field, kindOf, labelOf } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowNode } from '../../../workflow/format.js';
import { declaredFields, declaredJoin, isSide, nameOf } from '../../../workflow/reading.js';
import { groupPathOf, groupsAround, stepsInside } from '../../diagram/levels.js';
import { type Links, linksOf } from '../../diagram/links.js';
import type { Place } from '../edits/add.js';
import { originsOf } from '../edits/explicit.js';
import { forwardSources, isParallel, openSplits } from './branches.js';

/** A number that an earlier step asks for. */
export interface Amount {
  readonly label: string;
  readonly field: Field;
  readonly mayBeBlank: boolean;
}

/** Nothing can lead back to the start, so its form is corrected in a task of its own. */
export type RefusalTarget = { readonly to: 'step' | 'start-form'; readonly nodeId: string } | { readonly to: 'end' };

function stepBefore(links: Links, place: Place): string | undefined {
  if (place.on === 'canvas') return undefined;
  return place.on === 'edge' ? links.edges.get(place.edgeId)?.source : place.source;
}

/** The step itself and those that every way to it passes, nearest first. */
function alwaysPassed(links: Links, id: string): string[] {
  const origins = originsOf(links);
  return [...reach([id], (at) => [origins.get(at) ?? at])];
}

/** The step and, for a group, those in it whose answers are there afterwards. */
function stepsWithin(node: WorkflowNode): WorkflowNode[] {
  return [
    node,
    ...(stepsInside(node)
      ?.nodes.filter(({ forEach }) => !forEach)
      .flatMap(stepsWithin) ?? []),
  ];
}

/** Nearest first. */
export function amountsAt(workflow: Workflow, place: Place): Amount[] {
  const links = linksOf(workflow);
  const before = stepBefore(links, place);
  if (before === undefined) return [];
  const certain = new Set(alwaysPassed(links, before));
  const own = [...reach([before], (id) => forwardSources(links, id))].flatMap((id) => links.nodes.get(id)?.node ?? []);
  const outside = groupsAround(workflow).flatMap(({ group, outer }) => {
    const around = linksOf(outer);
    for (const id of alwaysPassed(around, group.id)) certain.add(id);
    return [...reach(forwardSources(around, group.id), (id) => forwardSources(around, id))].flatMap(
      (id) => around.nodes.get(id)?.node ?? [],
    );
  });
  return [...own, ...outside]
    .flatMap((node) => (node.forEach ? [] : stepsWithin(node)))
    .flatMap((node) =>
      declaredFields(node)
        .filter((field) => kindOf(field) === 'number')
        .map((field) => ({
          label: `${nameOf(node)}: ${labelOf(field)}`,
          field,
          mayBeBlank: canBeBlank({ field, node }) || !certain.has(node.id),
        })),
    );
}

function beginsBranch(links: Links, place: Place, before: string): boolean {
  const from = links.nodes.get(before);
  if (place.on === 'branch') return place.kind === 'timer' || (place.split ?? from?.node.split) === 'all';
  const isTimer = place.on === 'edge' && [links.edges.get(place.edgeId) ?? []].flat().some(isSide);
  return isTimer || (from !== undefined && isParallel(links, from));
}

/** The likeliest comes first. Inside a parallel branch, a refusal can go back only within that branch. */
export function refusalsAt(workflow: Workflow, place: Place): (RefusalTarget & { readonly label: string })[] {
  const links = linksOf(workflow);
  const before = stepBefore(links, place);
  const passed = before === undefined || beginsBranch(links, place, before) ? [] : alwaysPassed(links, before);
  const split = openSplits(links).get(before ?? '');
  const earlier = passed.slice(0, split === undefined ? undefined : passed.indexOf(split)).toReversed();
  const steps = earlier.flatMap((id) => links.nodes.get(id) ?? []);
  const tasks = steps.filter(
    ({ node, incoming }) =>
      node.type === 'human-task' && (declaredJoin(node, incoming.length)?.kind ?? 'immediate') === 'immediate',
  );
  const forms = steps.filter(
    ({ node, flows }) => node.type === 'start' && flows.length === 1 && declaredFields(node).length > 0,
  );
  return [
    ...forms.map(({ node }) => ({
      to: 'start-form' as const,
      nodeId: node.id,
      label: t('Back, to correct the start form'),
    })),
    ...tasks.map(({ node }) => ({
      to: 'step' as const,
      nodeId: node.id,
      label: t('Back to “{name}”', { name: nameOf(node) }),
    })),
    {
      to: 'end',
      label:
        groupPathOf(workflow).length > 0
          ? t('Out of the group, to an end: the request is refused')
          : t('To an end: the request is refused'),
    },
  ];
}
