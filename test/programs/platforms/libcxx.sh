#!/bin/bash
# Builds with clang and libc++, as Android and macOS do, and runs the clients.
platform=libcxx
source "$(dirname "$0")/common.sh"
run() { "$@"; }

build_all -DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++ -DTUNERS=OFF
expect_elf_exports
check_clients 64

# Stock was built with libstdc++, and is found all the same.
export CLBLAST_LOG=calls CLBLAST_STOCK_LIBRARY=$STOCK
CLBLAST_STOCK_LEVELS=scal expect_output 'Zscal.*: stock, Success' "$programs/client" stock
