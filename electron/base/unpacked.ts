/** Workers, WebAssembly and spawned programs cannot read an asar archive, so the package unpacks what they need. */
export function unpacked(path: string): string {
  return path.replace(/app\.asar(?=[\\/]|$)/, 'app.asar.unpacked');
}
