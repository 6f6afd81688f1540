// Changes single words of an expression, and leaves the rest as its author wrote it.
import { findSyntaxError } from '../../../../expression/index.js';
import { type Token, tokenize } from '../../../../expression/tokens.js';
import { type Literal, writeLiteral, writePath } from '../../../../workflow/source.js';

/** A key that is read from something: `amount` in `context.amount`. */
interface Member {
  /** The word before it, which is a root if nothing is read before that. */
  readonly owner: string;
  readonly isOfRoot: boolean;
  readonly key: string;
  /** The first and the last of its tokens. */
  readonly first: number;
  readonly last: number;
}

export type MemberTest = (member: Pick<Member, 'owner' | 'isOfRoot' | 'key'>) => boolean;

interface Replacement {
  readonly first: number;
  readonly last: number;
  readonly text: string;
}

const KEY_METHODS = new Set(['get', 'getOrDefault', 'containsKey']);
const COMPARING = new Set(['==', '!=', '<', '<=', '>', '>=', 'eq', 'ne', 'lt', 'le', 'gt', 'ge']);
const SEPARATING = new Set(['&&', '||', 'and', 'or', '?', ':', ';', '+=']);

/** What a symbol or a word says. Quoted text says nothing, whatever it holds. */
function signAt(tokens: readonly Token[], index: number): string {
  const token = tokens[index];
  return token && token.kind !== 'text' ? token.text : '';
}

function membersIn(tokens: readonly Token[]): Member[] {
  return tokens.flatMap(({ kind, text: key }, index) => {
    const at = (offset: number) => signAt(tokens, index + offset);
    const member = (owner: number, first: number, last: number) => {
      return { owner: at(owner), isOfRoot: at(owner - 1) !== '.', key, first: index + first, last: index + last };
    };
    if (kind === 'word') return at(-1) === '.' && at(1) !== '(' ? member(-2, -1, 0) : [];
    if (kind !== 'text') return [];
    const followsValue = tokens[index - 2]?.kind === 'word' && !COMPARING.has(at(-2)) && !SEPARATING.has(at(-2));
    if (at(-1) === '[' && at(1) === ']' && (followsValue || at(-2) === ']')) return member(-2, -1, 1);
    return at(-1) === '(' && KEY_METHODS.has(at(-2)) && at(-3) === '.' ? member(-4, 0, 0) : [];
  });
}

function tokensOf(text: string): Token[] {
  return findSyntaxError(text) ? [] : tokenize(text);
}

function replaced(source: string, tokens: readonly Token[], replacements: readonly Replacement[]): string {
  return replacements.reduceRight((text, { first, last, text: written }) => {
    const end = source.slice(0, tokens[last + 1]?.at).trimEnd().length;
    return text.slice(0, tokens[first]?.at) + written + text.slice(end);
  }, source);
}

export function readsMember(text: string, isWanted: MemberTest): boolean {
  return membersIn(tokensOf(text)).some(isWanted);
}

export function withMemberRenamed(text: string, isWanted: MemberTest, key: string): string {
  const tokens = tokensOf(text);
  const replacements = membersIn(tokens)
    .filter(isWanted)
    .map(({ first, last }) => ({ first, last, text: first === last ? writeLiteral(key) : writePath('', key) }));
  return replaced(text, tokens, replacements);
}

/** Replaces a value where it is compared with the wanted member, or sought in it, or listed for it. */
export function withValueReplaced(text: string, isWanted: MemberTest, from: Literal, to: Literal): string {
  const tokens = tokensOf(text);
  const members = membersIn(tokens);
  const isInTest = (a: number, b: number) =>
    !tokens.slice(a, b).some((_, offset) => SEPARATING.has(signAt(tokens, a + offset)));
  const replacements = tokens.flatMap((token, last) => {
    const isNegative = token.kind === 'number' && signAt(tokens, last - 1) === '-';
    const first = isNegative ? last - 1 : last;
    const value = token.kind === 'number' ? Number(token.text) * (isNegative ? -1 : 1) : token.text;
    if (value !== from || (token.kind !== 'text' && token.kind !== 'number')) return [];
    if (members.some((member) => member.first <= last && last <= member.last)) return [];

    const [before, after] = [signAt(tokens, first - 1), signAt(tokens, last + 1)];
    const isSought = before === '(' && ['contains', 'equals'].includes(signAt(tokens, first - 2));
    const earlier = members.findLast((member) => member.last < first && isInTest(member.last, first));
    const later = members.find((member) => member.first > last && isInTest(last, member.first));
    const leads = COMPARING.has(after) || ['[', '{', ','].includes(before);
    const subject = COMPARING.has(before) || isSought ? earlier : leads && later;
    return subject && isWanted(subject) ? { first, last, text: writeLiteral(to) } : [];
  });
  return replaced(text, tokens, replacements);
}
