// What the column `type` can say, and the field that each type becomes.
import { type Field, type FieldKind, KINDS } from '../../workflow/fields/field.js';

export type Role =
  'asked' | 'select' | 'note' | 'calculate' | 'today' | 'metadata' | 'group' | 'repeat' | 'end' | 'attachment';

export interface QuestionType {
  readonly role: Role;
  readonly kind: FieldKind;
  readonly members?: Partial<Field>;
  /** Its field is only the nearest there is. With `error`, the answer means something else. */
  readonly differs?: 'warning' | 'error';
  /** Of a select: its list of choices, or its file. */
  readonly list?: string;
  readonly isFromFile?: boolean;
  readonly orOther?: boolean;
  /** Of a `begin` or an `end`: what it begins or ends. */
  readonly block?: string | undefined;
}

const asked = (kind: FieldKind, more?: Partial<QuestionType>): QuestionType => ({ role: 'asked', kind, ...more });
const points = (minItems: number) => {
  const fields = [{ name: 'point', ...KINDS.location, required: true }];
  return asked('repeat', { members: { minItems, fields }, differs: 'warning' });
};

const TYPES: readonly (readonly [RegExp, QuestionType])[] = [
  [/^(?:text|string|phone number)$/, asked('text')],
  [/^(?:barcode|qr ?code)$/, asked('text', { differs: 'warning' })],
  [/^int(?:eger)?$/, asked('number', { members: { integer: true } })],
  [/^(?:decimal|range)$/, asked('number')],
  [/^date$/, asked('date')],
  [/^time$/, asked('time')],
  [/^date ?time$/, asked('datetime')],
  [/^(?:geopoint|gps|location)$/, asked('location')],
  [/^geotrace$/, points(2)],
  [/^geoshape$/, points(3)],
  [/^(?:image|photo)$/, asked('photo')],
  [/^file$/, asked('file')],
  [/^(?:audio|video)$/, asked('file', { differs: 'warning' })],
  [/^(?:acknowledge|trigger)$/, asked('choice', { members: { options: [{ value: 'OK' }] } })],
  [/^note$/, { role: 'note', kind: 'note' }],
  [/^(?:calculate|hidden)$/, { role: 'calculate', kind: 'text' }],
  [/^today$/, { role: 'today', kind: 'date' }],
  [
    /^(?:(?:start|end)(?: time)?|(?:uri:)?(?:device ?id|subscriber ?id|sim ?(?:serial|id)|phonenumber|username|email)|imei|audit)$/,
    { role: 'metadata', kind: 'text' },
  ],
  [/^(?:csv|xml)-external$/, { role: 'attachment', kind: 'text' }],
];

const SELECT =
  /^(?:select[ _]?(one|1|multiple|all[ _]that[ _]apply)|(rank))([ _]from[ _]file|[ _]external| from)? (.+?)( or[ _](?:specify[ _])?other)?$/i;

/** Undefined for a type that is not known. */
export function readType(written: string): QuestionType | undefined {
  const spaced = written.slice(0, 300).replaceAll(/\s+/g, ' ');
  const words = spaced.toLowerCase().replaceAll(/[ _]+/g, ' ');
  const [, edge, block] = /^(begin|end) ?(group|repeat|score|rank|kobomatrix|loop)\b/.exec(words) ?? [];
  if (edge === 'end') return { role: 'end', kind: 'section', block };
  if (block === 'repeat') return { role: 'repeat', kind: 'repeat', block };
  if (block) return { role: 'group', kind: 'section', block };
  const [, count, rank, source = '', list, other] = SELECT.exec(spaced) ?? [];
  if (list === undefined) return TYPES.find(([names]) => names.test(words))?.[1];
  return {
    role: 'select',
    kind: /^(?:one|1)$/i.test(count ?? '') ? 'choice' : 'choices',
    list,
    isFromFile: /file/i.test(source),
    orOther: other !== undefined,
    ...(rank && { differs: 'error' }),
  };
}

export const UNKNOWN_TYPE = asked('text', { differs: 'error' });
