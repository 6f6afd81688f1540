import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import type { Binding } from '../binding.js';
import { type Codec, draftOf, type Labelled, TEXT } from './basic.js';
import './expression-input.js';
import type { ExpressionEvent } from './expression-input.js';

interface ExpressionOptions extends Labelled {
  readonly known: Vocabulary;
  readonly placeholder?: string | undefined;
  readonly template?: boolean;
  readonly tall?: boolean;
}

export function expressionField(
  binding: Binding<string>,
  options: ExpressionOptions,
  codec: Codec<string> = TEXT,
): TemplateResult {
  const { label, help = '', quiet, known, placeholder = '', template = false, tall = false } = options;
  const { text, fault = '', type, begin } = draftOf(binding, codec, label);
  return html`<div class="field">
    <span class="caption" aria-hidden="true" ?hidden=${quiet}>${label}</span>
    <ab-expression-input id=${binding.path} .label=${label} .help=${help} .known=${known} .placeholder=${placeholder} .fault=${fault}
      .template=${template} .tall=${tall} .value=${live(text)} @focusin=${begin} @expression-input=${(event: ExpressionEvent) => type(event.text)}></ab-expression-input>
  </div>`;
}
