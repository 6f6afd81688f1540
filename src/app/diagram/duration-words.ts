import { t } from '../../messages/t.js';
import { parseDuration } from '../../workflow/duration.js';
import { hasText, type Optional } from '../../workflow/optional.js';
import { formatDuration } from '../ui/format.js';

export function durationWords(duration: Optional<string>): string {
  const milliseconds = hasText(duration) ? parseDuration(duration) : undefined;
  return milliseconds === undefined ? t('a time to be set') : formatDuration(milliseconds);
}
