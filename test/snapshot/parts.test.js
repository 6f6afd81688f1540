import { expect } from 'chai';
import fc from 'fast-check';
import { LAST_PART } from '../../src/snapshot/parts.js';
import { PIECE_SIZE, PieceJoiner, piecesOf } from '../../src/snapshot/pieces.js';
import { checkProperty } from '../support/property.js';
import { expectRefusal } from './refusal.js';
import { partsIn, textOfParts } from './snapshot-text.js';

const FILLER = 'x'.repeat(PIECE_SIZE / 3);

function rejoined(pieces) {
  const joiner = new PieceJoiner();
  return pieces.flatMap((piece) => joiner.add(JSON.parse(JSON.stringify(piece))) ?? []);
}

describe('the parts of a file', () => {
  it('stay small and come back the same, wherever in them the bulk lies', () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(FILLER, FILLER, null, 1, {}, []),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', '0', 'more', '__proto__'), tie('value')),
      ),
    }));
    return checkProperty(
      fc.property(value, value, (instances, workflows) => {
        const part = { instances, workflows };
        const pieces = [...piecesOf(part)];
        for (const piece of pieces) expect(JSON.stringify(piece).length).to.be.below(1.1 * PIECE_SIZE);
        expect(JSON.stringify(rejoined(pieces)) === JSON.stringify([part])).to.equal(true);
      }),
      60,
    );
  });

  it('can be read, however deeply an instance’s values nest', () => {
    const deep = JSON.parse(`${'['.repeat(260)}1${']'.repeat(260)}`);
    expect(partsIn(textOfParts([{ deep }, LAST_PART]))[0]).to.eql({ deep });
  });

  it('are refused if a piece is missing, or the file ends among them', () => {
    const items = JSON.parse(textOfParts([{ instances: Array.from({ length: 7 }, () => FILLER) }, LAST_PART]));
    const refusal = (some) => expectRefusal(() => partsIn(JSON.stringify(some)));
    refusal(items.toSpliced(2, 1)).with.property('code', 'CHECKSUM');
    refusal(items.slice(0, 2)).with.property('code', 'TRUNCATED');
  });

  it('take no piece that points outside their own values', () => {
    for (const at of [['__proto__'], ['list', 'length'], ['list', 5], ['list']]) {
      expectRefusal(() =>
        rejoined([
          { list: [], more: true },
          { at, add: { admin: true } },
        ]),
      )
        .with.property('message')
        .that.includes('belongs nowhere');
    }
  });
});
