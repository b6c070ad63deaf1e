import { host, hostKind } from './api.ts';

/** Saves through the system's dialog, or as a download. False if the person cancels. */
export async function saveFile(name: string, content: Uint8Array | string): Promise<boolean> {
  // The copy drops the rest of a larger buffer that the bytes may be a view of.
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content.slice();
  if (hostKind === 'desktop') return host('host.saveFile', { name, content: bytes });
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}

type PickOptions = { accept?: string; multiple?: boolean };

export function pickFiles({ accept = '', multiple = true }: PickOptions = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}

export async function pickFile({ accept }: PickOptions = {}): Promise<File | null> {
  return (await pickFiles({ accept, multiple: false }))[0] ?? null;
}
