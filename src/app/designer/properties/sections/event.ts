import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { EventConfig } from '../../../../workflow/format.js';
import type { LinkedNode } from '../../../diagram/links.js';
import type { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, KEPT_TEXT, KEY, parsedField, section, selectField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import { expressionField } from '../controls/expression.js';
import { mappingRows } from '../controls/pairs.js';
import { group, rows } from '../controls/rows.js';
import { alsoKnown, type Vocabulary } from '../vocabulary/vocabulary.js';
import { hasLimit, timeLimitFields } from './paths.js';

const FIRST_WINDOW = 'PT1H';
const lookbacks = (): readonly Choice<string>[] => [
  ['run-start', t('Any since the instance began')],
  [FIRST_WINDOW, t('Only recent ones')],
  ['none', t('None')],
];

export function matchFields(binding: Binding<readonly string[]>, known: Vocabulary): TemplateResult {
  const render = (condition: Binding<string>, number: number) =>
    expressionField(
      condition,
      { label: t('Condition {number}', { number }), quiet: true, known, placeholder: 'event.amount > 0' },
      KEPT_TEXT,
    );
  return group(
    t('Conditions that must all hold'),
    undefined,
    rows(binding, { noun: t('condition ## follows “Add” and “Remove”'), create: () => '', render }),
  );
}

export function eventSections(
  panel: PanelContext,
  linked: LinkedNode,
  config: Binding<EventConfig>,
  before: Vocabulary,
): TemplateResult {
  const known = alsoKnown(before, 'event');
  const { match, correlationKey } = config.value ?? {};
  const lookback = config.at('lookback');
  const reach = lookback.value ?? 'run-start';
  const isWindow = reach !== 'run-start' && reach !== 'none';
  const key = config.at('correlationKey');
  const keyed = key.as('on', Boolean(correlationKey), (on) => (on ? { eventKey: 'event.id' } : undefined));
  return html`
    <div class="lead">${parsedField(config.at('eventType'), KEY, { label: t('Event type'), help: t('The step waits for an event with this “type”.') })}</div>
    ${section(t('Which events count'), Boolean(match?.length || correlationKey), [
      matchFields(config.at('match'), known),
      checkbox(keyed, {
        label: t('Match by a key'),
        help: t('Such as an order number that both the instance and the event carry.'),
      }),
      correlationKey
        ? html`<div class="stack nested">
            ${expressionField(key.at('subscriptionKey'), { label: t('The instance’s key'), known: before })}
            ${expressionField(key.at('eventKey'), { label: t('The event’s key'), known: { roots: ['event'], answers: [] } })}
          </div>`
        : nothing,
      selectField(
        lookback.as('choice', isWindow ? FIRST_WINDOW : reach, (next) => next),
        lookbacks(),
        { label: t('Events from before this step') },
      ),
      isWindow ? durationField(lookback, { label: t('No older than'), required: true }) : nothing,
    ])}
    ${section(t('What to save'), true, [
      html`<p class="help">${t('With nothing listed, all of the event is saved.')}</p>`,
      mappingRows(panel, config.at('outputs'), known, 'value', { contextKey: 'value', expression: 'event.value' }),
    ])}
    ${section(t('Time limit'), hasLimit(config), timeLimitFields(panel, linked, config))}
  `;
}
