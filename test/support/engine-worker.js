// The app's worker, with its database and clock chosen by the test, and with faults on order.
import { withHostActions } from '../../worker/host-actions.js';
import { serve } from '../../worker/serve.js';
import { injectFaults } from './storage-faults.js';

const settings = JSON.parse(self.name);
const { name, examples, actions } = settings;

// Comlink ignores these messages, and they keep their place among its own.
self.addEventListener('message', ({ data }) => Object.assign(settings, data.settings));

Object.defineProperty(navigator, 'onLine', { get: () => !settings.offline });
if (settings.timeZone) Intl.DateTimeFormat.prototype.resolvedOptions = () => ({ timeZone: settings.timeZone });
injectFaults(settings);
const own = actions && withHostActions(name, `data:text/javascript,${encodeURIComponent(actions)}`);
serve({ name, ...own, examples, now: () => (settings.frozenAt ?? Date.now()) + settings.offset });
