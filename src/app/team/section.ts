import { css } from 'lit';
import { property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Team } from '../../protocol/team.js';
import { AppElement } from '../ui/element.js';
import type { Question } from '../ui/questions.js';
import { confirmAbout } from '../ui/questions.js';

/** One part of the team's page. */
export abstract class TeamSection extends AppElement {
  static override styles = css`
    .list { box-shadow: none; }
    .list > li { gap: var(--space-2); }
    .list > li:has(ab-menu) { padding-inline-end: var(--space-1); }
  `;

  @property({ attribute: false }) team!: Team;
  /** The person at work is an admin. */
  @property({ type: Boolean }) admin = false;
  #isActing = false;

  /** For a button or a menu: one thing at a time, and a failure is shown. */
  protected act(work: () => Promise<unknown>): () => void {
    return () => {
      if (this.#isActing) return;
      this.#isActing = true;
      void work()
        .catch(this.app.toastError)
        .finally(() => {
          this.#isActing = false;
          this.requestUpdate();
        });
    };
  }

  /** Asks about the roster as it stands, which another admin may change meanwhile. */
  protected confirm(describe: (team: Team) => Question | string): Promise<boolean> {
    return confirmAbout(this.app, ['team'], async () => {
      const team = await this.app.engine.getTeam();
      return team ? describe(team) : t('This device is no longer in the team.');
    });
  }
}
