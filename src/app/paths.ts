// A path names a screen, such as `#/instances/42?view=done`. The stock app keeps it in the hash of its address.

/** What a screen keeps in its address. Empty values are left out. */
export type Query = Readonly<Record<string, string | undefined>>;

export interface Address {
  /** The decoded parts of the path. */
  readonly segments: readonly string[];
  readonly query: Query;
}

export function pathOf(segments: readonly string[], query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) if (value) search.set(key, value);
  return `#/${segments.map(encodeURIComponent).join('/')}${search.size > 0 ? `?${search.toString()}` : ''}`;
}

/** The path of every screen, for `linkTo` and `navigate`. */
export const paths = {
  inbox: (query?: Query) => pathOf(['inbox'], query),
  task: (instanceId: string, visit: string, query?: Query) => pathOf(['tasks', instanceId, visit], query),
  instances: (query?: Query) => pathOf(['instances'], query),
  instance: (instanceId: string, query?: Query) => pathOf(['instances', instanceId], query),
  report: (instanceId: string) => pathOf(['instances', instanceId, 'report']),
  links: (instanceId: string) => pathOf(['instances', instanceId, 'links']),
  linkTask: (id: string) => pathOf(['by-link', id]),
  workflows: () => pathOf(['workflows']),
  workflow: (workflowId: string, query?: Query) => pathOf(['workflows', workflowId], query),
  start: (workflowId: string) => pathOf(['workflows', workflowId, 'start']),
  summary: (workflowId: string, query?: Query) => pathOf(['workflows', workflowId, 'summary'], query),
  newSchedule: (workflowId: string) => pathOf(['workflows', workflowId, 'schedule']),
  schedule: (scheduleId: string, query?: Query) => pathOf(['schedules', scheduleId], query),
  changeSchedule: (scheduleId: string) => pathOf(['schedules', scheduleId, 'change']),
  occurrence: (scheduleId: string, date: string, query?: Query) =>
    pathOf(['schedules', scheduleId, 'start', date], query),
  /** Without an id, a new workflow. */
  designer: (workflowId?: string) => pathOf(workflowId === undefined ? ['designer'] : ['designer', workflowId]),
  lists: () => pathOf(['lists']),
  list: (listId: string, query?: Query) => pathOf(['lists', listId], query),
  settings: (query?: Query) => pathOf(['settings'], query),
  team: () => pathOf(['team']),
  join: (code: string) => pathOf(['join', code]),
};

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A mistyped address names nothing, which the screen will say.
    return segment;
  }
}

export function readPath(hash: string): Address {
  const [path = '', ...search] = hash.slice(1).split('?');
  const segments = path.split('/').filter(Boolean).map(decode);
  return {
    segments: segments.length > 0 ? segments : ['inbox'],
    query: Object.fromEntries(new URLSearchParams(search.join('?'))),
  };
}

/** The same for two addresses that differ only in their queries. */
export const screenOf = ({ segments }: Address): string => JSON.stringify(segments);
