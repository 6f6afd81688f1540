import { Bridge } from './bridge.js';
import { inWantedLanguage } from './in-language.js';

export const bridge = new Bridge({
  spawn: () => new Worker(new URL('../../../worker/main.ts', import.meta.url), { type: 'module' }),
});

/** The engine, in its worker, which starts with the first call. Calls reject with an `EngineError`. */
export const engine = inWantedLanguage(bridge.api);
