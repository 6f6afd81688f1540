import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { screen } from '../router.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import { formatDateTime } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import { toast, toastError } from '../ui/toast.js';
import { bannerStrip } from './banner.styles.js';
import { type ClockDoubt, checkClock, trustClock } from './clock-check.js';

const DOUBTS: Record<ClockDoubt['kind'], (now: string, known: string) => string> = {
  'before-build': (now, known) => t('It says {now}, but this version of Anabranch dates from {known}.', { now, known }),
  'set-back': (now, known) => t('It says {now}, but Anabranch was already used here on {known}.', { now, known }),
  leapt: (now, known) => t('It says {now}, and Anabranch was last used here on {known}.', { now, known }),
};

const afterAFastClock = () =>
  t(
    'What was done while the clock was ahead keeps those times. If a deadline or a wait is now too far off, move it on its instance’s page.',
  );

/** Says when the device's clock looks wrong, until it is corrected or the person vouches for it. */
@customElement('ab-clock-banner')
export class ClockBanner extends AppElement {
  static override styles = bannerStrip;

  @state() private doubt: ClockDoubt | undefined;
  private stops: (() => void)[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    const check = () => void this.check();
    this.stops = [clock.subscribe(check), screen.subscribe(check)];
    check();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const stop of this.stops) stop();
  }

  /** If storage cannot be read, the shell's other banner says why. */
  private async check(): Promise<void> {
    this.doubt = await checkClock().catch(() => undefined);
  }

  private async vouch({ kind }: ClockDoubt): Promise<void> {
    await trustClock();
    this.doubt = undefined;
    if (kind === 'set-back') toast(afterAFastClock(), { tone: 'info', stays: true });
  }

  protected override render() {
    const { doubt } = this;
    if (!doubt) return nothing;
    return banner(
      'warning',
      html`<strong>${t('This device’s clock may be wrong.')}</strong>
        ${t('{value} Deadlines follow the clock, so check its date and time before you go on.', { value: DOUBTS[doubt.kind](formatDateTime(doubt.now), formatDateTime(doubt.known)) })}`,
      html`<button class="small" @click=${() => this.vouch(doubt).catch(toastError)}>${t('The clock is right')}</button>`,
    );
  }
}
