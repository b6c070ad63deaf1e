import { setFlagsFromString } from 'node:v8';

// Each test file starts PHP anew, and checking and optimising its code would take longer than most of them run.
setFlagsFromString('--wasm-lazy-validation --wasm-tiering-budget=200000000');
