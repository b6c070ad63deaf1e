import { readFileSync } from 'node:fs';
import { getPHPLoaderModule } from '@php-wasm/node-8-3';

export async function compilePhp(): Promise<WebAssembly.Module> {
  const { dependencyFilename } = await getPHPLoaderModule();
  return WebAssembly.compile(readFileSync(dependencyFilename.replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked')));
}
