// The screens that can be shown inside someone else's page.
import { html, type TemplateResult } from 'lit';
import '../inbox/inbox-page.js';
import '../instance/instance-page.js';
import type { Address, Query } from '../paths.js';
import '../report/report-page.js';
import '../task/task-page.js';
import type { Destination } from './public.js';

/** Undefined for a screen that only the stock app has. */
export function destinationOf({ segments: [section, instanceId, last] }: Address): Destination | undefined {
  if (section === 'inbox') return { screen: 'inbox' };
  if (instanceId === undefined) return undefined;
  if (section === 'tasks' && last !== undefined) return { screen: 'task', instanceId, visit: last };
  return section === 'instances' ? { screen: last === 'report' ? 'report' : 'instance', instanceId } : undefined;
}

export function renderDestination(to: Destination, query: Query): TemplateResult {
  switch (to.screen) {
    case 'inbox':
      return html`<ab-inbox-page .query=${query}></ab-inbox-page>`;
    case 'task':
      return html`<ab-task-page .instanceId=${to.instanceId} .visit=${to.visit} .query=${query}></ab-task-page>`;
    case 'instance':
      return html`<ab-instance-page .instanceId=${to.instanceId}></ab-instance-page>`;
    case 'report':
      return html`<ab-report-page .instanceId=${to.instanceId}></ab-report-page>`;
  }
}
