#!/usr/bin/env bash
# Optimizes the module in dist/, and moves what the first screen does not need to a second file.
# static/second-part.js loads that file. Any function may go there: a call to it waits for it.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly FEATURES=(--enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext
  --enable-reference-types --enable-multivalue)

glue=$(basename dist/manglescope-web-*.js .js)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

wasm-opt "${FEATURES[@]}" --quiet --print-function-map "dist/${glue}_bg.wasm" | cut -d: -f2 |
  grep -E -f <(grep -v '^#\|^$' scripts/second-part.txt) >"$work/names"
wasm-split "${FEATURES[@]}" --debuginfo "dist/${glue}_bg.wasm" --split-funcs="@$work/names" \
  -o1 "$work/first" -o2 "$work/second"
for part in first second; do
  # Like code compresses best side by side, and neither merged nor inlined.
  wasm-opt "${FEATURES[@]}" -Oz --one-caller-inline-max-function-size 0 --skip-pass=merge-similar-functions \
    --reorder-functions-by-name --strip-debug --strip-producers "$work/$part" -o "$work/$part.wasm"
done

read -r sum _ < <(cat "$work"/*.wasm "dist/$glue.js" static/second-part.js | cksum)
name=$(printf 'manglescope-%08x' "$sum")
mv "$work/first.wasm" "dist/${name}_bg.wasm"
mv "$work/second.wasm" "dist/${name}_second.wasm"
imports="withSecondPart(__wbg_get_imports(), new URL('${name}_second.wasm', import.meta.url), () => wasm)"
sed "s|= __wbg_get_imports()|= $imports|" static/second-part.js "dist/$glue.js" >"dist/$name.js"
# Browsers do not follow this link, but the service worker does.
page=$(sed "s|$glue|$name|g; s|<title>|<link rel=help href=${name}_second.wasm><title>|" dist/index.html)
echo "$page" >dist/index.html
rm "dist/$glue.js" "dist/${glue}_bg.wasm"
