import { setFlagsFromString } from 'node:v8';

// V8 would check all of PHP's code and optimise whatever is warm, which slows the first calls and keeps memory that is
// never given back. With these it checks what runs and optimises what is hot. Electron's V8 is left as it comes.
if (!process.versions.electron) setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=2000000000');
