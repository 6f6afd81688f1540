import { engine } from './bridge/engine.js';
import { startOffline } from './offline/index.js';
import { applyLanguage } from './preferences/language.js';
import { loadPreferences, preferences } from './preferences/preferences.js';
import { applyTheme } from './preferences/theme.js';
import './shell/app.js';
import { tellOfEmptyShare, tellWhenReadyOffline } from './shell/arrival.js';
import { hostInDocument, stockApp } from './stock-app.js';

async function start(): Promise<void> {
  hostInDocument();
  startOffline();
  tellWhenReadyOffline();
  // The worker loads while the preferences do. If it fails, the shell's own first call says so.
  engine.wake().catch(() => undefined);
  preferences.subscribe(applyTheme);
  await loadPreferences().catch(stockApp.toastError);
  const followLanguage = () => applyLanguage().catch(stockApp.toastError);
  await followLanguage();
  preferences.subscribe(() => void followLanguage());
  addEventListener('languagechange', () => void followLanguage());
  document.body.prepend(document.createElement('ab-app'));
  tellOfEmptyShare();
}

// `public/browser-check.js` sets this, and tells the person. The stored data is then left as it is.
if (!document.documentElement.hasAttribute('data-too-old')) void start();
