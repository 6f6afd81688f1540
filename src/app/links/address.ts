/** Where this app is served, which is where its links lead. */
export const appAddress = (): string => location.origin + location.pathname;

/** At such an address, a link leads each device to itself. */
export function isLoopback(hostname = location.hostname): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}
