import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { reasonOf } from './file-errors.js';
import { serve } from './serve.js';
import { UsageError } from './usage.js';

const APP = fileURLToPath(new URL('../../app', import.meta.url));
const DEFAULT_PORT = 4173;

function readPort(setting = ''): number {
  const text = setting.trim();
  if (text === '') return DEFAULT_PORT;
  const port = Number(text);
  if (/^\d+$/.test(text) && port >= 1 && port <= 65_535) return port;
  throw new UsageError(`PORT is "${setting}". It must be a number from 1 to 65535.`);
}

async function checkReadable(actions: string): Promise<void> {
  try {
    await readFile(actions);
  } catch (error) {
    throw new UsageError(`The file of action types, "${actions}", cannot be read: ${reasonOf(error)}.`);
  }
  if (/\.[cm]?ts$/.test(actions)) throw new UsageError(`A browser cannot run "${actions}". Compile it to JavaScript.`);
}

/** Never tries another port: a browser keeps the app's data by address, so the app would open empty there. */
export async function serveApp(portSetting: string | undefined, actions?: string): Promise<number> {
  const port = readPort(portSetting);
  if (actions !== undefined) await checkReadable(actions);
  try {
    await serve(APP, port, { actions });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    console.error(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Anabranch is already running, open http://127.0.0.1:${port}/. If not, stop the ` +
            'program that has the port, or set PORT. A browser keeps separate data for each port.'
        : `Cannot serve on port ${port} (${message}). Set PORT to another.`,
    );
    return 1;
  }
  console.log(`Anabranch is at http://127.0.0.1:${port}/\nAfter one visit it works offline. Stop with Ctrl+C.`);
  return 0;
}
