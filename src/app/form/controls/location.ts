import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isObject, type Json } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import type { Location } from '../../../workflow/fields/location.js';
import { icon } from '../../ui/icons.js';
import { clearButton, describedBy, type FieldView, frame, invalid, labelId, typedIn } from './frame.js';
import { numberText, signButton } from './number.js';

/** Satellites alone, with no network to help, can take this long. */
const PATIENCE = 60_000;
/** Both coordinates at once, as maps copy them. */
const PAIR = /^\s*(-?\d+\.\d+)\s*[,; ]\s*(-?\d+\.\d+)\s*$/;

function locate(): Promise<Location> {
  // Six decimals are about a decimetre.
  const round = (degrees: number) => Number(degrees.toFixed(6));
  return new Promise((resolve, reject) => {
    navigator.geolocation.getCurrentPosition(
      ({ coords }) =>
        resolve({
          latitude: round(coords.latitude),
          longitude: round(coords.longitude),
          accuracy: Math.ceil(coords.accuracy),
        }),
      (error) => {
        const cause =
          error.code === error.PERMISSION_DENIED
            ? t('The browser may not use your location. Allow it in the site’s settings, or type the coordinates.')
            : t('The device could not find its location. Try again in the open, or type the coordinates.');
        reject(new Error(cause));
      },
      { enableHighAccuracy: true, timeout: PATIENCE },
    );
  });
}

export function locationControl(view: FieldView): TemplateResult {
  const { latitude = '', longitude = '', accuracy } = isObject(view.value) ? view.value : {};

  async function useDevice(): Promise<void> {
    const before = view.latest();
    const found = await locate();
    // Coordinates that were typed during the search stand.
    if (view.latest() === before) view.set(found);
  }

  function part(label: string, key: 'latitude' | 'longitude', value: Json) {
    const set = (typed: Json) => view.set({ latitude, longitude, [key]: typed });
    const paste = (event: ClipboardEvent) => {
      const [, north, east] = PAIR.exec(event.clipboardData?.getData('text') ?? '') ?? [];
      if (!north || !east || view.readonly) return;
      event.preventDefault();
      view.set({ latitude: north, longitude: east });
    };
    return html`<div>
      <label class="help" for="${view.id}-${key}">${label}</label>
      <div class="line">
        <input id="${view.id}-${key}" type="text" inputmode="decimal" autocomplete="off" .value=${live(numberText(value))}
          ?readonly=${view.readonly} aria-invalid=${invalid(view)} @input=${(event: Event) => set(typedIn(event))} @paste=${paste}>
        ${signButton(view, value, set)}
      </div>
    </div>`;
  }

  return frame(
    view,
    html`<div class="stack tight" role="group" aria-labelledby=${labelId(view)} aria-describedby=${describedBy(view, 'mark')}>
      <div class="row" ?hidden=${view.readonly}>
        <button type="button" @click=${() => view.run(t('Finding your location…'), useDevice, true)}>${icon('location')}${t('Use my location')}</button>
        ${view.value === null ? nothing : clearButton(view)}
      </div>
      <div class="coordinates">${part(t('Latitude'), 'latitude', latitude)}${part(t('Longitude'), 'longitude', longitude)}</div>
      ${typeof accuracy === 'number' ? html`<p class="help" role="status">${t('Accurate to {accuracy} m', { accuracy })}</p>` : nothing}
    </div>`,
    true,
  );
}
