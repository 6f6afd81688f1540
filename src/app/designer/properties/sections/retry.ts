import { html, nothing, type TemplateResult } from 'lit';
import { isObject } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import type { RetryPolicy } from '../../../../workflow/format.js';
import { patched } from '../../edits/members.js';
import { checkbox, numberField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import type { Binding } from '../binding.js';

const FIRST_POLICY: RetryPolicy = { maxAttempts: 3, delay: 'PT1M' };

export function retryFields(binding: Binding<RetryPolicy>, label: string, help?: string): TemplateResult {
  const policy = isObject(binding.value) ? binding.value : undefined;
  const toggle = checkbox(
    binding.as('on', binding.value !== undefined, (on) => (on ? FIRST_POLICY : undefined)),
    { label, help },
  );
  return html`${toggle}${policy ? policyFields(binding, policy) : nothing}`;
}

function policyFields(binding: Binding<RetryPolicy>, policy: RetryPolicy): TemplateResult {
  const grows = policy.backoff === 'exponential';
  const growing = binding.as('grows', grows, (on) =>
    patched(policy, on ? { backoff: 'exponential' } : { backoff: undefined, multiplier: undefined }),
  );
  return html`
    ${numberField(binding.at('maxAttempts'), { label: t('Tries in all'), whole: true, least: 1, required: true })}
    ${durationField(binding.at('delay'), { label: t('Pause between tries') })}
    ${checkbox(growing, { label: t('Lengthen the pause each time') })}
    ${grows ? numberField(binding.at('multiplier'), { label: t('Multiply it by'), placeholder: '2', least: 1 }) : nothing}
    ${grows || policy.maxDelay ? durationField(binding.at('maxDelay'), { label: t('Longest pause') }) : nothing}
    ${checkbox(binding.at('jitter'), { label: t('Shorten each pause at random'), help: t('Keeps many instances from all trying at once.') })}
  `;
}
