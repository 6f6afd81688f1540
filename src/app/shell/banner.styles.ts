import { css } from 'lit';

/** A banner that spans the top of the screen. */
export const bannerStrip = css`
  .banner { padding-block: var(--space-2); border-width: 0 0 1px; border-radius: 0; }
`;
