import { engine } from './bridge/engine.js';
import { startOffline } from './offline/index.js';
import { loadPreferences, preferences } from './preferences/preferences.js';
import { applyTheme } from './preferences/theme.js';
import './shell/app.js';
import { toastError } from './ui/toast.js';

startOffline();
// The worker loads while the preferences do. If it fails, the shell's own first call says so.
engine.wake().catch(() => undefined);
preferences.subscribe(applyTheme);
void loadPreferences()
  .catch(toastError)
  .then(() => document.body.prepend(document.createElement('ab-app')));
