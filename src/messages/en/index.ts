// The English catalogue: a file for each area, whose codes begin with that area's name.
import type { Catalogue } from '../message.js';
import { history } from './history.js';
import { incidents } from './incidents.js';
import { refusals } from './refusals.js';
import { setAside } from './set-aside.js';

export const english = { ...history, ...incidents, ...refusals, ...setAside } satisfies Catalogue;
