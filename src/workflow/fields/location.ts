import { isObject } from '../../expression/json.js';

/** Decimal degrees (WGS 84). `accuracy` is a radius in metres, absent when the place was typed in. */
export type Location = { readonly latitude: number; readonly longitude: number; readonly accuracy?: number };

export function isLocation(value: unknown): value is Location {
  if (!isObject(value)) return false;
  const { latitude, longitude, accuracy = 0 } = value;
  return (
    typeof latitude === 'number' &&
    typeof longitude === 'number' &&
    typeof accuracy === 'number' &&
    Math.abs(latitude) <= 90 &&
    Math.abs(longitude) <= 180 &&
    accuracy >= 0
  );
}
