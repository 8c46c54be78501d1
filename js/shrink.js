// Makes the engine's WebAssembly compress better: shrink.js INPUT.wasm OUTPUT.wasm
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

// Rust's functions that begin a panic. None returns.
const PANICS = /^core::(panicking::|cell::panic_already|.*_fail(ed)?::h)/;
// What Rust's target uses, and simd128. Binaryen would otherwise be free to use more than browsers have.
const {
  BulkMemory,
  BulkMemoryOpt,
  Multivalue,
  MutableGlobals,
  NontrappingFPToInt,
  ReferenceTypes,
  SignExt,
  SIMD128,
} = binaryen.Features;

const [input, output] = process.argv.slice(2);
const engine = binaryen.readBinary(readFileSync(input));
engine.setFeatures(
  BulkMemory |
    BulkMemoryOpt |
    Multivalue |
    MutableGlobals |
    NontrappingFPToInt |
    ReferenceTypes |
    SignExt |
    SIMD128,
);
// A panic has nowhere to print, and ends in a trap. Trapping at once spares every check its message and its location.
for (let index = 0; index < engine.getNumFunctions(); index++) {
  const routine = engine.getFunctionByIndex(index);
  if (PANICS.test(binaryen.getFunctionInfo(routine).name))
    binaryen.Function.setBody(routine, engine.unreachable());
}
binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
binaryen.setOneCallerInlineMaxSize(0);
engine.optimize();
// Copies of a generic function then lie within gzip's window of each other.
engine.runPasses(["reorder-functions-by-name", "strip-producers"]);
if (!engine.validate()) throw new Error("the shrunk module is not valid");
writeFileSync(output, engine.emitBinary());
