import { startOffline } from './offline/index.js';
import { loadPreferences, preferences } from './preferences/preferences.js';
import { applyTheme } from './preferences/theme.js';
import './shell/app.js';
import { toastError } from './ui/toast.js';

startOffline();
preferences.subscribe(applyTheme);
void loadPreferences()
  .catch(toastError)
  .then(() => document.body.prepend(document.createElement('ab-app')));
