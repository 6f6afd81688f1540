const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function duration(milliseconds) {
  if (milliseconds < 1) return `${figure(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${figure(milliseconds)} ms` : `${figure(milliseconds / 1000)} s`;
}

export const rate = (milliseconds) => `${duration(milliseconds)} (${figure(1000 / milliseconds)}/s)`;

export const megabytes = (bytes) => `${figure(bytes / 1e6)} MB`;

export function printLines(lines) {
  for (const [label, value] of Object.entries(lines)) console.log(`  ${label.padEnd(58)} ${value}`);
}

export function printResult(key, value, { least, most }) {
  const holds = least === undefined ? value <= most : value >= least;
  const target = least === undefined ? `at most ${most}` : `at least ${least}`;
  console.log(`  ${key} = ${figure(value)} (target: ${target}) ${holds ? 'holds' : 'MISSED'}`);
}
