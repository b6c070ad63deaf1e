import pLimit from 'p-limit';
import type { HostState, Preferences, Target } from '../../shared/api/host.ts';
import { Refusal, type RefusalData, untranslated } from '../../shared/util/refusal.ts';
import { logError } from '../base/log.ts';
import { version } from '../base/paths.ts';
import { toRefusal } from '../core/database/toRefusal.ts';
import { adoptOldEntries, entriesFolder } from './entries.ts';
import type { Opened, OpenOptions } from './openTarget.ts';
import type { Secrets } from './platform.ts';
import { changeProfile, placeOf, readProfile } from './profile.ts';
import { needsSecret, targetOf, toRecent } from './recents.ts';
import { say } from './wordings.ts';

const MAX_RECENTS = 8;

/** The store that the window has open, and those that it had. */
export class Workspace {
  #opened: Opened | null = null;
  #problem: RefusalData | null = null;
  readonly #inTurn = pLimit(1);
  readonly #profileFile: string;
  readonly #secrets: Secrets | undefined;
  readonly #openApp: OpenOptions['openApp'];

  constructor(profileFile: string, secrets?: Secrets, openApp?: OpenOptions['openApp']) {
    this.#openApp = openApp;
    this.#profileFile = profileFile;
    this.#secrets = secrets;
  }

  /** The open store, provided that it is the one which the caller believes to be open. */
  opened(id: string): Opened {
    if (this.#opened?.id === id) return this.#opened;
    throw new Refusal('signed_out', say.closedElsewhere);
  }

  state(): Promise<HostState> {
    return this.#inTurn(async () => {
      const { preferences, recents } = await readProfile(this.#profileFile);
      const opened = this.#opened;
      return {
        version,
        preferences,
        opened: opened && {
          id: opened.id,
          place: placeOf(opened.client.place, opened.target),
          entriesFolder: entriesFolder(opened),
          workFolder: opened.client.workFolder,
          kind: opened.target.kind,
        },
        problem: this.#problem,
        recents: recents.map((recent) => {
          const { place, name, target } = recent;
          return { place, name, target, needsSecret: needsSecret(recent, this.#secrets) };
        }),
        canKeepSecrets: this.#secrets !== undefined,
      };
    });
  }

  open(target: Target, keepSecret: boolean, options?: OpenOptions): Promise<void> {
    return this.#inTurn(() => this.#switchTo(target, keepSecret, options));
  }

  openRecent(place: string, options?: OpenOptions): Promise<void> {
    return this.#inTurn(async () => {
      const recent = (await readProfile(this.#profileFile)).recents.find((each) => each.place === place);
      if (!recent) throw new Refusal('not_found', say.notRecent(place));
      await this.#switchTo(await targetOf(recent, this.#secrets), true, options);
    });
  }

  /** Opens what was open when Toolroom last quit. A failure is kept for the first screen to show. */
  resume(): Promise<void> {
    return this.#inTurn(async () => {
      const { recents, lastOpen } = await readProfile(this.#profileFile);
      const recent = recents.find(({ place }) => place === lastOpen);
      if (!recent || needsSecret(recent, this.#secrets)) return;
      await this.#switchTo(await targetOf(recent, this.#secrets), true, { isUnattended: true });
    }).catch((error: unknown) => {
      this.#problem = toRefusal(error).toJSON();
    });
  }

  forget(place: string): Promise<void> {
    return this.#inTurn(() => {
      this.#problem = null;
      return changeProfile(this.#profileFile, ({ recents }) => ({
        recents: recents.filter((recent) => recent.place !== place),
      }));
    });
  }

  async preferences(): Promise<Preferences> {
    return (await readProfile(this.#profileFile)).preferences;
  }

  savePreferences(preferences: Preferences): Promise<void> {
    return this.#inTurn(() => changeProfile(this.#profileFile, () => ({ preferences })));
  }

  /** The person leaves the store, so the next start shows the first screen. */
  closeStore({ id }: Opened): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#opened?.id !== id) return;
      await this.#replace(null);
      await changeProfile(this.#profileFile, () => ({ lastOpen: null }));
    });
  }

  /** The store is closed first, so a failure is kept for the first screen to show. */
  async uninstall(opened: Opened): Promise<void> {
    const { target } = opened;
    if (target.kind !== 'ssh') throw new Refusal('invalid', untranslated('This store is not open over SSH.'));
    const [{ removeFromHost }, { sshTargetOf }] = await Promise.all([
      import('../ssh/connect.ts'),
      import('./reach.ts'),
    ]);
    await this.closeStore(opened);
    await removeFromHost(sshTargetOf(target)).catch((error: unknown) => {
      this.#problem = toRefusal(error).toJSON();
    });
  }

  quit(): Promise<void> {
    return this.#inTurn(() => this.#replace(null));
  }

  async #replace(next: Opened | null): Promise<void> {
    const previous = this.#opened;
    this.#opened = next;
    this.#problem = null;
    await previous?.client.close().catch(logError);
  }

  /** The store that is open stays open if the next one fails. */
  async #switchTo(target: Target, keepSecret: boolean, options?: OpenOptions): Promise<void> {
    // Loaded only now, so that the window can be on its way meanwhile.
    const { openTarget } = await import('./openTarget.ts');
    const opened = await openTarget(target, { ...options, openApp: this.#openApp });
    await this.#replace(opened);
    // The store is usable even where it cannot be remembered.
    await this.#remember(opened, keepSecret).catch(logError);
  }

  async #remember(opened: Opened, keepSecret: boolean): Promise<void> {
    const recent = await toRecent(opened, keepSecret ? this.#secrets : undefined);
    // Old drafts name no database, so they go to the one that the folder was opened on when they were made.
    const { recents: known } = await readProfile(this.#profileFile);
    const earliest = known.findLast(({ target }) => target.kind === 'folder' && target.folder === opened.client.place);
    if (!earliest || earliest.place === recent.place) await adoptOldEntries(opened);
    await changeProfile(this.#profileFile, ({ recents }) => ({
      recents: [recent, ...recents.filter(({ place }) => place !== recent.place)].slice(0, MAX_RECENTS),
      lastOpen: recent.place,
    }));
  }
}
