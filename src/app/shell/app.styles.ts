import { css } from 'lit';

/** One header serves both layouts: a sidebar on a desktop; on a phone a top bar, with its links fixed at the foot. */
export const appStyles = css`
  :host { display: flex; box-sizing: border-box; min-height: 100dvh; padding-top: env(safe-area-inset-top); }
  /* Keeps what scrolls from showing behind a phone's status bar. */
  :host::before { content: ''; position: fixed; z-index: 10; inset: 0 0 auto; height: env(safe-area-inset-top); background: var(--surface); }
  header { display: flex; background: var(--surface); }
  main { display: flex; flex: 1; flex-direction: column; min-width: 0; }
  ab-alerts { position: sticky; z-index: 9; top: env(safe-area-inset-top); flex: none; }
  main.full ab-outlet { flex: 1 1 0; min-height: 0; overflow: auto; }

  .skip { position: fixed; z-index: 30; top: calc(var(--space-2) + env(safe-area-inset-top)); inset-inline-start: calc(var(--space-2) + var(--safe-start)); }
  .skip:not(:focus) { translate: 0 -100vh; }

  .brand { display: flex; align-items: center; gap: var(--space-2); font-size: 1.125rem; font-weight: 700; letter-spacing: -0.02em; }
  .mark { display: grid; flex: none; place-items: center; width: 2rem; height: 2rem; border-radius: var(--radius); background: var(--accent); color: var(--on-accent); }

  nav { display: flex; }
  nav a { position: relative; display: flex; align-items: center; color: var(--muted); font-weight: 600; text-decoration: none; outline-offset: -2px; }
  nav a:hover { color: var(--text); }
  nav a[aria-current] { color: var(--accent); }
  .count { min-width: 1.25rem; padding: 0 0.375rem; border-radius: 1rem; background: var(--accent); color: var(--on-accent); font-size: 0.75rem; line-height: 1.25rem; text-align: center; white-space: nowrap; }
  .count::before { content: attr(data-count); }

  @media (width >= 52rem) {
    main { margin-inline-start: calc(var(--sidebar) + var(--safe-start)); padding-block: 0 env(safe-area-inset-bottom); padding-inline: 0 var(--safe-end); }
    header {
      position: fixed; z-index: 10; inset-block: 0; inset-inline: 0 auto; flex-direction: column; gap: var(--space-2);
      width: calc(var(--sidebar) + var(--safe-start)); overflow-y: auto; border-inline-end: 1px solid var(--line);
      padding-block: calc(var(--space-4) + env(safe-area-inset-top)) calc(var(--space-4) + env(safe-area-inset-bottom)); padding-inline: calc(var(--space-3) + var(--safe-start)) var(--space-3);
    }
    .brand { padding: var(--space-2) var(--space-2) var(--space-4); }
    nav { flex: 1; flex-direction: column; gap: 2px; }
    nav a { gap: var(--space-3); min-height: var(--target); padding-inline: var(--space-3); border-radius: var(--radius); }
    nav a:hover { background: var(--ground); }
    nav a[aria-current] { background: var(--accent-soft); }
    .count { margin-inline-start: auto; }
  }

  @media (width < 52rem) {
    :host { flex-direction: column; padding-bottom: var(--bottom-bar); }
    main { padding: 0 env(safe-area-inset-right) 0 env(safe-area-inset-left); }
    header {
      align-items: center; gap: var(--space-1); border-bottom: 1px solid var(--line);
      padding-block: var(--space-1); padding-inline: calc(var(--space-4) + var(--safe-start)) calc(var(--space-2) + var(--safe-end));
    }
    .brand { flex: 1 0 auto; }
    nav {
      position: fixed; z-index: 10; inset: auto 0 0; height: var(--bottom-bar); padding: 0 env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
      border-top: 1px solid var(--line); background: var(--surface);
    }
    nav a { flex: 1; flex-direction: column; justify-content: center; font-size: 0.75rem; }
    nav .icon { width: 3.5rem; height: 1.875rem; padding-block: var(--space-1); border-radius: 1rem; }
    nav a[aria-current] .icon { background: var(--accent-soft); }
    .count { position: absolute; top: 2px; inset-inline-start: calc(50% + var(--space-2)); }
    ab-profile-switcher { max-width: 12rem; }
    ab-import-input { flex: none; max-width: max(calc(100vw - 11rem), 10.5rem); }
  }

  @media (width < 30rem) {
    .brand .word { display: none; }
  }

  @media (forced-colors: active) {
    nav a[aria-current] { text-decoration: underline; }
  }

  @media print {
    :host, main { display: block; min-height: 0; margin: 0; }
    header, .skip, ab-banners { display: none; }
  }
`;
