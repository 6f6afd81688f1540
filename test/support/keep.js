import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { BUILT_COMMAND } from './command.js';
import { eventually } from './team.js';

/** Runs `anabranch keep` until the test ends. `output` is all that it has printed, and `ended` gives its exit code. */
export function startKeep(t, values, { env, clock = false } = {}) {
  const nodeOptions = clock ? ['--import', new URL('office-clock.js', import.meta.url).href] : [];
  const child = spawn(process.execPath, [...nodeOptions, BUILT_COMMAND, 'keep', ...values], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', ...(clock ? ['ipc'] : [])],
  });
  const keep = {
    pid: child.pid,
    output: '',
    ended: once(child, 'close').then(([code]) => code),
    says: (pattern) =>
      eventually(() => pattern.test(keep.output)).catch(() => {
        throw new Error(`The office never said ${pattern}, but:\n${keep.output}`);
      }),
    inStep: () => keep.says(/In step, as the office/),
    /** It needs `clock`. */
    advanceClock: (milliseconds) => child.send(milliseconds),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return keep.ended;
    },
  };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (keep.output += text));
  t.after(() => keep.stop('SIGKILL'));
  return keep;
}
