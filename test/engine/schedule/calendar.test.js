import { expect } from 'chai';
import fc from 'fast-check';
import { dateOf, dayOf } from '../../../src/engine/schedule/days.js';
import { nextSlot, recentSlots, slotsOf } from '../../../src/engine/schedule/slots.js';
import { checkProperty } from '../../support/property.js';

const at = (text) => Date.parse(text);
const iso = (instant) => new Date(instant).toISOString().slice(0, 16);
const DAILY = { unit: 'day', every: 1 };
const MONDAYS = { unit: 'week', every: 1, weekdays: [1] };

function revision(when, repeat, { state = 'active', plan, callsOff, ...timing } = {}) {
  const defaults = { time: '07:00', timeZone: 'UTC', from: '2027-01-01' };
  return { at: at(when), state, callsOff, plan: { ...plan, timing: { repeat, ...defaults, ...timing } } };
}

const slots = (revisions, from, to) => slotsOf(revisions, dayOf(from), dayOf(to));
const datesOf = (revisions, from, to) => slots(revisions, from, to).map(({ date }) => date);
const dates = (repeat, from, to, timing) => datesOf([revision('2010-01-01', repeat, timing)], from, to);
const openings = (timing, from, to) =>
  slots([revision('2010-01-01', DAILY, timing)], from, to).map(({ opensAt }) => iso(opensAt));

describe('a schedule’s calendar', () => {
  it('has the 31st on the last day of a shorter month, and goes back to the 31st', () => {
    expect(dates({ unit: 'month', every: 1, day: 31 }, '2028-01-01', '2028-04-30')).to.eql([
      '2028-01-31',
      '2028-02-29',
      '2028-03-31',
      '2028-04-30',
    ]);
  });

  it('tells the last Friday from the fourth', () => {
    const friday = (nth) => dates({ unit: 'month', every: 1, nth, weekday: 5 }, '2027-01-01', '2027-02-28');
    expect(friday(-1)).to.eql(['2027-01-29', '2027-02-26']);
    expect(friday(4)).to.eql(['2027-01-22', '2027-02-26']);
  });

  it('counts every second week from the first day that fits, across a year of 53 weeks', () => {
    const fortnightly = { ...MONDAYS, every: 2 };
    expect(dates(fortnightly, '2026-12-01', '2027-01-20', { from: '2026-12-16' })).to.eql([
      '2026-12-21',
      '2027-01-04',
      '2027-01-18',
    ]);
  });

  it('ends with its last date, which stays due for a whole period', () => {
    const [only, ...more] = slots(
      [revision('2027-01-01', MONDAYS, { until: '2027-01-04' })],
      '2027-01-01',
      '2027-12-31',
    );
    expect([iso(only.closesAt), more]).to.eql(['2027-01-11T07:00', []]);
  });

  it('keeps the local time across a change of the clocks', () => {
    expect(openings({ timeZone: 'Europe/Oslo' }, '2027-03-27', '2027-03-28')).to.eql([
      '2027-03-27T06:00',
      '2027-03-28T05:00',
    ]);
  });

  it('falls once at a time that the clocks skip, and once at one that they repeat', () => {
    const night = { timeZone: 'Europe/Oslo', time: '02:30' };
    expect(openings(night, '2027-03-28', '2027-03-28')).to.eql(['2027-03-28T01:30']);
    expect(openings(night, '2027-10-31', '2027-10-31')).to.eql(['2027-10-31T01:30']);
    expect(openings({ timeZone: 'America/Santiago', time: '00:00' }, '2027-09-05', '2027-09-05')).to.eql([
      '2027-09-05T04:00',
    ]);
  });

  it('has nothing on a day that a zone skipped', () => {
    const samoa = { timeZone: 'Pacific/Apia', from: '2011-01-01' };
    expect(dates(DAILY, '2011-12-29', '2011-12-31', samoa)).to.eql(['2011-12-29', '2011-12-31']);
  });

  it('closes after the days that it gives, or at the next date if that is sooner', () => {
    const twice = revision('2027-01-01', { ...MONDAYS, weekdays: [2, 1] }, { withinDays: 2 });
    expect(slots([twice], '2027-01-04', '2027-01-05').map(({ closesAt }) => iso(closesAt))).to.eql([
      '2027-01-05T07:00',
      '2027-01-07T07:00',
    ]);
  });

  it('begins with the date that is open when it is made, and misses nothing before', () => {
    expect(datesOf([revision('2027-01-20', MONDAYS)], '2027-01-01', '2027-01-31')).to.eql(['2027-01-18', '2027-01-25']);
  });

  it('has nothing for the time of a pause, and goes on with the next date', () => {
    const revisions = [
      revision('2027-01-01', MONDAYS),
      revision('2027-01-05', MONDAYS, { state: 'paused' }),
      revision('2027-01-19', MONDAYS),
    ];
    expect(datesOf(revisions, '2027-01-01', '2027-01-31')).to.eql(['2027-01-04', '2027-01-25']);
    expect(nextSlot(revisions.slice(0, 2), at('2027-01-06'))).to.equal(undefined);
  });

  it('does not fall twice on the day that its time is moved', () => {
    const revisions = [revision('2027-01-01', DAILY), revision('2027-01-04T08:00Z', DAILY, { time: '09:00' })];
    expect(slots(revisions, '2027-01-04', '2027-01-05').map(({ opensAt }) => iso(opensAt))).to.eql([
      '2027-01-04T07:00',
      '2027-01-05T09:00',
    ]);
  });

  it('hands an open date over to the next person, and no closed one', () => {
    const forPerson = (when, person) => revision(when, MONDAYS, { plan: { for: { person } } });
    const found = slots([forPerson('2027-01-01', 'Ann'), forPerson('2027-01-13', 'Ben')], '2027-01-04', '2027-01-11');
    expect(found.map((slot) => slot.for.person)).to.eql(['Ann', 'Ben']);
  });

  const weekday = fc.integer({ min: 1, max: 7 });
  const every = fc.integer({ min: 1, max: 5 });
  const repeats = fc.oneof(
    fc.record({ unit: fc.constant('day'), every }),
    fc.record({ unit: fc.constant('week'), every, weekdays: fc.array(weekday, { minLength: 1, maxLength: 3 }) }),
    fc.record({ unit: fc.constant('month'), every, day: fc.integer({ min: 1, max: 31 }) }),
    fc.record({ unit: fc.constant('month'), every, nth: fc.constantFrom(1, 2, 3, 4, -1), weekday }),
  );
  const FIRST = dayOf('2027-01-01');
  const days = fc.integer({ min: FIRST, max: FIRST + 400 });

  /** Asks of each day in turn whether it fits. */
  function byWalking(repeat, from, last) {
    const found = [];
    let first;
    for (let day = from, weeks = 0; day <= last; day++) {
      const date = new Date(dateOf(day));
      const [number, name] = [date.getUTCDate(), date.getUTCDay() || 7];
      const length = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate();
      if (name === 1) weeks++;
      const isNth = repeat.nth < 0 ? number + 7 > length : Math.ceil(number / 7) === repeat.nth;
      const inMonth = repeat.day ? number === Math.min(repeat.day, length) : isNth && name === repeat.weekday;
      if (!{ day: true, week: repeat.weekdays?.includes(name), month: inMonth }[repeat.unit]) continue;
      const period = { day, week: weeks, month: date.getUTCFullYear() * 12 + date.getUTCMonth() }[repeat.unit];
      first ??= period;
      if ((period - first) % repeat.every === 0) found.push(dateOf(day));
    }
    return found;
  }

  it('gives the days that a walk through the calendar finds, wherever the range begins', () =>
    checkProperty(
      fc.property(repeats, days, days, (repeat, from, first) => {
        const expected = byWalking(repeat, from, first + 400).filter((date) => date >= dateOf(first));
        expect(dates(repeat, dateOf(first), dateOf(first + 400), { from: dateOf(from) })).to.eql(expected);
      }),
    ));

  it('never changes what had opened, whatever is changed later', () => {
    const zones = fc.constantFrom('UTC', 'Pacific/Kiritimati', 'America/Los_Angeles', 'Australia/Lord_Howe');
    const changes = fc.tuple(days, repeats, zones, fc.constantFrom('active', 'active', 'paused', 'ended'));
    return checkProperty(
      fc.property(fc.array(changes, { minLength: 2, maxLength: 4 }), (made) => {
        const revisions = made
          .toSorted(([a], [b]) => a - b)
          .map(([day, repeat, timeZone, state]) => revision(dateOf(day), repeat, { timeZone, state }));
        const now = revisions.at(-1).at - 1;
        const opened = (known) => recentSlots(known, now, now - 40 * 86_400_000);
        expect(opened(revisions)).to.eql(opened(revisions.slice(0, -1)));
      }),
    );
  });
});
