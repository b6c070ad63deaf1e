import { setFlagsFromString } from 'node:v8';

// V8 would check all of PHP's code and optimise whatever is warm, which slows the first calls and keeps memory that is
// never given back. With these it checks what runs and optimises what is hot.
setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=2000000000');
