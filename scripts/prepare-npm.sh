#!/usr/bin/env bash
# `npm pack` runs this. It fills npm/lib with the site's own engine and the code around it.
set -euo pipefail
cd "$(dirname "$0")/.."

engine=("${DIST:-dist}"/engine-*)
if [[ ! -d ${engine[0]} || ! -d node_modules ]]; then
  echo "prepare-npm: run ./dev build and npm ci first" >&2
  exit 1
fi
rm -rf npm/lib
npx tsc --project npm
cp LICENSE-* npm/lib
cp "${engine[0]}/manglescope-worker_bg.wasm" npm/lib/engine.wasm
# wasm-bindgen's script serves one instance. Within a function, it serves one for each call.
{
  echo "export function bindings(reportProgress, reportPanic) {"
  cat "${engine[0]}/manglescope-worker.js"
  echo "return wasm_bindgen; }"
} >npm/lib/glue.js
