import { html, nothing, type TemplateResult } from 'lit';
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
const LOOKBACKS: readonly Choice<string>[] = [
  ['run-start', 'Any since the instance began'],
  [FIRST_WINDOW, 'Only recent ones'],
  ['none', 'None'],
];

export function matchFields(binding: Binding<readonly string[]>, known: Vocabulary): TemplateResult {
  const render = (condition: Binding<string>, number: number) =>
    expressionField(
      condition,
      { label: `Condition ${number}`, quiet: true, known, placeholder: 'event.amount > 0' },
      KEPT_TEXT,
    );
  return group(
    'Conditions that must all hold',
    undefined,
    rows(binding, { noun: 'condition', create: () => '', render }),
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
    <div class="lead">${parsedField(config.at('eventType'), KEY, { label: 'Event type', help: 'The step waits for an event with this “type”.' })}</div>
    ${section('Which events count', Boolean(match?.length || correlationKey), [
      matchFields(config.at('match'), known),
      checkbox(keyed, {
        label: 'Match by a key',
        help: 'Such as an order number that both the instance and the event carry.',
      }),
      correlationKey
        ? html`<div class="stack nested">
            ${expressionField(key.at('subscriptionKey'), { label: 'The instance’s key', known: before })}
            ${expressionField(key.at('eventKey'), { label: 'The event’s key', known: { roots: ['event'], answers: [] } })}
          </div>`
        : nothing,
      selectField(
        lookback.as('choice', isWindow ? FIRST_WINDOW : reach, (next) => next),
        LOOKBACKS,
        { label: 'Events from before this step' },
      ),
      isWindow ? durationField(lookback, { label: 'No older than', required: true }) : nothing,
    ])}
    ${section('What to save', true, [
      html`<p class="help">With nothing listed, all of the event is saved.</p>`,
      mappingRows(panel, config.at('outputs'), known, 'value', { contextKey: 'value', expression: 'event.value' }),
    ])}
    ${section('Time limit', hasLimit(config), timeLimitFields(panel, linked, config))}
  `;
}
