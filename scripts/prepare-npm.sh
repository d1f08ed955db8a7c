#!/usr/bin/env bash
# Fills npm/lib with the engine and the code around it. `npm pack` runs this by way of ./dev.
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf npm/lib
npx tsc --project npm
cp LICENSE-* npm/lib

cargo build --locked --profile web --target wasm32-unknown-unknown --package manglescope-js
wasm-bindgen --target no-modules --no-typescript --remove-name-section --out-dir npm/lib --out-name bound \
  "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/web/manglescope-js.wasm"
cd npm/lib
mv bound_bg.wasm engine.wasm
# wasm-bindgen's script serves one instance. Within a function, it serves one for each call.
{
  echo "export function bindings(reportPanic) {"
  cat bound.js
  echo "return wasm_bindgen; }"
} >glue.js
rm bound.js
