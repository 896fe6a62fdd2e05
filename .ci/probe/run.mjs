// Prints the checksum from the wasm module that is named on the command line, or that of a file which
// is named after it.
import { readFileSync } from "node:fs";

const [module, file] = process.argv.slice(2);
const { exports } = (await WebAssembly.instantiate(readFileSync(module))).instance;
if (file) readFileSync(file).forEach((byte) => exports.add_byte(byte));
console.log(BigInt.asUintN(64, file ? exports.load_file() : exports.checksum()).toString());
