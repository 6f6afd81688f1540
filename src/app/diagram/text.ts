// SVG text does not wrap, so lines are measured and broken here.
export const FONT_FAMILY = 'system-ui, sans-serif';
export const NAME_FONT = `600 13px ${FONT_FAMILY}`;
export const NOTE_FONT = `500 11px ${FONT_FAMILY}`;

export interface Wrapped {
  readonly lines: readonly string[];
  readonly width: number;
}

/** More than the longest label can show. */
const LONGEST = 320;
const CACHE_SIZE = 4000;
let ruler: CanvasRenderingContext2D | null = null;
const graphemes = new Intl.Segmenter();
const known = new Map<string, Wrapped>();

/** Breaks text into at most `maxLines` lines, ending in an ellipsis if some is left over. */
export function wrap(text: string, font: string, maxWidth: number, maxLines: number): Wrapped {
  const shown = text.slice(0, LONGEST);
  const key = `${font} ${maxWidth} ${maxLines} ${shown}`;
  const wrapped = known.get(key) ?? breakLines(shown, font, maxWidth, maxLines);
  if (known.size >= CACHE_SIZE) known.clear();
  known.set(key, wrapped);
  return wrapped;
}

function breakLines(text: string, font: string, maxWidth: number, maxLines: number): Wrapped {
  ruler ??= document.createElement('canvas').getContext('2d');
  if (ruler) ruler.font = font;
  const measure = (line: string) => ruler?.measureText(line).width ?? 0;
  const lines: string[] = [];
  let rest = text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();
  while (rest !== '' && lines.length < maxLines) {
    if (measure(rest) <= maxWidth) {
      lines.push(rest);
      break;
    }
    const isLast = lines.length === maxLines - 1;
    let fitting = '';
    for (const { segment } of graphemes.segment(rest)) {
      if (fitting !== '' && measure(fitting + segment + (isLast ? '…' : '')) > maxWidth) break;
      fitting += segment;
    }
    const space = rest.lastIndexOf(' ', fitting.length);
    const line = !isLast && space > 0 ? rest.slice(0, space) : fitting;
    lines.push(isLast ? `${line.trimEnd()}…` : line);
    rest = rest.slice(line.length).trimStart();
  }
  return { lines, width: Math.ceil(Math.max(0, ...lines.map(measure))) };
}
