import { Live } from '../bridge/live.js';
import { isInTeam, operatesTeam } from '../people.js';
import type { AppElement } from '../ui/element.js';
import type { AppContext } from '../context.js';

/** Which workflows the device's team shares. Outside a team it asks nothing. */
export class Sharing {
  readonly #app: () => AppContext;
  readonly #team;

  constructor(host: AppElement, app: () => AppContext) {
    this.#app = app;
    this.#team = new Live(host, {
      topics: ['team'],
      args: () => isInTeam(app().people.value),
      load: async (inTeam) => (inTeam ? app().engine.getTeam() : undefined),
    });
  }

  get loading(): boolean {
    return this.#team.loading;
  }

  /** Undefined outside a team. */
  isShared(id: string): boolean | undefined {
    return this.#team.value?.workflows.some((workflow) => workflow.id === id);
  }

  /** Only an operator changes a shared workflow, or moves its instances. */
  mayChange(id: string): boolean {
    const { people, profile } = this.#app();
    if (!isInTeam(people.value) || operatesTeam(profile)) return true;
    return this.isShared(id) === false;
  }
}
