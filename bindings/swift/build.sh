#!/usr/bin/env bash
# Builds dist/Wodloop, a Swift package for this Linux machine that can be copied anywhere.
set -euo pipefail
cd "$(dirname "$0")"
source ../native/generate.sh

package="$PWD/dist/Wodloop"
rm -rf dist
generate swift staticlib libwodloop_native.a "$package/Sources/Wodloop"
cp Package.swift "$package"
cd "$package"
mkdir lib Sources/WodloopFFI
strip --strip-debug "$built/libwodloop_native.a" -o lib/libwodloop_native.a
mv Sources/Wodloop/WodloopFFI.h Sources/WodloopFFI
mv Sources/Wodloop/WodloopFFI.modulemap Sources/WodloopFFI/module.modulemap
