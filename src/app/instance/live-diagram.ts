import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { JoinDescription } from '../../engine/queries.js';
import { Live } from '../bridge/live.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import '../ui/progress.js';
import { readHistory, revisionOf } from './history.js';
import { hidesTally } from './sealed.js';
import type { InstanceView } from './view.js';

const withoutTally = ({ votes: _votes, needed: _needed, ...join }: JoinDescription): JoinDescription => join;

/** The workflow's drawing with the instance laid over it. The drawing's code loads only when this is shown. */
@customElement('ab-live-diagram')
export class LiveDiagram extends AppElement {
  @property({ attribute: false }) view!: InstanceView;

  private readonly run = new Live(this, {
    topics: [],
    args: () => [revisionOf(this.view.detail), this.app.actor],
    load: async () => {
      const { view } = this;
      const { id, state } = view.detail;
      const joins = view.detail.joins.map((join) =>
        hidesTally(view, join, this.app.actor) ? withoutTally(join) : join,
      );
      const [history] = await Promise.all([readHistory(this.app, id), import('../diagram/diagram.js')]);
      return { state, joins, history };
    },
  });

  protected override render() {
    const { value: run, error } = this.run;
    if (error) return errorBanner(error, () => this.run.refresh());
    if (!run) return html`<ab-progress></ab-progress>`;
    // Each reply brings the same definition as a new object, which would be laid out again.
    const { workflow, workflowHash } = this.view.detail;
    return html`<ab-diagram .workflow=${guard([workflowHash], () => workflow)} .run=${guard([run], () => run)}></ab-diagram>`;
  }
}
