// The content security policies. The build writes the page's into index.html; the server sends both as headers.

const OWN_SCRIPTS_ONLY = "default-src 'none'; script-src 'self'";

/** Inline styles are allowed: Lit binds positions and sizes to `style`, and no style can load anything from outside. */
export const PAGE_POLICY = [
  OWN_SCRIPTS_ONLY,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
].join('; ');

/** How the built engine worker's path begins. */
export const ENGINE_WORKER = 'assets/engine-worker';

/**
 * A worker is bound by the policy on its own script, not by its page's. Actions run in the engine worker,
 * and the origins that a person allows are not known here, so that worker alone may connect, and checks them itself.
 */
export function policyFor(path: string): string {
  return path.startsWith(`/${ENGINE_WORKER}-`)
    ? `${OWN_SCRIPTS_ONLY}; connect-src http: https:`
    : `${PAGE_POLICY}; frame-ancestors 'none'`;
}
