// From XPath to Anabranch's expressions, with the functions that take paths.
import { fact } from '../../../messages/fact.js';
import { concat, FUNCTIONS } from './functions.js';
import { answersOf, countOf, type InSurvey, type Place, positionOf, valueOf } from './nodes.js';
import { calculated, equal, ordered } from './operators.js';
import { Untranslatable, type XPath } from './parse.js';
import { entryAt, labelsOf, nodesOf, pickedRow } from './paths.js';
import {
  asDate,
  asFullText,
  asNumber,
  asText,
  asTruth,
  joined,
  literal,
  made,
  nullable,
  settled,
  type Value,
} from './value.js';

type Call = Extract<XPath, { kind: 'call' }>;

export function translate(xpath: XPath, place: Place): Value {
  const value = translatePart(xpath, place);
  place.form.spend(value.text.length / 16);
  return value;
}

function translatePart(xpath: XPath, place: Place): Value {
  if (xpath.kind === 'literal') return literal(xpath.value);
  if (xpath.kind === 'operations') {
    const operator = xpath.rest[0]?.[0];
    const first = translate(xpath.first, place);
    const rest = xpath.rest.map(([sign, operand]) => [sign, translate(operand, place)] as const);
    if (operator === 'and' || operator === 'or')
      return joined(operator, [first, ...rest.map(([, each]) => each)].map(asTruth));
    return rest.reduce((left, [sign, right]) => operate(left, sign, right), first);
  }
  const nodes = nodesOf(xpath, place, translate);
  if (nodes) return valueOf(nodes, place);
  if (xpath.kind !== 'call') throw new Untranslatable('/');
  const plain = FUNCTIONS.get(`${xpath.name}/${xpath.inputs.length}`);
  return plain ? plain(...xpath.inputs.map((input) => translate(input, place))) : callWithPaths(xpath, place);
}

function operate(left: Value, sign: string, right: Value): Value {
  if (sign === '=' || sign === '!=') return equal(left, sign === '=' ? '==' : sign, right);
  return /^[<>]/.test(sign) ? ordered(left, sign, right) : calculated(left, sign, right);
}

function inSurvey(xpath: XPath | undefined, { name }: Call, place: Place): InSurvey {
  const nodes = xpath && nodesOf(xpath, place, translate);
  if (!nodes || 'list' in nodes) throw new Untranslatable(name);
  return nodes;
}

/** The values of all the inputs as one list, with those of every entry where an input is in a repeat. */
function listOf(inputs: readonly XPath[], convert: (value: Value) => Value, place: Place): string {
  const parts = inputs.map((input) => {
    const nodes = nodesOf(input, place, translate);
    if (nodes && 'list' in nodes && nodes.row.endsWith('[0]')) throw new Untranslatable('instance');
    const answers = nodes && !('list' in nodes) ? answersOf(nodes, place) : undefined;
    if (!answers?.areMany) return `[${settled(convert(nodes ? valueOf(nodes, place) : translate(input, place))).text}]`;
    const { text } = settled(convert(answers.each('v')));
    return `${answers.text}${text === 'v' ? '' : `.map(v -> ${text})`}.orElse([])`;
  });
  return parts.reduce((all, part) => (all ? `${all}.concat(${part})` : part), '') || '[]';
}

function extreme({ name, inputs }: Call, place: Place): Value {
  const sorts = new Set<string>();
  const convert = (value: Value) => {
    sorts.add(value.sort);
    return asNumber(value);
  };
  const numbers = listOf(inputs, convert, place);
  const areDates = sorts.size === 1 && sorts.has('date');
  return nullable(areDates ? 'date' : 'number', `${areDates ? listOf(inputs, asDate, place) : numbers}.${name}()`);
}

/** `indexed-repeat(question, repeat, position, inner repeat, position, …)`. */
function indexedRepeat(call: Call, place: Place): Value {
  const [target, ...pairs] = call.inputs;
  const { question } = inSurvey(target, call, place);
  let within: InSurvey['within'];
  for (let at = 0; at < Math.max(1, pairs.length); at += 2) {
    const [repeat, position] = [inSurvey(pairs[at], call, place).question, pairs[at + 1]];
    if (!position || !repeat?.entries || !question?.holder.chain.includes(repeat.entries))
      throw new Untranslatable(call.name);
    ({ within } = entryAt({ question: repeat, within }, translate(position, place), place));
  }
  return valueOf({ question, within }, place);
}

function pullData({ name, inputs }: Call, place: Place): Value {
  const [file, column, keyColumn] = inputs.map((input) => (input.kind === 'literal' ? String(input.value) : undefined));
  const row = file && keyColumn && inputs[3] && pickedRow(file, keyColumn, inputs[3], place, translate);
  if (!row || !column) throw new Untranslatable(name);
  return valueOf({ ...row, column }, place);
}

/** `jr:choice-name(value, '${select}')`. */
function choiceName(call: Call, place: Place): Value {
  const [value, path] = call.inputs;
  const name = path?.kind === 'literal' ? /([^{}/\s]+)[\s}]*$/.exec(String(path.value).slice(-200))?.[1] : undefined;
  const { question } = inSurvey(name === undefined ? path : { kind: 'reference', name }, call, place);
  if (!value || !question) throw new Untranslatable(call.name);
  const { form } = place;
  if (form.languages.areSeveral) form.notes.add('warning', place.question.name, fact('xlsform.oneLanguage'));
  const picked = pickedRow(form.listOf(question)?.name ?? '', 'name', value, place, translate);
  if (picked) return nullable('text', `${picked.row}.label`);
  return nullable('text', `${labelsOf(question, place)}[${asFullText(translate(value, place)).text}]`);
}

function callWithPaths(call: Call, place: Place): Value {
  const { name, inputs } = call;
  const [first, ...others] = inputs;
  switch (name) {
    case 'count':
      return countOf(inSurvey(first, call, place), place);
    case 'position':
      return positionOf(inSurvey(first ?? { kind: 'context', name }, call, place), place);
    case 'count-non-empty':
      return made('number', `${listOf(inputs, (value) => value, place)}.filter(v -> !empty v).size()`);
    case 'sum':
      return made('number', `${listOf(inputs, asNumber, place)}.sum()`);
    case 'min':
    case 'max':
      return extreme(call, place);
    case 'join':
      if (!first) break;
      return made('text', `${listOf(others, asText, place)}.join(${asText(translate(first, place)).text})`);
    case 'concat':
      return concat(...inputs.map((input) => joinedIfMany(input, place)));
    case 'indexed-repeat':
      return indexedRepeat(call, place);
    case 'pulldata':
      return pullData(call, place);
    case 'jr:choice-name':
      return choiceName(call, place);
    case 'string-length':
    case 'normalize-space':
      if (!first) return translate({ ...call, inputs: [{ kind: 'context', name }] }, place);
      break;
    case 'now':
      // A rule such as "not in the future" still holds to the day. A saved time would be wrong.
      if (!place.isTest) break;
      place.form.notes.add('warning', place.question.name, fact('xlsform.now'));
      return made('date', 'today');
  }
  throw new Untranslatable(`${name}()`);
}

function joinedIfMany(input: XPath, place: Place): Value {
  const nodes = input.kind === 'reference' ? nodesOf(input, place, translate) : undefined;
  const areMany = nodes && !('list' in nodes) && answersOf(nodes, place).areMany;
  return areMany ? made('text', `${listOf([input], asText, place)}.join('')`) : translate(input, place);
}
