import { t } from '../../messages/t.js';

/** Said of a claim or a decision that was made away from home, in a team. Nothing shows of it until home has applied it. */
export const takesEffectLater = (): string => t('Saved. It takes effect once it is confirmed.');
