// `anabranch-flow/elements` in Node, where a server renders the tags and the browser fills them later.
// It has the same names, so that a module which imports them loads, and it defines nothing.
import type * as Public from './public.js';

function needBrowser(name: string): never {
  throw new Error(`${name} needs a browser. Use it in code that does not run on the server.`); // Not translated
}

class BrowserOnly {
  constructor() {
    needBrowser('An Anabranch element'); // Not translated
  }
}

export class AnabranchInbox extends BrowserOnly {}
export class AnabranchTask extends BrowserOnly {}
export class AnabranchInstance extends BrowserOnly {}
export class AnabranchForm extends BrowserOnly {}

export const connectWorker: typeof Public.connectWorker = () => needBrowser('connectWorker');
