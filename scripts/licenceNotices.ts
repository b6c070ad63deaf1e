import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'rolldown';

const PACKAGE_FOLDER = /^(?!\0).*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)/i;

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Writes the licence of every package that went into a bundle, as those licences ask. */
export function licenceNotices(file: string): Plugin {
  return {
    name: 'licence-notices',
    writeBundle() {
      const folders = new Set([...this.getModuleIds()].flatMap((id) => PACKAGE_FOLDER.exec(id) ?? []));
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(
        file,
        `${[...folders]
          .sort()
          .map(noticeOf)
          .join(`\n\n${'='.repeat(80)}\n\n`)}\n`,
      );
    },
  };
}
