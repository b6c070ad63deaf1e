import { readFileSync } from 'node:fs';
import { getPHPLoaderModule } from '@php-wasm/node-8-3';
import { unpacked } from '../../../base/unpacked.ts';

export async function compilePhp(): Promise<WebAssembly.Module> {
  const { dependencyFilename } = await getPHPLoaderModule();
  return WebAssembly.compile(readFileSync(unpacked(dependencyFilename)));
}
