// The English catalogue, in a file for each area. A workflow's problems stand apart: see `wordProblem`.
import type { Catalogue } from '../message.js';
import { actions } from './actions.js';
import { exchange } from './exchange.js';
import { expressions } from './expressions.js';
import { fields } from './fields.js';
import { history } from './history.js';
import { incidents } from './incidents.js';
import { links } from './links.js';
import { lists } from './lists.js';
import { moves } from './moves.js';
import { refusals } from './refusals.js';
import { runtime } from './runtime.js';
import { schedules } from './schedules.js';
import { scopes } from './scopes.js';
import { setAside } from './set-aside.js';
import { team } from './team.js';

export const english = {
  ...actions,
  ...exchange,
  ...expressions,
  ...fields,
  ...history,
  ...incidents,
  ...links,
  ...lists,
  ...moves,
  ...refusals,
  ...runtime,
  ...schedules,
  ...scopes,
  ...setAside,
  ...team,
} satisfies Catalogue;
