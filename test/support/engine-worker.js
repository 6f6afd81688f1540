// The app's worker, with its database and clock chosen by the test, and with faults on order.
import { serve } from '../../worker/serve.js';
import { injectFaults } from './storage-faults.js';

const settings = JSON.parse(self.name);
const { name, examples } = settings;

// Comlink ignores these messages, and they keep their place among its own.
self.addEventListener('message', ({ data }) => Object.assign(settings, data.settings));

Object.defineProperty(navigator, 'onLine', { get: () => !settings.offline });
if (settings.timeZone) Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone: settings.timeZone });
injectFaults(settings);
serve({ name, examples, now: () => (settings.frozenAt ?? Date.now()) + settings.offset });
