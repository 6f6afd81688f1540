import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { freePort } from './free-port.js';

export const BUILT_COMMAND = fileURLToPath(new URL('../../dist/lib/cli/main.js', import.meta.url));

/** Runs `anabranch` to its end. */
export function anabranch(values, { command = BUILT_COMMAND, cwd, env } = {}) {
  return spawnSync(process.execPath, [command, ...values], { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });
}

/** Starts `anabranch` on a free port until the test ends, and returns the address that it prints. */
export async function startCommand(t, command = BUILT_COMMAND, values = []) {
  const env = { ...process.env, PORT: String(await freePort()) };
  const child = spawn(process.execPath, [command, ...values], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  const [greeting] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = new URL(/http:\S+/.exec(greeting)?.[0]);
  if (url.port !== env.PORT) throw new Error(`Asked for port ${env.PORT}, but got ${url.href}`);
  return url;
}
