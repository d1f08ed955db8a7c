#!/usr/bin/env bash
# Trunk runs this after each build. It names the page's files by their content but not a worker's,
# so this does: a page must never get the engine of another release.
set -euo pipefail
cd "$TRUNK_STAGING_DIR"

files=(manglescope-worker_bg.wasm manglescope-worker.js worker.js)
read -r checksum _ < <(cat "${files[@]}" | cksum)
folder=$(printf 'engine-%08x' "$checksum")
mkdir "$folder"
mv "${files[@]}" "$folder"
sed "s/@engine@/$folder/g; s/@serving@/${MANGLESCOPE_SERVING:-no}/" index.html >finished.html
mv finished.html index.html
