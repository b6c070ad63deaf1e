// The package names a types file that it does not ship.
declare module '@php-wasm/node-8-3' {
  export function getPHPLoaderModule(): Promise<{
    dependencyFilename: string;
    init(runtime: string, options: object): unknown;
  }>;
}

// Node has it, but its types come only with the browser's.
declare namespace WebAssembly {
  type Module = object;
  type Instance = object;
  function compile(bytes: Uint8Array): Promise<Module>;
  function instantiate(module: Module, imports: object): Promise<Instance>;
}
