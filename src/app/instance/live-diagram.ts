import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import { Live } from '../bridge/live.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import '../ui/progress.js';
import { readHistory, revisionOf } from './history.js';

/** The workflow's drawing with the instance laid over it. The drawing's code loads only when this is shown. */
@customElement('ab-live-diagram')
export class LiveDiagram extends AppElement {
  @property({ attribute: false }) instance!: InstanceDetail;

  private readonly run = new Live(this, {
    topics: [],
    args: () => revisionOf(this.instance),
    load: async () => {
      const { id, state, joins } = this.instance;
      const [history] = await Promise.all([readHistory(this.app, id), import('../diagram/diagram.js')]);
      return { state, joins, history };
    },
  });

  protected override render() {
    const { value: run, error } = this.run;
    if (error) return errorBanner(error, () => this.run.refresh());
    if (!run) return html`<ab-progress></ab-progress>`;
    // Each reply brings the same definition as a new object, which would be laid out again.
    const { workflow, workflowHash } = this.instance;
    return html`<ab-diagram .workflow=${guard([workflowHash], () => workflow)} .run=${guard([run], () => run)}></ab-diagram>`;
  }
}
