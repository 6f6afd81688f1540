import { test } from 'node:test';
import { openFirefox } from '../support/firefox.js';
import { runOfflineJourney } from '../support/offline-journey.js';

test('with the server gone, Firefox runs a fork and its join across restarts, and hands the instance on', (t) =>
  runOfflineJourney(t, openFirefox));
