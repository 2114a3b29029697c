#!/usr/bin/env bash
# Builds dist/wodloop.jar, with this Linux machine's library inside, and dist/wodloop-sources.jar.
set -euo pipefail
cd "$(dirname "$0")"
source ../native/generate.sh

rm -rf dist
generate kotlin cdylib libwodloop_native.so "$PWD/dist/src"
JAVA_OPTS=-Xmx2g kotlinc dist/src -classpath "${JNA_JAR:-/usr/share/java/jna.jar}" \
  -module-name wodloop -language-version 2.1 -d dist/classes

# JNA looks for a library in the folder that is named for the platform.
install -D --strip "$built/libwodloop_native.so" \
  "dist/classes/linux-$(uname -m | tr _ -)/libwodloop_native.so"
jar --create --file dist/wodloop.jar -C dist/classes .
jar --create --file dist/wodloop-sources.jar -C dist/src .
rm -r dist/classes
