import type { Token } from '../../engine/state.js';
import { t } from '../../messages/t.js';
import type { Situation } from './situation.js';

/** A warning for each of these steps whose request is on its way, or has left before. */
export function requestsOut({ view, outbox }: Situation, steps: readonly Pick<Token, 'id'>[]): string[] {
  return steps.flatMap(({ id }) => {
    const token = view.tokens.get(id);
    if (!token) return [];
    const name = `“${view.nameOf(token.nodeId)}”`;
    const { status, origin } = outbox.find(({ visit }) => visit === id) ?? {};
    if (origin !== undefined && (status === 'queued' || status === 'running')) {
      return t('The request of {name} is on its way. It cannot be called back, and the server may act on it.', {
        name,
      });
    }
    return token.dispatched
      ? t(
          'The request of {name} may have gone already. It cannot be called back, and the server may have acted on it.',
          { name },
        )
      : [];
  });
}
