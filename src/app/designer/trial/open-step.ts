import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Instruction, Resolution } from '../../../engine/command.js';
import { type Earlier, earlierAnswers } from '../../../engine/earlier/answers.js';
import { catchesAnyError } from '../../../engine/explore/catches.js';
import { isVisit } from '../../../engine/history.js';
import { fieldsOf, resolutionsOf, scopeOf } from '../../../engine/queries.js';
import type { Incident, Token } from '../../../engine/state.js';
import { isObject, type JsonObject } from '../../../expression/json.js';
import { t, texts } from '../../../messages/t.js';
import { word } from '../../../messages/word.js';
import type { Field } from '../../../workflow/fields/field.js';
import type { GraphEdge } from '../../../workflow/graph/graph.js';
import '../../form/answers.js';
import type { AttachmentStore } from '../../form/attachments.js';
import '../../form/form.js';
import '../../form/markdown.js';
import '../../task/earlier-answers.js';
import { AppElement } from '../../ui/element.js';
import { banner } from '../../ui/marks.js';
import { labelsOf, stepName } from './story.js';
import type { Trial } from './trial.js';

const RESOLUTIONS: Readonly<Record<Resolution, string>> = texts({
  fire: 'Go on with what arrived',
  retry: 'Try again',
  skip: 'Skip the step',
  cancel: 'Cancel',
});
const EVENT_FIELDS: readonly Field[] = [
  {
    name: 'event',
    get label() {
      return t('Event');
    },
    type: 'object',
    required: true,
    get description() {
      return t('As JSON, with any values that the step matches on.');
    },
  },
];
const RETRY_FIELDS: readonly Field[] = [
  {
    name: 'values',
    get label() {
      return t('Values to set first');
    },
    type: 'object',
    get description() {
      return t('As JSON, such as {"amount": 5}.');
    },
  },
];
const BLANK: JsonObject = {};

function deliver({ event }: JsonObject): Instruction {
  return { type: 'event', event: isObject(event) ? event : {}, keep: true };
}

/**
 * What can be done about one token or incident of a trial.
 *
 * @fires trial-command - The detail is the instruction.
 */
@customElement('ab-trial-step')
export class TrialStep extends AppElement {
  static override styles = css`
    :host { display: flex; flex-direction: column; gap: var(--space-3); }
  `;

  @property({ attribute: false }) trial!: Trial;
  @property({ attribute: false }) token: Token | undefined;
  /** With this, it offers that interruption of the token's step, and not the step's own work. */
  @property({ attribute: false }) edge: GraphEdge | undefined;
  @property({ attribute: false }) incident: Incident | undefined;
  @property({ attribute: false }) attachments!: AttachmentStore;

  private eventDraft: JsonObject = BLANK;
  /** Worked out once, since a new object would start the form again. */
  private earlier: Earlier | undefined;

  protected override willUpdate(): void {
    if (this.hasUpdated || !this.token) return;
    const { graph, now } = this.trial;
    const [node, visit] = [graph.nodes.get(this.token.nodeId)?.def, now.history[this.token.seq]];
    const type = this.edge?.def.on?.event ?? (node?.type === 'receive-event' ? node.config?.eventType : undefined);
    if (type != null) this.eventDraft = { event: JSON.stringify({ type }, undefined, 2) };
    if (visit && isVisit(visit) && !this.edge)
      this.earlier = earlierAnswers(graph, now.history, visit, scopeOf(now.state, this.token).context);
  }

  private send(instruction: Instruction): void {
    this.emit('trial-command', instruction);
  }

  private form(fields: readonly Field[], action: string, submit: (values: JsonObject) => Instruction, values = BLANK) {
    const { state } = this.trial.now;
    return html`<ab-form .fields=${fields} .values=${values} .scope=${this.token ? scopeOf(state, this.token) : { context: state.context }}
      .attachments=${this.attachments} .action=${action} @ab-submit=${({ detail }: CustomEvent<JsonObject>) => this.send(submit(detail))}></ab-form>`;
  }

  private renderIncident(incident: Incident) {
    const resolve = (resolution: Resolution, values?: unknown): Instruction => ({
      type: 'resolve',
      incident: incident.id,
      resolution,
      values: isObject(values) ? values : undefined,
    });
    const offered = resolutionsOf(incident);
    const fields = fieldsOf(this.trial.graph, incident.nodeId);
    return html`
      ${banner('danger', html`<strong>${t('Incident at {stepName}.', { stepName: stepName(this.trial.graph, incident.nodeId) })}</strong> ${word(incident.message)}`)}
      <div class="row">${offered.map((resolution) => html`<button class="small" @click=${() => this.send(resolve(resolution))}>${RESOLUTIONS[resolution]}</button>`)}</div>
      ${offered.includes('retry') ? html`<details><summary>${t('Try again with other values')}</summary>${this.form(RETRY_FIELDS, t('Set and try again'), ({ values }) => resolve('retry', values))}</details>` : nothing}
      ${offered.includes('skip') && fields.length > 0 ? html`<details><summary>${t('Skip with outputs')}</summary>${this.form(fields, t('Skip with these'), (values) => resolve('skip', values))}</details>` : nothing}
    `;
  }

  private renderAnswer({ id: visit, nodeId, seq }: Token, isAction: boolean) {
    const entry = this.trial.now.history[seq];
    const { graph } = this.trial;
    const step = graph.nodes.get(nodeId)?.def;
    const { body, holes, input } = entry && isVisit(entry) ? entry : {};
    const instructions = body ?? (step?.type === 'human-task' ? step.config?.description : undefined);
    const answer = (output: JsonObject): Instruction => ({ type: 'answer', visit, output });
    return html`
      ${isAction ? html`<p class="muted small">${t('Nothing is sent in a trial. Say what the action gives back.')}</p>` : nothing}
      ${instructions ? html`<ab-markdown .text=${instructions} .holes=${holes}></ab-markdown>` : nothing}
      ${input ? html`<ab-answers .fields=${labelsOf(graph).inputsOf(nodeId)} .values=${input} .attachments=${this.attachments}></ab-answers>` : nothing}
      <ab-earlier-answers hidden .earlier=${this.earlier} .attachments=${this.attachments}></ab-earlier-answers>
      ${this.form(fieldsOf(graph, nodeId), t('Complete'), answer, this.earlier?.prefill)}
    `;
  }

  private renderCatch({ id: visit }: Token, { id: edgeId, def: { on } }: GraphEdge) {
    if (on?.button == null) return this.form(EVENT_FIELDS, t('Deliver event'), deliver, this.eventDraft);
    return this.form(on.outputs ?? [], on.button, (output) => ({ type: 'press', visit, edgeId, output }));
  }

  private renderToken(token: Token) {
    const { id: visit, awaits } = token;
    const isAction = awaits === 'person' && this.trial.graph.nodes.get(token.nodeId)?.def.type === 'action';
    const node = this.trial.graph.nodes.get(token.nodeId);
    const canFail = isAction || (awaits === 'person' && node !== undefined && catchesAnyError(node));
    const fail = () =>
      this.send({
        type: 'complete',
        visit,
        result: { status: 'failed', error: t('It was made to fail in this trial.') },
      });
    return html`
      ${awaits === 'person' ? this.renderAnswer(token, isAction) : nothing}
      ${awaits === 'event' ? this.form(EVENT_FIELDS, t('Deliver event'), deliver, this.eventDraft) : nothing}
      ${awaits === 'time' || awaits === 'retry' ? html`<p class="muted small">${t('It waits for the clock.')}</p>` : nothing}
      <div class="row">
        ${canFail ? html`<button class="small" @click=${fail}>${t('Make it fail')}</button>` : nothing}
        <button class="small danger" @click=${() => this.send({ type: 'cancel-branch', visit })}>${t('Cancel this branch')}</button>
      </div>
    `;
  }

  protected override render() {
    if (this.token && this.edge) return this.renderCatch(this.token, this.edge);
    return this.incident ? this.renderIncident(this.incident) : this.token && this.renderToken(this.token);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-trial-step': TrialStep;
  }
}
