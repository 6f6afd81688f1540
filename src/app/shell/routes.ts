import { html, type TemplateResult } from 'lit';
import '../inbox/hints.js';
import '../inbox/inbox-page.js';
import type { Query } from '../router.js';

export type Section = 'inbox' | 'instances' | 'workflows' | 'settings';

export interface Route {
  /** Each `*` stands for one id, and a last `**` for whatever is left. */
  readonly path: string;
  /** The link that the navigation marks as current. */
  readonly section?: Section;
  /** A `full` screen has no padding and fills the space between the bars. */
  readonly width?: 'narrow' | 'full';
  /** The screen is for whoever holds a link, under the name in that link, so the device's profile is not shown. */
  readonly byLink?: true;
  /** Absent for what is in the start-up bundle. */
  readonly load?: () => Promise<unknown>;
  readonly render: (ids: readonly string[], query: Query) => TemplateResult;
}

const ROUTES: readonly Route[] = [
  {
    path: 'inbox',
    section: 'inbox',
    render: (_, query) => html`<ab-inbox-page .query=${query}>
      <ab-name-hint slot="first"></ab-name-hint><ab-install-hint slot="last"></ab-install-hint>
    </ab-inbox-page>`,
  },
  {
    path: 'tasks/*/*',
    section: 'inbox',
    width: 'narrow',
    load: () => import('../task/task-page.js'),
    render: ([instanceId, visit], query) =>
      html`<ab-task-page .instanceId=${instanceId} .visit=${visit} .query=${query}></ab-task-page>`,
  },
  {
    path: 'workflows/*/start',
    section: 'workflows',
    width: 'narrow',
    load: () => import('../start/start-page.js'),
    render: ([workflowId]) => html`<ab-start-page .workflowId=${workflowId}></ab-start-page>`,
  },
  {
    path: 'instances',
    section: 'instances',
    load: () => import('../instances/instances-page.js'),
    render: (_, query) => html`<ab-instances-page .query=${query}></ab-instances-page>`,
  },
  {
    path: 'instances/*',
    section: 'instances',
    load: () => import('../instance/instance-page.js'),
    render: ([instanceId], query) =>
      html`<ab-instance-page .instanceId=${instanceId} .query=${query}></ab-instance-page>`,
  },
  {
    path: 'instances/*/report',
    section: 'instances',
    width: 'narrow',
    load: () => import('../report/report-page.js'),
    render: ([instanceId]) => html`<ab-report-page .instanceId=${instanceId}></ab-report-page>`,
  },
  {
    path: 'instances/*/links',
    section: 'instances',
    width: 'narrow',
    load: () => import('../links/links-page.js'),
    render: ([instanceId]) => html`<ab-links-page .instanceId=${instanceId}></ab-links-page>`,
  },
  {
    path: 'by-link/*',
    section: 'inbox',
    width: 'narrow',
    byLink: true,
    load: () => import('../links/link-task-page.js'),
    render: ([id]) => html`<ab-link-task-page .taskId=${id}></ab-link-task-page>`,
  },
  {
    path: 'answer/**',
    width: 'narrow',
    byLink: true,
    load: () => import('../links/answer-page.js'),
    render: () => html`<ab-answer-page .address=${location.hash}></ab-answer-page>`,
  },
  {
    path: 'reply/**',
    width: 'narrow',
    load: () => import('../links/reply-page.js'),
    render: () => html`<ab-reply-page .address=${location.hash}></ab-reply-page>`,
  },
  {
    path: 'workflows',
    section: 'workflows',
    load: () => import('../workflows/workflows-page.js'),
    render: () => html`<ab-workflows-page></ab-workflows-page>`,
  },
  {
    path: 'workflows/*',
    section: 'workflows',
    load: () => import('../workflows/workflow-page.js'),
    render: ([workflowId], query) =>
      html`<ab-workflow-page .workflowId=${workflowId} .query=${query}></ab-workflow-page>`,
  },
  {
    path: 'lists',
    section: 'workflows',
    load: () => import('../lists/lists-page.js'),
    render: () => html`<ab-lists-page></ab-lists-page>`,
  },
  {
    path: 'lists/*',
    section: 'workflows',
    load: () => import('../lists/list-page.js'),
    render: ([listId], query) => html`<ab-list-page .listId=${listId} .query=${query}></ab-list-page>`,
  },
  {
    path: 'workflows/*/summary',
    section: 'workflows',
    width: 'narrow',
    load: () => import('../summary/summary-page.js'),
    render: ([workflowId], query) =>
      html`<ab-summary-page .workflowId=${workflowId} .query=${query}></ab-summary-page>`,
  },
  {
    path: 'workflows/*/schedule',
    section: 'workflows',
    width: 'narrow',
    load: () => import('../schedules/edit-page.js'),
    render: ([workflowId]) => html`<ab-schedule-form .workflowId=${workflowId}></ab-schedule-form>`,
  },
  {
    path: 'schedules/*/change',
    section: 'workflows',
    width: 'narrow',
    load: () => import('../schedules/edit-page.js'),
    render: ([scheduleId]) => html`<ab-schedule-form .scheduleId=${scheduleId}></ab-schedule-form>`,
  },
  {
    path: 'schedules/*',
    load: () => import('../schedules/schedule-page.js'),
    render: ([scheduleId], query) =>
      html`<ab-schedule-page .scheduleId=${scheduleId} .query=${query}></ab-schedule-page>`,
  },
  {
    path: 'schedules/*/start/*',
    section: 'inbox',
    width: 'narrow',
    load: () => import('../schedules/start-page.js'),
    render: ([scheduleId, date], { row }) =>
      html`<ab-occurrence-page .occurrence=${{ scheduleId, date, row }}></ab-occurrence-page>`,
  },
  ...['designer', 'designer/*'].map(
    (path): Route => ({
      path,
      section: 'workflows',
      width: 'full',
      load: () => import('../designer/designer-page.js'),
      render: ([workflowId]) => html`<ab-designer-page .workflowId=${workflowId}></ab-designer-page>`,
    }),
  ),
  {
    path: 'settings',
    section: 'settings',
    width: 'narrow',
    load: () => import('../settings/settings-page.js'),
    render: (_, query) => html`<ab-settings-page .query=${query}></ab-settings-page>`,
  },
  {
    path: 'team',
    section: 'settings',
    width: 'narrow',
    load: () => import('../team/team-page.js'),
    render: () => html`<ab-team-page></ab-team-page>`,
  },
  {
    path: 'join/*',
    width: 'narrow',
    load: () => import('../team/join-page.js'),
    render: ([code]) => html`<ab-join-page .code=${code}></ab-join-page>`,
  },
];

const NOT_FOUND: Route = {
  path: '',
  load: () => import('./not-found.js'),
  render: () => html`<ab-not-found></ab-not-found>`,
};

export function matchRoute(segments: readonly string[]): { route: Route; ids: readonly string[] } {
  for (const route of ROUTES) {
    const parts = route.path.split('/');
    if (parts[1] === '**' && parts[0] === segments[0]) return { route, ids: [] };
    if (parts.length === segments.length && parts.every((part, at) => part === '*' || part === segments[at])) {
      return { route, ids: segments.filter((_, at) => parts[at] === '*') };
    }
  }
  return { route: NOT_FOUND, ids: [] };
}
