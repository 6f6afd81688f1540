import { expect } from 'chai';
import { mayClaim, mayOperate } from '../../../src/app/people.js';
import { withTeamPeople } from '../../../src/app/team/profiles.js';

const guest = { id: 'guest', name: 'Guest 4f2a', groups: [], unnamed: true };
const ben = { id: 'b', name: 'Ben', groups: ['fitters'], role: 'member' };
const cara = { id: 'c', name: 'Cara', groups: [], role: 'operator' };
const alone = (profile) => ({ profiles: [profile], profileId: profile.id });
const atWork = ({ profiles, profileId }) => profiles.find(({ id }) => id === profileId);

describe('the profiles of a device in a team', () => {
  it('makes a guest the invited person, under the id that their drafts have', () => {
    const { profiles } = withTeamPeople(alone(guest), [ben]);
    expect(profiles).to.deep.equal([
      {
        id: 'guest',
        name: 'Ben',
        groups: ['fitters'],
        formerNames: ['Guest 4f2a'],
        member: { id: 'b', role: 'member' },
      },
    ]);
  });

  it('keeps a profile of another name, and goes on as the invited person', () => {
    const own = { id: 'own', name: 'Dee', groups: [] };
    const joined = withTeamPeople(alone(own), [ben]);
    expect(joined.profiles[0]).to.deep.equal(own);
    expect(atWork(joined).name).to.equal('Ben');
  });

  it('follows a new name and role, and changes nothing the second time', () => {
    const renamed = [{ ...ben, name: 'Benedict', role: 'admin' }];
    const after = withTeamPeople(withTeamPeople(alone(guest), [ben]), renamed);
    expect(atWork(after)).to.deep.include({ id: 'guest', name: 'Benedict', member: { id: 'b', role: 'admin' } });
    expect(withTeamPeople(after, renamed)).to.deep.equal(after);
  });

  it('switches to whoever is left when the person at work is taken off a shared device', () => {
    const shared = withTeamPeople(alone(guest), [ben, cara]);
    expect(atWork(shared).name).to.equal('Ben');
    expect(atWork(withTeamPeople(shared, [cara])).name).to.equal('Cara');
  });

  it('lets nobody claim or decide at an office that has no people, but for what is not the team’s', () => {
    const office = withTeamPeople(alone(guest), [], true);
    for (const may of [mayClaim, mayOperate]) {
      expect([may(office, { home: true, team: true }), may(office, { home: true })]).to.deep.equal([false, true]);
    }
    expect(withTeamPeople(office, [])).to.deep.equal(alone(guest));
  });

  it('leaves ordinary profiles once the device has left', () => {
    const left = withTeamPeople(withTeamPeople(alone(guest), [ben]), []);
    expect(atWork(left)).to.include({ name: 'Ben' }).and.not.have.property('member');
  });
});
