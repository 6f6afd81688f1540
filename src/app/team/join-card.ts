import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import type { CodePreview } from '../../protocol/team.js';
import { Live } from '../bridge/live.js';
import { copyText } from '../links/share-text.js';
import { offline } from '../offline/index.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatList } from '../ui/format.js';
import { strong } from '../ui/inline.js';
import '../ui/progress.js';

/** What an invitation or a recovery key is for, and the one button that takes it up. */
@customElement('ab-team-join')
export class JoinCard extends AppElement {
  /** Any text that holds the code. */
  @property({ attribute: false }) text = '';
  /** It was opened as a link, and so perhaps in a browser whose storage is not the installed app's. */
  @property({ type: Boolean }) linked = false;
  @state() private busy = false;
  @state() private error: unknown;
  @query('#name') private name!: HTMLInputElement | null;

  private shown: unknown;

  private readonly offline = offline.follow(this);
  private readonly preview = new Live(this, {
    topics: [],
    args: () => this.text,
    load: (text) => this.app.engine.previewTeamCode(text),
  });

  private async join(event: Event, { kind }: CodePreview): Promise<void> {
    event.preventDefault();
    if (this.busy) return;
    this.busy = true;
    this.error = undefined;
    const goOn = this.app.navigateLater();
    try {
      const status = await this.app.engine.getTeamStatus();
      if (status?.trouble?.cause === 'removed') await this.app.engine.leaveTeam();
      await this.app.engine.joinTeam(this.text, { name: this.name?.value.trim() });
      // The code is a secret, so it does not stay in the history.
      goOn(kind === 'recovery' ? paths.team() : paths.inbox(), { replace: true });
    } catch (error) {
      this.error = error;
    }
    this.busy = false;
  }

  /** On a phone it comes below the field that the code was pasted into. */
  protected override updated(): void {
    const { value, error } = this.preview;
    const outcome = error ?? value;
    if (outcome && outcome !== this.shown && !this.linked) this.scrollIntoView({ block: 'center' });
    this.shown = outcome;
  }

  private renderName() {
    const { name, unnamed } = this.app.profile;
    return html`<label class="field">${t('Your name')}
      <input id="name" required maxlength="100" autocomplete="name" .defaultValue=${unnamed ? '' : name} /></label>`;
  }

  private renderOtherApp() {
    if (!this.linked || this.offline.value.install !== 'manual') return nothing;
    const copy = async () => (await copyText(this.app, location.href)) && this.app.toast(t('Copied.'));
    return html`<details class="small">
      <summary>${t('Do you use Anabranch from your home screen?')}</summary>
      <div class="stack tight">
        <p>${t('An invitation works once. Copy it, open the app there, and paste it under Settings, Team.')}</p>
        <div class="row"><button type="button" class="small" @click=${copy}>${t('Copy the invitation')}</button></div>
      </div>
    </details>`;
  }

  protected override render() {
    const { value: preview, error, loading } = this.preview;
    if (error) return errorBanner(error, () => this.preview.refresh());
    if (!preview || loading) return html`<ab-progress label=${t('Asking the team’s server')}></ab-progress>`;
    const { kind, teamName, url, people } = preview;
    const isRecovery = kind === 'recovery';
    const action = isRecovery
      ? t('Join as an admin')
      : people.length > 0
        ? t('Join as {list}', { list: formatList(people) })
        : t('Join as the office');
    return html`<form class="card stack" @submit=${(event: Event) => this.join(event, preview)}>
      <h2>${teamName}</h2>
      <p>${rich('The team’s tasks will come to this device by themselves, and its answers will go to the team, encrypted, through <strong>{host}</strong>. What is on this device now stays here.', { strong, host: new URL(url).host })}</p>
      ${isRecovery ? this.renderName() : nothing} ${this.error ? errorBanner(this.error) : nothing}
      <div class="row"><button class="primary" aria-disabled=${this.busy}>${action}</button></div>
      ${this.renderOtherApp()}
    </form>`;
  }
}
