import { fact } from '../messages/fact.js';
import { type Budget, EXPRESSION_LIMITS, weigh } from './budget.js';
import { ExpressionError } from './error.js';
import { getOwn, type Json, setOwn } from './json.js';
import { callFunction, callMethod, isClass, readConstant } from './library/index.js';
import { applyPrefix, operate, readMember } from './operators.js';
import type { Step, Term } from './syntax.js';
import { distinct, Lambda, Maybe, textOf, toBoolean, toJson, toLambda, type Value } from './values.js';

/** The roots that an expression may read, such as `context`. Any other name is an error. */
export type Scope = Readonly<Record<string, Json | undefined>>;

/** The parameters of the lambdas that a term stands in, innermost first. */
interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

type TermOf<K extends Term['kind']> = Extract<Term, { kind: K }>;

export function evaluate(term: Term, scope: Scope, budget: Budget): Json {
  return new Evaluation(scope, budget).result(term);
}

function unwrap(value: Value | Maybe): Value {
  return value instanceof Maybe ? value.value : value;
}

class Evaluation {
  readonly #scope: Scope;
  readonly #budget: Budget;
  #assigned: Map<string, Value> | undefined;
  /** The place of the operation under way, for the errors that it throws. */
  #at = 0;
  #depth = 0;
  #calls = 0;
  /** Data that is only passed on needs no weighing, however large it is. */
  #built = false;

  constructor(scope: Scope, budget: Budget) {
    this.#scope = scope;
    this.#budget = budget;
  }

  result(term: Term): Json {
    try {
      const value = this.#json(term, undefined);
      if (this.#built) weigh(value, this.#budget);
      return value;
    } catch (error) {
      throw error instanceof ExpressionError ? new ExpressionError(error.fact, this.#at) : error;
    }
  }

  #json(term: Term, bound: Binding | undefined): Json {
    return toJson(this.#value(term, bound));
  }

  #value(term: Term, bound: Binding | undefined): Value {
    this.#budget.spend(1);
    if (++this.#depth > EXPRESSION_LIMITS.depth || this.#calls > EXPRESSION_LIMITS.calls) {
      throw new ExpressionError(fact('expression.tooDeep'));
    }
    const value = this.#compute(term, bound);
    this.#depth--;
    return value;
  }

  #compute(term: Term, bound: Binding | undefined): Value {
    switch (term.kind) {
      case 'literal':
        return term.value;
      case 'name':
        return this.#named(term, bound);
      case 'path':
        return this.#path(term, bound);
      case 'operations':
        return this.#operations(term, bound);
      case 'prefix': {
        const operand = this.#json(term.operand, bound);
        this.#at = term.at;
        return applyPrefix(term.operator, operand, this.#budget);
      }
      case 'choice':
        return this.#value(this.#holds(this.#value(term.test, bound), term.at) ? term.yes : term.no, bound);
      case 'list':
      case 'set': {
        this.#built = true;
        const items = term.items.map((item) => this.#json(item, bound));
        return term.kind === 'set' ? distinct(items, this.#budget) : items;
      }
      case 'map':
        return this.#map(term, bound);
      case 'lambda':
        return this.#lambda(term, bound);
      case 'assignment': {
        const value = this.#value(term.value, bound);
        this.#assigned ??= new Map();
        this.#assigned.set(term.name, value);
        return value;
      }
      case 'sequence':
        return term.terms.reduce<Value>((_, part) => this.#value(part, bound), null);
    }
  }

  #holds(value: Value, at: number): boolean {
    this.#at = at;
    return toBoolean(value);
  }

  #find(name: string, bound: Binding | undefined): Value | undefined {
    for (let binding = bound; binding; binding = binding.outer) {
      if (binding.name === name) return binding.value;
      this.#budget.spend(1);
    }
    return this.#assigned?.has(name) ? this.#assigned.get(name) : getOwn(this.#scope, name);
  }

  #named({ name, at }: TermOf<'name'>, bound: Binding | undefined): Value {
    const value = this.#find(name, bound);
    if (value !== undefined) return value;
    this.#at = at;
    throw new ExpressionError(fact('expression.unknownName', { name }));
  }

  #map({ entries }: TermOf<'map'>, bound: Binding | undefined): Json {
    this.#built = true;
    const map: Record<string, Json> = {};
    for (const [keyTerm, valueTerm] of entries) {
      const key = textOf(this.#value(keyTerm, bound), this.#budget);
      this.#budget.read(key.length);
      setOwn(map, key, this.#json(valueTerm, bound));
    }
    return map;
  }

  #lambda({ parameters, body }: TermOf<'lambda'>, bound: Binding | undefined): Lambda {
    return new Lambda((...inputs) => {
      let inner = bound;
      for (const [index, name] of parameters.entries()) {
        const value = inputs[index];
        if (value === undefined) throw new ExpressionError(fact('expression.lambdaInput', { name }));
        inner = { name, value, outer: inner };
      }
      this.#calls++;
      const result = this.#value(body, inner);
      this.#calls--;
      return result;
    });
  }

  #operations({ first, rest }: TermOf<'operations'>, bound: Binding | undefined): Json {
    let value = this.#json(first, bound);
    for (const { operator, operand, at } of rest) {
      if (operator === '&&' || operator === '||') {
        const settling = operator === '||';
        if (this.#holds(value, at) === settling) return settling;
        value = this.#holds(this.#value(operand, bound), at);
      } else {
        const other = this.#json(operand, bound);
        this.#at = at;
        value = operate(operator, value, other, this.#budget);
      }
    }
    return value;
  }

  #path({ base, steps }: TermOf<'path'>, bound: Binding | undefined): Value {
    const [first] = steps;
    const isStatic = first && base.kind === 'name' && isClass(base.name) && this.#find(base.name, bound) === undefined;
    let value: Value | Maybe = isStatic ? this.#static(base.name, first, bound) : this.#value(base, bound);
    for (const step of isStatic ? steps.slice(1) : steps) value = this.#step(value, step, bound);
    return unwrap(value);
  }

  #inputs(step: Step, bound: Binding | undefined): Value[] {
    const inputs = (step.kind === 'member' ? [step.key] : step.inputs).map((input) => this.#value(input, bound));
    this.#at = step.at;
    return inputs;
  }

  #static(owner: string, step: Step, bound: Binding | undefined): Value | Maybe {
    const inputs = this.#inputs(step, bound);
    if (step.kind === 'call') throw new ExpressionError(fact('expression.classCalled', { name: owner }));
    if (step.kind === 'member') return readConstant(`${owner}.${textOf(inputs[0] ?? null, this.#budget)}`);
    this.#built = true;
    return callFunction(`${owner}.${step.name}`, inputs, this.#budget);
  }

  #step(value: Value | Maybe, step: Step, bound: Binding | undefined): Value | Maybe {
    if (step.kind === 'member') {
      const key = this.#json(step.key, bound);
      this.#at = step.at;
      if (value instanceof Maybe && key === 'present') return value.present;
      return readMember(toJson(unwrap(value)), key, this.#budget);
    }
    this.#budget.spend(1);
    const inputs = this.#inputs(step, bound);
    if (step.kind === 'call') return toLambda(unwrap(value)).call(...inputs);
    this.#built = true;
    return callMethod(value instanceof Maybe ? value : toJson(value), step.name, inputs, this.#budget);
  }
}
