import { test } from 'node:test';
import { openWebKit } from '../support/webkit/browser.js';
import { runOfflineJourney } from '../support/offline-journey.js';

test('with the server gone, WebKit runs a fork and its join across restarts, and hands the instance on', (t) =>
  runOfflineJourney(t, openWebKit));
