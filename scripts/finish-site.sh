#!/usr/bin/env bash
# Trunk runs this after each build. It adds the manual, and names the worker's files by their content,
# which Trunk does only for the page's: a page must never get the engine of another release.
set -euo pipefail
python3 scripts/make_manual.py "$TRUNK_STAGING_DIR/manual"
cd "$TRUNK_STAGING_DIR"

# Comments and indentation are a seventh of these files, even compressed.
if [[ $TRUNK_PROFILE == release ]]; then
  for file in index.html worker.js service-worker.js; do
    sed -E '/^ *\/\*\*$/,/^ *\*\/$/d; s|/\*\*? [^*]*\*/||g; s/^ +//; /^(\/\/|<!--.*-->$|$)/d' "$file" >bare
    mv bare "$file"
  done
fi

files=(manglescope-worker_bg.wasm manglescope-worker.js worker.js)
read -r checksum _ < <(cat "${files[@]}" | cksum)
folder=$(printf 'engine-%08x' "$checksum")
mkdir "$folder"
mv "${files[@]}" "$folder"
sed "s/@engine@/$folder/g; s/@serving@/${MANGLESCOPE_SERVING:-no}/; s|@site@|${MANGLESCOPE_URL:-}|" index.html >finished.html
mv finished.html index.html
