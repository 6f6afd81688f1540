import { clear } from 'idb-keyval';
import { html } from 'lit';
import { changePreferences } from '../../src/app/preferences/preferences.js';
import { navigate } from '../../src/app/router.js';
import '../../src/app/shell/app.js';
import { edge } from '../support/nodes.js';
import { mount } from './screen.js';

const CLERK = { id: 'clerk', name: 'Clerk', groups: ['office'] };
export const CHAIR = { id: 'chair', name: 'Chair', groups: ['board'] };

beforeEach(() =>
  changePreferences(() => ({
    theme: 'system',
    profiles: [CLERK, CHAIR],
    profileId: CLERK.id,
    notifications: false,
    dismissed: {},
  })),
);
after(() => clear());

/** Mounts the shell at an address, with the clerk at work. */
export function openApp(hash = '#/inbox') {
  navigate(hash, { replace: true });
  return mount(html`<ab-app></ab-app>`);
}

export const task = (name, config = {}) => ({
  id: name,
  type: 'human-task',
  name,
  config: { description: name, outputs: [{ name: 'note', type: 'string' }], ...config },
});

export function action(actionType, texts) {
  const inputs = Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, `'${text}'`]));
  return { id: actionType, type: 'action', name: actionType, config: { actionType, inputs } };
}

/** A workflow whose steps all open at once and meet at `join`. */
export function sideBySide(name, steps, { inputs, join = { kind: 'wait_all' }, ...members } = {}) {
  return {
    id: name.toLowerCase().replaceAll(' ', '-'),
    name,
    ...members,
    nodes: [
      { id: 'start', type: 'start', name: 'Start', split: 'all', config: { inputs } },
      ...steps,
      { id: 'end', type: 'end', name: 'End', ...(steps.length > 1 && { join }) },
    ],
    edges: steps.flatMap(({ id }) => [edge('start', id), edge(id, 'end')]),
  };
}
